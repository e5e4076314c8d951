"""The skins of the widgets, and the icons."""

from canvas import SHADOW, Canvas, save_atlas, typed


def plate(size, rims, face, light=None, dark=None):
    """A nine-slice with cut corners. `rims` are colours from the outside in."""

    def color_at(x, y):
        across, down = min(x, size - 1 - x), min(y, size - 1 - y)
        ring = min(across, down, across + down - 1)
        if ring < len(rims):
            return rims[ring] if ring >= 0 else None
        return (light if y == len(rims) else dark if y == size - 1 - len(rims) else None) or face

    return Canvas(size, size, color_at)


def with_corners(picture, text):
    """The same ornament in each corner."""
    ornament, last = typed(text), picture.width - 1
    return Canvas(
        last + 1, last + 1, lambda x, y: ornament.get(min(x, last - x), min(y, last - y)) or picture.get(x, y)
    )


def disc(radius, rim, face):
    return (
        Canvas(2 * radius, 2 * radius)
        .oval(radius, radius, radius, radius, rim)
        .oval(radius, radius, radius - 1.2, radius - 1.2, face)
    )


def skins():
    arrow = typed("...V ..VW .VWW VWWW .UVV ..UV ...U").framed()
    panel = plate(24, "Kjh", "1")
    pictures = {
        "panel": with_corners(panel, ".KKKKKK KWWVVVj KWhhhhh KVhVV.. KVhV... KVh.... Kjh...."),
        "frame": with_corners(plate(24, "Kjh", None), ".KKKK KWWVj KWh.. KV... Kj..."),
        "focus": with_corners(Canvas(16, 16), ". . ..XWWV ..W ..W ..V"),
        "tooltip": plate(8, "Kk", "g"),
        "row": plate(8, "", None),
        "row_hover": plate(8, "", "2"),
        "tab": plate(10, "K", "m", "n"),
        "tab_hover": plate(10, "K", "n", "o"),
        "tab_selected": plate(10, "K", "S", "T", "V"),
        "slot": plate(10, "3", "K", dark="1"),
        "slot_hover": plate(10, "V", "2"),
        "track": plate(5, "K", "m"),
        "fill": plate(5, "K", "V", "W", "U"),
        "knob": typed(".WW. WXWV WWWV WWVV WWVV WVVU .UU.").framed(),
        "previous": arrow,
        "next": arrow.flipped(),
        "off": typed("..ooo.. .o...o. nnnnnnn nmmmmmn nmmmmmn nmmmmmn nmmmmmn nnnnnnn .ooooo.").framed(),
        "on": typed("..kkk.. .k...k. jjjjjjj jUVWVUj jVWXWVj jVXXXVj jUWXWUj jjjjjjj .kkkkk.").framed(),
        "stick": disc(26, "p", SHADOW),
        "stick_knob": disc(11, "K", "o").ball(11, 11, 9.8, 9.8, "nopq"),
        "touch": disc(16, "k", SHADOW),
        "touch_pressed": disc(16, "W", "i"),
    }
    for name, ramp in ("button", "1234"), ("primary", "TUVW"):
        pictures[name] = plate(
            10, "K", ramp[1 + (name == "primary")], ramp[2 + (name == "primary")], ramp[name == "primary"]
        )
        pictures[f"{name}_hover"] = plate(
            10, "K", ramp[2 + (name == "primary")], "X" if name == "primary" else "4", ramp[1]
        )
        pictures[f"{name}_pressed"] = plate(10, "K", ramp[name == "primary"], ramp[0])
    return pictures


