"""The title screen's picture, and the game's name in a broad pen."""

import math
import random

from canvas import Canvas, dither, noise, shade, speckle

WIDTH, HEIGHT = 480, 270
MOON = 372, 74, 44

# Each letter is its advance and its strokes, which are curves through points.
LETTERS = [
    (34, [[(2, 9), (8, 4), (13, 7), (13, 24), (11, 40), (4, 47)], [(4, 46), (14, 44), (26, 48), (34, 45)]]),
    (
        27,
        [[(6, 24), (13, 20), (19, 24), (19, 34), (19, 43), (24, 44)], [(18, 30), (8, 34), (5, 41), (10, 45), (18, 40)]],
    ),
    (29, [[(2, 22), (6, 22), (6, 33), (6, 45)], [(7, 27), (14, 21), (20, 24), (20, 34), (20, 43), (25, 44)]]),
    (20, [[(7, 11), (6, 24), (6, 40), (10, 45), (17, 41)], [(1, 22), (16, 22)]]),
    (24, [[(6, 34), (18, 28), (14, 21), (7, 24), (4, 34), (10, 45), (19, 41)]]),
    (22, [[(2, 22), (6, 22), (6, 33), (6, 45)], [(7, 28), (13, 21), (18, 23)]]),
    (30, [[(2, 22), (6, 22), (6, 33), (6, 45)], [(7, 27), (14, 21), (20, 24), (20, 34), (20, 44), (27, 48)]]),
]


def curve(points):
    """Points along a Catmull-Rom spline."""
    padded = [points[0], *points, points[-1]]
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:]):
        for step in range(41):
            t = step / 40
            yield [
                q + t * (r - p + t * (2 * p - 5 * q + 4 * r - s + t * (3 * (q - r) + s - p))) / 2
                for p, q, r, s in zip(a, b, c, d)
            ]


def logo():
    ink, left = Canvas(210, 58), 5
    for advance, strokes in LETTERS:
        for stroke in strokes:
            for x, y in curve(stroke):
                for nib in -2, -1, 0, 1, 2:
                    ink.box(round(left + x + nib), round(y - nib * 0.7 + 1), 2, 2, "#")
        left += advance + 2

    def gilded(x, y):
        if not ink.get(x, y):
            return "S" if ink.get(x, y - 1) or ink.get(x, y - 2) else None
        return "X" if not ink.get(x, y - 1) else shade("UVVWWX", 1.15 - y / 46 + dither(x, y) * 0.12)

    return Canvas(210, 58, gilded).outlined("R").outlined()


def sky(x, y):
    from_moon = math.hypot(x - MOON[0], y - MOON[1])
    if from_moon < MOON[2]:
        seas = noise(x / 13, y / 11, 2) + 0.4 * noise(x / 4, y / 4, 3) + (x - MOON[0] + y - MOON[1]) / 260
        return shade("XXXqqp", seas * 0.74 + dither(x, y) * 0.05)
    light = y / 330 + 0.55 * math.exp((MOON[2] - from_moon) / 52)
    cloud = noise(x / 60, y / 7, 5) + 0.3 * noise(x / 14, y / 3, 6) - abs(y - 112) / 130
    if cloud > 0.78:
        light += 0.2 if cloud < 0.86 else 0.1
    elif speckle(x, y) > 0.9965 and light < 0.5:
        return "vqo"[int(speckle(y, x) * 3)]
    return shade("K1rst", light + dither(x, y) * 0.1)


def treeline(picture, base, height, color, seed):
    chance, x = random.Random(seed), 0
    while x < WIDTH + 10:
        foot = round(base + 26 * noise(x / 110, 0, seed))
        tall = round(height * chance.uniform(0.6, 1.2))
        for y in range(tall):
            half = y * 0.26 + (y % 4) * height / 70
            picture.box(round(x - half), foot - tall + y, round(2 * half) + 1, 1, color)
        picture.box(x - height // 3, foot, height * 2 // 3 + 2, HEIGHT - foot, color)
        x += chance.randint(height // 5, height // 2)


def mist(picture, top, bottom, color):
    picture.box(
        0,
        top,
        WIDTH,
        bottom - top,
        lambda x, y: color if y / (bottom - top) * (0.4 + noise(x / 50, y / 6)) + dither(x, y) > 0.75 else None,
    )


def scene():
    picture = Canvas(WIDTH, HEIGHT, sky)
    for x in range(WIDTH):
        top = round(166 - 52 * noise(x / 64, 0, 12) - 12 * noise(x / 15, 0, 2))
        picture.box(x, top, 1, HEIGHT - top, "s").box(x, top, 1, 1 + int(5 * noise(x / 5, 0)), "t" if x > 200 else "s")
    mist(picture, 150, 190, "t")
    treeline(picture, 170, 18, "r", 1)
    mist(picture, 186, 222, "s")
    treeline(picture, 202, 32, "1", 2)
    mist(picture, 226, 270, "r")
    treeline(picture, 246, 52, "K", 3)

    def hill(x, y):
        top = 212 + ((x - 356) / 19) ** 2 + 3 * speckle(x, 0)
        glow = 1 - math.hypot(x - 348, (y - 213) * 2) / 84 + 0.2 * (speckle(x, y // 3) - 0.5) + 0.25 * (y - top < 2)
        return shade("KabcdefW", glow * 0.88) if y > top else None

    return picture.box(0, 0, WIDTH, HEIGHT, hill)


def main():
    logo().save("logo")
    scene().save("title")
