"""Writes tilesets, maps and worlds in Tiled's JSON."""

import json

from canvas import ASSETS, pack
from ground import CELL

FOLDER = ASSETS / "maps"


def write(name, document):
    """Compactly, with a line for each layer, object and tile."""
    text = json.dumps(document, separators=(",", ":")).replace('{"id"', '\n{"id"')
    (FOLDER / name).write_text(text + "\n")


def properties(values):
    def kind(value):
        return "int" if isinstance(value, int) else "color" if value.startswith("#") else "string"

    return [{"name": name, "type": kind(value), "value": value} for name, value in values.items()]


class Tileset:
    """A grid of cells, or a collection of pictures of any size that share an image."""

    def __init__(self, name, first_id, is_grid=True):
        self.name, self.first_id, self.is_grid = name, first_id, is_grid
        self.pictures, self.tiles = [], []

    def add(self, picture, **fields):
        """Returns the number by which a map knows the tile."""
        self.tiles.append({"id": len(self.pictures)} | fields)
        self.pictures.append(picture)
        return self.first_id + len(self.pictures) - 1

    def add_animated(self, pictures, milliseconds):
        frames = [{"tileid": len(self.pictures) + step, "duration": milliseconds} for step in range(len(pictures))]
        first = self.add(pictures[0], animation=frames)
        for picture in pictures[1:]:
            self.add(picture)
        return first

    def picture(self, number):
        return self.pictures[number - self.first_id]

    def save(self):
        whole, boxes = pack(self.pictures, 16 * CELL if self.is_grid else 512)
        whole.save(f"maps/{self.name}")
        image = {"image": f"{self.name}.png", "imagewidth": whole.width, "imageheight": whole.height}
        fields = {
            "type": "tileset",
            "version": "1.10",
            "name": self.name,
            "tilecount": len(boxes),
            "tilewidth": CELL,
            "tileheight": CELL,
        }
        if self.is_grid:
            fields |= image | {
                "columns": 16,
                "margin": 0,
                "spacing": 0,
                "tiles": [tile for tile in self.tiles if len(tile) > 1],
            }
        else:
            parts = [{"x": box["x"], "y": box["y"], "width": box["w"], "height": box["h"]} for box in boxes]
            fields |= {"columns": 0, "tiles": [tile | image | part for tile, part in zip(self.tiles, parts)]}
        write(f"{self.name}.tsj", fields)


def save_world(name, maps, size, tilesets, tile_layers, object_layers):
    """Cuts one landscape into maps of `size` cells. `maps` gives each name its column and row among them. A tile layer
    is a dictionary of cells, and an object layer a list of objects, each of which has the `cell` that it belongs to."""
    columns, rows = size
    entries = []
    for map_name, (column, row) in maps.items():
        left, top = column * columns, row * rows
        cells = [(left + x, top + y) for y in range(rows) for x in range(columns)]
        layers, object_count = [], 0
        for layer_name, tiles in tile_layers.items():
            data = [tiles.get(cell, 0) for cell in cells]
            layers.append({"name": layer_name, "type": "tilelayer", "width": columns, "height": rows, "data": data})
        for layer_name, objects in object_layers.items():
            inside = []
            for thing in objects:
                if (thing["cell"][0] // columns, thing["cell"][1] // rows) == (column, row):
                    object_count += 1
                    place = {"x": thing["x"] - left * CELL, "y": thing["y"] - top * CELL}
                    inside.append({"id": object_count} | {key: thing[key] for key in thing if key != "cell"} | place)
            layers.append({"name": layer_name, "type": "objectgroup", "objects": inside})
        layers = [
            {"id": number, "visible": layer["name"] != "walls", "opacity": 1} | layer
            for number, layer in enumerate(layers, 1)
        ]
        header = {
            "type": "map",
            "version": "1.10",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "infinite": False,
        }
        header |= {"width": columns, "height": rows, "tilewidth": CELL, "tileheight": CELL}
        header |= {"nextlayerid": len(layers) + 1, "nextobjectid": object_count + 1}
        sources = [{"firstgid": tileset.first_id, "source": f"{tileset.name}.tsj"} for tileset in tilesets]
        write(f"{map_name}.tmj", header | {"tilesets": sources, "layers": layers})
        entries.append(
            {
                "fileName": f"{map_name}.tmj",
                "x": left * CELL,
                "y": top * CELL,
                "width": columns * CELL,
                "height": rows * CELL,
            }
        )
    (FOLDER / f"{name}.world").write_text(json.dumps({"type": "world", "maps": entries}, indent=1) + "\n")
    for tileset in tilesets:
        tileset.save()
