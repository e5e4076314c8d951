"""The valley: six maps in a world. Places are in cells from its top left corner."""

import math
import random
from functools import cache

import buildings
import ground
import plants
from canvas import Canvas, noise, speckle
from ground import CELL
from tiled import Tileset, properties, save_world

MAPS = {"hollow": (0, 0), "ruins": (1, 0), "mere": (2, 0), "village": (0, 1), "wood": (1, 1), "glade": (2, 1)}
MAP_SIZE = 48, 40
COLUMNS, ROWS = 144, 80
CELLS = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]

# Ovals are a middle and two radii.
CLEARINGS = [
    (23, 61, 19, 14),
    (33, 71, 6, 4),
    (13, 69, 8, 6),
    (120, 60, 18, 13),
    (120, 20, 19, 13),
    (72, 20, 19, 14),
    (23, 20, 16, 12),
    (60, 61, 7, 6),
    (84, 61, 7, 7),
    (62, 47, 4, 3),
    (87, 75, 4, 2.5),
    (139, 6, 3.5, 3),
    (139, 74, 3, 2.5),
    (55, 5, 3.5, 2.5),
    (101, 34, 3, 2.5),
]
PONDS = [
    (13.5, 72, 4.5, 2.6),
    (110, 14, 5.5, 3.4),
    (131, 25, 6, 3.6),
    (112, 28, 4, 2.4),
    (128, 12, 3.4, 2.2),
    (108, 68, 3.4, 2.2),
]
PAVING = [
    (23.5, 61.5, 6.5, 5),
    (120.5, 60.5, 3.8, 3.2),
    (120.5, 20.5, 3.8, 3.2),
    (72.5, 20.5, 11, 8.5),
    (23.5, 20, 8, 6),
]
STREAM = [(76, 39), (73, 47), (74, 54), (72.5, 60), (72.5, 70), (69, 81)]
ROAD = [
    (23, 62),
    (40, 62.5),
    (50, 62),
    (59, 60.5),
    (66, 65.5),
    (78, 65.5),
    (86, 59),
    (97, 60),
    (108, 62),
    (120, 61),
    (123, 52),
    (122.5, 38),
    (119, 29),
    (120, 21),
    (108, 20.5),
    (96, 18.5),
    (86, 21),
    (72, 21),
    (58, 19),
    (47, 20.5),
    (37, 21),
    (30, 20),
]
LANES = [
    [(11.5, 56), (13, 60), (20, 62)],
    [(23.5, 53), (23.5, 58)],
    [(35.5, 56), (34, 62)],
    [(24, 66), (26, 73), (33, 73.5)],
]
BYWAYS = [
    [(59, 58), (58, 52), (62, 47)],
    [(83, 66), (82, 72), (87, 75)],
    [(133, 14), (136, 9), (139, 6)],
    [(132, 68), (139, 74)],
    [(61, 11), (55, 5)],
    [(107, 27), (104, 32), (101, 34)],
]
BRIDGE = range(70, 75), range(64, 67)

# Where the game puts people and things: a class, a name, a cell, and properties.
SPOTS = [
    ("place", "start", 25, 69, {}),
    ("place", "basket", 28, 63, {}),
    ("place", "nest", 23, 19, {}),
    ("place", "gate 0", 44, 62, {}),
    ("place", "gate 1", 122, 42, {}),
    ("place", "gate 2", 96, 18, {}),
    ("place", "gate 3", 49, 20, {}),
    ("great lantern", "great lantern", 23, 61, {}),
    ("villager", "elder", 21, 63, {"range": 4}),
    ("villager", "baker", 31, 59, {"range": 14}),
    ("villager", "warden", 42, 61, {"range": 10}),
    ("villager", "pip", 26, 62, {"range": 64}),
    ("villager", "cat", 139, 6, {"range": 12}),
    ("beacon", "", 120, 60, {"number": 0}),
    ("beacon", "", 120, 20, {"number": 1}),
    ("beacon", "", 72, 20, {"number": 2}),
    ("chest", "wood chest", 62, 46, {"item": "feather"}),
    ("chest", "brook chest", 88, 74, {"item": "firepot"}),
    ("chest", "glade chest", 139, 73, {"item": "acorn"}),
    ("chest", "mere chest", 101, 33, {"item": "lens"}),
    ("chest", "ruins chest", 55, 4, {"item": "fang"}),
    ("chest", "hollow chest", 43, 18, {"item": "tonic"}),
]
LIGHTS = {
    "lamp": {"color": "#ffffb860", "radius": 76},
    "window": {"color": "#ffffa850", "radius": 36},
    "toadstool": {"color": "#ff60d0d0", "radius": 40},
    "nightcap": {"color": "#ffe070c0", "radius": 48},
}
# Thorns stand until so many beacons are lit.
THORNS = {
    1: [(x, 42) for x in range(118, 127)],
    2: [(96, y) for y in range(14, 23)],
    3: [(49, y) for y in range(16, 25)],
}


