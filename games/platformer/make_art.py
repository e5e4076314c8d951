#!/usr/bin/env python3
"""Draws Fox Trot's sprites and backdrop into assets/."""

import math

from pixels import Canvas, sheet, speckle

FOX = """
    .o......o...
    .oo....oo...
    .opo..opo...
    .ooooooooo..
    ooooooooooo.
    ooooKoooKoo.
    ooooKoooKoo.
    wwoooowwwwwK
    .wwwwwwwwww.
    ..tttttt....
    .ttoowww....
    ..Ooowww....
    ..OOoooo....
"""
TAILS = {
    "up": "ww.... wwwo.. wwooo. .oooo. .OOooo ..OOOO",
    "out": "...... ...... .wooo. wwoooo wwOOOO ..OO..",
}
LEGS = {
    "stand": "..OO..oo.. ..DD..DD..",
    "stride": ".OO....ooD DD......DD",
    "pass": "...OOoo... ...DDDD...",
    "push": "..OO..ooD. .DD.......",
    "tuck": ".DOO..ooD. ..........",
    "reach": "..O....o.. .DD....DD.",
}


def fox(legs, tail, lift=0):
    frame = Canvas(24, 20).paste(Canvas.typed(TAILS[tail]), 2, 10 - lift)
    frame.paste(Canvas.typed(LEGS[legs]), 6, 17 - max(lift, 0))
    return frame.paste(Canvas.typed(FOX), 6, 4 - lift).outlined()


def foxes():
    """Two standing, four running, one rising and one falling."""
    standing = [fox("stand", "up"), fox("stand", "up", -1)]
    running = [fox("stride", "out", 1), fox("pass", "out"), fox("push", "out", 1), fox("pass", "up")]
    return sheet([*standing, *running, fox("tuck", "out", 1), fox("reach", "up")])


def beetles():
    body = """
        ....vvvvv.....w
        ..vvwwvvvv....w
        .vvwvvvvvvv..ww
        .vvvvvvVvvVSSS.
        vvvVvvvvvvVSwK.
        vvvvvvvvvVVSwK.
        VVVVVVVVVVSSSS.
    """
    legs = [".S..S..S..S S..S..S..S.", ".S..S..S..S ..S..S..S.S"]
    return sheet([Canvas(18, 12).paste(Canvas.typed(body + each), 1, 2).outlined() for each in legs])


def bees():
    body = "...yyKyyy... ..KyyKyyyyy. .yKyyKyywKy. wyKyyKyywKy. .YKYYKYyyyy. ..KYYKYYYY.."
    wings = [("ww.ww. wwcww. .wccw. ..cc..", 4, 1), ("wwww.. wwccww", 2, 3)]
    return sheet([Canvas(14, 12).paste(Canvas.typed(text), x, y).paste(Canvas.typed(body), 1, 5).outlined()
                  for text, x, y in wings])


def coins():
    def coin(half_width):
        def color_at(x, y):
            across, down = (x - 5.5) / half_width, (y - 5.5) / 5
            if math.hypot(across, down) > 1:
                return None
            if math.hypot(across + 0.25, down + 0.2) > 0.95 or (abs(across) < 0.25 and abs(down) < 0.45):
                return "Y"
            return "w" if across + down < -0.85 else "y"

        return Canvas.painted(12, 12, color_at).outlined("D")

    return sheet([coin(width) for width in (4.2, 4.2, 3, 1.2, 3)])


