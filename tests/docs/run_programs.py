"""Runs the manual's tests, and plays, draws and replays its games: run_programs.py DOC_PROGRAMS."""

import subprocess
import sys
import tempfile

program = sys.argv[1]
names = subprocess.check_output([program, "--list"], text=True).split()
if not names:
    sys.exit("The manual has no programs.")

play = ["--headless", "--autoplay", "--ticks", "400", "--record", "run.replay", "--screenshot", "last.png"]
replay = ["--headless", "--replay", "run.replay"]
with tempfile.TemporaryDirectory() as folder:
    for name in names:
        print(name, flush=True)
        for flags in [[]] if name.endswith("_test") else [play, replay]:
            subprocess.run([program, name, *flags], cwd=folder, check=True)
