"""Lantern's palette, a canvas to draw on, and the writers of pictures and sprite sheets."""

import json
import math
import struct
import zlib
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"

# A colour is one character, so that sprites can be typed. A ramp runs from dark to light.
RAMPS = {
    "K": "140f1f",
    "12345": "231a38 3a2a57 5a3f7d 8a66b0 c4a5e0",
    "abcdef": "14282e 1c4240 28614a 3f8451 69a857 a5cc6b",
    "ghijkl": "2f1e28 52322f 7c4f3a a67549 cfa168 ecd09a",
    "mnopq": "2c2f45 474e68 6c7791 9aa7b8 d0dade",
    "rstuv": "16284f 1f4478 2f6ea3 57a5c9 a8e4ec",
    "RSTUVWX": "5c1f3a 962d42 cf4a45 ee7f3b ffb648 ffe487 fffbe6",
    "ZY": "d98e70 f6c39b",
    "QP": "c85a8c f090a8",
    "#": "ffffff",
}
GLOOM, LEAF, WOOD, STONE, WATER, FIRE = "12345", "abcdef", "ghijkl", "mnopq", "rstuv", "RSTUVWX"
SHADOW, FAINT_SHADOW = "_", "-"

PALETTE = {
    letter: bytes.fromhex(color + "ff") for ramp, colors in RAMPS.items() for letter, color in zip(ramp, colors.split())
} | {SHADOW: bytes.fromhex("140f1f58"), FAINT_SHADOW: bytes.fromhex("140f1f28"), None: bytes(4)}

SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)


def speckle(x, y, seed=0):
    """A number from 0 to 1 that depends only on its whole arguments."""
    bits = (x * 374761393 + y * 668265263 + seed * 2246822519) & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 1274126177 & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


def noise(x, y, seed=0, period=1 << 20):
    """Smooth hills from 0 to 1, about one unit wide."""
    left, top = math.floor(x), math.floor(y)
    across, down = (part * part * (3 - 2 * part) for part in (x - left, y - top))
    a, b, c, d = (speckle((left + dx) % period, (top + dy) % period, seed) for dy in (0, 1) for dx in (0, 1))
    return (a + (b - a) * across) * (1 - down) + (c + (d - c) * across) * down


def shade(ramp, light):
    """The ramp's colour for a light from 0 to 1."""
    return ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))]


def dither(x, y):
    """An ordered pattern from -0.5 to 0.5."""
    return int("0 8 2 10 12 4 14 6 3 11 1 9 15 7 13 5".split()[y % 4 * 4 + x % 4]) / 16 - 0.47


def ball_light(x, y):
    """How a ball of radius 1 is lit from the upper left, from 0 to 1."""
    return max(0, 0.2 - 0.3 * x - 0.48 * y + 0.48 * math.sqrt(max(0, 1 - x * x - y * y)))


