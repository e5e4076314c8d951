#!/usr/bin/env python3
"""Lays out Fox Trot's level, and writes it to assets/ as a Tiled map with its tileset.

The ground and the scenery are painted whole and then cut up, so every tile fits its neighbours.
"""

import math
import xml.etree.ElementTree as xml

from pixels import ASSETS, Canvas, sheet, speckle

TILE = 16
ROWS = 20
WATER_LEVEL = 3


class Level:
    """Is built from left to right. Places are in tiles, from the cursor and up from the ground there."""

    def __init__(self, height):
        self.height = height
        self.columns = []  # the ground's height at the left and right side of each
        self.props = {}  # by (column, height)
        self.scenery = []
        self.objects = []

    def place(self, across, up):
        return len(self.columns) + across, self.height + up

    def step(self, rise):
        self.height += rise

    def flat(self, length):
        self.columns += [(self.height, self.height)] * length

    def slope(self, length, rise):
        self.columns += [(self.height + rise * at / length, self.height + rise * (at + 1) / length) for at in range(length)]
        self.height += rise

    def water(self, length):
        self.columns += [(0, 0)] * length

    def row(self, kind, across, up, length):
        for offset in range(length):
            self.props[self.place(across + offset, up)] = kind

    def grow(self, kind, *places):
        self.scenery += [(kind, *self.place(across, 0)) for across in places]

    def put(self, kind, across, up=0, way=None, seconds=None):
        self.objects.append((kind, self.place(across, up), way, seconds))

    def coins(self, across, up, count, arch=0, rise=0):
        for index in range(count):
            share = index / max(count - 1, 1)
            self.put("coin", across + index + 0.5, up + 0.5 + arch * math.sin(share * math.pi) + rise * share)


def meadow(level):
    level.put("start", 5)
    level.grow("tree", 0, 15)
    level.grow("bush", 7)
    level.coins(9, 0.2, 4)
    level.flat(19)
    level.coins(0, 0.7, 4, rise=1.5)
    level.slope(4, 2)
    level.put("beetle", 5)
    level.row("plank", 1, 2, 4)
    level.coins(1, 3.2, 4)
    level.flat(7)
    level.slope(2, -2)
    level.grow("bush", 1)
    level.flat(5)
    level.step(2)
    level.grow("tree", 1)
    level.flat(6)
    level.coins(-1, 1, 5, arch=2)
    level.water(3)
    level.step(-1)
    level.row("spikes", 7, 0, 2)
    level.coins(6, 1.3, 4, arch=1.5)
    level.grow("bush", 11)
    level.flat(13)


def hill(level):
    level.put("checkpoint", 1)
    level.flat(4)
    level.slope(3, 3)
    level.put("beetle", 4)
    level.flat(6)
    level.slope(4, 2)
    level.grow("tree", 0)
    level.row("plank", 4, 2, 3)
    level.row("plank", 9, 3, 3)
    level.row("plank", 14, 3, 3)
    level.coins(9, 4.2, 3)
    level.coins(14, 4.2, 3)
    level.flat(6)
    level.coins(0, 0.2, 5, rise=-4)
    level.slope(6, -6)
    level.put("beetle", 6)
    level.put("beetle", 9)
    level.grow("bush", 3)
    level.flat(11)
    level.step(1)
    level.flat(3)


def lake(level):
    level.put("checkpoint", 1)
    level.grow("bush", 2)
    level.flat(6)
    for across, up in ((2, -1), (7, 0), (12, -1)):
        level.row("plank", across, up, 3)
        level.coins(across, up + 1.2, 3)
    level.water(17)
    level.grow("tree", 0)
    level.flat(4)
    level.put("lift", 2.5, way=(10, 0), seconds=3.2)
    level.coins(5, 1, 5, arch=1.5)
    level.water(15)
    level.put("checkpoint", 2)
    level.put("bee", 8, 0.8, way=(0, 3.5), seconds=1.4)
    level.grow("bush", 4)
    level.put("mushroom", 13)
    level.row("plank", 15, 5, 4)
    level.coins(15, 6.2, 4)
    level.grow("tree", 18)
    level.flat(24)


def cliff(level):
    level.put("lift", 2.5, way=(0, 6), seconds=2.6)
    for up in (2, 3, 4, 5):
        level.coins(2, up, 1)
    level.water(5)
    level.step(6)
    level.flat(1)
    level.put("checkpoint", 2)
    level.grow("bush", 3)
    level.row("spikes", 7, 0, 2)
    level.coins(6, 1.3, 4, arch=1.5)
    level.flat(13)
    level.slope(6, -3)
    level.put("beetle", 6)
    level.put("bee", 2, 3, way=(6, 0), seconds=2)
    level.flat(9)
    level.coins(0, 0.2, 6, rise=-3)
    level.slope(8, -4)
    level.grow("tree", 2, 14)
    level.grow("bush", 6)
    level.put("home", 11)
    level.flat(19)


