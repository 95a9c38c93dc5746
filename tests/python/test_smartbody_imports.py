"""The modules of gestura.smartbody depend on each other in one direction only."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import gestura.smartbody

PACKAGE = "gestura.smartbody"
FILES = {
    f"{PACKAGE}.{file.stem}".removesuffix(".__init__"): file
    for file in Path(gestura.smartbody.__file__).parent.glob("*.py")
}


def imports_of(file):
    """Wherever they stand, so also those in functions and under TYPE_CHECKING."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), PACKAGE)
            yield from (name if (name := f"{source}.{alias.name}") in FILES else source for alias in node.names)


def test_the_imports_have_no_cycle():
    graph = {module: FILES.keys() & imports_of(file) for module, file in FILES.items()}
    assert graph[f"{PACKAGE}._scene"] >= {f"{PACKAGE}._character", f"{PACKAGE}._python2"}
    TopologicalSorter(graph).prepare()  # Raises CycleError, which lists the modules.
