"""The gloom's creatures, their eyes, which shine in the dark, and their queen."""

import math

from canvas import Canvas, ball_light, save_atlas, save_clips, shade, speckle, typed


def shade_frame(step):
    """A hopping blot with ears. Its eyes keep their place, as another sprite shows them too."""
    squash = (0, 1, 0, -1)[step]
    picture = Canvas(18, 18).ball(9, 10 + squash / 2, 5.5 + squash / 2, 5 - squash / 2, "1123")
    ear = typed("3.. 33. 232" if step % 2 else ".3. 33. 232")
    picture.paste(ear, 4, 3 + squash).paste(ear.flipped().recolored("32", "21"), 11, 3 + squash)
    return (
        picture.box(5, 14, 2, 1 + (step == 0), "1").box(11, 14, 2, 1 + (step == 2), "1").outlined().shadowed(16, 6, 2)
    )


def moth_frame(step):
    wing = typed(("455.. 4Q55. .4455 ..344 ...33", ". 4555. 4Q455 .3344 ..43.", ". . ..455 .4544 45Q43 443..")[step])
    picture = Canvas(18, 22).paste(wing, 2, 3).box(7, 5, 2, 4, "2").box(8, 9, 1, 2, "3").dot(7, 3, "5").dot(8, 4, "4")
    return picture.mirrored().outlined().shadowed(20, 3, 1.2)


def puffcap_frame(step):
    squash = (0, 1, 0, -1)[step]
    picture = Canvas(22, 22).ball(11, 15, 4.5, 4.5, "1234").box(7, 19, 3, step != 2, "2").box(12, 19, 3, step != 0, "2")
    picture.oval(
        11, 9 + squash / 2, 9 + squash / 2, 7, lambda u, v: shade("rstu", ball_light(u, v)) if v < 0.4 else None
    )
    for x, y in (6, 6), (12, 4), (14, 8), (9, 9):
        picture.box(x, y + (squash > 0), 2, 1, "v")
    return picture.outlined().shadowed(20, 7, 2)


def brute_frame(step):
    """A walking stump."""
    sway = (0, 1, 0, -1)[step]
    picture = Canvas(36, 36).ball(13, 30 - (sway > 0), 4, 4, "112").ball(23, 30 - (sway < 0), 4, 4, "112")
    picture.oval(
        18,
        19,
        11,
        11,
        lambda u, v: shade("11234", ball_light(u, v) - 0.25 * (speckle(int(u * 9 + 9), int(v * 2 + 2)) > 0.7)),
    )
    picture.ball(6, 22 + sway * 2, 4, 7, "1123").ball(30, 22 - sway * 2, 4, 7, "1123")
    antler = typed("p...p. p..p.. op.p.. .opo.p ..oopo ...oo. ....on")
    picture.paste(antler, 7, 3).paste(antler.flipped(), 23, 3).paste(typed("K.K.K.K. KKKKKKKK .K.KK.K."), 14, 21)
    return picture.outlined().shadowed(33, 13, 3)


def queen_frame(spread):
    """`spread` is how far the wings are open."""
    picture = Canvas(128, 96)

    def wing(length, width, angle, spot):
        for y in range(96):
            for x in range(64):
                dx, dy = (62 - x) / spread, y - 44 + (62 - x) * (1 - spread) * 0.7
                along = (dx * math.cos(angle) + dy * math.sin(angle)) / length
                across = (dy * math.cos(angle) - dx * math.sin(angle)) / width
                bearing = math.atan2(across, max(along, 0.01) * 2)
                reach = math.hypot(along * 2 - 1, across / (0.3 + 0.8 * max(along, 0))) + 0.035 * math.sin(bearing * 26)
                if along < 0 or reach > 1:
                    continue
                eye = math.hypot((along - 0.66) * length, across * width) / spot
                if eye < 1:
                    color = shade("XVTK5", eye)
                elif reach > 0.9:
                    color = "5" if along > 0.45 else "4"
                elif reach > 0.78 and along > 0.5:
                    color = "Q" if math.sin(bearing * 26) < 0 else "2"
                else:
                    color = shade("1234", 0.2 + along * 0.9 - 0.25 * (math.sin(bearing * 18) > 0.75))
                picture.dot(x, y, color)

    wing(48, 18, 0.8, 6)
    picture = picture.outlined("1")
    wing(64, 22, -0.3, 9)
    for ring in range(6, -1, -1):
        picture.ball(64, 50 + ring * 4, 8 - ring * 0.8, 4, "2345")
    picture.ball(64, 48, 6, 6, "TUVWX")
    for x, y in (56, 41), (54, 36), (60, 41), (64, 40):
        picture.ball(x, y, 5, 4, "4pqX")
    picture.ball(64, 31, 8, 7, "1234").ball(60, 32, 3, 3.5, "SQPX").paste(typed("..V V.W VVW UUV"), 61, 21)
    for step in range(7):
        x, y = 59 - step * 1.3 - step * step * 0.1, 24 - step * 2.4
        picture.line(x, y, x - 3, y + 1, "5").line(x, y, x + 2, y - 2, "5").line(x, y, x - 1, y - 2, "X")
    return picture.mirrored().outlined()


def main():
    # Each has its frames, the height of its feet, and its eyes with the row in which they are.
    kinds = {
        "shade": (110, [shade_frame(step) for step in range(4)], 16, "vv..vv vu..uv", 9),
        "moth": (70, [moth_frame(step) for step in (0, 1, 2, 1)], 20, "P..P", 5),
        "puffcap": (160, [puffcap_frame(step) for step in range(4)], 20, "ff..ff ef..fe", 14),
        "brute": (200, [brute_frame(step) for step in range(4)], 33, "TU......UT .UVU..UVU. ..TT..TT..", 15),
    }
    all_eyes = {}
    for name, (milliseconds, frames, feet, eyes, row) in kinds.items():
        eyes = typed(eyes)
        left = (frames[0].width - eyes.width) // 2
        frames = [frame.paste(eyes, left, row) for frame in frames]
        save_clips(f"foes/{name}", {"walk": (milliseconds, frames)}, (frames[0].width // 2, feet))
        all_eyes[name] = Canvas(eyes.width, feet - row).paste(eyes)
    save_atlas("foes/eyes", all_eyes)
    wings = [queen_frame(spread) for spread in (1, 0.88, 0.68, 0.5)]
    save_clips("foes/queen", {"fly": (80, wings + wings[2:0:-1])}, (64, 48))
