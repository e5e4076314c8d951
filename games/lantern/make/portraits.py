"""The faces beside the dialogue."""

import math

from canvas import Canvas, ball_light, save_atlas, shade, typed

SIZE = 48
EYES = {
    "young": ".KKKKK KXKKK. .XK#K. .XiKi. .Xjkj. ..ZZZ.",
    "old": "...... ..KKK. .K...K K..... ..ZZZ.",
    "stern": "...... KKKKKK .XK#K. .XiKi. ..ZZZ.",
}


def strands(ramp):
    """Hair: a ball with locks that fan out from the crown."""
    return lambda u, v: shade(ramp, ball_light(u, v) + 0.13 * math.sin(math.atan2(u, v + 1.15) * 17))


def bust(clothes):
    picture = Canvas(SIZE, SIZE).ball(24, 51, 20, 13, clothes)
    return picture.box(20, 35, 8, 6, "Z").oval(24, 41, 4, 2, "Z")


def face(picture, eyes, iris, brow, mouth):
    picture.oval(24, 25, 11.5, 12.5, lambda u, v: "Y" if (u + 0.14) ** 2 + (v + 0.1) ** 2 < 0.95 else "Z")
    eye = typed(EYES[eyes]).recolored("ijk", iris)
    picture.paste(eye, 15, 23).paste(eye.flipped(), 27, 23)
    picture.paste(typed(".### #...").recolored("#", brow), 16, 20).paste(
        typed("###. ...#").recolored("#", brow), 28, 20
    )
    picture.box(15, 30, 3, 1, "P").box(30, 30, 3, 1, "P").paste(typed(".Z ZZ"), 23, 28)
    return picture.paste(typed(mouth), 21, 32)


def fringe(picture, ramp, locks):
    """Each lock is its middle and the row of its tip."""
    for x in range(12, 36):
        tip = max(bottom - abs(x - middle) * 1.5 for middle, bottom in locks)
        top = 24 - 14.5 * math.sqrt(1 - ((x - 23.5) / 12.6) ** 2)
        for y in range(round(top), round(tip) + 1):
            picture.dot(x, y, ramp[0] if y >= tip - 0.5 else strands(ramp)((x - 24) / 14, (y - 21) / 13))
        if picture.get(x, round(tip) + 1) == "Y":
            picture.dot(x, round(tip) + 1, "Z")
    return picture


def hooded(cloak, hair, iris, locks, mouth):
    picture = bust(cloak[:3]).ball(20, 5, 5, 4, cloak[1:3]).ball(24, 22, 19, 19, cloak[:3] + cloak[2:])
    picture.oval(24, 25, 15.5, 16, lambda u, v: cloak[3] if u + v < -0.3 else cloak[2]).oval(24, 25, 14, 14.5, cloak[0])
    fringe(face(picture, "young", iris, hair[0], mouth), hair, locks)
    return picture.ball(24, 43, 3, 3, "UVWX")


def elder():
    picture = bust("2345").oval(24, 6, 7, 5.5, strands("opqX")).oval(24, 21, 15, 13, strands("opqX"))
    face(picture, "old", "ijk", "p", "S....S .SSSS.")
    fringe(picture, "pqqX", [(12, 26), (17, 19), (30, 19), (35, 26)])
    picture.line(29, 2, 36, 8, "V").line(19, 31, 18, 33, "Z").line(28, 31, 29, 33, "Z")
    return picture.dot(12, 31, "V").dot(35, 31, "V").line(15, 41, 23, 47, "5").line(32, 41, 24, 47, "4")


def baker():
    picture = bust("STUV").box(15, 43, 18, 5, "X").box(15, 40, 2, 3, "X").box(31, 40, 2, 3, "q")
    picture.ball(11, 23, 3, 6, "hij").ball(37, 23, 3, 6, "hhi")
    face(picture, "stern", "hij", "h", ". . .SXXS. ..SS..")
    picture.ball(19.5, 32, 5, 2.2, "ghij").ball(28.5, 32, 5, 2.2, "ghij").ball(24, 29, 3, 2.4, "ZPY")
    for x, y in (33, 8), (15, 8), (24, 6):
        picture.ball(x, y, 8, 5.5, "pqXX")
    return picture.box(13, 11, 22, 6, lambda x, y: "p" if y == 5 or x > 19 else "q" if x % 5 == 4 else "X")


