#!/usr/bin/env python3
"""Remakes variable.ttf. Its one letter, "I", is 250 thousandths of an em wide at weight 100, and 650 at 900."""

from pathlib import Path
from struct import pack

ONE = 0x10000
CORNERS = pack(">4B8h", 1, 1, 1, 1, 100, 0, 50, 0, 0, 700, 0, -700)
GLYPH = pack(">5h2H", 1, 100, 0, 150, 700, 3, 0) + CORNERS
# For all points: the x of the four corners and of the four that hold the metrics, and then a run of zeros for y.
DELTAS = b"\x00\x47" + pack(">8h", 0, 0, 400, 400, 0, 400, 0, 0) + b"\x87"
VARIATION = pack(">5H", 1, 10, len(DELTAS), 0xA000, 0x4000) + DELTAS + b"\0"
FAMILY = "Test".encode("utf-16-be")

TABLES = {
    b"cmap": pack(">4HI2H4I2I", 0, 1, 3, 10, 12, 12, 0, 28, 0, 1, ord("I"), ord("I"), 1),
    b"fvar": pack(">8H4s3i2H", 1, 0, 16, 2, 1, 20, 0, 8, b"wght", 100 * ONE, 100 * ONE, 900 * ONE, 0, 1),
    b"glyf": GLYPH,
    b"gvar": pack(">4HI2HI3I", 1, 0, 1, 0, 32, 2, 1, 32, 0, 0, len(VARIATION)) + VARIATION,
    b"head": pack(">4I2H16x4h5H", ONE, ONE, 0, 0x5F0F3CF5, 0, 1000, 100, 0, 150, 700, 0, 8, 2, 1, 0),
    b"hhea": pack(">I3hH22xH", ONE, 800, -200, 0, 250, 2),
    b"hmtx": pack(">4H", 250, 0, 250, 100),
    b"loca": pack(">3I", 0, 0, len(GLYPH)),
    b"maxp": pack(">I3H22x", ONE, 2, 4, 1),
    b"name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(FAMILY), 0) + FAMILY,
}

directory = pack(">I4H", ONE, len(TABLES), 128, 3, 32)
body = b""
for tag, table in TABLES.items():
    directory += pack(">4s3I", tag, 0, 12 + 16 * len(TABLES) + len(body), len(table))
    body += table + b"\0" * (-len(table) % 4)
Path(__file__).with_name("variable.ttf").write_bytes(directory + body)
