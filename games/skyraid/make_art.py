#!/usr/bin/env python3
"""Draws Sky Raid's pictures into assets/, as SVG. Aircraft face up, and (0, 0) is the middle of each picture."""

import math
import random
from pathlib import Path

ASSETS = Path(__file__).resolve().parent / "assets"

INK = "#15203b"
CREAM = "#fff6df"
GOLD = "#ffc531"
AMBER = "#f08a1d"
RED = "#e5484d"
WINE = "#a12a4a"
STEEL = "#7d87ab"
SLATE = "#4b5378"
GLASS = "#9fefff"


def save(name, width, height, *parts, zoom=1):
    body = "\n".join(parts)
    (ASSETS / f"{name}.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * zoom}" height="{height * zoom}" '
        f'viewBox="0 0 {width} {height}">\n'
        f'<g transform="translate({width / 2:g} {height / 2:g})" stroke-linejoin="round" stroke-linecap="round">\n'
        f"{body}\n</g>\n</svg>\n"
    )


def group(attributes, *parts):
    return f"<g {attributes}>\n" + "\n".join(parts) + "\n</g>"


def shape(path, fill, outline=1.3):
    stroke = f' stroke="{INK}" stroke-width="{outline}"' if outline else ""
    return f'<path d="{path}" fill="{fill}"{stroke}/>'


def patch(path, fill):
    return shape(path, fill, outline=0)


def line(path, color, width):
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def oval(x, y, rx, ry, fill, outline=0):
    stroke = f' stroke="{INK}" stroke-width="{outline}"' if outline else ""
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}" fill="{fill}"{stroke}/>'


def disc(x, y, radius, fill, outline=0):
    return oval(x, y, radius, radius, fill, outline)


def faded(opacity, *parts):
    return group(f'opacity="{opacity}"', *parts)


def both_sides(*parts):
    return "\n".join(parts) + "\n" + group('transform="scale(-1 1)"', *parts)


# Aircraft


def fuselage(nose, tail, half_width, color):
    """Widest near the nose, and shaded on its right."""
    waist = nose + (tail - nose) * 0.3
    right = f"M0 {nose} Q{half_width} {nose} {half_width} {waist:.1f} Q{half_width * 0.8:.1f} {tail * 0.4:.1f} 1 {tail}"
    left = f"L-1 {tail} Q{-half_width * 0.8:.1f} {tail * 0.4:.1f} {-half_width} {waist:.1f} Q{-half_width} {nose} 0 {nose}Z"
    return shape(right + left, color) + "\n" + faded(0.18, patch(right + f"L0 {tail}Z", INK))


def canopy(y, rx, ry):
    return oval(0, y, rx, ry, GLASS, 1) + "\n" + oval(-rx * 0.3, y - ry * 0.3, rx * 0.3, ry * 0.4, "#ffffff")


def engine(x, y, half_width, length, color):
    pod = f"M{x - half_width} {y + 3} Q{x} {y - 4} {x + half_width} {y + 3} V{y + length * 0.6:.1f} Q{x} {y + length + 6} {x - half_width} {y + length * 0.6:.1f}Z"
    return shape(pod, color) + "\n" + line(f"M{x - half_width + 1.5} {y + 6} H{x + half_width - 1.5}", GOLD, 2)


