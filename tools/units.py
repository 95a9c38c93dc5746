#!/usr/bin/env python3
"""Usage: units.py SOURCE...

Sorts C++ sources into units that can be compiled as one, and prints each one's unit, as a CMake list.
"""

import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

MOST_FILES = 32
ROOT = Path(__file__).resolve().parent.parent

# Formatted code declares a namespace's members at the margin.
PRIVATE_BLOCK = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.M | re.S)
DECLARATION = re.compile(
    r"^(?!TEST|INSTANTIATE|template|namespace|using [\w: ]+;)\w[^(={;\n]*?(\w+)(?: final|\[\d*\])?(?:[({;]| [={]| : )",
    re.M,
)
FURTHER_CONSTANT = re.compile(r", (k[A-Z]\w*) = ")
DIRECTIVE = re.compile(r"^using namespace ([\w:]+);", re.M)


def private_names(source: Path) -> set[str]:
    private = "\n".join(PRIVATE_BLOCK.findall(source.read_text("utf-8")))
    return {*DECLARATION.findall(private), *FURTHER_CONSTANT.findall(private)}


@cache
def names_beside(folder: Path) -> set[str]:
    return {name for header in folder.rglob("*.hpp") for name in DECLARATION.findall(header.read_text("utf-8"))}


def shared_names() -> set[str]:
    """Of the types and constants in the project's headers. Functions overload, and clash only with near ones."""
    headers = [header for folder in ("src", "tests") for header in (ROOT / folder).rglob("*.hpp")]
    names = {name for header in headers for name in DECLARATION.findall(header.read_text("utf-8"))}
    return {name for name in names if re.match("k?[A-Z]", name)}


def units_of(sources: list[Path], shared: set[str]) -> list[list[Path]]:
    """Keeps apart the sources that give one name to different things."""
    units: list[tuple[list[Path], set[str]]] = []
    alone = []
    for source in sources:
        names = private_names(source)
        if names & shared or names & names_beside(source.parent):
            alone.append([source])
            continue
        unit = next((u for u in units if len(u[0]) < MOST_FILES and not u[1] & names), None)
        if unit is None:
            unit = ([], set())
            units.append(unit)
        unit[0].append(source)
        unit[1].update(names)
    return [files for files, _ in units] + alone


def directives_of(source: Path) -> frozenset[str]:
    """These reach every later source of a unit, so only sources that have the same go together."""
    return frozenset(DIRECTIVE.findall(source.read_text("utf-8")))


def main(sources: list[Path]) -> None:
    alike: dict[frozenset[str], list[Path]] = defaultdict(list)
    for source in sources:
        alike[directives_of(source)].append(source)
    shared = shared_names()
    units = [unit for group in alike.values() for unit in units_of(group, shared)]
    numbers = {source: number for number, unit in enumerate(units) for source in unit}
    print(";".join(str(numbers[source]) for source in sources))


if __name__ == "__main__":
    main([Path(file) for file in sys.argv[1:]])