def within(ovals, x, y, wobble=0.0):
    margin = 1 + wobble * (noise(x / 3.5, y / 3.5, 11) - 0.5)
    return any(math.hypot((x - cx) / rx, (y - cy) / ry) < margin for cx, cy, rx, ry in ovals)


def distance(line, x, y):
    def to_segment(start, end):
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = max(0, min(1, ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy)))
        return math.hypot(x - start[0] - dx * along, y - start[1] - dy * along)

    return min(map(to_segment, line, line[1:]))


# These tell what lies at a corner of the grid.


@cache
def is_thicket(x, y):
    is_open = (
        within(CLEARINGS, x, y, 0.25) or distance(ROAD, x, y) < 3.6 or any(distance(way, x, y) < 1.9 for way in BYWAYS)
    )
    return not is_open


@cache
def is_water(x, y):
    return within(PONDS, x, y, 0.3) or distance(STREAM, x, y) < 1.45


@cache
def is_dirt(x, y):
    is_trodden = distance(ROAD, x, y) < 1.0 + 0.6 * noise(x / 4, y / 4) or any(
        distance(lane, x, y) < 0.95 for lane in LANES
    )
    return is_trodden or within([(cx, cy, rx + 1.2, ry + 1.2) for cx, cy, rx, ry in PAVING[:3]], x, y, 0.4)


@cache
def is_paved(x, y):
    is_broken = region(x, y) in ("ruins", "hollow") and noise(x / 2.2, y / 2.2, 4) > 0.7
    return within(PAVING, x, y, 0.1) and not is_broken


@cache
def is_mossy(x, y):
    is_shaded = any(is_thicket(x + dx, y + dy) for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, -1), (0, -2)))
    return is_shaded or noise(x / 4, y / 3, 2) > {"hollow": 0.3, "mere": 0.55}.get(region(x, y), 0.7)