def aircraft():
    plane = (both_sides(shape("M0 11 L8 14 Q11 18 7 19 L0 18Z", GOLD),
                        shape("M0 -9 L18 -5 Q24 -1 19 3 L0 6Z", GOLD),
                        patch("M4 2.4 L19.6 0.6 L18.6 2.4 L4 4.8Z", AMBER),
                        patch("M12.5 -5.5 L16 -4.7 V2.8 L12.5 3.3Z", CREAM)),
             fuselage(-18, 19, 5, CREAM), shape("M-4 -14 Q0 -23 4 -14Z", RED, 1), canopy(-2, 2.8, 5.5))
    save("plane", 46, 42, *plane)
    save("plane_large", 46, 42, *plane, zoom=2)
    save("scout", 40, 38,
         both_sides(shape("M0 9 L8 14 V17 L0 15Z", WINE),
                    shape("M0 -8 L18 1 V7 L0 4Z", RED),
                    patch("M12 -1.2 L15 0.3 V5.8 L12 5.3Z", CREAM)),
         fuselage(-16, 16, 4.5, RED), canopy(-3, 2.4, 4.5))
    save("fighter", 58, 48,
         both_sides(shape("M0 16 H12 V21 H0Z", SLATE),
                    shape("M0 -8 L25 -4 Q29 0 25 3 L0 6Z", "#9a6be0"),
                    patch("M19 -4.2 L22.5 -3.7 V2.6 L19 3Z", CREAM),
                    shape("M8.5 -14 Q12 -21 15.5 -14 L13.5 22 H10.5Z", "#6c44b8")),
         fuselage(-21, 10, 5, "#9a6be0"), canopy(-8, 2.8, 5.5))
    save("bomber", 112, 80,
         both_sides(shape("M0 24 L20 28 Q24 34 19 36 L0 35Z", SLATE),
                    shape("M0 -18 L50 -7 Q57 -1 50 4 L0 9Z", STEEL),
                    patch("M8 3.5 L51 0.8 L49.5 3.3 L8 7.5Z", SLATE),
                    patch("M40 -8.4 L46 -7.1 V3.7 L40 4.3Z", RED),
                    engine(25, -23, 6, 26, SLATE)),
         fuselage(-38, 37, 10, STEEL), canopy(-25, 5, 6), disc(0, 0, 6, RED, 1.3), line("M0 -2 V-11", INK, 2.4))
    save("boss", 320, 160,
         both_sides(shape("M0 46 L62 54 Q70 66 60 72 L0 68Z", WINE, 2),
                    shape("M36 10 H52 L48 76 H40Z", SLATE, 2),
                    shape("M0 -48 L70 -36 L148 -4 Q162 10 152 24 L96 20 L66 32 L0 38Z", SLATE, 2),
                    patch("M0 -46.5 L69.6 -34.6 L147 -2.8 L151 2 L68 -24 L0 -34Z", STEEL),
                    patch("M124 -12.6 L138 -7 V21.8 L124 20.8Z", RED),
                    patch("M116 -16 L120 -14.3 V20.5 L116 20.2Z", CREAM),
                    line("M20 22 L64 18 L94 8 H112 M66 -22 V30 M28 -28 V34", "#363d5e", 1.4),
                    engine(44, -56, 10, 52, WINE), engine(84, -44, 9, 44, WINE),
                    line("M103 2 V-22", INK, 4), disc(103, 4, 9, STEEL, 2), disc(103, 4, 4, RED)),
         fuselage(-77, 74, 23, STEEL), shape("M-12 -48 Q0 -74 12 -48 Q0 -54 -12 -48Z", GLASS, 1.6),
         disc(0, 0, 18, INK), disc(0, 0, 14, "#ff3d8b"), disc(0, 0, 9, "#ff9fc6"), disc(0, 0, 5, "#ffffff"),
         line("M0 30 V70", INK, 3))
    for frame, reach in enumerate((10, 6, 2.5)):
        save(f"propeller_{frame}", 24, 6, faded(0.3, oval(0, 0, 11, 2, "#ffffff")), oval(0, 0, reach, 1, CREAM))


# Small things


def badge(name, color, *icon):
    save(name, 40, 40, faded(0.35, disc(0, 0, 19.5, CREAM)), disc(0, 0, 15, CREAM, 1.5), disc(0, 0, 12, color), *icon)


def small_things():
    save("shot", 8, 26, shape("M0 -12 Q6 -7 0 12 Q-6 -7 0 -12Z", GOLD, 0), oval(0, -5, 1.5, 5, "#ffffff"))
    for name, color, size in ("pink", "#ff3d8b", 14), ("violet", "#b95cff", 14), ("red", "#ff3b30", 18):
        save(f"bullet_{name}", size, size, disc(0, 0, size * 0.47, "#3a0f3f"), disc(0, 0, size * 0.39, color),
             disc(0, 0, size * 0.21, "#ffffff"))
    badge("power", AMBER, line("M-6 0 L0 -6 L6 0 M-6 6.5 L0 0.5 L6 6.5", "#ffffff", 3))
    badge("life", "#22b573", line("M-6 0 H6 M0 -6 V6", "#ffffff", 4.5))
    badge("nova", "#2f7bf5", patch("M0 -10 L2.6 -2.6 L10 0 L2.6 2.6 L0 10 L-2.6 2.6 L-10 0 L-2.6 -2.6Z", "#ffffff"))
    save("pause", 16, 16, line("M-4 -5 V5 M4 -5 V5", CREAM, 4))


def logo():
    letters = {
        "S": "M44 0 H10 L0 10 V22 L8 30 H36 L44 38 V50 L34 60 H0",
        "K": "M0 0 V60 M44 0 L18 30 H0 M18 30 L44 60",
        "Y": "M0 0 V16 L22 36 L44 16 V0 M22 36 V60",
        "R": "M0 60 V0 H34 L44 10 V24 L34 34 H0 M24 34 L44 60",
        "A": "M0 60 V14 L14 0 H30 L44 14 V60 M0 38 H44",
        "I": "M0 0 V60",
        "D": "M0 0 H30 L44 14 V46 L30 60 H0Z",
    }
    places = [("S", -91, -76), ("K", -22, -76), ("Y", 47, -76),
              ("R", -103, 12), ("A", -34, 12), ("I", 35, 12), ("D", 60, 12)]

    def words(drop, width, upper, lower):
        return "\n".join(group(f'transform="translate({x} {y + drop})"', line(letters[letter], upper if y < 0 else lower, width))
                         for letter, x, y in places)

    wing = "M112 -62 H186 L174 -50 H112Z M112 -42 H168 L156 -30 H112Z M112 -22 H150 L138 -10 H112Z"
    save("logo", 420, 200,
         group('transform="skewX(-10)"', both_sides(group('transform="translate(0 -10)"', shape(wing, RED, 4))),
               words(7, 29, INK, INK), words(0, 29, INK, INK),
               words(2, 17, "#b9d4ea", AMBER), words(-1, 15, CREAM, GOLD)))


