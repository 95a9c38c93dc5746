"""Rigs, packs and the two fitted together. All are constant, so threads may share them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._messages import warn
from ._options import StrPath
from ._pose import Floats


@dataclass(frozen=True)
class FaceChannel:
    """A morph target, with its mesh's joint and its index in that mesh; or a VRM expression, with -1 for both."""

    name: str
    joint: int
    target: int


class Rig:
    """A skeleton, with its meshes, mapped to the humanoid. Every node of its file counts as a joint."""

    def __init__(self, native: _core.Rig) -> None:
        if not isinstance(native, _core.Rig):
            raise TypeError("use Rig.load, Rig.parse or Rig.mannequin")
        self._native = native

    @classmethod
    def mannequin(cls) -> Self:
        """The built-in character, whose joints bear the bone names of VRM 1.0."""
        return cls(_core.Rig.mannequin())

    @classmethod
    def load(cls, file: StrPath, *, mapping: StrPath | None = None, skeleton: StrPath | None = None) -> Self:
        """Reads glTF, GLB, VRM, VRMA, FBX, DAE, BVH, .npz, .sk or .skm.

        `mapping` is a file of corrections, and `skeleton` the .sk of a .skm. Both are looked for beside `file`.
        """
        return cls(_core.Rig.load(file, mapping or "", skeleton or "", warn))

    @classmethod
    def parse(cls, data: bytes, name: str) -> Self:
        """Reads a file's bytes. `name`, such as "anna.vrm", gives the format."""
        return cls(_core.Rig.parse(data, name, warn))

    @cached_property
    def joint_names(self) -> tuple[str, ...]:
        """In the order of a pose, where a parent comes before its children."""
        return tuple(name for name, _, _ in self._native.joints())

    @property
    def parents(self) -> NDArray[np.intp]:
        """Each joint's parent, or -1 for a root."""
        return np.array([parent for _, parent, _ in self._native.joints()], np.intp)

    @property
    def nodes(self) -> NDArray[np.intp]:
        """Each joint's index among the nodes of `glb()`, and so of the file, if that was glTF."""
        return np.array([node for _, _, node in self._native.joints()], np.intp)

    @cached_property
    def face_channels(self) -> tuple[FaceChannel, ...]:
        """What each weight of `Pose.face` drives."""
        return tuple(FaceChannel(*channel) for channel in self._native.face_channels())

    def bone(self, name: str) -> int:
        """The joint that plays a bone of VRM 1.0, such as "leftHand". Raises Error if the rig lacks it."""
        joint = self._native.find_bone(name)
        if joint < 0:
            raise _core.Error(f'the rig has no bone "{name}"; describe()["humanoid"] lists those that it has')
        return joint

    def rest_pose(self) -> Floats:
        """(joints, 10), as the file has them: translation, rotation (x, y, z, w) and scale."""
        return self._native.rest_pose()

    def t_pose(self) -> Floats:
        """As `rest_pose`, but standing with the arms straight out and the palms down."""
        return self._native.t_pose()

    def glb(self) -> bytes:
        """The character at rest, in metres, for a viewer."""
        return self._native.glb()

    def describe(self, take: str = "") -> dict[str, Any]:
        """What `gestura inspect --json` prints: the mapping, its doubts, and the sync points of a clip."""
        return dict(json.loads(self._native.describe(take)))


RigLike: TypeAlias = Rig | StrPath | None


def rig_of(character: RigLike) -> Rig:
    if isinstance(character, Rig):
        return character
    return Rig.mannequin() if character is None or character == "mannequin" else Rig.load(character)


class Pack:
    """Gestures and postures that fit any rig."""

    def __init__(self, native: _core.Pack) -> None:
        if not isinstance(native, _core.Pack):
            raise TypeError("use Pack.load, Pack.parse or Pack.builtin")
        self._native = native

    @classmethod
    def builtin(cls) -> Self:
        """The gestures that come with Gestura."""
        return cls(_core.Pack.builtin())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Reads a pack.json, a folder with one, or a folder with a .sk, .skm clips and a gestures.csv."""
        return cls(_core.Pack.load(path, warn))

    @classmethod
    def parse(cls, files: Mapping[str, bytes | str]) -> Self:
        """Reads the contents of "pack.json" and of each file that it names, by those names."""
        return cls(_core.Pack.parse(dict(files), warn))


PacksLike: TypeAlias = Pack | StrPath | Sequence[Pack | StrPath]


def packs_of(packs: PacksLike | Iterable[Pack | StrPath], builtin: bool = True) -> list[_core.Pack]:
    given = [packs] if isinstance(packs, Pack | str | PathLike) else packs
    loaded = [pack if isinstance(pack, Pack) else Pack.load(pack) for pack in given]
    return [pack._native for pack in loaded] + ([_core.Pack.builtin()] if builtin else [])


class Repertoire:
    """Packs fitted to one rig. Make it once, and pass it as the `character` of everything that performs."""

    def __init__(
        self, rig: RigLike = None, packs: Pack | StrPath | Iterable[Pack | StrPath] = (), *, builtin: bool = True
    ) -> None:
        """The default rig is the mannequin. The packs are searched in order, and the built-in one last."""
        searched = packs_of(packs, builtin)
        self._rig = rig_of(rig)
        self._native = _core.Repertoire(self._rig._native, searched)

    @property
    def rig(self) -> Rig:
        """The rig that the packs are fitted to."""
        return self._rig

    def describe(self) -> dict[str, Any]:
        """What `gestura list --json` prints: the gestures, postures and speakers on offer."""
        return dict(json.loads(self._native.describe()))

    def prompt(self, *, brief: bool = False) -> str:
        """Instructions for a language model: how to place these gestures in its text with tags."""
        return self._native.prompt(brief)

    def save_sync(self, motion: str, sync: Mapping[str, float], *, into: StrPath) -> None:
        """Stores in the pack `into` new times for a motion's ready, strokeStart, stroke, strokeEnd and relax."""
        self._native.save_sync(motion, dict(sync), into)

    def restore_sync(self, motion: str, *, pack: StrPath) -> None:
        """Takes out of `pack` what `save_sync` stored there, so that the motion has its own times again."""
        self._native.restore_sync(motion, pack)


CharacterLike: TypeAlias = Repertoire | RigLike


def repertoire_of(character: CharacterLike) -> Repertoire:
    return character if isinstance(character, Repertoire) else Repertoire(character)
