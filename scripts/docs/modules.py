#!/usr/bin/env python3
"""Checks the table and the diagram of docs/architecture.md against src/CMakeLists.txt.

With --draw it first draws the diagram again, which needs Graphviz.
"""

import html
import re
import subprocess
import sys

from pages import ROOT, Row, read

PAGE = ROOT / "docs/architecture.md"
DIAGRAM = ROOT / "docs/images/modules.svg"
STYLE = """
rankdir=LR; bgcolor="#f6f8fc"; pad=0.2; nodesep=0.16; ranksep=0.26
node [shape=box, style="rounded,filled", fillcolor="#dbe7ff", color="#3566c9", fontname="sans-serif", fontsize=11,
      width=0.8, height=0.34]
edge [color="#5b6478", arrowsize=0.6, dir=back]
"""


def module_uses():
    """The modules in order, each with those that it links to."""
    cmake = (ROOT / "src/CMakeLists.txt").read_text(encoding="utf-8")
    found = re.findall(r"^puck_module\((\w+)(?:\s+USES((?:\s+[a-z]+\b)+))?", cmake, re.MULTILINE)
    return {module: uses.split() for module, uses in found}


def module_jobs():
    """The modules as the page's first table has them, each with its job."""
    rows = [piece.cells() for piece in read(PAGE) if isinstance(piece, Row)][2:]
    return {row[0]: row[1] for row in rows[: len(module_uses())]}


def arrows():
    """The pairs (used, user) that do not follow from others."""
    reach, pairs = {}, []
    for module, uses in module_uses().items():
        indirect = {further for used in uses for further in reach[used]}
        reach[module] = indirect | set(uses)
        pairs += [(used, module) for used in uses if used not in indirect]
    return pairs


def draw():
    edges = "\n".join(f"{used} -> {user}" for used, user in arrows())
    subprocess.run(["dot", "-Tsvg", "-o", DIAGRAM], input=f"digraph modules {{{STYLE}{edges}}}", text=True, check=True)


def main():
    if sys.argv[1:] == ["--draw"]:
        draw()
    if list(module_jobs()) != list(module_uses()):
        sys.exit(f"{PAGE}: the table must have a row for each of these, in order: {', '.join(module_uses())}")
    drawn = re.findall(r"<title>(\w+)->(\w+)</title>", html.unescape(DIAGRAM.read_text(encoding="utf-8")))
    if set(drawn) != set(arrows()):
        sys.exit(f"{DIAGRAM} is out of date: run scripts/docs/modules.py --draw")


if __name__ == "__main__":
    main()