def flags():
    """One that hangs, then four that fly."""

    def flag(color, shade, phase):
        frame = Canvas(32, 32).paste(Canvas.typed("yy yY " + "ed " * 28), 15, 1)
        for x in range(13 if phase is not None else 5):
            wave = round(math.sin(x / 2.2 - phase) * min(x / 4, 1.2)) if phase is not None else x * 2
            for y in range(x // 3, 9 - x // 3):
                frame.set(17 + x, 4 + y + wave, shade if y > 5 else color)
        return frame.outlined()

    return sheet([flag("s", "S", None)] + [flag("r", "R", step * math.pi / 2) for step in range(4)])


def mushroom():
    text = """
        ....rrrrrrrr....
        ..rrwwrrrrrrrr..
        .rrrwwrrrrwwrrr.
        rwwrrrrrrrwwrrrr
        rwwrrrrwrrrrrrwr
        RRRRRRRRRRRRRRRR
        .....ppwwww.....
        .....pwwwww.....
        .....pwwwww.....
        ....ppwwwwww....
    """
    return Canvas(18, 12).paste(Canvas.typed(text), 1, 1).outlined()


def lift():
    def color_at(x, y):
        if x < 4 or x >= 42:
            return "y" if y == 2 and x in (1, 2, 43, 44) else "s" if y < 4 else "S"
        return "D" if x % 14 == 1 or y == 5 else "e" if y < 2 else "d"

    return Canvas(48, 8).paste(Canvas.painted(46, 6, color_at), 1, 1).outlined()


def home():
    """A cottage with the cap of a toadstool."""

    def color_at(x, y):
        if y < 28:
            if math.hypot((x - 31.5) / 30, (y - 27) / 25) > 1:
                return None
            spots = ((14, 18, 4), (28, 9, 5), (44, 17, 5), (30, 22, 2.5), (55, 23, 2))
            if any(math.hypot(x - a, y - b) < radius for a, b, radius in spots):
                return "w"
            return "R" if y > 24 else "r"
        if abs(x - 31.5) > 18 + (y - 28) / 9 or y > 54:
            return None
        door = math.hypot(x - 26.5, min(y - 42, 0))
        if door < 7.5:
            return "D" if door > 6.3 or x % 4 == 0 else "y" if (x, y) == (30, 47) else "d"
        window = math.hypot(x - 42, y - 39)
        if window < 4.6:
            return "D" if window > 3.5 or x == 42 or y == 39 else "y"
        return "p" if y < 31 or x < 15 else "w"

    return Canvas.painted(64, 56, color_at).outlined()


def sky():
    bands = [0x5FB4EE, 0x72C1F2, 0x88CEF4, 0xA2DBF4, 0xBFE7F0, 0xDCF0E6, 0xF6F0D4]
    return Canvas.painted(16, 216, lambda x, y: bands[min((y + (x + y) % 2 * 3) // 24, len(bands) - 1)])


def clouds():
    puffs = []
    for left, base, size in ((20, 34, 1.0), (150, 62, 0.6), (250, 22, 0.75), (380, 52, 1.1)):
        puffs += [(left + a * size, base, radius * size) for a, radius in ((8, 9), (22, 15), (40, 20), (58, 12), (70, 7))]

    def color_at(x, y):
        for a, base, radius in puffs:
            if y <= base and math.hypot(x - a, y - base + radius / 3) < radius:
                return 0xD9EEFA if y > base - 3 else 0xFFFFFF
        return None

    return Canvas.painted(480, 64, color_at)


def mountains():
    peaks = ((40, 14), (125, 44), (200, 2), (290, 36), (365, 22))

    def color_at(x, y):
        for peak, top in sorted(peaks, key=lambda each: -each[1]):
            side = (x - peak + 210) % 420 - 210
            if y >= top + abs(side) * 0.85 + 2 * math.sin(side / 5):
                is_lit = side < 4 * math.sin(y / 5) + (y - top) / 5
                if y < 32 + 4 * math.sin(x / 3):
                    return 0xF4FAFF if is_lit else 0xCADDF5
                return 0x9DBBE3 if is_lit else 0x8AA6D8
        return None

    return Canvas.painted(420, 170, color_at)


def forest(width, height, color, shade, pine_height, seed):
    """Hills with pines along their top."""

    def ridge(x):
        turn = 2 * math.pi * x / width
        return pine_height + 14 + 8 * math.sin(turn * 2 + seed) + 5 * math.sin(turn * 3)

    canvas = Canvas.painted(width, height, lambda x, y: color if y >= ridge(x) else None)
    for index in range(width // 9):
        middle = int(index * 9 + speckle(index, 0, seed) * 7)
        tall = int(pine_height * (0.5 + speckle(index, 1, seed) / 2))
        for row in range(tall + 4 if speckle(index, 2, seed) < 0.75 else 0):
            half = row // 4 + row % 5 // 2
            for x in range(-half, half + 1):
                is_shaded = x > 0 and row < tall - 2
                canvas.set((middle + x) % width, int(ridge(middle)) - tall + row, shade if is_shaded else color)
    return canvas


if __name__ == "__main__":
    pictures = {
        "fox": foxes(), "beetle": beetles(), "bee": bees(), "coin": coins(), "flag": flags(),
        "mushroom": mushroom(), "lift": lift(), "home": home(),
        "sky": sky(), "clouds": clouds(), "mountains": mountains(),
        "far_forest": forest(400, 125, 0x7DB9BC, 0x72ADB6, 16, 1),
        "near_forest": forest(360, 115, 0x549C92, 0x498E8A, 28, 4),
    }
    for name, picture in pictures.items():
        picture.save(name)
