"""The scripts that check the manual find what is wrong with a page, and say where."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts/docs"
sys.path.insert(0, str(SCRIPTS))

import check_code
import check_links
import programs
from pages import PageError

# The lines with "wrong" are to be reported, and no others.
MIXED_PAGE = """\
```cpp
add<Sprite>("hero")->set_z(1);
add<Sprite>("hero")->set_wrong(1);
```

<!-- cpp members of Sprite: int lives; -->
```cpp
void on_update(Seconds) override { set_flipped_x(lives > 0); }
void narrow(double wrong) { lives = wrong; }
```

<!-- cpp page: Ref<Node> node; -->
| Other | Puck |
|---|---|
| `not C++` | `Sprite`, `Ref`, `Ref<Sprite>`, `act::move_by`, `Key::space`, `Scene::on_start`, `HitboxOptions::precise` |
| | `node->position()`, `Vec2{1, 2}`, `int n = 1 \\| 2; ++n;`, `void on_start() override`, `true` |
| | `Sprite` and `act::wrong` |
| | `Scene::on_wrong` |
| | `Ref<Wrong>`, a wrong type |
| | `node->wrong()` |
| | `void on_wrong() override` |
"""


class Checks(unittest.TestCase):
    def page(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        page = Path(folder.name).resolve() / "page.md"
        page.write_text(text, encoding="utf-8")
        return page

    def test_errors_name_the_lines_of_the_page(self):
        page = self.page(MIXED_PAGE)
        result = subprocess.run([sys.executable, SCRIPTS / "check_code.py", page], capture_output=True, text=True)
        reported = {int(line.split(":")[1]) for line in result.stderr.splitlines() if ": error: " in line}
        wrong = {number for number, line in enumerate(MIXED_PAGE.splitlines(), start=1) if "wrong" in line}
        self.assertEqual(result.returncode, 1)
        self.assertEqual(reported, wrong, result.stderr)

    def test_no_block_escapes(self):
        for text in (
            "```\nint a;\n```",
            "```c++\nint a;\n```",
            "```cpp\nint a;",
            "    int a;\n\n",
            "> ```cpp\n> int a;\n> ```",
            "<!-- cpp skip -->\n```cpp\nint a;\n```",
            "<!-- cpp namespace -->\n```text\nint a;\n```",
        ):
            with self.subTest(text), self.assertRaisesRegex(PageError, "page.md:1: "):
                check_code.page_source(self.page(text), set())

    def test_broken_links_are_found(self):
        page = self.page("# A `b`, c\n[good](#a-b-c) `[code](x)`\n![gone](gone.png)\n| [no heading](page.md#d) |\n")
        found = [str(fault).removeprefix(str(page)) for fault in check_links.faults(page.parent, [page])]
        expected = [":3: the project has no gone.png", ":4: page.md has no heading #d", ": no page links to it"]
        self.assertEqual(found, expected)

    def test_a_step_changes_the_files_of_the_step_before(self):
        first = "<!-- cpp step one, main.cpp -->\n```cpp\na\nb\n```\n"
        second = "<!-- cpp step two, main.cpp, {} -->\n```cpp\nc\n```\n"
        for edit, expected in (("after: a", "acb"), ("before: a", "cab"), ("replaces: b", "ac")):
            found = programs.programs_of(self.page(first + second.format(edit)))
            texts = {name: "".join(line.text for line in lines) for name, lines in found.items()}
            self.assertEqual(texts, {"page_one": "ab", "page_two": expected})
        with self.assertRaisesRegex(PageError, "page.md:6: 0 lines"):
            programs.programs_of(self.page(first + second.format("after: z")))


if __name__ == "__main__":
    unittest.main()
