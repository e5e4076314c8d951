"""The heroes, the villagers and the cat: three views of each, standing and walking."""

from canvas import Canvas, save_clips, typed

FEET = 16, 29

HOOD = {
    "down": """......TT...... ....TTUUTT.... ..TTUUTTTTTS.. .TUUTTTTTTTTS. .TUTSSSSSSTTS. .TTSjkkjjiSTS. .TSjjYjjYjiSS.
               .TSjYYYYYYiSS. .TSYKYYYYKYSS. .SSYKYYYYKYSR. ..SZPYYYYPZR.. ...SSZZZZSR...""",
    "side": """.TT........... .TUTTTTTT..... ..TUUUUTTTT... ..TUTTTTTTTT.. .TUTTTTSSSSST. .TTTTTSjkkjjS. .TTTTSjjjYjj..
               .STTTSjjYYYY.. .SSTTSiYYYKY.. .RSSTSiYYYKYY. ..RSSSSZYPYY.. ...RRSSSZZZ...""",
    "up": """......TT...... ....TTUUTT.... ..TTUUTTTTTS.. .TUUTTTTTTTTS. .TUTTTUTTTTTS. .TTTTTUSTTTSS. .TTTTTUSTTTSS.
             .TTTTTTSTTSSS. .STTTTTSTSSSR. .SSTTTTSSSSSR. ..SSSSSRSSRR.. ...RRRRRRRR...""",
}
CLOAK = {
    "down": "..TTTSVVSSSR.. .TUTTllllSSSR. .TTTSllllRSSR. .YTTShVVhRSSY. ..TSSllkkRSR.. ..SSRkkkkRRR..",
    "side": "...STTTTVV.... ..STUTTTSl.... ..STTTTTSlYY.. .STTTTTSRhV... .SSTTSSRllk... RSSSSRRkkkk...",
    "up": "..TTTTTTSSSR.. .TUTTTTTTSSSR. .TUTTTTTTSSSR. .YTTTSTTSSSSY. ..TTTSTTSRSR.. ..SSSRSSSRRR..",
}
# Hair is "ijk" and clothes are "STU", for each villager to change.
HAIR = {
    "down": """.............. .............. ....jjjjjj.... ...jkkkjjjj... ..jkkjjjjjji.. ..jjjjYjjjji.. ..jjYYYYjYji..
               ..jYYYYYYYYi.. ..ZYKYYYYKYZ.. ..ZYKYYYYKYZ.. ...YPYYYYPZ... ....ZZZZZZ....""",
    "side": """.............. .............. ....jjjjjj.... ...jkkkkjjj... ..jkkjjjjjjj.. ..jjjjjjjYjj.. ..jjjjjjYYYj..
               ..ijjjjYYYYY.. ..ijjZYYYYKY.. ..iijZYYYYKYY. ...iiiZYYPYY.. .....ZZZZZZ...""",
    "up": """.............. .............. ....jjjjjj.... ...jkkkjjjj... ..jkkjjjjjji.. ..jkjjjjjjji.. ..jjjjjjjjji..
             ..jjjjjjjjii.. ..ZjjjjjjiiZ.. ..ZijijijiiZ.. ...iiiiiiii... ....ZZZZZZ....""",
}
TUNIC = {
    "down": "...TTTllTTS... ..TUTTllTTSS.. ..TTSllllSTS.. ..YZSllllSZY.. ...TTllllSS... ...SSllkkSS...",
    "side": "....TTTTTl.... ....TUUTTll... ....STUTSll... ....SSYYSll... ....TTTTSll... ....SSSSSlk...",
    "up": "...TTTTTTTS... ..TUUTTTTTSS.. ..TTSTTTTSTS.. ..YZSllllSZY.. ...TTTllTSS... ...SSSSSSSS...",
}
# Standing, one foot forward, and the other.
FRONT_LEGS = (
    "....mm..mm.... ....hh..hh.... ....ih..ih....",
    "....mm..mm.... ....mm..ih.... ....hh........ ....ih........",
)
SIDE_LEGS = (
    ".....mmm...... .....hhh...... .....hiii.....",
    "....mm.mm..... ...mm...mm.i.. ..hh.....hii.. ..hi......h...",
)
LEGS = {
    "down": (typed(FRONT_LEGS[0]), typed(FRONT_LEGS[1]), typed(FRONT_LEGS[1]).flipped()),
    "side": (typed(SIDE_LEGS[0]), typed(SIDE_LEGS[1]), typed(SIDE_LEGS[1]).recolored("mhi", "nih")),
    "up": (typed(FRONT_LEGS[0]), typed(FRONT_LEGS[1]).flipped(), typed(FRONT_LEGS[1])),
}
LANTERN = typed(".h. hjh VWV WXW VWV hih").framed()
STAFF = typed(".kk. kVjk .jk. .j.. .j.. .j.. .j.. .j.. .i.. .i.. .i.. .i.. .i.. .i.. .h..").framed()

# Which legs, and how far the body is raised, in each frame.
STANDING, WALKING = ((0, 0), (0, -1)), ((1, 1), (0, 0), (2, 1), (0, 0))


