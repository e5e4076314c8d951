#!/usr/bin/env python3
"""Draws the pictures of Tanks into assets/. The maps and tilesets there are edited with Tiled."""

import math
import random
import struct
import zlib
from pathlib import Path

ASSETS = Path(__file__).resolve().parent / "assets"
INK = "1b1a24"
SHADOW = "14121e60"

# From dark to light.
GROUNDS = [
    ("55693c", "617544", "6d814c", "8a9a5b"),
    ("b08f5c", "bf9f69", "c9ab75", "dcc48f"),
    ("a3b4c7", "bac8d6", "c7d3de", "e6eef4"),
]
BRICK = ("5a2a26", "96442f", "b95c3a", "dd8552")
STEEL = ("3a4256", "687488", "94a1b3", "d0d9e4")
WATER = ("235a8c", "2c6ea3", "4c94c4", "a8dcef")
LEAVES = ("16382e", "1f5236", "2f7040", "55994c")
GOLD = ("7a4a1c", "c4862a", "f0b93e", "ffe98c")
HULLS = {
    "player1": GOLD,
    "player2": ("17506b", "2088a8", "3cc0d6", "b0f4f4"),
    "gunner": ("3b3848", "6b6878", "9a97a6", "d5d2dc"),
    "scout": ("61202f", "ab2f3e", "e2504c", "ffa184"),
    "heavy": ("2f2147", "553a7d", "8059ad", "bd97dd"),
}


class Picture:
    """Colours are RRGGBB or RRGGBBAA, and y runs down."""

    def __init__(self, width, height):
        self.width, self.height, self.pixels = width, height, {}

    def box(self, x, y, width, height, color):
        for row in range(max(y, 0), min(y + height, self.height)):
            for column in range(max(x, 0), min(x + width, self.width)):
                self.pixels[column, row] = color

    def disc(self, x, y, radius, color):
        for row in range(self.height):
            for column in range(self.width):
                if math.hypot(column + 0.5 - x, row + 0.5 - y) <= radius:
                    self.pixels[column, row] = color

    def slab(self, x, y, width, height, shades):
        """A box that is lit from the top left."""
        self.box(x, y, width, height, shades[1])
        self.box(x, y, width - 1, height - 1, shades[3])
        self.box(x + 1, y + 1, width - 2, height - 2, shades[2])

    def dome(self, x, y, radius, shades):
        for shade, inset in zip(shades, (0, 1, 2, radius * 0.72)):
            self.disc(x - inset * 0.35, y - inset * 0.35, radius - inset, shade)

    def star(self, x, y, radius, color):
        for row in range(self.height):
            for column in range(self.width):
                across, up = column + 0.5 - x, y - row - 0.5
                angle = abs((math.atan2(across, up) + math.pi / 5) % (math.tau / 5) - math.pi / 5)
                if math.hypot(across, up) * math.sin(angle + 0.38) <= radius * math.sin(0.38):
                    self.pixels[column, row] = color

    def outline(self, color=INK):
        for x, y in list(self.pixels):
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                self.pixels.setdefault(near, color)
        return self

    def save(self, name):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        def row(y):
            colors = (self.pixels.get((x, y), "00000000").ljust(8, "f") for x in range(self.width))
            return b"\0" + bytes.fromhex("".join(colors))

        header = chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0))
        pixels = chunk(b"IDAT", zlib.compress(b"".join(map(row, range(self.height))), 9))
        (ASSETS / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))


def sheet(pictures, columns):
    width, height = pictures[0].width, pictures[0].height
    whole = Picture(width * columns, height * math.ceil(len(pictures) / columns))
    for index, picture in enumerate(pictures):
        for (x, y), color in picture.pixels.items():
            if 0 <= x < width and 0 <= y < height:
                whole.pixels[index % columns * width + x, index // columns * height + y] = color
    return whole


def ground(shades, variant):
    rng, tile = random.Random(variant), Picture(16, 16)
    tile.box(0, 0, 16, 16, shades[1])
    for _ in range(7):
        tile.box(rng.randrange(15), rng.randrange(16), rng.choice((1, 2, 3)), 1, shades[2])
    if variant == 2:
        for x, y in ((4, 9), (6, 8), (8, 9)):
            tile.box(x, y, 1, 11 - y, shades[0])
    if variant == 3:
        tile.box(9, 5, 4, 3, shades[0])
        tile.box(9, 4, 3, 2, shades[3])
    return tile


def water(frame):
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 16, WATER[1])
    for x, y, phase in ((1, 3, 0), (9, 11, 2)):
        swell = (0, 1, 2, 1)[(frame + phase) % 4]
        tile.box(x + swell, y + 1, 5, 1, WATER[0])
        tile.box(x + swell, y, 2 + swell, 1, WATER[2])
    return tile


def shore(is_corner):
    """Along the top, and for a corner the left too. The maps flip it for the other sides."""
    tile = Picture(16, 16)
    for along in range(16):
        for depth in range(4):
            bank = 1 + along // 4 % 2
            color = "3a3a3c" if depth < bank else WATER[3] if depth == bank else WATER[2]
            if depth <= bank + 1 and (not is_corner or along >= depth):
                tile.pixels[along, depth] = color
                if is_corner:
                    tile.pixels[depth, along] = color
    return tile


def rubble(seed):
    rng, tile = random.Random(seed), Picture(16, 16)
    for _ in range(4):
        x, y = rng.randrange(13), rng.randrange(13)
        tile.box(x, y + 1, 3, 2, SHADOW)
        tile.box(x, y, rng.choice((1, 2, 3)), 2, rng.choice(BRICK[1:3]))
    return tile


