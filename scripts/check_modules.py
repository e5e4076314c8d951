#!/usr/bin/env python3
"""Checks the engine's source against the architecture.

A module uses only the modules before it in src/CMakeLists.txt, and only the libraries that it links there. Public
headers include only public and standard headers, and games and examples use only the public API. Only platform
touches files and the operating system, and only core/compiler.hpp uses a compiler's extensions.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')
STANDARD_HEADER = re.compile(r"[a-z_]+")
COMPILER_HEADER = "src/core/compiler.hpp"

# Public headers whose path is not their module's. Those of scene/ only declare what tree and the modules after it do.
MODULE_OF_PREFIX = {"puck/platform/store.hpp": "saves", "puck/scene/": "tree"}

# The headers of each library, by its name in src/CMakeLists.txt.
LIBRARY_HEADERS = {
    "box2d": r"box2d/.*",
    "cli11": r"CLI/.*",
    "fast_float": r"fast_float/.*",
    "fmt": r"fmt/.*",
    "freetype": r"ft2build\.h|freetype/.*",
    "harfbuzz": r"(harfbuzz/)?hb.*\.h",
    "imgui": r"imgui.*\.h",
    "json": r"nlohmann/.*",
    "khronos": r"(EGL|GLES3)/.*",
    "libm": r"(puck_)?libm.*\.h|openlibm.*\.h",
    "miniaudio": r"miniaudio(_decoders)?\.h",
    "ogg": r"ogg/.*",
    "opus": r"opus.*",
    "pugixml": r"pugixml\.hpp",
    "raqm": r"raqm\.h",
    "sdl3": r"SDL3/.*",
    "spng": r"spng\.h",
    "stb": r"stb[_/].*",
    "tess": r"GL/glu\.h|tess.*\.h",
    "unibreak": r"(line|grapheme|word)break\.h",
    "utf8proc": r"utf8proc\.h",
    "utfcpp": r"utf8(\.h|/.*)",
    "vorbis": r"vorbis/.*",
    "webp": r"webp/.*",
    "zlib": r"zlib\.h",
    "zstd": r"zstd.*\.h",
}

# A system's headers, by the folders that are compiled only for it.
POSIX_HEADERS = r"sys/.*|(unistd|fcntl|dlfcn|dirent|pwd|spawn)\.h"
SYSTEM_HEADERS = {
    "posix": POSIX_HEADERS,
    "linux": POSIX_HEADERS + r"|linux/.*",
    "macos": POSIX_HEADERS + r"|mach-o/.*",
    "windows": r"(windows|shellapi|shlobj|direct|share|io|dwrite|wrl/client)\.h",
    "web": r"emscripten(/.*|\.h)",
}
PLATFORM_FOLDERS = {*SYSTEM_HEADERS, "native"}

# Each adds tens of kilobytes to every web build.
HEAVY_HEADERS = {"fstream", "iostream", "locale", "regex", "sstream"}
THREAD_HEADERS = {"condition_variable", "future", "thread"}

FILE_ACCESS = re.compile(r"\b(?:filesystem|[io]?fstream|_w?fs?open|f(?:re|d)?open|tmpfile|FT_New_Face)\b")
EXTENSION = re.compile(
    r"\b(?:gnu|clang|msvc)::|#\s*pragma\s+(?!once)|\b(?:asm|_Pragma|_MSC_VER|__(?:attribute__|builtin_\w+|restrict\w*"
    r"|int128\w*|declspec|forceinline|asm\w*|GNUC__|clang__|PRETTY_FUNCTION__))\b"
)
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'""", re.DOTALL
)


@dataclass(frozen=True)
class Source:
    """A C++ file of the engine."""

    path: str
    module: str

    @property
    def is_public(self) -> bool:
        return self.path.startswith("include/")

    @property
    def platforms(self) -> set[str]:
        return platform_folders(self.path)


def platform_folders(path: str) -> set[str]:
    return PLATFORM_FOLDERS.intersection(path.split("/")[:-1])


def cpp_files(folder: str) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for path in sorted((ROOT / folder).rglob("*.[ch]pp"))]


def includes(path: str) -> Iterator[tuple[int, bool, str]]:
    """Yields (line number, is_quoted, header) for each #include of a file."""
    for number, line in enumerate((ROOT / path).read_text(encoding="utf-8").splitlines(), start=1):
        if match := INCLUDE.match(line):
            yield number, match[1] == '"', match[2]


