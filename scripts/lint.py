#!/usr/bin/env python3
"""Runs clang-format and clang-tidy 19 on all C++ code: lint.py BUILD_FOLDER."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("include", "src", "plugins", "tests", "games", "examples", "tools", "bench", "fuzz")


def sources_of(unit):
    """The project's .cpp files that a translation unit is made of: itself, and what a unity file includes."""
    included = re.findall(r'^#include "(.*\.cpp)"', unit.read_text(), re.MULTILINE)
    own = [unit.resolve()] if unit.suffix == ".cpp" else []
    return own + [(unit.parent / name).resolve() for name in included]


def bundle_programs(build, entries):
    """Replaces the one-file programs (examples, and the games' main files) by one unit that holds them all.

    Nearly all of clang-tidy's time on a small program goes on the headers. So each program is put in a namespace of its
    own, after all the headers that any of them includes.
    """
    programs = [entry for entry in entries if re.search(r"/(examples|games)/\w+/main\.cpp$", entry["file"])]
    lines = []
    for entry in programs:
        folder = Path(entry["file"]).parent
        for header in re.findall(r"^#include (.*)", Path(entry["file"]).read_text(), re.MULTILINE):
            beside = folder / header.strip('"')
            lines.append(f'#include "{beside}"' if beside.exists() else f"#include {header}")
    for number, entry in enumerate(programs):
        lines += [f"namespace program_{number} {{", f'#include "{entry["file"]}"', "}"]
    bundle = build / "programs.cxx"
    bundle.write_text("\n".join(lines) + "\n")
    command = programs[0]["command"].replace(programs[0]["file"], f"-I{ROOT / 'games'} {bundle}")
    others = [entry for entry in entries if entry not in programs]
    return others + [{"directory": programs[0]["directory"], "command": command, "file": str(bundle)}]


def tidy(build, unit):
    start = time.monotonic()
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "-p", build, unit]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    passed = result.returncode == 0
    folder = os.path.relpath(os.path.commonpath(sources_of(unit)), ROOT)
    if folder == ".":
        folder = unit.stem
    print(f"clang-tidy {folder}: {'clean' if passed else 'FAILED'} ({time.monotonic() - start:.0f} s)", flush=True)
    if not passed:
        print(result.stdout + result.stderr, flush=True)
    return passed


def main():
    build = Path(sys.argv[1]).resolve()
    files = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]pp"))
    formatted = subprocess.run(["clang-format-19", "--dry-run", "--Werror", *files], check=False).returncode == 0

    database = build / "tidy"
    database.mkdir(exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    entries = bundle_programs(database, list({entry["file"]: entry for entry in entries}.values()))
    (database / "compile_commands.json").write_text(json.dumps(entries))
    units = {Path(entry["file"]) for entry in entries}
    covered = {source for unit in units for source in sources_of(unit)}
    missed = [path for path in files if path.suffix == ".cpp" and path not in covered]
    for path in missed:
        print(f"{path.relative_to(ROOT)} is in no target, so it cannot be checked")

    # The largest first, so that no core waits long at the end.
    ordered = sorted(units, key=lambda unit: -sum(source.stat().st_size for source in sources_of(unit)))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: tidy(database, unit), ordered))
    return 0 if formatted and not missed and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