def wall_tile():
    """Larger than a cell by its shadow, which the next walls cover."""
    tile = Picture(20, 20)
    tile.box(3, 4, 16, 16, SHADOW)
    return tile


def bricks(seed):
    rng, tile = random.Random(seed), wall_tile()
    tile.box(0, 0, 16, 16, BRICK[0])
    for row in range(4):
        for x, width in ((0, 7), (8, 7)) if row % 2 == 0 else ((0, 3), (4, 7), (12, 4)):
            is_dark = width == 7 and rng.random() < 0.3
            tile.box(x, row * 4, width, 3, BRICK[1 if is_dark else 2])
            tile.box(x, row * 4, width, 1, BRICK[2 if is_dark else 3])
    return tile


def steel():
    tile = wall_tile()
    tile.box(0, 0, 16, 16, STEEL[0])
    tile.slab(0, 0, 15, 15, STEEL)
    tile.box(4, 4, 7, 7, STEEL[1])
    tile.slab(5, 5, 6, 6, STEEL)
    for x in (2, 12):
        for y in (2, 12):
            tile.box(x, y, 1, 1, STEEL[0])
    return tile


def canopy(seed):
    rng, tile = random.Random(seed), Picture(28, 28)
    tile.disc(16, 16, 11.5, SHADOW)
    for x, y in ((10, 10), (17, 9), (9, 17), (17, 17), (13, 13)):
        tile.dome(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1), rng.uniform(5.5, 7), LEAVES)
    return tile


def tank(name, frame):
    """Facing right."""
    shades, picture = HULLS[name], Picture(32, 32)
    edge, tread = {"scout": (4, 5), "heavy": (1, 8)}.get(name, (2, 7))
    for y in (edge, 32 - edge - tread):
        picture.box(2, y, 27, tread, "2c2b38")
        for x in range(2 + frame * 2, 28, 4):
            picture.box(x, y, 2, tread, "57566a")
            picture.box(x, y, 1, tread - 1, "77768a")
    top = edge + tread - 3
    picture.box(3, top - 1, 24, 34 - 2 * top, shades[0])
    picture.slab(4, top, 22, 32 - 2 * top, shades)
    for y in range(top + 3, 30 - top, 2):
        picture.box(6, y, 3, 1, shades[0])
    for y in (12, 17) if name == "heavy" else (14,):
        width = 3 if name == "heavy" else 4
        picture.box(18, y - 1, 13, width + 2, INK)
        picture.slab(18, y, 13, width, shades)
        picture.box(28, y, 1, width, shades[0])
    picture.dome(15, 16, {"scout": 5.5, "heavy": 8}.get(name, 7), shades)
    picture.disc(15, 16, 2, shades[0])
    return picture.outline()


def base(is_ruined):
    picture = Picture(32, 32)
    picture.slab(1, 1, 30, 30, (INK, INK, "3a3644", "57566a") if is_ruined else STEEL)
    picture.disc(16, 16, 13, INK)
    if not is_ruined:
        picture.disc(16, 16, 12, "2b4a8c")
    picture.star(16, 17, 12.5, "3a3644" if is_ruined else GOLD[1])
    picture.star(16, 16.5, 10, "2c2b38" if is_ruined else GOLD[3])
    return picture.outline()


def shell():
    picture = Picture(12, 6)
    picture.box(1, 2, 4, 2, "ff9a3c")
    picture.box(4, 1, 6, 4, GOLD[3])
    picture.box(7, 2, 4, 2, "ffffff")
    return picture.outline()


def medal():
    picture = Picture(20, 20)
    picture.star(10, 11, 10, GOLD[2])
    picture.star(10, 10.5, 5.5, GOLD[3])
    return picture.outline().outline("ffffff")


def ring():
    picture = Picture(44, 44)
    for radius, color in ((21.5, "b0f4f4e0"), (20, "3cc0d680"), (18, "3cc0d628")):
        picture.disc(22, 22, radius, color)
    return picture


LETTERS = """
######  ####  ##  ## ##  ##  #####
###### ##  ## ### ## ## ##  ##
  ##   ##  ## ###### ####   #####
  ##   ###### ###### ####    #####
  ##   ##  ## ## ### ## ##      ##
  ##   ##  ## ##  ## ##  ## #####"""


def logo():
    """Built of golden bricks."""
    picture, wall = Picture(280, 60), bricks(1)
    for row, line in enumerate(LETTERS.strip("\n").splitlines()):
        for x in range(8 * len(line)):
            for y in range(8 * row, 8 * row + 8):
                if line[x // 8] == "#":
                    color = wall.pixels[x // 2 % 16, y // 2 % 16]
                    picture.pixels[x + 4, y + 4] = GOLD[BRICK.index(color)]
    picture.outline().outline().outline()
    for x, y in list(picture.pixels):
        picture.pixels.setdefault((x, y + 4), INK)
    return picture


def icon():
    """White, for the HUD to tint."""
    picture = Picture(9, 10)
    for x, y, width, height in ((1, 3, 2, 7), (6, 3, 2, 7), (4, 0, 1, 5), (3, 5, 3, 4)):
        picture.box(x, y, width, height, "ffffff")
    return picture


if __name__ == "__main__":
    soils = [ground(shades, variant) for shades in GROUNDS for variant in range(4)]
    sheet([*soils, *map(water, range(4)), shore(False), shore(True), rubble(1), rubble(2)], 4).save("ground")
    sheet([bricks(1), bricks(4), steel()], 3).save("walls")
    sheet([canopy(seed) for seed in range(3)], 3).save("forest")
    for hull in HULLS:
        for step in range(2):
            tank(hull, step).save(f"{hull}_{step}")
    base(False).save("base")
    base(True).save("ruin")
    for draw in (shell, medal, ring, logo, icon):
        draw().save(draw.__name__)