class Canvas:
    """Rows run from the top. A pixel is a character of the palette, or None. The drawing methods return the canvas."""

    def __init__(self, width, height, color_at=lambda x, y: None):
        self.width, self.height = width, height
        self.rows = [[color_at(x, y) for x in range(width)] for y in range(height)]

    def get(self, x, y):
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def is_solid(self, x, y):
        return self.get(x, y) not in (None, SHADOW, FAINT_SHADOW)

    def dot(self, x, y, color):
        x, y = math.floor(x), math.floor(y)
        if color and 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = color
        return self

    def box(self, left, top, width, height, color):
        """`color` may be a function of the place within the box."""
        for y in range(height):
            for x in range(width):
                self.dot(left + x, top + y, color(x, y) if callable(color) else color)
        return self

    def oval(self, center_x, center_y, radius_x, radius_y, color):
        """`color` may be a function of the place within the oval, from -1 to 1."""
        for y in range(int(center_y - radius_y) - 1, int(center_y + radius_y) + 2):
            for x in range(int(center_x - radius_x) - 1, int(center_x + radius_x) + 2):
                u, v = (x + 0.5 - center_x) / radius_x, (y + 0.5 - center_y) / radius_y
                if u * u + v * v <= 1:
                    self.dot(x, y, color(u, v) if callable(color) else color)
        return self

    def ball(self, center_x, center_y, radius_x, radius_y, ramp):
        return self.oval(center_x, center_y, radius_x, radius_y, lambda u, v: shade(ramp, ball_light(u, v)))

    def line(self, from_x, from_y, to_x, to_y, color):
        steps = max(1, round(max(abs(to_x - from_x), abs(to_y - from_y))))
        for step in range(steps + 1):
            self.dot(
                from_x + (to_x - from_x) * step / steps + 0.5, from_y + (to_y - from_y) * step / steps + 0.5, color
            )
        return self

    def paste(self, other, left=0, top=0):
        return self.box(left, top, other.width, other.height, other.get)

    def flipped(self):
        return Canvas(self.width, self.height, lambda x, y: self.get(self.width - 1 - x, y))

    def mirrored(self):
        """The left half, on both sides."""
        return Canvas(self.width, self.height, lambda x, y: self.get(min(x, self.width - 1 - x), y))

    def recolored(self, old, new):
        swap = dict(zip(old, new))
        return Canvas(self.width, self.height, lambda x, y: swap.get(self.get(x, y), self.get(x, y)))

    def only(self, colors):
        return Canvas(self.width, self.height, lambda x, y: self.get(x, y) if self.get(x, y) in set(colors) else None)

    def outlined(self, color="K"):
        def color_at(x, y):
            is_edge = not self.is_solid(x, y) and any(self.is_solid(x + dx, y + dy) for dx, dy in SIDES)
            return color if is_edge else self.get(x, y)

        return Canvas(self.width, self.height, color_at)

    def framed(self, color="K"):
        """Outlined, and larger by the outline."""
        return Canvas(self.width + 2, self.height + 2).paste(self, 1, 1).outlined(color)

    def shadowed(self, center_y, radius_x, radius_y):
        """Standing on a round shadow."""
        return Canvas(self.width, self.height).oval(self.width / 2, center_y, radius_x, radius_y, SHADOW).paste(self)

    def save(self, name):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        colors = list(PALETTE)
        index = {color: number for number, color in enumerate(colors)}
        chunks = {
            b"IHDR": struct.pack(">II5B", self.width, self.height, 8, 3, 0, 0, 0),
            b"PLTE": b"".join(PALETTE[color][:3] for color in colors),
            b"tRNS": b"".join(PALETTE[color][3:] for color in colors),
            b"IDAT": zlib.compress(b"".join(bytes([0, *map(index.get, row)]) for row in self.rows), 9),
            b"IEND": b"",
        }
        (ASSETS / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks, chunks.values())))


def typed(text):
    """A canvas from words of colours, one a row, with "." for nothing."""
    words = text.split()
    return Canvas(max(map(len, words)), len(words), lambda x, y: words[y][x : x + 1].strip(".") or None)


def pack(pictures, width):
    """Lays pictures out in rows. Returns the whole, and each one's box."""
    boxes, left, top, bottom = [], 0, 0, 0
    for picture in pictures:
        if left + picture.width > width:
            left, top = 0, bottom
        boxes.append({"x": left, "y": top, "w": picture.width, "h": picture.height})
        left, bottom = left + picture.width, max(bottom, top + picture.height)
    whole = Canvas(max(box["x"] + box["w"] for box in boxes), bottom)
    for picture, box in zip(pictures, boxes):
        whole.paste(picture, box["x"], box["y"])
    return whole, boxes


def _save_json(name, frames, meta):
    lines = ",\n".join(f"  {json.dumps(frame)}" for frame in frames)
    meta = json.dumps({"image": f"{Path(name).name}.png"} | meta)
    (ASSETS / f"{name}.json").write_text(f'{{"frames": [\n{lines}\n], "meta": {meta}}}\n')


def save_atlas(name, pictures, width=256):
    """A sheet of named pictures, in TexturePacker's JSON."""
    whole, boxes = pack(list(pictures.values()), width)
    whole.save(name)
    _save_json(name, [{"filename": key, "frame": box} for key, box in zip(pictures, boxes)], {})


def save_clips(name, clips, pivot=None, once=()):
    """A sheet in Aseprite's JSON. `clips` gives each tag its milliseconds a frame, and its frames."""
    pictures, durations, tags = [], [], []
    for tag, (milliseconds, frames) in clips.items():
        span = {"name": tag, "from": len(pictures), "to": len(pictures) + len(frames) - 1, "direction": "forward"}
        tags.append(span | ({"repeat": "1"} if tag.startswith(once) else {}))
        pictures += frames
        durations += [milliseconds] * len(frames)
    whole, boxes = pack(pictures, 384)
    whole.save(name)
    meta = {"app": "https://www.aseprite.org/", "frameTags": tags}
    if pivot:
        key = {"frame": 0, "bounds": boxes[0], "pivot": dict(zip("xy", pivot))}
        meta["slices"] = [{"name": "feet", "keys": [key]}]
    frames = [
        {"filename": str(number), "frame": box, "duration": durations[number]} for number, box in enumerate(boxes)
    ]
    _save_json(name, frames, meta)
