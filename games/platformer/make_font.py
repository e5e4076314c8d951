#!/usr/bin/env python3
"""Writes assets/pixel.ttf: capitals of 5 by 7 pixels, in which a pixel is one point at size 8."""

import re
import struct

from pixels import ASSETS

# Each digit is a row from the top, as five bits in base 32.
GLYPHS = """
    A ehhvhhh  B uhhuhhu  C ehggghe  D uhhhhhu  E vgguggv  F vgguggg  G ehgnhhe  H hhhvhhh  I s88888s  J 1111hhe
    K hikokih  L ggggggv  M hrllhhh  N hppljjh  O ehhhhhe  P uhhuggg  Q ehhhlid  R uhhukih  S fgge11u  T v444444
    U hhhhhhe  V hhhhaa4  W hhhllrh  X hha4ahh  Y hha4444  Z v1248gv  0 ehjlphe  1 4c4444e  2 eh168gv  3 u11e11u
    4 26aiv22  5 vgu11he  6 egguhhe  7 v124444  8 ehhehhe  9 ehhf11e  . 000000g  , 000008g  : 00g00g0  ! ggggg0g
    / 11248gg  - 000s000  + 044v440  ? eh12404
"""
PIXEL = 128
EM = 8 * PIXEL


def outline(digits):
    """A rectangle for each run of pixels in a row. Returns the glyph's bytes, and its left and right edges."""
    points = []
    for row, digit in enumerate(digits):
        for run in re.finditer("1+", format(int(digit, 32), "05b")):
            points += [(run.start(), 6 - row), (run.start(), 7 - row), (run.end(), 7 - row), (run.end(), 6 - row)]
    xs, ys = ([point[axis] * PIXEL for point in points] for axis in (0, 1))
    data = struct.pack(">5h", len(points) // 4, min(xs), min(ys), max(xs), max(ys))
    data += struct.pack(f">{len(points) // 4 + 1}H", *range(3, len(points), 4), 0) + b"\1" * len(points)
    for values in (xs, ys):
        data += struct.pack(f">{len(values)}h", *(now - before for before, now in zip([0, *values], values)))
    return data + bytes(-len(data) % 4), min(xs), max(xs)


def name_table():
    names = [(number, text.encode("utf-16-be")) for number, text in ((1, "Fox Trot"), (2, "Regular"), (4, "Fox Trot"))]
    records, texts = b"", b""
    for number, text in names:
        records += struct.pack(">6H", 3, 1, 0x409, number, len(text), len(texts))
        texts += text
    return struct.pack(">3H", 0, len(names), 6 + len(records)) + records + texts


def tables():
    words = GLYPHS.split()
    glyphs = [(b"", 0, 2 * PIXEL)] * 2 + [outline(digits) for digits in words[1::2]]  # "missing" and space come first
    codes = {ord(" "): 1}
    for index, letter in enumerate(words[::2], 2):
        codes[ord(letter)] = codes[ord(letter.lower())] = index
    offsets = [sum(len(glyph[0]) for glyph in glyphs[:count]) for count in range(len(glyphs) + 1)]
    box = (0, 0, 5 * PIXEL, 7 * PIXEL)
    return {
        b"cmap": struct.pack(">4HI5H96H", 0, 1, 3, 1, 12, 6, 202, 0, 32, 96, *(codes.get(c, 0) for c in range(32, 128))),
        b"glyf": b"".join(glyph[0] for glyph in glyphs),
        b"head": struct.pack(">4I2H2q4h2H3h", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 3, EM, 0, 0, *box, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I15hH", 1 << 16, 9 * PIXEL, -2 * PIXEL, 0, 6 * PIXEL, 0, 0, box[2], 1, *[0] * 7, len(glyphs)),
        b"hmtx": b"".join(struct.pack(">2h", right + PIXEL, left) for _, left, right in glyphs),
        b"loca": struct.pack(f">{len(offsets)}I", *offsets),
        b"maxp": struct.pack(">I14H", 1 << 16, len(glyphs), 84, 21, 0, 0, 2, *[0] * 8),
        b"name": name_table(),
        b"post": struct.pack(">8I", 3 << 16, *[0] * 7),
    }


def font_file(parts):
    directory, body = struct.pack(">I4H", 1 << 16, len(parts), 128, 3, 16 * len(parts) - 128), b""
    for tag, data in parts.items():
        padded = data + bytes(-len(data) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) % 2**32
        directory += tag + struct.pack(">3I", checksum, 12 + 16 * len(parts) + len(body), len(data))
        body += padded
    return directory + body


if __name__ == "__main__":
    (ASSETS / "pixel.ttf").write_bytes(font_file(tables()))
