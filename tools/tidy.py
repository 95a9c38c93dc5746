#!/usr/bin/env python3
"""Usage: tidy.py CLANG_TIDY BUILD_FOLDER FILE...

Runs clang-tidy on C++ sources. Parsing library headers takes most of its time, so sources that are compiled
alike are joined into units that parse them once. Sources that do not compile together are tried apart.
"""

import bisect
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from units import ROOT, directives_of, shared_names, units_of

Flags = tuple[str, ...]

USING = re.compile(r"^ *using (?:\w+::)+(\w+);", re.M)


def compile_flags(build: Path) -> dict[Path, Flags]:
    """By source, without what differs from file to file, and without GCC's own tuning and precompiled headers."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(re.sub(r" -include (\S*|\"[^\"]*)cmake_pch\.hxx\"?", "", entry["command"]))
        words = [word for word in words if not word.startswith(("-mmove-max", "-mstore-max", "--param"))]
        file = Path(entry["file"])
        joined = re.findall(r'^#include "(.+)"', file.read_text("utf-8"), re.M) if file.parent.name == "Unity" else []
        for source in map(Path, joined or [file]):
            flags[source.resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def unused_usings(source: Path) -> Iterator[str]:
    """In a unit, one file's use of a name would hide from misc-unused-using-decls that another has none."""
    text = source.read_text("utf-8")
    for using in USING.finditer(text):
        if len(re.findall(rf"\b{using[1]}\b", text)) == 1:
            line = text.count("\n", 0, using.start()) + 1
            yield f"{source}:{line}: error: using decl '{using[1]}' is unused [misc-unused-using-decls]\n"


def run(tidy: str, *arguments: str | Path) -> str:
    """What clang-tidy found, or nothing."""
    result = subprocess.run([tidy, "--quiet", *arguments], capture_output=True, text=True, check=False)
    return (result.stdout or result.stderr or f"{tidy} ended with {result.returncode}\n") if result.returncode else ""


def lint(tidy: str, sources: list[Path], flags: Flags) -> str:
    if len(sources) == 1:
        return run(tidy, sources[0], "--", *flags)

    # Joined as text, since some checks pass over included files.
    starts, text = [], ""
    for source in sources:
        starts.append(text.count("\n") + 1)
        text += source.read_text("utf-8").rstrip("\n") + "\n"
    folders = [f"-iquote{folder}" for folder in sorted({source.parent for source in sources})]
    with tempfile.TemporaryDirectory() as scratch:
        unit = Path(scratch) / "unit.cpp"
        unit.write_text(text, "utf-8")
        findings = run(tidy, f"--config-file={ROOT / '.clang-tidy'}", unit, "--", *flags, *folders, "-ferror-limit=0")

    def original(place: re.Match[str]) -> str:
        index = bisect.bisect(starts, int(place[1])) - 1
        return f"{sources[index]}:{int(place[1]) - starts[index] + 1}:"

    findings = re.sub(re.escape(str(unit)) + r":(\d+):", original, findings)
    places = set(re.findall(r"^(.+?):\d+:\d+: error: ", findings, re.M))
    blamed = [source for source in sources if str(source) in places]
    if "[clang-diagnostic-error]" in findings:
        apart = blamed if 0 < len(blamed) < len(sources) else sources[::2]
        return "".join(lint(tidy, part, flags) for part in (apart, [s for s in sources if s not in apart]))
    if len(blamed) < len(places) or not blamed:
        return findings
    # A finding counts only if the source has it on its own.
    return "".join(lint(tidy, [source], flags) for source in blamed)


def main(tidy: str, build: str, *files: str) -> int:
    flags = compile_flags(Path(build))
    sources = sorted(Path(file).resolve() for file in files)
    alike: dict[tuple[Flags, frozenset[str]], list[Path]] = defaultdict(list)
    for source in sources:
        # A source that this configuration does not build borrows the flags of its nearest neighbour.
        nearest = max(flags, key=lambda other: (other == source, len(os.path.commonpath([other, source]))))
        borrowed = () if nearest == source else (f"-I{ROOT / 'src'}",)
        alike[flags[nearest] + borrowed, directives_of(source)].append(source)
    shared = shared_names()
    units = [(unit, key[0]) for key, group in alike.items() for unit in units_of(group, shared)]
    units.sort(key=lambda unit: -len(unit[0]))

    findings = [finding for source in sources for finding in unused_usings(source)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings += pool.map(lambda unit: lint(tidy, *unit), units)
    print("".join(findings), end="")
    return 1 if any(findings) else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
