"""The package as a whole: its stubs, its docstrings, its command, its examples and the code in the docs."""

import ast
import inspect
import json
import re
import shutil
import textwrap

import pytest
from samples import KNOCK, ROOT, WAVE, command, gltf_of, hailing, python, write_table

import gestura
from gestura import _core

PYTHON_BLOCK = re.compile(r"^( *)```py(?:thon)?\n(.*?)^\1```", re.M | re.S)
PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if PYTHON_BLOCK.search(page.read_text("utf-8"))]


def kind_of(annotation):
    """What is left of a type when the spellings of pybind11 and of the stub are set aside."""
    kinds = {
        "callable": r"Callable|_Handler|_Progress",
        "array": r"^numpy|^NDArray|^_Floats|ArrayLike",
        "path": r"^os.PathLike|^_Path$",
        "placement": r"^tuple\[[^,]*[Ff]loat|^_Placement",
        "map": r"^(collections.abc.)?(dict|Mapping)",
        "list": r"^(typing.Annotated\[)?(collections.abc.)?(list|Sequence)",
        "float": r"^(typing.SupportsFloat|float)",
        "int": r"^(typing.SupportsInt|int)",
        "text": r"^(str|bytes)",
    }
    found = (kind for kind, pattern in kinds.items() if re.search(pattern, annotation))
    return next(found, annotation.removeprefix("gestura._core."))


def signature_of(function):
    types = [
        argument.annotation for argument in function.args.posonlyargs + function.args.args if argument.arg != "self"
    ]
    return [kind_of(ast.unparse(annotation)) for annotation in [*types, function.returns]]


def check_stub(nodes, owner):
    defined = {node.name: node for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef)}
    declared = defined.keys() | {node.target.id for node in nodes if isinstance(node, ast.AnnAssign)}
    assert {name for name in declared if name[0] != "_"} == {name for name in vars(owner) if name[0] != "_"}
    for name, node in defined.items():
        if isinstance(node, ast.ClassDef):
            check_stub(node.body, getattr(owner, name))
            continue
        [real] = ast.parse(f"def {getattr(owner, name).__doc__.splitlines()[0]}: ...").body
        for stubbed, bound in zip(signature_of(node), signature_of(real), strict=True):
            assert bound in (stubbed, "object"), f"{owner.__name__}.{name}"


def test_the_stub_has_the_names_and_types_of_the_module():
    package = ROOT / "bindings/python/gestura"
    check_stub(ast.parse((package / "_core.pyi").read_text()).body, _core)
    assert (package / "py.typed").exists()


def test_everything_public_is_exported_and_has_a_docstring():
    public = {name: value for name, value in vars(gestura).items() if name[0] != "_" and not inspect.ismodule(value)}
    assert public.keys() == set(gestura.__all__) - {"__version__"}
    for name, value in public.items():
        assert value.__doc__, name
        for member in vars(value) if inspect.isclass(value) else ():
            found = getattr(value, member)
            if member[0] != "_" and (inspect.isroutine(found) or inspect.isdatadescriptor(found)):
                assert found.__doc__, f"{name}.{member}"


def test_the_command_is_the_program():
    assert command("--version").strip() == gestura.__version__
    assert json.loads(command("list", "--json")) == gestura.Repertoire().describe()
    command("render", "absent.bml", "-o", "a.glb", status=1)
    command("--no-such-option", status=2)


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/python/*.py")), ids=lambda file: file.name)
def test_an_example_runs(tmp_path, example):
    assert python(example, cwd=tmp_path) or any(tmp_path.iterdir())
    for file in tmp_path.glob("*.glb"):
        assert gltf_of(file.read_bytes())["animations"]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda file: file.name)
def test_the_code_of_a_page_runs(tmp_path, page):
    """A page's blocks run in order, as one program, in a folder with the files that the docs speak of."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name in ("anna.vrm", "anna.glb"):
        (tmp_path / name).write_bytes(gestura.Rig.mannequin().glb())
    gestura.render(WAVE).save(tmp_path / "walk.bvh")
    talk = 18 * "We walked along the river for an hour, and then we ran for the old mill. "
    gestura.say(talk, fps=20).save(tmp_path / "talk.bvh")
    write_table(tmp_path / "kinect.csv", hailing())
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/pack.json").write_text(json.dumps({"version": 1, "gestures": [KNOCK]}))

    text, program = page.read_text("utf-8"), ""
    for block in PYTHON_BLOCK.finditer(text):  # Each on its own lines of the page, for the traceback.
        program += "\n" * (text.count("\n", 0, block.start(2)) - program.count("\n")) + textwrap.dedent(block[2])
    (tmp_path / f"{page.stem}_md.py").write_text(program, "utf-8")
    python(f"{page.stem}_md.py", cwd=tmp_path)
