"""Blends, each of which stands for the nearest of its motions."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partialmethod
from typing import ClassVar

from .._core import Error
from ._assets import SBAssetManager
from ._ignored import LOCOMOTION, RUNTIME, Topic
from ._motion import SBMotion
from ._objects import Registry, SBObject, Scripted
from ._values import DoubleVec, finite


class SBAnimationBlend(SBObject):
    _ignores: ClassVar[dict[Topic, str]] = {
        LOCOMOTION: """addTriangle addTetrahedron addKeyTagValue buildMotionAnalysis setIncrementWorldOffsetY
            offsetMotion unoffsetMotions backupMotionKey""",
        RUNTIME: "addEvent removeEvent removeAllEvents getNumEvents",
    }

    def __init__(self, assets: SBAssetManager, name: str, dimensions: int) -> None:
        super().__init__(assets._notes, name)
        self._assets, self._dimensions = assets, dimensions
        self._places: dict[str, tuple[float, ...]] = {}
        self._correspondences: defaultdict[str, DoubleVec] = defaultdict(DoubleVec)
        self._skeleton = ""

    def _nearest(self, place: Sequence[float] = (0, 0, 0)) -> SBMotion | None:
        """Among those of its motions that exist. Of two that are as near, the one that was added first."""
        names = sorted(self._places, key=lambda name: math.dist(self._places[name], place[: self._dimensions]))
        return next(filter(None, map(self._assets.getMotion, names)), None)

    def addMotion(self, motion: str, *place: float) -> None:
        if len(place) != self._dimensions:
            raise Error(f"the blend {self._name} takes a motion with {self._dimensions} numbers, not {len(place)}")
        self._places[motion] = tuple(finite(value, f"a parameter of the blend {self._name}") for value in place)

    setParameter = addMotion

    def setBlendSkeleton(self, name: str) -> None:
        self._skeleton = name

    def getDimension(self) -> str:
        return f"{self._dimensions}D"

    def getNumMotions(self) -> int:
        return len(self._places)

    def getMotion(self, index: int) -> str:
        return list(self._places)[index]

    def addCorrespondencePoints(self, motions: Sequence[str], times: Sequence[float]) -> None:
        """They are only kept for the script to read, as no two motions are ever mixed."""
        for motion, time in zip(motions, times, strict=False):
            self._correspondences[motion].append(time)

    def getNumCorrespondencePoints(self) -> int:
        return max(map(len, self._correspondences.values()), default=0)

    def getCorrespondencePoints(self, motion: int) -> DoubleVec:
        return self._correspondences[self.getMotion(motion)]

    addCorrespondancePoints = addCorrespondencePoints
    getNumCorrespondancePoints = getNumCorrespondencePoints
    getCorrespondancePoints = getCorrespondencePoints


class SBAnimationBlendManager(Scripted):
    _ignores: ClassVar[dict[Topic, str]] = {
        LOCOMOTION: """createTransition getTransition getNumTransitions getTransitionNames createMotionBlendBase
            getCurrentState getCurrentBlend isStateScheduled isBlendScheduled"""
    }

    def __init__(self, assets: SBAssetManager) -> None:
        super().__init__(assets._notes)
        self._assets = assets
        self._blends = Registry[SBAnimationBlend]("blend")
        self.getBlend = self.getState = self._blends.get
        self.getBlendNames = self.getStateNames = self._blends.names
        self.getNumBlends = self.getNumStates = self._blends.count

    def _create(self, dimensions: int, name: str) -> SBAnimationBlend:
        """As in SmartBody, the first of a name is the one that is found."""
        blend = SBAnimationBlend(self._assets, name, dimensions)
        self._blends.add_if_free(name, blend)
        return blend

    createBlend0D = createState0D = partialmethod(_create, 0)
    createBlend1D = createState1D = partialmethod(_create, 1)
    createBlend2D = createState2D = partialmethod(_create, 2)
    createBlend3D = createState3D = partialmethod(_create, 3)