def read_modules() -> dict[str, set[str]]:
    """The modules in order, each with the libraries that it links."""
    text = re.sub(r"#.*", "", (ROOT / "src/CMakeLists.txt").read_text(encoding="utf-8"))
    modules: dict[str, set[str]] = {name: set() for name in re.findall(r"\bpuck_module\((\w+)", text)}
    for name, arguments in re.findall(r"\b(?:puck_module\(|target_link_libraries\(puck_)(\w+)([^)]*)", text):
        modules[name].update(re.findall(r"::(?:puck_)?(\w+)", arguments))
    return modules


def module_of(header: str) -> str:
    """Of a file as it is included."""
    moved = (module for prefix, module in MODULE_OF_PREFIX.items() if header.startswith(prefix))
    return next(moved, header.removeprefix("puck/").split("/")[0])


def engine_include_fault(source: Source, header: str, order: list[str]) -> str | None:
    used = module_of(header)
    if used not in order[: order.index(source.module) + 1]:
        return f"{source.module} includes {header}, which is not from itself or a module before it"
    reachable = set(source.platforms)
    if reachable & {"linux", "macos", "posix", "windows"}:
        reachable.add("native")
    if reachable & {"linux", "macos"}:
        reachable.add("posix")
    if not platform_folders(header) <= reachable:
        return f"{header} is not for every platform that this file is compiled for"
    return None


def standard_include_fault(source: Source, header: str) -> str | None:
    if header in HEAVY_HEADERS:
        return f"<{header}> makes every web build larger"
    if header in THREAD_HEADERS and source.platforms <= {"web"}:
        return f"<{header}> belongs in a native/ folder, as the web has no threads"
    return None


def outside_include_fault(source: Source, header: str, libraries: set[str]) -> str | None:
    if source.is_public:
        return f"a public header includes the outside header {header}"
    patterns = [LIBRARY_HEADERS[name] for name in libraries if name in LIBRARY_HEADERS]
    if source.module == "platform":
        patterns += [SYSTEM_HEADERS[name] for name in source.platforms if name in SYSTEM_HEADERS]
    if source.path == COMPILER_HEADER:
        patterns.append(r"sanitizer/.*|cxxabi\.h")
    if any(re.fullmatch(pattern, header) for pattern in patterns):
        return None
    if any(re.fullmatch(pattern, header) for pattern in SYSTEM_HEADERS.values()):
        return f"{header} belongs in its system's folder of src/platform"
    return f"{header} is not from a library that {source.module} links"


def include_faults(source: Source, modules: dict[str, set[str]]) -> Iterator[str]:
    for number, is_quoted, header in includes(source.path):
        if is_quoted and source.is_public:
            fault = f"a public header includes the private {header}"
        elif is_quoted or header.startswith("puck/"):
            fault = engine_include_fault(source, header, list(modules))
        elif STANDARD_HEADER.fullmatch(header):
            fault = standard_include_fault(source, header)
        else:
            fault = outside_include_fault(source, header, modules[source.module])
        if fault:
            yield f"{source.path}:{number}: {fault}"


def code_faults(source: Source) -> Iterator[str]:
    text = (ROOT / source.path).read_text(encoding="utf-8")
    code = COMMENT_OR_LITERAL.sub(lambda match: "\n" * match[0].count("\n"), text)
    for number, line in enumerate(code.splitlines(), start=1):
        if source.module != "platform" and (match := FILE_ACCESS.search(line)):
            yield f"{source.path}:{number}: {match[0]} bypasses platform/files.hpp"
        if source.path != COMPILER_HEADER and (match := EXTENSION.search(line)):
            yield f"{source.path}:{number}: {match[0].strip()} is an extension, which belongs in core/compiler.hpp"


def faults() -> Iterator[str]:
    modules = read_modules()
    for parent in ("include/puck", "src"):
        for module in sorted(path.name for path in (ROOT / parent).iterdir() if path.is_dir()):
            if module_of(f"{parent}/{module}/".split("/", 1)[1]) not in modules:
                yield f"{parent}/{module}: not a module of src/CMakeLists.txt"
                continue
            for path in cpp_files(f"{parent}/{module}"):
                source = Source(path, module_of(path.split("/", 1)[1]))
                yield from include_faults(source, modules)
                yield from code_faults(source)

    for path in cpp_files("games") + cpp_files("examples"):
        for number, is_quoted, header in includes(path):
            if is_quoted and (ROOT / "src" / header).exists():
                yield f"{path}:{number}: {header} is not public API"


def main() -> int:
    found = list(faults())
    print("\n".join(found) or "The modules are in order.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
