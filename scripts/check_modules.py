#!/usr/bin/env python3
"""Checks every #include against the architecture.

A module uses only the modules before it in src/CMakeLists.txt, a library is private to one module, public headers
include only public and standard headers, and games and examples use only the public API.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')
STANDARD_HEADER = re.compile(r"[a-z_]+")

# The outside headers that each module may include. Only platform may include the operating system's.
LIBRARY_HEADERS = {
    "core": r"fmt/.*|sanitizer/.*|cxxabi\.h",
    "formats": r"SDL_image\.h|png\.h|sndfile\.h|pugixml\.hpp|nlohmann/.*|zlib\.h|zstd.*\.h",
    "platform": r"SDL(?!_image).*\.h|EGL/.*|sys/.*|unistd\.h|fcntl\.h|dlfcn\.h|pwd\.h",
    "gfx": r"epoxy/gl\.h",
    "audio": r"AL/.*",
    "text": r"ft2build\.h|freetype/.*|hb.*\.h|raqm\.h|(line|grapheme|word)break\.h|fontconfig/.*",
    "physics": r"box2d/.*",
    "effects": r"GL/glu\.h",
    "app": r"CLI/.*",
}


def includes(folder):
    """Yields (place, is_quoted, header) for each #include in the C++ files below a folder."""
    for path in sorted((ROOT / folder).rglob("*.[ch]pp")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            if match := INCLUDE.match(line):
                yield f"{path.relative_to(ROOT)}:{number}", match[1] == '"', match[2]


def module_fault(module, order, is_public, is_quoted, header):
    """Says what is wrong with one of a module's includes, or returns None."""
    if is_quoted and is_public:
        return f"a public header includes the private {header}"
    if is_quoted or header.startswith("puck/"):
        used = header.removeprefix("puck/").split("/")[0]
        if used not in order[: order.index(module) + 1]:
            return f"{module} includes {header}, which is not from itself or a module before it"
        return None
    if STANDARD_HEADER.fullmatch(header):
        return None
    if is_public:
        return f"a public header includes the outside header {header}"
    if not re.fullmatch(LIBRARY_HEADERS.get(module, ""), header):
        return f"{header} does not belong to {module}"
    return None


def faults():
    order = re.findall(r"^puck_module\((\w+)", (ROOT / "src/CMakeLists.txt").read_text(), re.MULTILINE)
    for parent, is_public in (("include/puck", True), ("src", False)):
        for module in sorted(path.name for path in (ROOT / parent).iterdir() if path.is_dir()):
            if module not in order:
                yield f"{parent}/{module}: not a module of src/CMakeLists.txt"
                continue
            for place, is_quoted, header in includes(f"{parent}/{module}"):
                if fault := module_fault(module, order, is_public, is_quoted, header):
                    yield f"{place}: {fault}"

    for folder in ("games", "examples"):
        for place, is_quoted, header in includes(folder):
            if is_quoted and (ROOT / "src" / header).exists():
                yield f"{place}: {header} is not public API"


def main():
    found = list(faults())
    print("\n".join(found) or "The modules are in order.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
