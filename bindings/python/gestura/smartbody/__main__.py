"""Runs SmartBody set-up scripts, and writes what a character performs or its gestures as a pack."""

import argparse
import logging
import shlex
import sys
import traceback
import warnings
from pathlib import Path

from .._core import Error
from .._messages import GesturaWarning
from . import SBCharacter, bml, scene, sim


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m gestura.smartbody", description=__doc__)
    add = parser.add_argument
    add("scripts", nargs="+", metavar="SCRIPT", help="run in order, with the same globals")
    add("--media-path", default=".", metavar="FOLDER", help="where the scripts' relative paths start")
    add("--character", metavar="NAME", help="whose result is written, if the scripts make several")
    add("--bml", action="append", default=[], type=Path, metavar="FILE", help="a block to send after the scripts")
    add("--seconds", default=0, type=float, metavar="N", help="how long to run the clock after that")
    add("--seed", metavar="N", help="of the random choices; default 0")
    add("-o", dest="outputs", action="append", default=[], metavar="OUT", help="as for gestura render; repeatable")
    add("--plan", metavar="FILE.json", help="writes what was decided")
    add("--feedback", metavar="FILE.xml", help="writes BML feedback")
    add("--save-pack", metavar="FOLDER", help="writes a pack, and prints the command that plays it")
    add("--mapped-only", action="store_true", help="leaves the motions that no map names out of the pack")
    add("--strict", action="store_true", help="makes the first warning an error")
    return parser


def _character(name: str | None) -> SBCharacter:
    names = scene.getCharacterNames()
    if not names:
        raise Error("the scripts made no character; add one with scene.createCharacter")
    if name is None and len(names) > 1:
        raise Error(f"choose one of {', '.join(names)} with --character")
    return scene._characters.require(name or names[0])


def _run(options: argparse.Namespace) -> None:
    scene.setMediaPath(options.media_path)
    if options.seed:
        scene.setStringAttribute("randomseed", options.seed)
    for script in options.scripts:
        scene._run(Path(script).absolute() if Path(script).is_file() else script, scene.globals)
    for file in options.bml:
        bml.execBMLFile(_character(options.character).getName(), file.absolute())
    if options.seconds:
        sim.step(options.seconds)
    sim._finish()

    for output in filter(None, [*options.outputs, options.plan, options.feedback]):
        scene._assets._refuse_overwrite(output)
    for output in options.outputs:
        _character(options.character).save(output)
    if options.plan:
        _character(options.character).render().save_plan(options.plan)
    if options.feedback:
        _character(options.character).render().save_feedback(options.feedback)
    if options.save_pack:
        arguments = _character(options.character).save_pack(options.save_pack, [] if options.mapped_only else None)
        print(shlex.join(["gestura", "render", "SCRIPT", "-o", "OUT", *arguments]))


def _place(frames: traceback.StackSummary) -> str:
    """The innermost line of a script."""
    scripts = [frame for frame in frames if Path(frame.filename) in scene._assets._paths.scripts]
    return f"{scripts[-1].filename}:{scripts[-1].lineno}: " if scripts else ""


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"warning: {_place(traceback.extract_stack())}{message}", file=sys.stderr)


def main() -> int:
    options = _parser().parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("gestura").setLevel(logging.INFO)
    warnings.showwarning = _show_warning
    warnings.simplefilter("error" if options.strict else "default", GesturaWarning)
    try:
        _run(options)
    except SyntaxError as error:
        print(f"error: {error.filename}:{error.lineno}: {error.msg}", file=sys.stderr)
    except Exception as error:
        cause = str(error) if isinstance(error, Error | GesturaWarning) else f"{type(error).__name__}: {error}"
        if "'NoneType' object" in cause:
            cause += "; a call such as getMotion gives None for a name that is misspelt or not loaded"
        print(f"error: {_place(traceback.extract_tb(error.__traceback__))}{cause}", file=sys.stderr)
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