def figure(head, body, legs, lift, lean=0):
    """The head stays on the shoulders, whatever the height of the body."""
    top = 26 - body.height - lift
    picture = Canvas(32, 32).paste(legs, 9, 29 - legs.height).paste(body, 9, top)
    return picture.paste(head, 9 + lean, top - head.height).outlined()


def walks(draw):
    """The clips of someone whom `draw(view, legs, lift, sway)` draws."""
    clips = {}
    for view in LEGS:
        clips[f"stand_{view}"] = 520, [draw(view, legs, lift, 0) for legs, lift in STANDING]
        clips[f"walk_{view}"] = 120, [draw(view, legs, lift, (0, 1, -1)[legs]) for legs, lift in WALKING]
    return clips


def hero(cloak, hair):
    def dressed(text):
        return typed(text).recolored("RSTUijk", cloak + hair)

    def holding(view, legs, lift, lantern_at, lean=0):
        body = figure(dressed(HOOD[view]), dressed(CLOAK[view]).recolored(hair[2], "k"), LEGS[view][legs], lift, lean)
        if view == "up":
            return Canvas(32, 32).paste(LANTERN, *lantern_at).paste(body).shadowed(29, 7, 2.5)
        return body.paste(LANTERN, *lantern_at).shadowed(29, 7, 2.5)

    def draw(view, legs, lift, sway):
        return holding(view, legs, lift, ({"down": 21, "side": 20, "up": 6}[view] + sway, 21 - lift))

    swings = {
        "down": ((25, 14), (16, 24), (4, 20)),
        "side": ((19, 3), (26, 14), (23, 23)),
        "up": ((3, 14), (13, 0), (24, 9)),
    }
    clips = walks(draw)
    for view, places in swings.items():
        frames = [
            holding(view, step and 1, -(step == 1), at, view == "side" and step - 1) for step, at in enumerate(places)
        ]
        clips[f"swing_{view}"] = 70, frames
    lying = figure(dressed(HOOD["side"]), dressed(CLOAK["side"]), LEGS["side"][0], 0)
    clips["fallen"] = 1000, [Canvas(32, 32, lambda x, y: lying.get(38 - y, x + 2)).shadowed(29, 11, 2.5)]
    return clips


def villager(hair, clothes, hat="", face="", rows=slice(None), staff=False):
    def draw(view, legs, lift, _sway):
        head = Canvas(14, 16).paste(typed(HAIR[view]).recolored("ijk", hair), 0, 4)
        if hat:
            head.paste(typed(hat))
        if face and view != "up":
            head.paste(typed(face), 3 if view == "down" else 5, 14)
        body = typed(" ".join(TUNIC[view].split()[rows])).recolored("STUlk", clothes)
        picture = figure(head, body, LEGS[view][legs], lift)
        return (picture.paste(STAFF, 21, 13) if staff else picture).shadowed(29, 6, 2.5)

    return walks(draw)


def cat():
    head = "U...U UVUVU VdVdV VVPVV .XXX."
    sitting = [typed(f".VVVU{a} VVXVU{b} VXXVUU. XUXUU..") for a, b in (("..U", ".U"), (".U.", ".U"))]
    running = [typed(f"U........ U........ .UVUVUVV. .VVVVVVV. {legs}") for legs in ("X.X...X.X", "..XX.XX..")]

    def draw(body, body_at, head_at):
        return Canvas(32, 32).paste(body, *body_at).paste(typed(head), *head_at).outlined().shadowed(29, 5, 2)

    stand = 400, [draw(body, (13, 25), (13, 20)) for body in sitting]
    walk = 110, [draw(body, (10, 24), (17, 21 + step)) for step, body in enumerate(running)]
    return {f"{name}_{view}": clip for view in LEGS for name, clip in (("stand", stand), ("walk", walk))}


def main():
    bun = ". . . ......qq...... .....qXqp..... .....pqpp....."
    toque = ". ....XXXXXX.... ..XXXXXXXXqq.. ..XXXXXXXqqp.. ...XqXXqXqp... ...XXXXXXqp... ...XXXXXXqp... ...qqqqqqpp..."
    helmet = (
        ". . ......TS...... .....TTS...... .....pqpo..... ...ppqqppoo... ..ppqqpppoon.. ..ppppppooon.. .oppppooooonn."
    )
    pigtails = ". . . . . . .WV........VV. WWVT......TVVU WV..........VU .V..........U."
    people = {
        "wren": hero("RSTU", "ijk"),
        "ash": hero("rstu", "ghi"),
        "elder": villager("pqX", "23454", bun, staff=True),
        "baker": villager("hij", "TUVXq", toque, face=".hhhhhh. .h....h."),
        "warden": villager("STU", "bcdpo", helmet, face="TTUUUUTS .TTTTTS."),
        "pip": villager("UVW", "tuvvu", pigtails, rows=slice(0, None, 2)),
        "cat": cat(),
    }
    for name, clips in people.items():
        save_clips(f"people/{name}", clips, FEET, once="swing")
