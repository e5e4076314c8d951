"""The tiles of the ground. A terrain has a tile for each set of covered corners, and repeats every two cells."""

import math

from canvas import FAINT_SHADOW, SHADOW, Canvas, noise, shade, speckle, typed

CELL = 16
TUFTS = "#.# .#.", "#...# .#.#. .#.#.", "..# #.# #..", "#"


def grass(variant, dark, middle, light):
    tile = Canvas(CELL, CELL, lambda x, y: middle)
    for number in range(variant % 4 + 1):
        tuft = typed(TUFTS[int(speckle(number, variant, 1) * 4)]).recolored(
            "#", light if (number + variant) % 3 else dark
        )
        tile.paste(tuft, int(speckle(variant, number, 2) * 11), int(speckle(variant, number, 3) * 13))
    return tile


def terrain(corners, phase, color_at, roughness):
    """`corners` has a bit each for top left, top right, bottom left and bottom right. `color_at` gets a pixel's place
    in the pattern, and a function that tells how far inside the terrain a pixel near it lies."""
    a, b, c, d = (corners >> bit & 1 for bit in range(4))
    left, top = phase % 2 * CELL, phase // 2 * CELL

    def pixel(x, y):
        def depth(dx=0, dy=0):
            u, v = (x + dx + 0.5) / CELL, (y + dy + 0.5) / CELL
            level = (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v
            across, down = left + x + dx, top + y + dy
            wobble = noise(across / 8, down / 8, 5, 4) + 0.5 * noise(across / 2, down / 2, 6, 16) - 0.75
            return (level - 0.5 + wobble * roughness) * CELL

        return color_at(left + x, top + y, depth)

    return Canvas(CELL, CELL, pixel)


def moss(x, y, depth):
    if depth() + 5 * (speckle(x, y // 2) - 0.5) < 0:
        return None
    return "c" if speckle(x, y // 2, 4) < 0.965 else "d" if x % 3 else "b"


def dirt(x, y, depth):
    blades = 2.5 * (speckle(x, y // 3, 1) - 0.5)
    if depth() + blades < 0:
        return "e" if depth(0, -1) + blades > 0 and x % 3 else None
    if depth(0, -2) + blades < 0 or depth() + blades < 0.7:
        return "i"
    if speckle(x // 2, y, 7) > 0.975:
        return "k"
    return "i" if speckle(x // 2, y - 1, 7) > 0.975 or speckle(x, y, 2) > 0.99 else "j"


def cobbles(x, y, depth):
    shifted = x + y // 8 % 2 * 4 + y // 16 * 2
    dx, dy, seed = shifted % 8, y % 8, speckle(shifted // 8 % 4, y // 8, 9)
    if depth(3 - dx, 3 - dy) < 3 * seed - 1:
        return None
    if dx == 7 or dy == 7 or (dx in (0, 6) and dy in (0, 6)):
        return "c" if noise(x / 4, y / 4, 3, 8) > 0.68 else "n"
    if seed > 0.7:
        return "o" if dy == 6 or dx == 6 else "p"
    return "p" if dy == 0 or (dx == 0 and dy < 4) else "o"


def water(step):
    def color_at(x, y, depth):
        if depth() < 0:
            return "c" if depth() > -1.2 else None
        if depth(0, -4) < 0 and depth(0, 4) > depth():
            return "i" if depth(0, -2) < 0 else "h"
        if min(depth(), depth(0, -4)) < 0.9 + 0.6 * math.sin(step * math.tau / 3 + x * math.tau / 16):
            return "u"
        ripple = speckle((x + step) % 32 // 4, y, 8)
        if ripple > 0.94:
            return "vut"[(int(ripple * 999) + step) % 3] if depth() > 5 else "u"
        return "t" if depth(0, -2) < 4.5 else "s"

    return color_at


def bridge(row):
    """The top rail, the deck and the bottom rail."""

    def color_at(x, y):
        if row == 0 and y < 10 or row == 2 and y > 4:
            rise = y - (2 if row == 0 else 5)
            if x % 16 < 3 and 0 <= rise < 9:
                return "k" if rise == 0 else "jih"[x % 16]
            return {1: "k", 2: "j", 3: "h", 6: "h", 7: "g"}.get(rise, SHADOW if 3 < rise < 11 else None)
        return "h" if x % 4 == 3 else shade("ijjk", 0.2 + 0.7 * speckle(x // 4, row) - 0.3 * (speckle(x, y // 3) > 0.9))

    return Canvas(CELL, CELL, color_at)


def scattered(text, count, seed):
    tile, thing = Canvas(CELL, CELL), typed(text)
    for number in range(count):
        angle = seed + number * math.tau / count
        tile.paste(
            thing,
            round((CELL - thing.width) / 2 * (1 + 0.8 * math.cos(angle))),
            round((CELL - thing.height) / 2 * (1 + 0.8 * math.sin(angle))),
        )
    return tile


def details():
    """Small things that lie on the ground, by kind."""
    kinds = {
        "flowers": (".X. XVX .X. .c.", ".P. PWP .P. .c.", ".v. vXv .u. .c.", "W.. c.W ..c"),
        "tufts": ("..f.. e.e.f e.e.e .ece. .ccc.", "f..e .ee. .cc.", ".ee ede .c."),
        "pebbles": (".pp. poon .nn-", "po -n"),
        "leaves": ("UV .T", "VU", "T. UU"),
        "lilies": (".eee. eedee .dd..", "..P.. ePXPe edPdd .ddd."),
        "petals": ("45 .3", "Q", ".4 43"),
    }
    tiles = {
        kind: [
            scattered(text.replace("-", FAINT_SHADOW), count, seed * 7 + count)
            for seed, text in enumerate(texts)
            for count in (1, 2, 3)
        ]
        for kind, texts in kinds.items()
    }
    furrow = Canvas(CELL, CELL, lambda x, y: "hhiiiijihhiiiiji"[y])
    tiles["crops"] = [
        Canvas(CELL, CELL)
        .paste(furrow)
        .paste(Canvas(12, 10).ball(6, 5, 5.5, 4.5, ramp).box(5, 0, 2, 2, "d").framed("g"), 1, 2)
        for ramp in ("STUV", "cdef")
    ]
    return tiles
