"""scripts/check_api.py lets an API grow, and names each thing that would break a program."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check_api.py"
HEADER = """
namespace puck {
namespace detail { void hidden(); }
enum class Side { left, right };
struct Options { int first = 0; int second = 0; };
class Thing {
public:
    void turn(Side side, int count = 1);
private:
    void secret();
};
}
"""


class CheckApi(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "list.txt").touch()
        self.assertEqual(self.check(HEADER, "--add").returncode, 0)

    def check(self, header, *flags):
        (self.folder / "thing.hpp").write_text(header)
        command = [sys.executable, SCRIPT, "--include", self.folder, "--list", self.folder / "list.txt", *flags]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_private_things_may_change(self):
        self.assertEqual(self.check(HEADER.replace("hidden", "other").replace("secret", "other")).returncode, 0)

    def test_growth_passes_once_it_is_written_down(self):
        grown = HEADER.replace("count = 1", "count = 1, bool fast = false")
        grown = grown.replace("second = 0;", "second = 0; int third = 0;")
        self.assertIn("Thing::turn(Side, int, bool)", self.check(grown).stdout)
        self.assertEqual(self.check(grown).returncode, 1)
        self.assertEqual(self.check(grown, "--add").returncode, 0)
        self.assertEqual(self.check(grown).returncode, 0)

    def test_a_break_fails_even_with_add(self):
        breaks = {
            "Thing::turn(Side) -> void": HEADER.replace(" = 1", ""),
            "enumerator Side::right": HEADER.replace("right", "other"),
            "field Options 02 second: int": HEADER.replace("int second", "int between = 0; int second"),
        }
        for lost, header in breaks.items():
            result = self.check(header, "--add")
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"no longer have it: {lost}\n", result.stdout)


if __name__ == "__main__":
    unittest.main()