def warden():
    picture = bust("abcd").ball(8, 45, 7, 5, "nopq").ball(40, 45, 7, 5, "mnop")
    face(picture, "stern", "cde", "S", ".")
    picture.oval(24, 34, 12, 9, lambda u, v: strands("RSTU")(u, v) if v > -0.3 - 0.5 * u * u else None)
    picture.box(21, 34, 6, 1, "R").ball(24, 29, 2.4, 2, "ZZY").ball(25, 5, 4, 4, "RSTU")
    picture.oval(24, 19, 14, 13, lambda u, v: shade("mnopq", ball_light(u, v)) if v < 0 else None)
    return picture.box(7, 17, 34, 3, lambda x, y: "m" if y == 2 else shade("nopq", 1 - x / 36 - y / 4))


def pip():
    picture = bust("stuv").oval(7, 27, 5, 9, strands("TUVW")).oval(41, 27, 5, 9, strands("TUVW"))
    picture.oval(24, 22, 14, 13, strands("TUVW")).ball(10, 18, 3, 3, "RST").ball(38, 18, 3, 3, "RST")
    face(picture, "young", "stu", "U", ".SSSS. .SPPS. ..SS..")
    return fringe(picture, "UVVW", [(12, 27), (18, 20), (24, 20), (30, 20), (35, 27)])


def cat():
    picture = Canvas(SIZE, SIZE).ball(24, 48, 14, 13, "TUV").oval(24, 47, 6, 9, "X")
    for y in range(14):
        picture.box(8, 6 + y, 2 + y, 1, "U").box(10, 9 + y, y * 2 // 3, 1, "P")
    picture.ball(24, 27, 17, 13, "TUVV").oval(21, 33, 4.5, 3.5, "X").box(23, 15, 1, 6, "T").box(19, 16, 2, 4, "T")
    picture.paste(typed(".KKKK. KeK#eK KeKKeK KfKKfK .KKKK."), 13, 23).paste(typed("QQ .Q .h hh"), 22, 30)
    return picture.line(3, 30, 13, 32, "X").line(4, 36, 13, 34, "X").mirrored()


def queen():
    picture = Canvas(SIZE, SIZE).ball(24, 48, 21, 12, "234")
    for x, y, radius in (17, 43, 5), (10, 38, 5), (8, 31, 4.5), (24, 42, 6), (16, 36, 6):
        picture.ball(x, y, radius, radius, "4pqX")
    for step in range(6):
        x, y = 19 - step * 1.8, 14 - step * 2
        picture.line(x, y, x - 4, y + 1, "5").line(x, y, x + 2, y - 3, "5").line(x, y, x - 1, y - 1, "X")
    picture.ball(24, 26, 12.5, 12.5, "234").oval(17.5, 27, 5.5, 6, "K").ball(17.5, 27, 4.5, 5, "SQPX")
    picture.oval(21, 21, 8, 2.6, "4").line(13, 22, 22, 24, "K").paste(typed("K.. .KK"), 21, 33)
    return picture.paste(typed("V..V V..V VV.W VVVW UUUV"), 20, 11).mirrored()


def main():
    faces = {
        "wren": hooded("RSTU", "hijk", "cde", [(12, 30), (18, 21), (25, 22), (31, 20), (35, 30)], "S....S .SSSS."),
        "ash": hooded("rstu", "gghi", "ijk", [(12, 25), (16, 21), (22, 19), (29, 23), (35, 25)], ".....S .SSSS."),
        "elder": elder(),
        "baker": baker(),
        "warden": warden(),
        "pip": pip(),
        "cat": cat(),
        "queen": queen(),
    }
    save_atlas("portraits", {name: picture.outlined() for name, picture in faces.items()}, 4 * SIZE)