# Scenery. Nothing crosses a tile's top or bottom edge, so the tiles repeat without a seam.


def blob(x, y, radii, grow=0):
    """A smooth outline through points at the given distances from (x, y)."""
    turn = math.tau / len(radii)
    points = [(x + (radius + grow) * math.cos(index * turn), y + (radius + grow) * 1.15 * math.sin(index * turn))
              for index, radius in enumerate(radii)]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(points, points[1:] + points[:1])]
    curves = " ".join(f"Q{p[0]:.0f} {p[1]:.0f} {m[0]:.0f} {m[1]:.0f}" for p, m in zip(points, middles))
    return f"M{middles[-1][0]:.0f} {middles[-1][1]:.0f} {curves}Z"


def island(source, x, y, size):
    radii = [size * source.uniform(0.62, 1.15) for _ in range(11)]
    parts = [patch(blob(x, y, radii, grow), color)
             for grow, color in ((44, "#1a79a8"), (26, "#2292b6"), (12, "#45b8c4"), (3, "#bfeee6"), (0, "#e6d49c"))]
    parts.append(patch(blob(x, y, [radius * 0.8 for radius in radii]), "#56a868"))
    parts.append(patch(blob(x - 3, y - 4, [radius * 0.52 for radius in radii]), "#449560"))
    trees = [(x + source.uniform(-0.42, 0.42) * size, y + source.uniform(-0.5, 0.5) * size) for _ in range(size * size // 330)]
    for tree_x, tree_y in sorted(trees, key=lambda tree: tree[1]):
        radius = source.uniform(4.5, 8)
        parts += [disc(tree_x + 1.5, tree_y + 2.5, radius, "#2c7256"), disc(tree_x, tree_y, radius, "#3d8f5c"),
                  disc(tree_x - 1.5, tree_y - 1.5, radius * 0.55, "#62b56e")]
    return "\n".join(parts)


def cloud_outline(source, x, y, size):
    """One closed line of arcs, as overlapping discs would show through each other."""
    count = 9
    angles = [(index + source.uniform(-0.25, 0.25)) * math.tau / count for index in range(count)]
    points = [(x + size * math.cos(angle) * source.uniform(0.8, 1.1), y + size * 0.5 * math.sin(angle)) for angle in angles]
    path = f"M{points[-1][0]:.0f} {points[-1][1]:.0f}"
    for before, point in zip(points[-1:] + points, points):
        radius = math.dist(before, point) * 0.58
        path += f" A{radius:.0f} {radius:.0f} 0 0 1 {point[0]:.0f} {point[1]:.0f}"
    return path + "Z"


def cloud(source, x, y, size, opacity):
    outline = cloud_outline(source, x, y, size)
    return "\n".join([group('opacity="0.1" transform="translate(16 30)"', patch(outline, INK)),
                      faded(opacity, patch(outline, "#e9f6ff"),
                            patch(cloud_outline(source, x - size * 0.08, y - size * 0.08, size * 0.66), "#ffffff"))])


def scenery():
    source = random.Random(7)
    ripples = [(column * 80 - 110 + source.uniform(0, 36), row * 40 - 108 + source.uniform(0, 16))
               for row in range(6) for column in range(3)]
    save("sea", 240, 240, *(line(f"M{x:.0f} {y:.0f} q5 4 10 0 q5 4 10 0", source.choice(("#2a83b3", "#135f95")), 1.6)
                            for x, y in ripples))
    # Wider than the screen, so that a shake shows no cut edge.
    save("islands", 560, 1400, *(island(source, *place) for place in
                                 ((-170, 500, 105), (175, 270, 62), (110, 150, 24), (-90, -60, 44),
                                  (170, -340, 120), (-190, -560, 50), (120, 610, 20))))
    save("clouds_low", 560, 1000, *(cloud(source, *place, 0.3) for place in
                                    ((130, 390, 56), (-110, 130, 44), (190, -90, 64), (-30, -390, 50))))
    save("clouds_high", 560, 1500, *(cloud(source, *place, 0.36) for place in ((-215, 330, 110), (225, -380, 120))))


if __name__ == "__main__":
    aircraft()
    small_things()
    logo()
    scenery()
