#!/usr/bin/env python3
"""Refuses C++ that would make a replay depend on the compiler or the system: check_determinism.py [PATH...].

With no path it checks the engine's simulation, the games and the examples. Where a sort or an unordered container is
harmless, say why in a comment that starts with "Deterministic:", on its line or the one before.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULES = """core geometry input collision physics tree runner drawing nodes contacts bodies movement director actions
    tilemap crowds particles effects ui""".split()
SIMULATION = ["include/puck", *(f"src/{name}" for name in MODULES), "games", "examples", "tools/template", "tests/replay"]
# They declare Puck's own functions of the same names.
EXEMPT = {ROOT / name for name in ("include/puck/core/angle.hpp", "include/puck/core/math.hpp", "src/core/math.cpp")}
EXCUSE = "// Deterministic:"

INEXACT = "a?(?:sin|cos|tan)h?|atan2|sincos|exp|exp2|expm1|log|log2|log10|log1p|pow|hypot|cbrt|erfc?|[lt]gamma"
UNQUALIFIED = r"(?<![\w.>:])"
FRACTION_OF_TIME = r"\b\d+\.\d*(?:s|ms|us|min|h)\b"
RULES = [
    (
        rf"\bstd::(?:(?:{INEXACT})[fl]?|lerp)\b|{UNQUALIFIED}(?:::)?(?:{INEXACT})[fl]?\((?![^;\n]*(?:_deg|_rad|Angle|rotation\(\)))",
        "its last digit differs between systems; use <puck/core/math.hpp>, or unit_vector() for an Angle",
    ),
    (
        rf"\bstd::(?:\w+_distribution|(?:ranges::)?(?:shuffle|sample)|random_device|s?rand)\b|{UNQUALIFIED}s?rand\(",
        "its numbers differ between standard libraries; use Rng",
    ),
    (r"\b(?:system|steady|high_resolution)_clock\b", "a replay runs at another pace; count ticks"),
    (
        r"\bstd::(?:ranges::)?(?:sort|partial_sort|nth_element|partition|(?:make|push|pop|sort)_heap|priority_queue)\b",
        "standard libraries order ties differently; use std::stable_sort, or break every tie",
    ),
    (
        r"\bstd::(?:unordered_\w+|hash)\b",
        "its order differs between standard libraries; use std::map, or only look things up",
    ),
    (r"\bstd::(?:transform_)?reduce\b", "it adds in any order; use std::accumulate"),
    (
        rf"{FRACTION_OF_TIME} *[-+*/]|[\w)] *[-+*/] *{FRACTION_OF_TIME}",
        "such a literal is a long double, whose width differs between platforms; write 1500ms or Seconds{1.5}",
    ),
]

COMMENT_OR_TEXT = re.compile(r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
DRAW = r"(?:\.|->)(?:uniform|chance|point_in|pick)\(|rng\w*(?:\(\))?(?:\.|->)(?:integer|direction|bits)\("
TOKEN = re.compile(rf"(?P<draw>{DRAW})|(?P<head>\b(?:if|while|for|switch) *\()|::|&&|\|\||[()\[\]{{}};,?:]")


def code_of(source):
    """The source with its comments and texts blanked, and every offset kept."""
    return COMMENT_OR_TEXT.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


class Bracket:
    def __init__(self, opener):
        self.opener = opener
        self.has_draw = False  # anywhere within
        self.has_open_draw = False  # with nothing since that orders it before what follows
        self.has_statements = False


def unordered_draws(code):
    """Yields the offset of each random draw that a compiler may make before or after an earlier one."""
    stack = [Bracket("{")]

    def add_draw():
        clashes = stack[-1].has_open_draw
        stack[-1].has_draw = stack[-1].has_open_draw = True
        return clashes

    for token in TOKEN.finditer(code):
        text, top = token[0], stack[-1]
        if token["draw"]:
            if add_draw():
                yield token.start()
            stack.append(Bracket("("))
        elif token["head"] or text in "([{":
            stack.append(Bracket(text))
        elif text in ")]}" and len(stack) > 1:
            stack.pop()
            is_operand = top.opener in "([{" and not top.has_statements
            if top.has_draw and is_operand and add_draw():
                yield token.start()
        elif text in (";", "&&", "||", "?", ":") or (text == "," and top.opener == "{"):
            top.has_open_draw = False
            top.has_statements |= text == ";"


def faults_in(source):
    """Yields (line number, message)."""
    code = code_of(source)
    lines = source.split("\n")
    found = [(match.start(), f"{match[0]}: {why}") for rule, why in RULES for match in re.finditer(rule, code)]
    two_draws = "two random draws in one expression come in either order; give one a line of its own"
    found += [(offset, two_draws) for offset in unordered_draws(code)]
    for offset, message in sorted(found):
        index = code.count("\n", 0, offset)
        is_excused = EXCUSE in lines[index] or (index > 0 and lines[index - 1].lstrip().startswith(EXCUSE))
        if not is_excused:
            yield index + 1, message


def main():
    places = [Path(name).resolve() for name in sys.argv[1:]] or [ROOT / name for name in SIMULATION]
    files = sorted({file for place in places for file in (place.rglob("*.[ch]pp") if place.is_dir() else [place])})
    found = [
        f"{file}:{number}: {message}"
        for file in files
        if file not in EXEMPT
        for number, message in faults_in(file.read_text(encoding="utf-8"))
    ]
    print("\n".join(found) or "Nothing depends on the compiler or the system.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
