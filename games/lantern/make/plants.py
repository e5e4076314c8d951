"""Trees and bushes. Each picture stands on the middle of its bottom edge, FOOT pixels up."""

import math
import random

from canvas import Canvas, ball_light, shade, speckle, typed

FOOT = 6
LEAVES = [typed(text) for text in (".##. #### .##.", "###. ####", ".### ###. .#..", "##.. #### ..#.")]


def foliage(picture, center_x, center_y, radius_x, radius_y, ramp, chance):
    """Boughs of leaves, lit both as one crown and each by itself. The higher overlap the lower."""
    size = min(radius_y * 0.5, 9)
    rings = (0.66, 9), (0.33, 5), (0, 1)
    places = [
        (reach, (step + chance.random() * 0.6) * math.tau / count) for reach, count in rings for step in range(count)
    ]
    boughs = sorted(((reach * math.sin(angle), reach * math.cos(angle)) for reach, angle in places), reverse=True)
    picture.ball(center_x, center_y, radius_x * 0.85, radius_y * 0.85, ramp[:4])
    for down, across in boughs:
        x, y, radius = center_x + across * radius_x, center_y + down * radius_y, size * chance.uniform(0.8, 1)
        leaves = []
        for _ in range(round(radius * radius * 0.9)):
            reach, angle = math.sqrt(chance.random()), chance.uniform(0, math.tau)
            u, v = reach * math.cos(angle), reach * math.sin(angle)
            light = 0.62 * ball_light(across + u * 0.3, down + v * 0.3) + 0.2 - 0.3 * v - 0.08 * u
            leaves.append((light + chance.uniform(-0.09, 0.09), x + u * radius - 2, y + v * radius * 0.8 - 1))
        for light, left, top in sorted(leaves):
            color = shade(ramp[1:], light)
            leaf = chance.choice(LEAVES)
            picture.box(round(left), round(top), 4, 3, lambda dx, dy: leaf.get(dx, dy) and color)
    return picture


def trunk(picture, height, radius, ramp):
    middle, ground = picture.width / 2, picture.height - FOOT + 2
    for rise in range(height):
        half = radius + max(0, 4 - rise) ** 2 / 5
        for x in range(round(middle - half), round(middle + half)):
            across = (x + 0.5 - middle) / half
            light = 0.55 - 0.35 * across - 0.3 * (speckle(x, rise // 4) > 0.72) - 0.45 * (rise > 11)
            if rise > 1 or speckle(x // 2, 0) > 0.35:
                picture.dot(x, ground - rise, shade(ramp, light))
    return picture


def broadleaf(seed, ramp, width=52, height=66, bark="ghij"):
    picture = trunk(Canvas(width, height), 24, width / 13, bark)
    radius_y = (height - FOOT - 13) / 2
    foliage(picture, width / 2, radius_y + 2, width / 2 - 3, radius_y - 1, ramp, random.Random(seed))
    return picture.outlined(ramp[0]).shadowed(height - FOOT, width * 0.38, FOOT)


def pine(seed, ramp, width=40, height=68):
    picture = trunk(Canvas(width, height), 14, 2.5, "gghi")
    tiers = 6
    for tier in range(tiers, 0, -1):
        bottom, half = 4 + (height - FOOT - 11) * tier / tiers, 2 + (width / 2 - 4) * tier / tiers
        depth = 11 + tier
        for x in range(round(width / 2 - half), round(width / 2 + half)):
            across = (x + 0.5 - width / 2) / half
            hem = bottom - 3 * across * across - (0, 1, 3, 1)[(x + tier + seed) % 4]
            top = max(1, bottom - depth * (1 - abs(across)) - 4 * abs(across))
            for y in range(round(top), round(hem) + 1):
                needles = 0.12 * (speckle(round(x - across * (y - bottom) * 0.9), tier, seed) - 0.5) * 2
                picture.dot(x, y, shade(ramp[1:], 0.74 - 0.3 * across - (hem - y) * 0.07 - tier * 0.025 + needles))
            picture.dot(x, round(hem) + 1, ramp[0])
    return picture.outlined(ramp[0]).shadowed(height - FOOT, width * 0.4, FOOT - 1)


def dead_tree(seed):
    chance, picture = random.Random(seed), Canvas(68, 64)

    def branch(x, y, angle, length, radius):
        for _ in range(round(length)):
            angle += chance.uniform(-0.16, 0.16) - angle * 0.03
            x, y = x + math.sin(angle), y - math.cos(angle)
            picture.oval(x, y, radius, radius, lambda u, _v: shade("234", 0.5 - u * 0.5))
        if radius > 0.8:
            for side in -1, 1:
                branch(x, y, angle * 0.6 + side * chance.uniform(0.4, 0.75), length * 0.72, radius * 0.64)

    branch(34, 56, 0, 17, 3.6)
    return trunk(picture, 11, 3.6, "1234").outlined("1").shadowed(64 - FOOT, 14, 4)


def bush(seed, ramp, berries=None):
    picture = foliage(Canvas(28, 24), 14, 12, 10, 8, ramp, random.Random(seed))
    for number in range(6 if berries else 0):
        picture.paste(typed(berries), 6 + int(speckle(number, seed) * 14), 6 + int(speckle(seed, number, 1) * 9))
    return picture.outlined(ramp[0]).shadowed(19, 12, 4)


def thorns():
    chance, picture = random.Random(4), Canvas(28, 40)
    for color in "1122333":
        x, sway, height = chance.uniform(9, 19), chance.uniform(0, 6), chance.randint(20, 31)
        for rise in range(height):
            at, radius = x + 6 * math.sin(rise / 4.5 + sway), 2.2 - 1.5 * rise / height
            picture.oval(at, 35 - rise, radius, radius, lambda u, _v: str(int(color) + (u < -0.2)))
            if rise % 6 == 4:
                picture.line(at, 35 - rise, at + (3 if rise % 12 == 4 else -4), 33 - rise, "Q" if color == "3" else "4")
    return picture.outlined().shadowed(35, 12, 4)
