"""Makes Lantern's assets afresh: `python3 games/lantern/make`. Add names, such as `maps music`, to make only some.

The sounds and the music need sox.
"""

import importlib
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "scripts"))

for name in sys.argv[1:] or "people portraits creatures props maps interface fonts title sounds music".split():
    importlib.import_module(name).main()
