"""Dialogues, to bake or to play live."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self, TypeAlias, Unpack

from . import _core
from ._animation import Animation, Progress
from ._assets import PacksLike, Rig, RigLike, packs_of, rig_of
from ._messages import log, warn
from ._options import Options, StrPath, names, settings_of
from ._script import Rules, rules_of


class Role:
    """A character of a screenplay, to give to `Character`. What the header leaves out is chosen so that all differ."""

    def __init__(self, native: _core.Role) -> None:
        self._native = native

    def __repr__(self) -> str:
        return f"<gestura.Role {self.name}>"

    @property
    def name(self) -> str:
        """As its lines have it."""
        return self._native.name()

    @property
    def rig(self) -> str:
        """As the header writes it. Empty for the mannequin."""
        return self._native.rig()

    @property
    def settings(self) -> dict[str, str]:
        """Its speaker, its voice and so on."""
        return dict(self._native.settings())


class Screenplay:
    """A dialogue with `Name: line` on each line. It is constant."""

    def __init__(self, native: _core.Screenplay, folder: Path | None = None) -> None:
        if not isinstance(native, _core.Screenplay):
            raise TypeError("use Screenplay.load or Screenplay.parse")
        self._native, self._folder = native, folder

    @classmethod
    def load(cls, file: StrPath) -> Self:
        """Reads a file. The rigs and sounds that it names are found from its folder."""
        return cls(_core.Screenplay.load(file, warn), Path(file).absolute().parent)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Opens no file: a line with audio is refused, and each rig of the header must be in the cast."""
        return cls(_core.Screenplay.parse(text, warn))

    @cached_property
    def roles(self) -> Mapping[str, Role]:
        """By name."""
        return {native.name(): Role(native) for native in self._native.roles()}

    def rigs(self, cast: Mapping[str, RigLike] | None = None) -> dict[str, Rig]:
        """A rig for each role: that of `cast`, or else the header's, or else the mannequin. A file is read once."""
        cast = cast or {}
        if unknown := sorted(cast.keys() - self.roles.keys()):
            raise _core.Error(f'the screenplay has no "{unknown[0]}"; its roles are {", ".join(self.roles)}')
        sources = {name: cast[name] if name in cast else self._file_of(role) for name, role in self.roles.items()}
        loaded = {source: rig_of(source) for source in dict.fromkeys(sources.values())}
        return {name: loaded[source] for name, source in sources.items()}

    def _file_of(self, role: Role) -> Path | None:
        if role.rig in ("", "mannequin"):
            return None
        if self._folder is None:
            raise _core.Error(f'a text opens no file, so give "{role.rig}" as cast={{"{role.name}": ...}}')
        return self._folder / role.rig


ScreenplayLike: TypeAlias = Screenplay | str | PathLike[str]


def screenplay_of(given: ScreenplayLike) -> Screenplay:
    """A string is never taken for a path, since it may come from anybody."""
    if isinstance(given, Screenplay):
        return given
    if isinstance(given, PathLike):
        return Screenplay.load(given)
    if not isinstance(given, str):
        raise TypeError(f"a screenplay is a Screenplay, a str or a Path, not {type(given).__name__}")
    if re.fullmatch(r"(\w:[\\/])?[^:\n]+\.\w+", given):
        raise _core.Error(f'"{given}" looks like a file: pass a Path to play it')
    return Screenplay.parse(given)


def scene(
    screenplay: ScreenplayLike,
    *,
    cast: Mapping[str, RigLike] | None = None,
    packs: PacksLike = (),
    rules: Rules = True,
    passed_tags: Iterable[str] = (),
    fps: float = 60,
    on_progress: Progress = None,
    **options: Unpack[Options],
) -> Animation:
    """Bakes a dialogue, with its whole cast. `Animation.cast` has each character's part.

    screenplay: Its text, the Path of its file, or a Screenplay.
    cast: A Rig or its file for any of the names, in place of the header's. The default is the mannequin.
    packs: Searched in order, before the built-in one.
    options: See Options. They are for everybody, beneath the header's. The rest are as for `say`.
    """
    dialogue = screenplay_of(screenplay)
    rigs = dialogue.rigs(cast)
    native = dialogue._native.render(
        {name: rig._native for name, rig in rigs.items()},
        packs_of(packs),
        settings_of(options),
        fps,
        rules_of(rules),
        names(passed_tags),
        warn,
        log,
        on_progress,
    )
    return Animation(native, None, rigs)
