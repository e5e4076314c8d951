"""Records a run of each of the manual's programs, draws its last frame and replays it: run_programs.py DOC_PROGRAMS."""

import subprocess
import sys
import tempfile

program = sys.argv[1]
names = subprocess.check_output([program, "--list"], text=True).split()
if not names:
    sys.exit("The manual has no programs.")
with tempfile.TemporaryDirectory() as folder:
    for name in names:
        print(name, flush=True)
        game = [program, name, "--headless"]
        subprocess.run([*game, "--ticks", "400", "--record", "run.replay", "--screenshot", "last.png"], cwd=folder, check=True)
        subprocess.run([*game, "--replay", "run.replay"], cwd=folder, check=True)
