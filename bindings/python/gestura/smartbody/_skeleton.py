"""Skeletons and their joints."""

import copy
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from .._animation import convert
from .._assets import Rig
from .._core import Error
from ._ignored import PHYSICS, Topic
from ._objects import Notes, SBObject
from ._rig_files import RigFile
from ._values import SrMat, StringVec, finite


class SBSkeleton(SBObject):
    """A file of any format that has a humanoid. Without one, it is the mannequin."""

    def __init__(self, notes: Notes, path: Path | None) -> None:
        super().__init__(notes, path.name if path else "mannequin")
        self._path = path
        self._scale = 1.0
        self._joint_map: Mapping[str, str] | None = None  # From its joints' names to the standard ones.
        self._joint_matrix: Callable[[int], SrMat] | None = None  # Given by the character that has it.

    @cached_property
    def _joints(self) -> tuple[str, ...]:
        """Unlike Rig.load, convert reads a skeleton whose joints are not mapped yet."""
        return convert(self._path, fps=1).joint_names if self._path else Rig.mannequin().joint_names

    def _standard_names(self) -> dict[str, str]:
        targets = self._joint_map or {}
        return {joint: targets.get(joint, joint) for joint in self._joints}

    def _file(self) -> RigFile | None:
        if self._path is None:
            return None
        return RigFile.mapped(self._path, {} if self._joint_map is None else self._standard_names())

    def _copy(self) -> "SBSkeleton":
        made = copy.copy(self)
        SBObject.__init__(made, self._notes, self._name)
        made._joint_matrix = None
        return made

    def getFileName(self) -> str:
        return str(self._path or "")

    def rescale(self, factor: float) -> None:
        """Sets the unit of the scene's positions. The character is always its own size, in metres."""
        if finite(factor, f"the scale of {self._name}") <= 0:
            raise Error(f"the scale of {self._name} is {factor} and must be above 0")
        self._scale = factor

    def getNumJoints(self) -> int:
        return len(self._joints)

    def getJointNames(self) -> StringVec:
        return StringVec(self._joints)

    def getJoint(self, index: int) -> "SBJoint | None":
        return SBJoint(self, index) if 0 <= index < len(self._joints) else None

    def getJointByName(self, name: str) -> "SBJoint | None":
        """By its own name or its standard one."""
        joint = next((joint for joint, standard in self._standard_names().items() if name in (joint, standard)), None)
        return None if joint is None else SBJoint(self, self._joints.index(joint))

    getJointByMappedName = getJointByName


class SBJoint(SBObject):
    _ignores: ClassVar[dict[Topic, str]] = {PHYSICS: "setMass"}

    def __init__(self, skeleton: SBSkeleton, index: int) -> None:
        super().__init__(skeleton._notes, skeleton._joints[index])
        self._skeleton, self._index = skeleton, index

    def getIndex(self) -> int:
        return self._index

    def getSkeleton(self) -> SBSkeleton:
        return self._skeleton

    def getMatrixGlobal(self) -> SrMat:
        """Where it is now, in the scene's space and unit."""
        if self._skeleton._joint_matrix is None:
            raise Error(f"{self._name} has no pose until its skeleton is given to a character")
        return self._skeleton._joint_matrix(self._index)
