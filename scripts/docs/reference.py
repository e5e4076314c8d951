#!/usr/bin/env python3
"""Builds the API reference and the manual as HTML, in build/docs. Any warning of Doxygen's is an error.

Doxygen reads a prepared copy, so that the headers and the pages need none of its commands. In a header:

- `///` documents what follows, and is Markdown. The `detail` namespace is left out.
- A `//` comment above the includes describes the header, which then has a page of its own within its module.
- A `//` comment with a blank line after it starts a section, and its first sentence is the title.
"""

import os
import re
import shutil
import subprocess
import sys
from itertools import takewhile

from check_links import anchor_of
from modules import module_jobs
from pages import CODE_SPAN, ROOT, Block, Comment, PageError, all_pages, read

OUTPUT = ROOT / "build/docs"
PREPARED = ROOT / "build/docs_input"
HIDDEN_NAMESPACE = re.compile(r"namespace (puck::)?detail \{")
ENGINE_CONSTRUCTOR = re.compile(r"^( +//.*\n)* +(explicit |constexpr )*\w+\((const )?detail::.*[;}]$", re.MULTILINE)
FORWARD_DECLARATIONS = re.compile(r"^namespace \w+ \{\n((class|struct) \w+;\n)+\}.*", re.MULTILINE)
ENGINE_METHOD = re.compile(r"^template <.*>\n\w+ detail::\w+::.*\{\n(?:(?: .*)?\n)*\}$", re.MULTILINE)
PLAIN_COMMENT = re.compile(r"\s*// (?!clang-format|NOLINT)")
END = "/** @} */ "
LINK = re.compile(r"(!?)\[([^\]]*)\]\(([^)\s]+)\)")


def escaped(text):
    """Keeps Doxygen from reading commands and HTML into what is not a code span."""
    pattern = rf"{CODE_SPAN.pattern}|([\\@#<>&%])"
    return re.sub(pattern, lambda match: "\\" + match[3] if match[3] else match[0], text)


def without_detail(text):
    """Blanks the lines, so that warnings keep their numbers."""
    for hidden in (ENGINE_CONSTRUCTOR, ENGINE_METHOD, FORWARD_DECLARATIONS):
        text = hidden.sub(lambda match: "\n" * match[0].count("\n"), text)
    lines, depth = [], 0
    for line in text.splitlines():
        if depth or HIDDEN_NAMESPACE.match(line):
            code = line.partition("//")[0]
            depth += code.count("{") - code.count("}")
            line = ""
        lines.append(line)
    return "\n".join(lines) + "\n"


def comment_text(lines):
    return "\n".join(escaped(line.strip()[2:].strip()) for line in lines)


def with_comments_escaped(line):
    code, slashes, words = re.match(r"(.*?)(///<?|$)(.*)", line).groups()
    is_example = words.startswith(" " * 5)
    return line if is_example else code + slashes + escaped(words)


def prepared_header(text, group):
    """Keeps each line in its place. Every namespace opens the group anew, as its members would not join otherwise."""
    lines = [with_comments_escaped(line) for line in without_detail(text).splitlines()]
    section_indent = None  # Of the open section's comment.
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        ends_namespace = line.startswith("}  // namespace")
        comment = list(takewhile(PLAIN_COMMENT.match, lines[number:]))
        starts_section = comment and not lines[number + len(comment)].strip()
        lines[number : number + len(comment)] = [""] * len(comment)
        words = comment_text(comment).replace("\n", " ")

        prefix = ""
        is_in_section = section_indent is not None and line.strip()
        if is_in_section and (indent < section_indent or ends_namespace or starts_section):
            prefix, section_indent = END, None
        if starts_section:
            title, _, rest = words.partition(". ")
            line = rf"/** \name {title.removesuffix('.')} \ilinebr {rest} \ilinebr @{{ */"
            section_indent = indent
        elif comment:
            line = f"/// {words}"
        elif re.match(r"(inline )?namespace [\w:]+ \{", line):
            line += rf" /** \addtogroup {group} \ilinebr @{{ */"
        elif ends_namespace:
            prefix += END
        lines[number] = prefix + line
    return "\n".join(lines) + "\n"