HEART = ".TT.TT. TPPTTTS TPTTTTS TTTTTSS .TTTSS. ..TSS.. ...S..."
ICONS = {
    # Items
    "tonic": """....jkkj.... ....ijji.... ....qvvp.... ....q..p.... ...q....p... ..qPTTTTSp..
                .qPXTTTTTSp. .qPTTTTTTSp. .qTTTTTTSSp. .pTTTTTSSSo. ..pSSSSSSo.. ...pooooo...""",
    "firepot": """.......W.V.. ......VXW... ......lU.... .....l...... ....hhhh.... ...kkjjji...
                  ..kljjjjii.. .kljjUVjjih. .kjjUWVUiih. .jjjjUUiiih. ..jiiiiihh.. ...hhhhhh...""",
    "feather": """.........vvX .......vvXXv .....vvXXvvu ....vXXvXvu. ...vXvvXuu.. ...vXvXuuut.
                  ..vvvXuut... ..uvXuutt... ..uXutt..... ..Xt........ .q.......... p...........""",
    "acorn": """......h..... .....hi..... ..iijjjiih.. .ijkjijijih. ijijijijihhh hhhhhhhhhhhg
                .VWWVVVVVUj. .VWVVVVVUUj. .UVVVVVVUjj. ..UVVVUUjj.. ...UUUUjj... .....jj.....""",
    "lens": """..WWVVV..... .WvvXvuU.... WvXXvvuuU... WvXvvvuuU... VvvvvuuuU... VvvvuuutU...
               VuuuuuttU... .UuutttUj... ..UUUUUjih.. ........iih. .........iih ..........hh""",
    "fang": """.TS......ST. ..TS....ST.. ...TVVVUS... ...XXXXqp... ...XXXqqp... ...XXXqqp...
               ...XXqqp.... ...XXqqp.... ..XXqqp..... ..Xqpp...... .Xqp........ qp..........""",
    "bell": """..TTT..TTS.. ..TTSTTSSS.. .....VU..... ....WWVU.... ...WXWVVU... ...WXVVVU...
               ...WWVVVU... ..WWVVVVUU.. .WWVVVVVUUj. .UUUUUUjjjj. .....hh..... .....Vj.....""",
    # Upgrades
    "heat": """.....U...... .....UU..... ....UVU..U.. ...UVVU.UU.. .U.UVWVUUVU. .UUVWWVVVVU.
               UVVVWXWWVVUT UVWWXXXWWVUT UVWXXXXXWVUT TUVWXXXWVUT. .TUVWWWVUT.. ..TTUUUTT...""",
    "reach": """..UVVWW..... .....VWXW... .......WXW.. ........WXW. .....U..VXXW ......V.VWXW
                ......V.VWXW .....U..VXXW ........WXW. .......WXW.. .....VWXW... ..UVVWW.....""",
    "haste": """......WXXW.. .....WXXW... ....WXXW.... ...WXXW..... ..WXXWWWWV.. .VWWWXXWV...
                .....WXV.... ....WXV..... ...WWV...... ..WV........ .VU......... U...........""",
    "sparks": """........W... .......WXW.. ......VWXXW. ...W.UVVXW.. ..WXW.UVW... .UVW.TU.....
                 TU..T....W.. T.......WXW. .......UVW.. ......TU.... .....T......""",
    "fireflies": """.qq.qq...... ..qhq....... ..fWf....... ..fXf....... ...f...qq.qq ........qhq.
                    ........fWf. .qq.qq..fXf. ..qhq....f.. ..fWf....... ..fXf....... ...f........""",
    "flare": """.....VV..... .U...WW...U. ..V......V.. ....VWWV.... ...VWXXWV... VW.WXXXXW.WV
                VW.WXXXXW.WV ...VWXXWV... ....VWWV.... ..V......V.. .U...WW...U. .....VV.....""",
    "boots": """...llllk.... ...kkkkj.... ....jjih.... vv..jjih.... ....jVih.... .vu.jjih....
                ....jjiih... uu..jjjjjji. ...ijjjjkjji ...iiiiiiiih ...hh.hhhhh.""",
    "heart": """.TTT....TTS. TPPTT..TTTSS TPXPTTTTTTTS TPPTTTTTTTTS TTTTTTTTTTSS .TTTTTTTTSS.
                ..TTTTTTSS.. ...TTTTSS... ....TTSS.... .....SS.....""",
    # Touch buttons
    "bag": """....jjjj.... ...j....i... .kkkkkkkkkj. kllkkkkkkkji kkkkkkkkkjji ikkkkVVjjjih
              jiiiiWViiiih jjjjjVUjjiih jjjjjjjjjiih jjjjjjjjiiih .iiiiiiihhh.""",
}
MARKS = {
    "heart_full": HEART,
    "heart_empty": HEART.translate(str.maketrans("TPS", "mnm")),
    "more": "WWWWV .WVU. ..U..",
    "talk": ".XXXXXXXXX. XXXXXXXXXXq XXmXXmXXmXq XXXXXXXXXXq .qqqXXqqqq. ....Xq..... ....q......",
    "pointer": "WW.... VWXW.. .VWXXW .VWWVV VWVU.. UU....",
    "goal": "..W.. .WXW. WXXXV .VWV. ..V..",
    "wren": ".T. TXT .T.",
    "ash": ".u. uXu .u.",
}


def main():
    save_atlas("ui", skins() | {name: typed(text).framed() for name, text in MARKS.items()}, 128)
    icons = {name: typed(text).framed() for name, text in ICONS.items()}
    save_atlas(
        "icons", {name: Canvas(14, 14).paste(icon, 0, (14 - icon.height) // 2) for name, icon in icons.items()}, 112
    )
