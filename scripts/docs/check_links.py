#!/usr/bin/env python3
"""Checks that each relative link and picture in the README and the manual leads to a file, and to a heading if it names
one, and that each page and each file in docs/images is linked to."""

import re
import sys
from urllib.parse import unquote

from pages import CODE_SPAN, ROOT, PageError, Prose, Row, all_pages, read

# [text](target), <img src="target">, <a href="target"> and [label]: target
TARGET = re.compile(r"""\]\(<?([^)>\s]+)|\b(?:src|href)="([^"]+)"|^\[[^\]]+\]: +(\S+)""")


def anchor_of(heading):
    """As GitHub spells it."""
    return re.sub(r"[^\w -]", "", heading.lstrip("#").strip().lower()).replace(" ", "-")


def anchors(page):
    return {anchor_of(piece.text) for piece in read(page) if isinstance(piece, Prose) and piece.text.startswith("#")}


def links(page):
    """Yields (piece, target) for each link that stays in the project."""
    for piece in read(page):
        if isinstance(piece, (Prose, Row)):
            for match in TARGET.finditer(CODE_SPAN.sub("", piece.text)):
                if not re.match(r"[a-z]+:", match[match.lastindex]):
                    yield piece, unquote(match[match.lastindex])


def faults(root, pages):
    reached = {root / "README.md"}
    for page in pages:
        for piece, target in links(page):
            name, _, anchor = target.partition("#")
            path = (page.parent / name).resolve() if name else page
            if not path.exists() or not path.is_relative_to(root):
                yield piece.error(f"the project has no {name}")
            elif anchor and path.suffix == ".md" and anchor not in anchors(path):
                yield piece.error(f"{path.name} has no heading #{anchor}")
            if path != page:
                reached.add(path)
    for path in [*pages, *sorted(root.glob("docs/images/*"))]:
        if path not in reached:
            yield f"{path}: no page links to it"


def main():
    found = [str(fault) for fault in faults(ROOT, all_pages())]
    print("\n".join(found) or "The links are in order.")
    return 1 if found else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PageError as error:
        sys.exit(str(error))
