#!/usr/bin/env python3
"""Checks that the public API has only grown: check_api.py [--add] [--include FOLDER] [--list FILE].

The list has a line for each thing that a program can rely on: a type, a base class, a way to call a function, an
enumerator, a field and its place. A line that the headers no longer give is a break. A line that is not listed yet is
a new promise, which --add writes down. Nothing here takes a line out.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FUNCTIONS = ("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl")
TEMPLATED = (*FUNCTIONS, "CXXRecordDecl", "VarDecl")


def read_namespaces(include):
    """Clang's tree of each `namespace puck` block."""
    command = ["clang++-19", "-std=c++20", "-fsyntax-only", f"-I{include}", "-xc++", "-"]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=puck"]
    source = "".join(f'#include "{header}"\n' for header in sorted(include.resolve().rglob("*.hpp")))
    result = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    decoder = json.JSONDecoder()
    for start in re.finditer(r"^\{", result.stdout, re.MULTILINE):
        yield decoder.raw_decode(result.stdout, start.start())[0]


def children(node, *kinds):
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def type_of(node):
    return node["type"]["qualType"].replace("puck::", "")


def calls(function, scope):
    """A line for each number of arguments, so that a parameter with a default can be added."""
    parameters = children(function, "ParmVarDecl")
    required = sum("init" not in parameter for parameter in parameters)
    result, _, rest = type_of(function).partition("(")
    name = scope + function["name"]
    before = "static " if function.get("storageClass") == "static" else "virtual " if function.get("virtual") else ""
    after = " const" if re.search(r"\) const[^)]*$", rest) else ""
    if function["kind"] != "CXXConstructorDecl":
        after += f" -> {result.strip()}"
    for count in range(required, len(parameters) + 1):
        yield f"{before}{name}({', '.join(map(type_of, parameters[:count]))}){after}"


def members(record, scope):
    name = scope + record["name"]
    yield f"class {name}"
    for base in record.get("bases", []):
        if base["access"] == "public":
            yield f"class {name} : {type_of(base)}"
    access = "private" if record["tagUsed"] == "class" else "public"
    place = 0
    for member in record.get("inner", []):
        if member["kind"] == "AccessSpecDecl":
            access = member["access"]
        elif member["kind"] == "FriendDecl":
            for friend in children(member, "FunctionDecl", "FunctionTemplateDecl"):
                yield from declared(friend, scope)
        elif access == "public" and member["kind"] == "FieldDecl":
            # Designated initialisers must keep the fields' order.
            place += 1
            yield f"field {name} {place:02} {member['name']}: {type_of(member)}"
        elif access == "public":
            yield from declared(member, f"{name}::")


def declared(node, scope):
    kind, name = node["kind"], node.get("name", "")
    is_defined_elsewhere = "parentDeclContextId" in node and "previousDecl" in node
    if node.get("isImplicit") or node.get("explicitlyDeleted") or name == "detail" or is_defined_elsewhere:
        return
    if kind == "NamespaceDecl":
        for child in node.get("inner", []):
            yield from declared(child, "" if name == "puck" else f"{scope}{name}::")
    elif kind.endswith("TemplateDecl"):
        # Those after the first are instantiations.
        for pattern in children(node, *TEMPLATED)[:1]:
            yield from declared(pattern, scope)
    elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
        yield from members(node, scope)
    elif kind == "EnumDecl":
        yield from (f"enumerator {scope}{name}::{item['name']}" for item in children(node, "EnumConstantDecl"))
    elif kind in FUNCTIONS:
        yield from calls(node, scope)
    elif kind == "VarDecl":
        yield f"constant {scope}{name}: {type_of(node)}"
    elif kind == "TypeAliasDecl":
        yield f"alias {scope}{name} = {type_of(node)}"
    elif kind == "ConceptDecl":
        yield f"concept {scope}{name}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="write down what is new")
    parser.add_argument("--include", type=Path, default=ROOT / "include")
    parser.add_argument("--list", type=Path, default=ROOT / "tests/api/promised.txt")
    options = parser.parse_args()

    lines = {line for namespace in read_namespaces(options.include) for line in declared(namespace, "")}
    present = {line for line in lines if "detail::" not in line}
    promised = set(options.list.read_text().splitlines())
    if options.add:
        promised |= present
        options.list.write_text("".join(f"{line}\n" for line in sorted(promised)))

    for line in sorted(promised - present):
        print(f"{options.list}: programs may use this, and the headers no longer have it: {line}")
    for line in sorted(present - promised):
        print(f"{options.list}: this is new; once it is right for good, run scripts/check_api.py --add: {line}")
    return 0 if present == promised else 1


if __name__ == "__main__":
    sys.exit(main())
