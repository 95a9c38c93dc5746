"""The keyword arguments that say how a character performs."""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias, TypedDict

from numpy.typing import NDArray

from . import _core

StrPath: TypeAlias = str | PathLike[str]
Vector: TypeAlias = Sequence[float] | NDArray[Any]
Dials: TypeAlias = str | Mapping[str, float] | None


class Options(TypedDict, total=False):
    """The keyword arguments of `render`, `say` and `Character`.

    effort: A preset such as "punch", or dials from -1 to 1, such as {"time": 1, "weight": 0.5}.
    shape: Dials likewise: horizontal, vertical, sagittal and reach.
    speaker: A way of talking, such as "shy", or "none".
    seed: The same seed and scripts give the same performance.
    targets: Points to look or point at, by name: (x, y, z), or {seconds: (x, y, z)} for one that moves.
    settings: Those of the command's --set, such as {"emotion": "angry", "restraint": 0.5, "mask": "mouth"}.
        "clip.leadIn", "clip.tail", "clip.additive" and "clip.upperBody" make a baked line a clip for a game.
    over: A clip on any rig, as "FILE" or "FILE#TAKE", which loops from time 0 as the base pose.
    lock_plan: A saved plan, whose gestures and stroke times are kept.
    """

    effort: Dials
    shape: Dials
    speaker: str | None
    seed: int
    targets: Mapping[str, Vector | Mapping[float, Vector]]
    settings: Mapping[str, str | float | bool]
    over: StrPath | None
    lock_plan: StrPath | None


def dials_text(dials: Dials) -> str:
    if dials is None or isinstance(dials, str):
        return dials or ""
    return ",".join(f"{name}={value}" for name, value in dials.items())


def point(position: Vector) -> tuple[float, float, float]:
    if len(position) != 3:
        raise _core.Error(f"a position is x, y and z in metres, and this has {len(position)} values")
    return float(position[0]), float(position[1]), float(position[2])


def names(given: str | Iterable[str]) -> list[str]:
    """One string is a list with commas, and not a list of letters."""
    return [name.strip() for name in given.split(",") if name.strip()] if isinstance(given, str) else list(given)


def columns_of(options: Options) -> list[tuple[str, str]]:
    """As the columns of a manifest, whose names they share."""
    known = Options.__annotations__
    if unknown := sorted(options.keys() - known.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}; the options are {', '.join(known)}")
    given: dict[str, Any] = dict(options)
    columns = [(name, dials_text(given.pop(name, None))) for name in ("effort", "shape")]
    columns += [("seed", str(operator.index(given.pop("seed", 0)) or ""))]
    columns += [("settings", f"{key}={value}") for key, value in given.pop("settings", {}).items()]
    for name, target in given.pop("targets", {}).items():
        for time, position in target.items() if isinstance(target, Mapping) else [(0.0, target)]:
            columns.append(("targets", f"{name}={','.join(map(str, point(position)))}@{float(time)}"))
    return columns + [(name, os.fspath(text)) for name, text in given.items() if text]


def settings_of(options: Options) -> _core.Settings:
    settings = _core.Settings()
    settings.set_options(columns_of(options))
    return settings
