"""Two bitmap fonts: one for text, and outlined digits for damage. Chinese comes from an installed font."""

from canvas import ASSETS, Canvas, pack

# Each digit is a row from the top, as five bits in base 32. The seventh row stands on the baseline.
GLYPHS = r"""
    A ciiuiii  B siisiis  C cigggic  D siiiiis  E uggsggu  F uggsggg  G cigmiie  H iiiuiii  I s88888s  J 22222ic
    K iikokii  L ggggggu  M hrllhhh  N hppljjh  O ciiiiic  P siisggg  Q ciiiiic2 R siiskii  S cigc2ic  T v444444
    U iiiiiic  V hhhaaa4  W hhhllrh  X hha4ahh  Y hha4444  Z u248ggu
    a 00c2eie  b ggsiiis  c 00cgggc  d 22eiiie  e 00ciuge  f 48s8888  g 00eiiie2c  h ggsiiii  i g0ggggg  j 80888888g
    k ggikoki  l gggggg8  m 00ullll  n 00siiii  o 00ciiic  p 00siiisgg  q 00eiiie22  r 00koggg  s 00egc2s  t 08s8884
    u 00iiiie  v 00hhaa4  w 00hllla  x 00kk8kk  y 00iiiie2c  z 00u2cgu
    0 ciiiiic  1 8o8888s  2 ci248gu  3 s22c22s  4 iiiu222  5 ugs22ic  6 cggsiic  7 u224888  8 ciiciic  9 ciie22c
    . 000000g  , 0000008g : 00g000g  ; 0080008g ! ggggg0g  ? ci24808  ' gg  " kk  - 0000s  + 0044v44  = 000u0u
    / 44888gg  \ gg88844  ( 8ggggg8  ) g88888g  [ ogggggo  ] o88888o  < 0048g84  > 00g848g  % pp248jj  … 000000l
"""


def glyph(digits):
    rows = [format(int(digit, 32), "05b") for digit in digits]
    return Canvas(max(row.rfind("1") for row in rows) + 1, len(rows), lambda x, y: "#" if rows[y][x] == "1" else None)


def save_font(name, glyphs, gap, top):
    """BMFont's text format, at a size of 10."""
    whole, boxes = pack(
        [Canvas(picture.width + 1, picture.height + 1).paste(picture) for picture in glyphs.values()], 128
    )
    whole.save(name)
    lines = [
        f'info face="{name}" size=10 unicode=1 smooth=0',
        f"common lineHeight=12 base=9 scaleW={whole.width} scaleH={whole.height} pages=1",
        f'page id=0 file="{name}.png"',
        f"chars count={len(glyphs)}",
    ]
    for (letter, picture), box in zip(glyphs.items(), boxes):
        place = f"x={box['x']} y={box['y']} width={picture.width} height={picture.height}"
        lines.append(
            f"char id={ord(letter)} {place} xoffset=0 yoffset={top} xadvance={picture.width + gap} page=0 chnl=15"
        )
    (ASSETS / f"{name}.fnt").write_text("\n".join(lines) + "\n")


def main():
    words = GLYPHS.split()
    glyphs = {" ": Canvas(2, 1)} | dict(zip(words[::2], map(glyph, words[1::2])))
    save_font("letters", glyphs, gap=1, top=2)
    save_font("digits", {digit: glyphs[digit].framed() for digit in "0123456789+-!"}, gap=-1, top=1)