def surface_of(level):
    """For each column of pixels, the first row of ground."""
    return [round((ROWS - left - (right - left) * (x + 0.5) / TILE) * TILE - 0.01)
            for left, right in level.columns for x in range(TILE)]


def paint_ground(level):
    surface = surface_of(level)

    def color_at(x, y):
        depth = y - surface[x]
        if depth < 0:
            return None
        side = min([abs(off) for off in range(-8, 9) if y < surface[min(max(x + off, 0), len(surface) - 1)]], default=9)
        turf = 5 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        if depth < turf:
            return "l" if depth < 2 else "g" if depth < turf - 1 else "G"
        if depth < turf + 2 or side == 1:
            return "E" if side == 1 else "D"
        is_deep = depth > 20 + (x + y) % 2 * 3 + (x // 4) % 2 * 2 and side > 6 + (y // 4 + x) % 2
        stone = speckle(x % 32 // 4, y % 32 // 4) if x % 4 < 3 and y % 4 < 2 else 1
        if stone < 0.16:
            return ("d" if is_deep else "e") if stone < 0.07 else ("E" if is_deep else "D")
        return "D" if is_deep else "d"

    return Canvas.painted(len(surface), ROWS * TILE, color_at)


def foliage(width, height, clumps):
    """Round clumps of leaves, lit from the top left. Later ones lie in front."""

    def color_at(x, y):
        for a, b, radius in reversed(clumps):
            if math.hypot(x - a, y - b) < radius + speckle(x // 2, y // 2) * 1.5 - 1:
                shade = math.hypot(x - a + radius / 3, y - b + radius / 2) / radius + speckle(x // 2, y // 2, 1) / 4
                return "l" if shade < 0.5 else "g" if shade < 1.15 else "G"
        return None

    return Canvas.painted(width, height, color_at).outlined("H")


def tree():
    def trunk(x, y):
        side = x - 31.5
        if y < 36 or abs(side) > 4 + max(0, y - 73) / 2:
            return None
        return "D" if side > 1 or y < 54 or speckle(x, y // 4) < 0.15 else "d"

    crown = foliage(64, 80, ((32, 17, 15), (17, 27, 13), (47, 27, 13), (13, 40, 10), (51, 40, 10), (32, 37, 14)))
    return Canvas.painted(64, 80, trunk).outlined("E").paste(crown, 0, 0)


def paint_scenery(level):
    pictures = {"tree": tree(), "bush": foliage(32, 16, ((16, 11, 9), (7, 14, 6), (25, 14, 6)))}
    plants = [Canvas.typed(text) for text in (
        "...w.... ..wyw..p ...w..pyp ...G...p ..GG...G ...G..GG",
        "..l.... l.g..l. g.g.g.. .gGgG..",
        "..r.. .ryr. ..r.. ..G.g g.GG. .GG..",
    )]
    canvas = Canvas(len(level.columns) * TILE, ROWS * TILE)
    for kind, column, height in level.scenery:
        canvas.paste(pictures[kind], column * TILE, (ROWS - height) * TILE - pictures[kind].height)
    for column, (left, right) in enumerate(level.columns):
        choice = int(speckle(column, 0) * 7)
        if left == right > 0 and choice < len(plants) and (column, left) not in level.props:
            canvas.paste(plants[choice], column * TILE + 4, (ROWS - left) * TILE - plants[choice].height)
    return canvas


class Tileset:
    def __init__(self):
        self.pictures = []
        self.gids = {}
        self.root = xml.Element("tileset", version="1.8", name="tiles", tilewidth=str(TILE), tileheight=str(TILE))

    def gid(self, picture, kind=None, corners=None, frames=()):
        """Adds a tile unless it is there already. `corners` are those of its collision shape."""
        if not any(map(any, picture.rows)):
            return 0
        key = repr((picture.rows, kind, corners))
        if key not in self.gids:
            self.pictures.append(picture)
            self.gids[key] = len(self.pictures)
            if kind:
                self.describe(len(self.pictures) - 1, kind, corners, frames)
        return self.gids[key]

    def describe(self, index, kind, corners, frames):
        tile = xml.SubElement(self.root, "tile", id=str(index), type=kind)
        if corners:
            shape = xml.SubElement(xml.SubElement(tile, "objectgroup"), "object", id="1", x="0", y="0")
            xml.SubElement(shape, "polygon", points=" ".join(f"{x:g},{y:g}" for x, y in corners))
        if frames:
            animation = xml.SubElement(tile, "animation")
            for frame in (index, *(self.gid(each) - 1 for each in frames)):
                xml.SubElement(animation, "frame", tileid=str(frame), duration="180")

    def save(self):
        image = sheet(self.pictures, 16)
        image.save("tiles")
        self.root.attrib.update(tilecount=str(image.height // TILE * 16), columns="16")
        self.root.insert(0, xml.Element("image", source="tiles.png", width=str(image.width), height=str(image.height)))
        save_xml(self.root, "tiles.tsx")


def ripple(phase):
    def color_at(x, y):
        depth = y - 4 - round(1.2 * math.sin((x / TILE + phase / 4) * 2 * math.pi))
        return None if depth < 0 else "w" if depth == 0 else "c" if depth < 3 else "b" if y + (x + y) % 2 * 2 < 14 else "B"

    return Canvas.painted(TILE, TILE, color_at)


def solid_tile(level, tiles, ground, column, height):
    prop = level.props.get((column, height))
    if prop == "plank":
        rows = ["K" * 16, "e" * 15 + "D", "edSdddddddddSddD", "d" * 15 + "D", "D" * 16, "K" * 16, "......KddK", ".......KK"]
        picture = Canvas(TILE, TILE).paste(Canvas.typed(" ".join(rows)), 0, 0)
        return tiles.gid(picture, prop, ((0, 0), (16, 0), (16, 6), (0, 6)))
    if prop == "spikes":
        spike = Canvas.typed("..w... ..wS.. ..wS.. .wsSS. .wsSS. .wsSS. wssSSS wssSSS")
        picture = Canvas(TILE, TILE).paste(spike, 1, 8).paste(spike, 9, 8).outlined()
        return tiles.gid(picture, prop, ((3, 11), (13, 11), (13, 16), (3, 16)))
    if level.columns[column] == (0, 0) and height < WATER_LEVEL:
        if height < WATER_LEVEL - 1:
            return tiles.gid(Canvas.painted(TILE, TILE, lambda x, y: "B"), "water")
        return tiles.gid(ripple(0), "water", ((0, 8), (16, 8), (16, 16), (0, 16)), [ripple(phase) for phase in (1, 2, 3)])

    left, right = (TILE - min(max(side - height, 0), 1) * TILE for side in level.columns[column])
    corners = tuple(dict.fromkeys(((0, left), (16, right), (16, 16), (0, 16)))) if left or right else None
    return tiles.gid(cell_of(ground, column, height), "ground", corners)


def cell_of(canvas, column, height):
    return canvas.cropped(column * TILE, (ROWS - 1 - height) * TILE, TILE, TILE)


def save_xml(root, name):
    xml.indent(root, " ")
    (ASSETS / name).write_bytes(xml.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def add_objects(level, root):
    group = xml.SubElement(root, "objectgroup", id="3", name="things")
    for number, (kind, (across, up), way, seconds) in enumerate(level.objects, 1):
        place = {"x": str(round(across * TILE)), "y": str(round((ROWS - up) * TILE))}
        thing = xml.SubElement(group, "object", id=str(number), type=kind, **place)
        if way:
            xml.SubElement(xml.SubElement(thing, "properties"), "property", name="seconds", type="float", value=str(seconds))
            xml.SubElement(thing, "polyline", points=f"0,0 {way[0] * TILE:g},{-way[1] * TILE:g}")
        else:
            xml.SubElement(thing, "point")


def save_map(level):
    tiles, ground, scenery = Tileset(), paint_ground(level), paint_scenery(level)
    size = {"width": str(len(level.columns)), "height": str(ROWS)}
    root = xml.Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", **size,
                       tilewidth=str(TILE), tileheight=str(TILE), nextlayerid="4", nextobjectid=str(len(level.objects) + 1))
    xml.SubElement(root, "tileset", firstgid="1", source="tiles.tsx")
    layers = {
        "scenery": lambda column, height: tiles.gid(cell_of(scenery, column, height)),
        "ground": lambda column, height: solid_tile(level, tiles, ground, column, height),
    }
    for number, (name, gid_at) in enumerate(layers.items(), 1):
        rows = [",".join(str(gid_at(x, height)) for x in range(len(level.columns))) for height in reversed(range(ROWS))]
        layer = xml.SubElement(root, "layer", id=str(number), name=name, **size)
        xml.SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    add_objects(level, root)
    tiles.save()
    save_xml(root, "level.tmx")


if __name__ == "__main__":
    whole = Level(height=4)
    for part in (meadow, hill, lake, cliff):
        part(whole)
    save_map(whole)
