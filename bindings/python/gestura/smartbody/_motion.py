"""Motions: their sync points, their metadata, and those made from them."""

import copy
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partialmethod
from typing import ClassVar

from .._core import Error
from ._ignored import LOCOMOTION, RUNTIME, Topic
from ._motion_files import POINTS, Edits, MotionFile
from ._objects import Notes, Registry, SBObject, suggestion
from ._skeleton import SBSkeleton
from ._values import StringVec, finite

_POINTS = {point.lower(): point for point in ("start", *POINTS, "end")} | {"strokestop": "strokeEnd", "stop": "end"}
_UNMARKED = -1.0


def other_side(joints: str) -> str:
    sides = {"l_": "r_", "r_": "l_", "left": "right", "right": "left"}
    return re.sub(r"\b(l_|r_|left|right)", lambda side: sides[side[0]], joints)


def is_noise(tag: str, what: str) -> bool:
    return re.sub(r"[\s_]", "", tag).lower() == "noise" + what


class SBMotion(SBObject):
    """A file, and what the script has done to it."""

    _ignores: ClassVar[dict[Topic, str]] = {
        LOCOMOTION: """buildJointTrajectory connect disconnect getJointSpeed getJointSpeedAxis getJointAngularSpeed
            getJointAngularSpeedAxis getJointTransition addSimilarPose removeSimilarPose""",
        RUNTIME: "addEvent",
    }

    def __init__(
        self, notes: Notes, name: str, file: MotionFile, motions: Registry["SBMotion"], skeletons: Registry[SBSkeleton]
    ) -> None:
        """What is made from it joins `motions`, and may name one of `skeletons`."""
        super().__init__(notes, name)
        self._file, self._motions, self._skeletons = file, motions, skeletons
        self._edits = Edits()
        self._mirrored = False
        self._skeleton = ""
        self._joint_map: Mapping[str, str] | None = None

    @cached_property
    def _marks(self) -> dict[str, float]:
        return self._file.contents.sync_points()

    @cached_property
    def _metadata(self) -> dict[str, str]:
        return dict(self._file.contents.metadata())

    def getMotionFileName(self) -> str:
        return str(self._file.path)

    def getMotionSkeletonName(self) -> str:
        return self._skeleton

    def setMotionSkeletonName(self, name: str) -> None:
        self._skeleton = name

    def getNumFrames(self) -> int:
        return len(self._file.times(self._edits))

    def getNumChannels(self) -> int:
        return len(self._file.contents.channels())

    def getChannels(self) -> StringVec:
        return StringVec(" ".join(channel) for channel in self._file.contents.channels())

    def getDuration(self) -> float:
        times = self._file.times(self._edits)
        return (times[-1] - times[0]) / self._edits.speed

    def _time(self, point: str) -> float:
        return {"start": 0.0, "end": self.getDuration(), **self._marks}.get(point, _UNMARKED)

    def setSyncPoint(self, name: str, time: float) -> bool:
        """A negative time removes the mark, so that it is found from the motion."""
        point = _POINTS.get(name.replace("_", "").lower())
        if point is None:
            known = "start, ready, stroke_start, stroke, stroke_stop, relax and stop"
            raise Error(f'there is no sync point "{name}"; they are {known}')
        time = finite(time, f"the {name} of {self._name}")
        if point not in POINTS:
            if abs(time - self._time(point)) > 0.05:
                self._notes.warn(f"ignored the {name} of {self._name}: a motion is played whole; use trim()")
            return True
        if not any(self._marks.values()):  # Exporters write zeros for a motion that nobody marked.
            self._marks.clear()
        self._marks.pop(point, None)
        if time >= 0:
            self._marks[point] = time
        return True

    getTimeStart = partialmethod(_time, "start")
    getTimeReady = partialmethod(_time, "ready")
    getTimeStrokeStart = partialmethod(_time, "strokeStart")
    getTimeStroke = partialmethod(_time, "stroke")
    getTimeStrokeEnd = partialmethod(_time, "strokeEnd")
    getTimeRelax = partialmethod(_time, "relax")
    getTimeStop = partialmethod(_time, "end")
    setTimeStart = partialmethod(setSyncPoint, "start")
    setTimeReady = partialmethod(setSyncPoint, "ready")
    setTimeStrokeStart = partialmethod(setSyncPoint, "stroke_start")
    setTimeStroke = partialmethod(setSyncPoint, "stroke")
    setTimeStrokeEnd = partialmethod(setSyncPoint, "stroke_stop")
    setTimeRelax = partialmethod(setSyncPoint, "relax")
    setTimeStop = partialmethod(setSyncPoint, "stop")

    def addMetaData(self, tag: str, value: object) -> bool:
        """Whether the tag is new."""
        new = tag not in self._metadata
        self._metadata[tag] = str(value)
        return new

    def removeMetaData(self, tag: str) -> bool:
        return self._metadata.pop(tag, None) is not None

    def getMetaDataTags(self) -> StringVec:
        return StringVec(sorted(self._metadata))

    def getMetaDataString(self, tag: str) -> str:
        return self._metadata.get(tag, "")

    def getMetaDataDouble(self, tag: str) -> float:
        try:
            return float(self.getMetaDataString(tag))
        except ValueError:
            hint = "" if tag in self._metadata else suggestion(tag, self._metadata)
            raise Error(f'{self._name} has no number under the tag "{tag}"{hint}') from None

    def copy(self, name: str) -> "SBMotion":
        """The copy is not an asset until it is given to `addMotion`."""
        made = copy.copy(self)
        SBObject.__init__(made, self._notes, name)
        made._marks, made._metadata = dict(self._marks), dict(self._metadata)
        return made

    def _added(self, motion: "SBMotion") -> "SBMotion | None":
        return motion if self._motions.add_if_free(motion._name, motion) else None

    def mirror(self, name: str, skeleton: str) -> "SBMotion | None":
        """Adds a motion with left and right swapped, unless the name is taken."""
        self._skeletons.require(skeleton)
        made = self.copy(name or self._name + "_mirror")
        made._mirrored = not self._mirrored
        made._skeleton = self._skeleton or skeleton
        made._metadata.update(
            {tag: other_side(text) for tag, text in made._metadata.items() if is_noise(tag, "joints")}
        )
        return self._added(made)

    def mirror2(self, name: str, skeleton: str, *_prefixes: object) -> "SBMotion | None":
        """The sides are known from the skeleton, whatever its joints are called."""
        return self.mirror(name, skeleton)

    def retarget(self, name: str, source: str, *_target: object) -> "SBMotion | None":
        """Adds a copy, since every motion is fitted to its character as it plays."""
        self._skeletons.require(source)
        made = self.copy(name)
        made._skeleton = source
        return self._added(made)

    def smoothCycle(self, name: str, _seconds: float) -> "SBMotion | None":
        """Adds a plain copy."""
        self._notes.ignore("smoothCycle()", LOCOMOTION)
        return self._added(self.copy(name or self._name + "_smoothCycle"))

    def speed(self, factor: float) -> bool:
        if finite(factor, f"the speed of {self._name}") <= 0:
            raise Error(f"the speed of {self._name} is {factor} and must be above 0")
        self._edits = replace(self._edits, speed=self._edits.speed * factor)
        self._marks = {point: time / factor for point, time in self._marks.items()}
        return True

    def scale(self, factor: float) -> bool:
        self._edits = replace(self._edits, scale=self._edits.scale * finite(factor, f"the scale of {self._name}"))
        return True

    def trim(self, front: int, back: int) -> bool:
        """Drops frames. As in SmartBody, the sync points keep their times."""
        if min(front, back) < 0 or front + back >= self.getNumFrames():
            raise Error(f"{self._name} has {self.getNumFrames()} frames, and cannot lose {front} and {back}")
        self._edits = replace(self._edits, front=self._edits.front + front, back=self._edits.back + back)
        return True
