"""Houses, stones and furniture. Each picture stands on the middle of its bottom edge, FOOT pixels up."""

import math

from canvas import SHADOW, Canvas, ball_light, shade, speckle, typed
from plants import FOOT


def masonry(width=8, height=4, light=0.6, seed=0):
    def color_at(x, y):
        shifted = x + y // height % 2 * width // 2
        if y % height == height - 1 or shifted % width == width - 1:
            return "n" if light > 0.5 else "m"
        return shade(
            "mnopq", light + 0.25 * (speckle(shifted // width, y // height, seed) - 0.5) + 0.13 * (y % height == 0)
        )

    return color_at


def planks(width=4, ramp="hijk"):
    return (
        lambda x, y: ramp[0]
        if x % width == width - 1
        else ramp[1 + (speckle(x // width, (y + x * 3) // 9) > 0.5) + (y == 0)]
    )


def window():
    return typed(
        """..hhhhhhhh.. .hVWWhhWWVh. .hWXWhhWXWh. .hWWWhhWWWh. .hhhhhhhhhh. .hVWWhhWWVh. .hUVVhhVVUh.
                    .hUUUhhUUUh. dPdeXdePdedd cddPdcddXdPc .jjjjjjjjji. .iiiiiiiiih."""
    )


def house(cells, roof, has_gable=True):
    width = cells * 16 + 12
    picture, ground, eaves = Canvas(width, 98), 98 - FOOT + 4, 60
    middle = width // 2

    def plaster(x, y):
        return "j" if y < 3 else "k" if y < 6 or speckle(x // 3, y // 2) > 0.9 else "l"

    def shingle(x, y):
        shifted, row = x + y // 5 % 2 * 3, y // 5
        if y % 5 == 4 and shifted % 6 not in (2, 3) or y % 5 == 0 and shifted % 6 in (2, 3):
            return roof[0]
        light = 0.3 + y % 5 * 0.07 + 0.3 * speckle(shifted // 6, row, cells) - 0.25 * x / width
        return roof[1] if shifted % 6 == 5 else shade(roof[1:], light)

    picture.box(6, eaves, width - 12, ground - eaves, plaster).box(6, ground - 8, width - 12, 8, masonry())
    for left in 6, middle - 14, middle + 11, width - 9:
        picture.box(left, eaves, 3, ground - eaves - 8, lambda x, _y: "ihh"[x])
    picture.box(6, ground - 10, width - 12, 2, lambda _x, y: "ih"[y])
    for left in (middle - 5) // 2 - 6, width - (middle - 5) // 2 - 6:
        picture.paste(window(), left, eaves + 9)
    for y in range(16, eaves):
        inset = round((eaves - y) * 0.16) + 1
        picture.box(inset, y, width - 2 * inset, 1, lambda x, _y: shingle(x + inset, y - 15))
        picture.box(inset, y, 2, 1, roof[3]).box(width - inset - 2, y, 2, 1, roof[1])
    picture.box(8, 13, width - 16, 4, lambda x, y: roof[0] if y == 3 or x % 8 == 7 else roof[3 - y // 2])
    picture.box(1, eaves, width - 2, 2, lambda _x, y: "ig"[y])
    picture.box(width - 30, 6, 10, 17, masonry(5, 3)).box(width - 31, 3, 12, 4, lambda _x, y: "pmpo"[y])
    picture.box(width - 30, 23, 11, 2, roof[0])
    for y in range(26 if has_gable else 0):
        half = round(y * 0.8) + 2
        picture.box(middle - half, 38 + y, 2 * half + 2, 1, roof[0]).box(middle - half, 38 + y, 2 * half, 1, roof[3])
        picture.box(middle, 38 + y, half, 1, roof[2]).box(middle - half + 3, 38 + y, 2 * half - 6, 1, "h")
        picture.box(middle - half + 5, 38 + y, 2 * half - 10, 1, "k").box(
            middle - half + 7, 38 + y, 2 * half - 14, 1, "l"
        )
    if has_gable:
        picture.oval(middle, 56, 5, 5, "h").oval(middle, 56, 3.6, 3.6, "W").box(middle - 1, 52, 1, 8, "h")
        picture.box(middle - 20, 63, 40, 2, lambda _x, y: "ih"[y])
    picture.oval(middle, ground - 19, 9, 7, "g").box(middle - 9, ground - 19, 18, 19, "g")
    picture.oval(middle, ground - 19, 7, 5, "i").box(middle - 7, ground - 19, 14, 17, planks(4, "hiij"))
    picture.dot(middle + 4, ground - 11, "V").box(middle - 10, ground - 2, 20, 3, lambda _x, y: "qpo"[y])
    return Canvas(width, 98).box(8, ground - 26, width - 9, 28, SHADOW).paste(picture.outlined("g"))


def drum(picture, center_y, radius, height, ramp="mnopq"):
    """An upright cylinder of stones, whose foot has its middle at `center_y`."""
    middle = picture.width / 2
    for rise in range(height):

        def side(u, _v):
            is_joint = rise % 5 == 4 or round(u * radius + rise // 5 * 4) % 8 == 0
            return shade(ramp, 0.42 - 0.22 * u - 0.2 * is_joint)

        picture.oval(middle, center_y - rise, radius, radius * 0.45, side)
    return picture.oval(
        middle,
        center_y - height,
        radius,
        radius * 0.45,
        lambda u, v: shade(ramp, 0.68 + 0.2 * (u * u + v * v > 0.75 and v > 0)),
    )


def great_lantern(is_lit):
    picture = Canvas(56, 92)
    drum(drum(drum(drum(picture, 80, 24, 4), 74, 17, 5), 68, 7, 22), 46, 13, 3)
    glass = (
        (lambda x, y: shade("UVWX", 1.1 - math.hypot(x - 9.5, y - 12) / 13))
        if is_lit
        else (lambda x, y: "nm"[(x + y) % 9 > 1])
    )
    picture.box(18, 22, 20, 22, glass)
    for left in 16, 23, 32, 38:
        picture.box(left, 22, 2 if left in (16, 38) else 1, 22, "h")
    picture.box(15, 43, 26, 3, lambda _x, y: "jih"[y])
    for y in range(14):
        half = 2 + round(y * y / 11)
        picture.box(
            28 - half,
            9 + y,
            2 * half,
            1,
            lambda x, _y: "R" if y == 13 else shade("RSTU", 0.9 - x / half * 0.35 - 0.2 * (y % 4 == 3)),
        )
    return picture.ball(28, 6, 3, 3.5, "jVW").outlined()


def beacon():
    picture = drum(drum(Canvas(40, 48), 38, 17, 4), 33, 6, 11)
    picture.oval(20, 14, 13, 11, lambda u, v: shade("ghijk", ball_light(u, v - 0.5)) if v > 0 else None)
    picture.oval(20, 14, 13, 5, "k").oval(20, 14, 11, 3.6, "g").line(14, 15, 23, 11, "i").line(17, 11, 26, 15, "h")
    return picture.outlined()


def well():
    picture = drum(Canvas(36, 50), 40, 13, 9).oval(18, 31, 9.5, 3.8, "m").oval(18, 32.5, 8, 2.2, "s")
    picture.box(5, 12, 2, 20, "i").box(29, 12, 2, 20, "h").box(7, 18, 22, 2, "j").box(18, 20, 1, 5, "l").box(
        16, 25, 5, 4, planks(2)
    )
    for y in range(11):
        picture.box(
            6 - y // 2, 3 + y, 24 + y // 2 * 2, 1, lambda x, _y: "R" if y % 4 == 3 else "ST"[(x + y // 4 * 2) % 5 > 0]
        )
    return picture.outlined("g").shadowed(44, 17, 5)


def stall():
    picture = (
        Canvas(52, 52)
        .box(4, 16, 2, 30, "i")
        .box(46, 16, 2, 30, "h")
        .box(4, 36, 44, 12, planks(6))
        .box(3, 32, 46, 5, "k")
    )
    for number, ramp in enumerate(("ijkl", "ijkl", "RSTU", "cdef", "ijkl")):
        picture.ball(10 + number * 8, 32, 3.6, 2.8, ramp)
    picture.box(2, 3, 48, 18, lambda x, y: None if y > 15 and x % 6 in (0, 5) else ("TX", "Sq")[y > 11][x // 6 % 2])
    return picture.outlined("g").shadowed(47, 26, 4)


def standing(text, shadow=6):
    art = typed(text)
    width = max(art.width + 2, shadow * 2 + art.width % 2)
    picture = Canvas(width, art.height + FOOT - 1).paste(art, (width - art.width) // 2, 1)
    return picture.outlined("g").shadowed(art.height, shadow, 3)


def lamp():
    top = "...mm... ..mnnm.. .mnoonm. mmmmmmmm .mWXXWm. .mWXXWm. .mVWWVm. .mUVVUm. ..mmmm.."
    return standing(top + " ...nm..." * 18 + " ..onnm.. ..onnm.. .oonnmm.")


def barrel():
    return standing(
        """..jjjjjj.. .jkkkkkkj. jkjjjjjjki jjkkkkkkih ojjjjiiihn joooonnnnh
           jkjjijiihh jkjjijiihh okjjijiihn .oooonnnn. ..jjiiih.."""
    )


def signpost():
    return standing(
        ".....ji..... kkkkkkkkkkj. jhhjhjhhhjjj jjjjjjjjjjjj jhjhhhjhjjj. iiiiiiiiii.." + " .....ih....." * 6
    )


def fence():
    picture = Canvas(18, 20).box(0, 6, 18, 2, lambda _x, y: "ki"[y]).box(0, 11, 18, 2, lambda _x, y: "ki"[y])
    return Canvas(18, 20).box(1, 15, 16, 3, SHADOW).paste(picture.box(7, 2, 4, 14, planks(4, "ijkl")).outlined("g"))


def chest(is_open):
    lid = (
        "hiiiiiiiiiiiih hgggggggggggh hgggggggggggh VgggggggggggU"
        if is_open
        else ".VkkkkkkkkkkU. VVjjjjjjjjjjUU VVjjjjjjjjjjUU VUiiiiWViiiiUj"
    )
    return standing(f"{lid} hhhhhhVUhhhhhh VUjjjjVhjjjjUj VUjjjjUUjjjjUj VUiiiiiiiiiiUj UUhhhhhhhhhhjj", 9)


def mossy(picture, seed):
    def color_at(x, y):
        color = picture.get(x, y)
        is_moss = color in set("nopq") and speckle(x // 3, y // 2, seed) + speckle(x // 5, y // 5, seed) > 1.4
        return {"n": "b", "o": "c", "p": "d", "q": "e"}[color] if is_moss else color

    return Canvas(picture.width, picture.height, color_at)


def pillar(height, is_whole):
    picture = Canvas(22, height + 16)
    picture.box(
        4, 6, 14, height, lambda x, y: "pqpqppopoonnom"[x] if is_whole or y > 5 * speckle(x // 3, height) else None
    )
    for top in (2, height + 5) if is_whole else (height + 5,):
        picture.box(2, top, 18, 7, lambda x, y: "qqpppon"[y] if x < 14 else "ppooonm"[y])
    return mossy(picture, height).outlined("m").shadowed(height + 12, 11, 4)


def wall():
    picture = (
        Canvas(34, 34)
        .box(1, 10, 32, 20, masonry(8, 5, 0.48))
        .box(1, 5, 24, 6, masonry(8, 6, 0.72))
        .box(25, 11, 8, 5, masonry(8, 6, 0.72))
    )
    picture.rows[10][25:33] = [None] * 8
    return mossy(picture, 3).outlined("m").shadowed(30, 17, 4)


def boulder(seed):
    picture = Canvas(24, 22)
    for x, y, radius in (10, 10, 8), (17, 14, 5):
        picture.oval(
            x,
            y,
            radius,
            radius * 0.85,
            lambda u, v: shade("mnop", ball_light(round(u * 2 + v) / 2.6, round(v * 1.6) / 2)),
        )
    return mossy(picture, seed).outlined("m").shadowed(17, 12, 4)


def stump():
    picture = drum(Canvas(20, 20), 14, 7, 6, "ghijk")
    return picture.oval(10, 8, 4, 1.8, "k").oval(10, 8, 2, 1, "i").outlined("g").shadowed(15, 10, 4)


def toadstools(cap):
    return standing("..uvvu..... .uvXvuu.... tuuuuutt... ..sqps.uvu. ...qp.tuutt ...qp...q.. ...qp...p..", 6).recolored(
        "stuv", cap
    )


def reeds():
    return standing(
        "..i...... ..i...i.. ..h...i.. ..d...h.. e.d...d.. e.d.e.d.e .ed.e.d.d .dd.d.dd. .cdcdcdc.", 5
    ).recolored("g", "b")
