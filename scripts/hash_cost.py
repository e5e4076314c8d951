#!/usr/bin/env python3
"""Counts what the state's hash costs a recorded game: hash_cost.py [--ticks N] PROGRAM...

It records each program's bot, and replays that under Callgrind, so the bot's own work is in neither figure. The
programs must be optimised and not stripped. It fails if hashing takes more than a tenth of the rest of the tick.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT = 0.1
HASHES = ["puck::detail::state_outline", "puck::detail::state_hash_by"]


def instructions_within(function, command, folder):
    counts = folder / "callgrind.out"
    options = ["--quiet", "--tool=callgrind", f"--callgrind-out-file={counts}", f"--toggle-collect={function}(*"]
    subprocess.run(["valgrind", *options, *command], check=True)
    total = int(re.search(r"^totals: (\d+)", counts.read_text(), re.MULTILINE)[1])
    if total == 0:
        sys.exit(f"{command[0]} has no function {function}; is it stripped?")
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=3600)
    parser.add_argument("programs", nargs="+", type=Path)
    options = parser.parse_args()

    shares = []
    for program in options.programs:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            game = [program.resolve(), "--headless"]
            record = ["--autoplay", "--seed", "1", "--ticks", str(options.ticks), "--record", folder / "run"]
            subprocess.run([*game, *record], check=True)
            replay = [*game, "--replay", folder / "run"]
            hashing = sum(instructions_within(function, replay, folder) for function in HASHES)
            rest = instructions_within("puck::App::State::tick", replay, folder) - hashing
        shares.append(hashing / rest)
        print(f"{program.name}: {hashing // options.ticks} instructions a tick hash, {rest // options.ticks} do the rest: {shares[-1]:.1%}")
    return 1 if max(shares) > LIMIT else 0


if __name__ == "__main__":
    sys.exit(main())
