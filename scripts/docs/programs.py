#!/usr/bin/env python3
"""Writes the whole programs of the README and the manual as one source file: programs.py OUTPUT.cpp.

CMake builds it as `doc_programs NAME [FLAG...]`; one file, because most of a small game's compile time goes to the
headers. A `cpp` block with a main() is a program, named after its page. The tutorial's programs grow: a step has the
files of the step before, changed by each block that stands under one of these comments.

    <!-- cpp step NAME, FILE -->                   the block is all of the file
    <!-- cpp step NAME, FILE, after: TEXT -->      it goes after the one line that has TEXT
    <!-- cpp step NAME, FILE, before: TEXT -->     or before that line
    <!-- cpp step NAME, FILE, replaces: TEXT -->   or in its place

A step's main.cpp is the program PAGE_NAME. Another .cpp file is the program PAGE_NAME_STEM. One that the step
leaves as it was is not built again.
"""

import re
import sys
from pathlib import Path

from check_code import is_program, is_step
from pages import Block, Comment, PageError, Piece, all_pages, read

STEP = re.compile(r"cpp step (?P<step>\w+), (?P<file>[\w./]+)(?:, (?P<how>after|before|replaces): (?P<text>.+))?")

MAIN = """
#line 1 "scripts/docs/programs.py"
int main(int argc, char** argv) {{
    const std::string_view name = argc > 1 ? argv[1] : "";
{calls}
    std::puts("{names}");
    return name == "--list" ? 0 : 2;
}}
"""


def lines_of(block):
    return [Piece(block.page, block.line + index, text) for index, text in enumerate(block.text.splitlines())]


def edit(files, step, comment, block):
    if not step["how"]:
        files[step["file"]] = lines_of(block)
        return
    lines = files.get(step["file"], [])
    found = [index for index, line in enumerate(lines) if step["text"] in line.text]
    if len(found) != 1:
        raise comment.error(f"{len(found)} lines of {step['file']} have \"{step['text']}\", and exactly one must")
    start = found[0] + (step["how"] == "after")
    end = start + (step["how"] == "replaces")
    files[step["file"]] = lines[:start] + lines_of(block) + lines[end:]


def joined(files, name):
    """A file's lines, with those of the step's own headers in place of their #include."""
    for line in files[name]:
        if include := re.match(r'#include "(.*)"', line.text):
            header = next((file for file in files if Path(file).name == include[1]), None)
            if not header:
                raise line.error(f"no step so far has written {include[1]}")
            yield from joined(files, header)
        elif line.text != "#pragma once":
            yield line


def programs_of(page):
    """Returns the lines of each of the page's programs, by name."""
    programs, files, previous = {}, {}, None
    stem = re.sub(r"\W", "_", page.stem.lower())
    for piece in read(page):
        if isinstance(piece, Block) and isinstance(previous, Comment) and is_step(previous):
            step = STEP.fullmatch(previous.text)
            if not step:
                raise previous.error("this is not a comment that scripts/docs/programs.py knows")
            edit(files, step, previous, piece)
            for file in map(Path, files):
                if file.suffix == ".cpp":
                    suffix = "" if file.stem == "main" else f"_{file.stem}"
                    lines = list(joined(files, str(file)))
                    if lines not in programs.values():
                        programs[f"{stem}_{step['step']}{suffix}"] = lines
        elif isinstance(piece, Block) and piece.language == "cpp" and is_program(piece):
            programs[f"{stem}_{piece.line}" if stem in programs else stem] = lines_of(piece)
        previous = piece
    return programs


def source_of(programs):
    includes, bodies, calls = ['#include "player.hpp"\n#include <cstdio>\n#include <string_view>\n'], [], []
    for name, lines in programs.items():
        includes += [line.as_source() for line in lines if line.text.startswith("#include")]
        body = "".join(line.as_source() for line in lines if not line.text.startswith("#include"))
        bodies.append(f"namespace {name} {{\n{body}}}\n")
        arguments = "" if "int main()" in body else "argc - 1, argv + 1"
        calls.append(f'    if (name == "{name}") return {name}::main({arguments});')
    return "".join(includes + bodies) + MAIN.format(calls="\n".join(calls), names="\\n".join(programs))


def main():
    programs = {name: lines for page in all_pages() for name, lines in programs_of(page).items()}
    Path(sys.argv[1]).write_text(source_of(programs), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except PageError as error:
        sys.exit(str(error))