def prepare_headers():
    groups = []
    for module, job in module_jobs().items():
        groups.append(f"/** \\defgroup module_{module} {module}\n\\brief {escaped(job)} */")
        for header in sorted((ROOT / "include/puck" / module).glob("*.hpp")):
            text, group = header.read_text(encoding="utf-8"), f"module_{module}"
            if note := re.match(r"#pragma once\n\n((?://.*\n)+)\n", text):
                text = "\n" * note[0].count("\n") + text[note.end() :]
                if re.search(r"^(?!namespace|#|\}|class \w+;)\S", without_detail(text), re.MULTILINE):
                    group = f"header_{module}_{header.stem}"
                    words = comment_text(note[1].splitlines())
                    groups.append(f"/** \\defgroup {group} {header.name}\n\\ingroup module_{module}\n{words} */")
            write(PREPARED / "puck" / module / header.name, prepared_header(text, group))
    write(PREPARED / "modules.dox", "\n\n".join(groups) + "\n")


def page_id(page):
    return "index" if page.name == "README.md" else "page_" + re.sub(r"\W", "_", page.stem)


def prepared_link(page, match):
    is_picture, words, target = match.groups()
    if re.match(r"[a-z]+:", target):
        return match[0]
    name, _, anchor = target.partition("#")
    path = (page.parent / name).resolve() if name else page
    if is_picture:
        return f'<img src="images/{path.name}" alt="{words}">'
    if path in all_pages():
        return f'<a href="{page_id(path)}.html{f"#{page_id(path)}-{anchor}" if anchor else ""}">{words}</a>'
    return f'<a href="{os.path.relpath(path, OUTPUT)}">{words}</a>'


def prepared_page(page):
    lines, labels = page.read_text(encoding="utf-8").splitlines(), set()
    for piece in read(page):
        index = piece.line - 1
        if isinstance(piece, Block):
            lines[index - 1] = "```cpp" if piece.language == "cpp" else "```{.unparsed}"
        elif isinstance(piece, Comment):
            while not lines[index].rstrip().endswith("-->"):
                lines[index] = ""
                index += 1
            lines[index] = ""
        elif piece.text.startswith("#"):
            label = f"{page_id(page)}-{anchor_of(piece.text)}" if index else page_id(page).replace("index", "mainpage")
            label += f"-{index}" if label in labels else ""
            labels.add(label)
            # Doxygen's sections start at one `#`, and cannot hold markup.
            lines[index] = f"{piece.text[1 if index else 0 :].replace('`', '')} {{#{label}}}"
        else:
            lines[index] = LINK.sub(lambda match: prepared_link(page, match), piece.text)
    return "\n".join(lines) + "\n"


def prepare_pages():
    # Doxygen lists them by the files' names, and the order should be that of the README's table.
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    for page in all_pages():
        write(PREPARED / f"{table.find(f'/{page.name})') + 1:05}_{page.name}", prepared_page(page))


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def main():
    for folder in (OUTPUT, PREPARED):
        shutil.rmtree(folder, ignore_errors=True)
    prepare_headers()
    prepare_pages()
    shutil.copytree(ROOT / "docs/images", OUTPUT / "images")

    version = re.search(r"project\(puck VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[1]
    settings = {"PUCK_ROOT": str(ROOT), "PUCK_OUTPUT": str(OUTPUT), "PUCK_VERSION": version}
    command = ["doxygen", ROOT / "scripts/docs/Doxyfile"]
    result = subprocess.run(command, cwd=PREPARED, env=os.environ | settings, check=False)
    if result.returncode == 0:
        print(f"The reference is in {OUTPUT / 'index.html'}")
    return result.returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PageError as error:
        sys.exit(str(error))
