"""The calls that set up retargeting."""

from ._objects import Notes, SBObject, Scripted


class SBRetarget(SBObject):
    """Needs no setting up: every motion is fitted to its character as it plays."""

    def initRetarget(self, *_joints: object) -> bool:
        return True

    def addJointRotOffset(self, joint: str, _rotation: object) -> None:
        self._notes.warn(f"ignored the rotation offset of {joint}: skeletons are matched in a T-pose")


class SBRetargetManager(Scripted):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self._pairs: dict[tuple[str, str], SBRetarget] = {}

    def getRetarget(self, source: str, target: str) -> SBRetarget | None:
        return self._pairs.get((source, target))

    def createRetarget(self, source: str, target: str) -> SBRetarget:
        return self._pairs.setdefault((source, target), SBRetarget(self._notes, f"{source} to {target}"))
