"""A canvas and a palette for the scripts that draw Fox Trot's pictures."""

import struct
import zlib
from functools import cache
from pathlib import Path

ASSETS = Path(__file__).resolve().parent / "assets"

# A letter for each colour, so that sprites can be typed.
PALETTE = {
    "K": 0x2B1D3A,  # outline
    "w": 0xFFF6E0,  # cream
    "s": 0xC9C4D8,  # steel
    "S": 0x7F7BA0,
    "o": 0xF5863A,  # fur
    "O": 0xC9562C,
    "p": 0xF7A8A0,
    "r": 0xE8434F,
    "R": 0xA82A4D,
    "y": 0xFFD84D,  # gold
    "Y": 0xE09A2D,
    "l": 0xB5E05C,  # leaves, light to dark
    "g": 0x63B84A,
    "G": 0x35894F,
    "H": 0x24604F,
    "e": 0xC98A55,  # earth and wood, light to dark
    "d": 0x9C6242,
    "D": 0x74443C,
    "E": 0x56323A,
    "c": 0x9BE3F0,  # water
    "b": 0x44A9DE,
    "B": 0x327FC4,
    "t": 0x2FC4B2,
    "v": 0x9468D6,
    "V": 0x5F429E,
}


@cache
def speckle(x, y, seed=0):
    """A number from 0 to 1 that depends only on its arguments."""
    return zlib.crc32(zlib.crc32(f"{x},{y}".encode()).to_bytes(4, "big").hex().encode(), seed) / 2**32


class Canvas:
    """Rows run from the top. A colour is a letter of the palette, a number 0xRRGGBB, or None for nothing."""

    def __init__(self, width, height):
        self.width, self.height = width, height
        self.rows = [[None] * width for _ in range(height)]

    @classmethod
    def typed(cls, text):
        """From words of palette letters, one a row, with "." for nothing."""
        words = text.split()
        canvas = cls(max(map(len, words)), len(words))
        for y, word in enumerate(words):
            for x, letter in enumerate(word):
                canvas.set(x, y, None if letter == "." else letter)
        return canvas

    @classmethod
    def painted(cls, width, height, color_at):
        canvas = cls(width, height)
        canvas.rows = [[color_at(x, y) for x in range(width)] for y in range(height)]
        return canvas

    def get(self, x, y):
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def set(self, x, y, color):
        if color is not None and 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = color

    def paste(self, other, left, top):
        for y, row in enumerate(other.rows):
            for x, color in enumerate(row):
                self.set(left + x, top + y, color)
        return self

    def cropped(self, left, top, width, height):
        return Canvas.painted(width, height, lambda x, y: self.get(left + x, top + y))

    def outlined(self, color="K"):
        def color_at(x, y):
            beside = any(self.get(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            return self.get(x, y) or (color if beside else None)

        return Canvas.painted(self.width, self.height, color_at)

    def save(self, name):
        def rgba(color):
            return bytes(4) if color is None else struct.pack(">I", PALETTE.get(color, color) << 8 | 255)

        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        pixels = zlib.compress(b"".join(b"\0" + b"".join(map(rgba, row)) for row in self.rows), 9)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
        (ASSETS / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def sheet(frames, columns=None):
    """Pictures of one size, side by side."""
    columns = columns or len(frames)
    width, height = frames[0].width, frames[0].height
    whole = Canvas(width * columns, height * -(-len(frames) // columns))
    for index, frame in enumerate(frames):
        whole.paste(frame, index % columns * width, index // columns * height)
    return whole