def region(x, y):
    place = min(2, int(max(x, 0) // MAP_SIZE[0])), int(y >= MAP_SIZE[1])
    return next(name for name in MAPS if MAPS[name] == place)


def corners(test, x, y):
    return sum(test(x + bit % 2, y + bit // 2) << bit for bit in range(4))


def outline(mask):
    """The polygon that covers some corners of a cell."""
    ring, points = ((0, 0, 0), (1, 1, 0), (3, 1, 1), (2, 0, 1)), []
    for (bit, x, y), (next_bit, next_x, next_y) in zip(ring, ring[1:] + ring[:1]):
        if mask >> bit & 1:
            points.append((x * CELL, y * CELL))
        if mask >> bit & 1 != mask >> next_bit & 1:
            points.append(((x + next_x) * CELL // 2, (y + next_y) * CELL // 2))
    return {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in points]}


class Valley:
    def __init__(self):
        self.chance = random.Random(19)
        self.ground, self.marks, self.scenery = (
            Tileset("ground", 1),
            Tileset("walls", 1001),
            Tileset("scenery", 2001, is_grid=False),
        )
        self.layers = {name: {} for name in ("grass", "moss", "ground", "paving", "details", "walls")}
        self.things, self.spots = [], []
        self.block = self.mark("wall", "T")
        self.post = self.mark("wall", "V", {"x": 2, "y": 2, "width": 12, "height": 12, "ellipse": True})

    def mark(self, kind, color, shape=None):
        """A tile that only collides."""
        shapes = {"objectgroup": {"type": "objectgroup", "objects": [{"id": 1} | shape]}} if shape else {}
        return self.marks.add(Canvas(CELL, CELL, lambda x, y: color if (x + y) % 4 == 0 else None), type=kind, **shapes)

    def paint(self, layer, test, make_tile):
        tiles = {(mask, phase): make_tile(mask, phase) for mask in range(1, 16) for phase in range(4)}
        for x, y in CELLS:
            if mask := corners(test, x, y):
                self.layers[layer][x, y] = tiles[mask, x % 2 + y % 2 * 2]

    def lay_ground(self):
        def still(color_at, roughness):
            return lambda mask, phase: self.ground.add(ground.terrain(mask, phase, color_at, roughness))

        def rippling(mask, phase):
            return self.ground.add_animated(
                [ground.terrain(mask, phase, ground.water(step), 0.22) for step in range(3)], 380
            )

        grasses = [self.ground.add(ground.grass(variant, "c", "d", "e")) for variant in range(12)]
        self.layers["grass"] = {cell: self.chance.choice(grasses) for cell in CELLS}
        self.paint("moss", is_mossy, still(ground.moss, 0.4))
        self.paint("ground", is_dirt, still(ground.dirt, 0.3))
        self.paint("ground", is_water, rippling)
        self.paint("paving", is_paved, still(ground.cobbles, 0.1))
        for kind, color, test in ("thicket", "e", is_thicket), ("water", "u", is_water):
            marks = [self.mark(kind, color, outline(mask) if mask < 15 else None) for mask in range(1, 16)]
            for x, y in CELLS:
                if corners(test, x, y):
                    self.layers["walls"][x, y] = marks[(corners(test, x, y) | corners(is_thicket, x, y)) - 1]
        for row, y in enumerate(BRIDGE[1]):
            plank = self.ground.add(ground.bridge(row))
            for x in BRIDGE[0]:
                self.layers["paving"][x, y] = plank
                self.layers["walls"].pop((x, y), None)

    def scatter_details(self):
        tiles = {kind: [self.ground.add(tile) for tile in group] for kind, group in ground.details().items()}
        local = {
            "village": "flowers",
            "wood": "flowers",
            "glade": "leaves",
            "mere": "tufts",
            "ruins": "pebbles",
            "hollow": "petals",
        }
        for x, y in CELLS:
            roll, kind = self.chance.random(), None
            if corners(is_water, x, y) == 15 and (x, y) not in self.layers["paving"]:
                kind = roll < 0.22 and "lilies"
            elif (
                (x, y) not in self.layers["ground"]
                and (x, y) not in self.layers["paving"]
                and corners(is_thicket, x, y) < 15
            ):
                is_patch = noise(x / 3, y / 3, 8) > 0.58
                kind = local[region(x, y)] if roll < (0.6 if is_patch else 0.04) else "tufts" if roll > 0.86 else None
            elif corners(is_dirt, x, y) == 15 and (x, y) not in self.layers["paving"]:
                kind = roll < 0.2 and "pebbles"
            if kind:
                self.layers["details"][x, y] = self.chance.choice(tiles[kind])
        for x in range(7, 12):
            for y in 64, 65, 66:
                self.layers["details"][x, y] = tiles["crops"][y % 2]

    def stand(self, tile, x, y, wall=None):
        """Puts a picture's foot on a place, which for a whole cell's number is the middle of that cell."""
        picture = self.scenery.picture(tile)
        place = {"x": round((x + 0.5) * CELL - picture.width / 2), "y": round((y + 0.5) * CELL) + plants.FOOT}
        cell = min(max(round(x), 0), COLUMNS - 1), min(max(round(y), 0), ROWS - 1)
        self.things.append({"gid": tile, "width": picture.width, "height": picture.height, "cell": cell} | place)
        if wall:
            self.layers["walls"][cell] = wall

    def spot(self, kind, name, x, y, **values):
        place = {"x": round((x + 0.5) * CELL), "y": round((y + 0.5) * CELL), "cell": (round(x), round(y))}
        self.spots.append(
            {"type": kind, "name": name, "point": True} | place | ({"properties": properties(values)} if values else {})
        )

    def fill(self, left, top, width, height):
        for x in range(left, left + width):
            for y in range(top, top + height):
                self.layers["walls"][x, y] = self.block

    def obstacle(self, left, top, width, height):
        """A block that villagers find their way round."""
        self.spots.append(
            {
                "type": "obstacle",
                "x": left * CELL,
                "y": top * CELL,
                "width": width * CELL,
                "height": height * CELL,
                "cell": (left, top),
            }
        )

    def building(self, *box):
        self.fill(*box)
        self.obstacle(*box)

    def furnish(self, picture, places, wall, light=None, height=0):
        tile = self.scenery.add(picture)
        for x, y in places:
            self.stand(tile, x, y, wall)
            if light:
                self.spot("lamp", "", x, y - height, **LIGHTS[light])
            if wall and region(x, y) == "village":
                self.obstacle(x, y, 1, 1)

    def build_village(self):
        houses = (
            (11, 55, 5, "RSTU", True),
            (23, 52, 7, "rstu", True),
            (35, 55, 5, "hijk", False),
            (33, 71, 5, "1234", True),
        )
        for x, y, cells, roof, has_gable in houses:
            self.stand(self.scenery.add(buildings.house(cells, roof, has_gable)), x, y + 0.25)
            self.building(x - cells // 2, y - 2, cells, 3)
            self.spot("chimney", "", x + cells / 2 - 1.2, y - 5.3)
            for side in -1, 1:
                self.spot("lamp", "", x + side * (cells / 4 + 0.35), y - 0.6, **LIGHTS["window"])
        for picture, (x, y), box in (buildings.well(), (16.5, 57.8), (16, 57, 2, 2)), (
            buildings.stall(),
            (30, 57),
            (29, 57, 3, 1),
        ):
            self.furnish(picture, [(x, y)], None)
            self.building(*box)
        self.building(22, 60, 3, 2)
        self.furnish(
            buildings.lamp(),
            [(19, 57), (29, 65), (18, 66), (37, 60), (44, 60), (44, 65), (23, 71), (68, 63), (76, 67)],
            self.post,
            "lamp",
            1.4,
        )
        self.furnish(buildings.barrel(), [(14, 55), (27, 52), (28, 52), (38, 55), (30, 71), (28, 57)], self.post)
        self.furnish(
            buildings.fence(),
            [(x, y) for x in range(6, 13) for y in (63, 67)] + [(x, 65) for x in range(37, 42)],
            self.block,
        )
        self.furnish(buildings.signpost(), [(47, 60), (101, 58)], self.post)

    def build_wilds(self):
        ring = [
            (round(72 + 9 * math.cos(step * math.tau / 10)), round(20 + 7 * math.sin(step * math.tau / 10 + 0.3)))
            for step in range(10)
        ]
        self.furnish(buildings.pillar(38, True), ring[1::3] + [(52, 17), (52, 23), (92, 17)], self.post)
        self.furnish(buildings.pillar(22, False), ring[2::3] + [(60, 27)], self.post)
        self.furnish(
            buildings.pillar(11, False), ring[3::3] + [(84, 13), (116, 56), (124, 56), (116, 65), (125, 64)], self.post
        )
        walls = [(64, 10), (66, 10), (78, 10), (80, 30), (82, 30), (62, 29), (86, 25)]
        self.furnish(buildings.wall(), [(x + 0.5, y) for x, y in walls], None)
        for x, y in walls:
            self.fill(x, y, 2, 1)
        self.furnish(
            buildings.boulder(1),
            [(56, 64), (88, 64), (110, 54), (131, 64), (125, 30), (104, 16), (14, 14), (32, 27), (39, 68)],
            self.post,
        )
        self.furnish(buildings.stump(), [(63, 58), (82, 57), (128, 52), (114, 70), (19, 71), (135, 19)], self.post)
        blue = [
            (54, 59),
            (58, 54),
            (82, 70),
            (90, 57),
            (134, 12),
            (137, 8),
            (105, 23),
            (116, 10),
            (126, 30),
            (135, 70),
            (105, 30),
            (59, 9),
            (120, 46),
            (125, 37),
        ]
        self.furnish(buildings.toadstools("stuv"), blue, None, "toadstool", 0.2)
        nest = [
            (
                round(23 + 13 * math.cos(step * math.tau / 11 + 0.3)),
                round(20 + 9.5 * math.sin(step * math.tau / 11 + 0.3)),
            )
            for step in range(11)
        ]
        self.furnish(buildings.toadstools("3QP5"), nest, None, "nightcap", 0.2)
        shore = [
            (x, y)
            for x, y in CELLS
            if corners(is_water, x, y) in (1, 2, 3, 4, 8) and speckle(x, y, 3) < 0.45 and abs(y - 65) > 2
        ]
        self.furnish(buildings.reeds(), shore, None)

    def plant_trees(self):
        def kinds(*pictures):
            return [self.scenery.add(picture) for picture in pictures]

        oaks = kinds(
            plants.broadleaf(1, "abcdef"), plants.broadleaf(2, "abcdef", 46, 58), plants.broadleaf(3, "abcdde", 56, 70)
        )
        pines = kinds(plants.pine(0, "aabcde"), plants.pine(1, "aabcde", 34, 56))
        deep = kinds(plants.broadleaf(4, "aabbcd"), plants.broadleaf(5, "aabbcd", 56, 70), plants.pine(2, "aabbcd"))
        maples = kinds(plants.broadleaf(6, "gRSTUV"), plants.broadleaf(7, "ghjUVW", 46, 60, "nopq"))
        cherries = kinds(plants.broadleaf(8, "R3QQPX", 48, 58))
        willows = kinds(plants.broadleaf(9, "arbtuv", 56, 66))
        gloomy = kinds(plants.broadleaf(10, "K12234", bark="K123"), plants.pine(3, "K11234"))
        dead = kinds(plants.dead_tree(1), plants.dead_tree(5))
        bushes = kinds(plants.bush(1, "abcdef"), plants.bush(2, "abcdde", "T"), plants.bush(3, "abcdef", "PX .P"))
        brambles = kinds(plants.bush(4, "K12234", "Q"))
        edges = {
            "village": oaks * 2 + pines,
            "wood": oaks + pines,
            "glade": maples * 3 + oaks,
            "mere": willows * 2 + pines + oaks[2:],
            "ruins": pines * 3 + oaks[2:],
            "hollow": gloomy + dead,
        }

        for row in range(-1, int(ROWS / 1.4) + 3):
            for column in range(-1, int(COLUMNS / 2) + 1):
                x, y = (column + row % 2 / 2) * 2 + self.chance.uniform(-0.4, 0.4), row * 1.4 + self.chance.uniform(
                    -0.3, 0.3
                )
                near = [
                    (round(x + 0.5) + dx, round(y + 0.5) + dy)
                    for dx, dy in ((0, 0), (0, -1), (0, -2), (1, -2), (-1, -2))
                ]
                if not all(is_thicket(*place) for place in near) or is_water(*near[0]):
                    continue
                name = region(x + self.chance.uniform(-4, 4), y + self.chance.uniform(-3, 3))
                is_deep = all(
                    is_thicket(near[0][0] + dx, near[0][1] + dy)
                    for dx, dy in ((4, 0), (-4, 0), (0, 4), (0, -5), (3, 3), (-3, 3))
                )
                self.stand(self.chance.choice((gloomy if name == "hollow" else deep) if is_deep else edges[name]), x, y)
        for x, y in CELLS:
            if (
                0 < corners(is_thicket, x, y) < 15
                and corners(is_thicket, x, y) not in (1, 2, 4, 8)
                and not corners(is_water, x, y)
                and self.chance.random() < 0.7
            ):
                self.stand(
                    self.chance.choice(brambles if region(x, y) == "hollow" else bushes),
                    x + self.chance.uniform(-0.2, 0.2),
                    y,
                )

        alone = [
            (cherries, [(17, 53), (28, 69), (7, 60), (20, 73)]),
            (oaks, [(40, 57), (57, 57), (86, 64), (64, 15), (83, 25)]),
            (willows, [(116, 15), (126, 17), (124, 27), (107, 24)]),
            (maples, [(111, 57), (129, 57), (113, 66), (128, 67), (134, 61), (118, 52)]),
            (dead, [(13, 19), (30, 13), (17, 28), (32, 25)]),
        ]
        for group, places in alone:
            for x, y in places:
                self.stand(self.chance.choice(group), x, y, self.post)

    def add_spots(self):
        for kind, name, x, y, values in SPOTS:
            self.spot(kind, name, x, y, **values)
            if kind in ("beacon", "chest"):
                self.layers["walls"][x, y] = self.post
        for beacons, cells in THORNS.items():
            for x, y in cells:
                self.spot("thorns", "", x, y, beacons=beacons)


def chart(walls):
    """A pixel for each cell, for the minimap."""

    def color_at(x, y):
        if y in BRIDGE[1] and x in BRIDGE[0]:
            return "k"
        for test, color in (
            (is_water, "t"),
            (is_thicket, "1" if region(x + 6 * speckle(x, y), y) == "hollow" else "a"),
            (is_paved, "p"),
            (is_dirt, "k"),
        ):
            if corners(test, x, y).bit_count() > 1:
                return {"a": "b", "1": "2"}.get(color, color) if speckle(x, y, 1) < 0.2 else color
        return "i" if (x, y) in walls else "c" if is_mossy(x, y) else "d"

    return Canvas(COLUMNS, ROWS, color_at)


def main():
    valley = Valley()
    valley.lay_ground()
    valley.scatter_details()
    valley.build_village()
    valley.build_wilds()
    valley.plant_trees()
    valley.add_spots()
    chart({cell for cell, tile in valley.layers["walls"].items() if tile == valley.block}).save("chart")
    tilesets = valley.ground, valley.marks, valley.scenery
    save_world("valley", MAPS, MAP_SIZE, tilesets, valley.layers, {"things": valley.things, "spots": valley.spots})
