"""What the game puts into the valley: flames, shots, pickups, and the things that change."""

import math

import buildings
import plants
from canvas import Canvas, noise, save_atlas, save_clips, shade, typed


def swing(step):
    """An arc of flame to the right, 40 pixels in radius, whose head sweeps from the top down."""
    head, thickness, heat = ((-0.2, 9, 1), (1.3, 17, 1.1), (1.7, 12, 0.85), (1.85, 6, 0.55))[step]

    def color_at(x, y):
        reach, angle = math.hypot(x - 41.5, y - 41.5), math.atan2(y - 41.5, x - 41.5)
        along = (angle + 1.8) / (head + 1.8)
        if not 0 < along < 1:
            return None
        depth = (40 - reach) / (thickness * math.sin(along**1.7 * math.pi) + 0.01)
        light = heat * (1 - 0.75 * depth) * (0.5 + 0.6 * along) - 0.45 * noise(reach / 2, angle * 3 + step, 1) * (
            depth + step / 5
        )
        return shade("TUVWX", light) if 0 < depth < 1 and light > 0.03 else None

    return Canvas(84, 84, color_at)


def flame(step):
    def color_at(x, y):
        rise = (31 - y) / 30
        flicker = noise(x / 3.2, y / 5 + step, 3, 6)
        width = 10.5 * math.sqrt(max(0.01, min(rise * 7, 1))) * (1.05 - rise)
        light = (
            1 - abs(x - 11.5 + 2 * rise * math.sin(y / 4 + step * math.tau / 6)) / width - rise * (1.3 * flicker - 0.1)
        )
        return shade("TUVWX", light * 1.1) if light > 0 else None

    return Canvas(24, 32, color_at)


def puff(step):
    """What is left of a foe."""
    picture = Canvas(24, 24)
    for number in range(6):
        reach, radius = (2, 5, 7.5, 9)[step], (4, 3.2, 2.1, 1.1)[step]
        angle = number * math.tau / 6 + 0.4
        picture.ball(
            12 + reach * math.cos(angle),
            13 + reach * math.sin(angle) * 0.8 - step,
            radius,
            radius,
            ("WX", "4VW", "345", "34")[step],
        )
    return picture


def main():
    save_clips("swing", {"swing": (45, [swing(step) for step in range(4)])}, once="swing")
    save_clips("flame", {"burn": (90, [flame(step) for step in range(6)])}, (12, 31))
    save_clips("puff", {"puff": (60, [puff(step) for step in range(4)])}, once="puff")
    small = {
        "ember": typed(".V. VXV .U.").framed("S"),
        "big_ember": typed("..v.. .vXv. vXXvu .vvu. ..u..").framed("s"),
        "spark": typed("....UVW. TTUVWXXW ....UVW."),
        "firefly": typed("qq.qq .qeq. efWfe fWXWf efWfe .efe."),
        "spore": Canvas(7, 7).ball(3.5, 3.5, 3.5, 3.5, "QPPX").framed("R"),
    }
    standing = {
        "beacon": buildings.beacon(),
        "great_lantern": buildings.great_lantern(True),
        "great_lantern_out": buildings.great_lantern(False),
        "chest": buildings.chest(False),
        "chest_open": buildings.chest(True),
        "thorns": plants.thorns(),
    }
    save_atlas("props", small | standing)
