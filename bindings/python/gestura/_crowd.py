"""Many live characters, stepped in one call."""

from collections.abc import Iterable

import numpy as np

from . import _core
from ._character import Character
from ._pose import Floats, Pose, base_of


class Crowd:
    """Advances and poses many characters at once, without the GIL. They can still be used singly between steps."""

    def __init__(
        self, characters: Iterable[Character], *, threads: int = 1, world: bool = True, face: bool = True
    ) -> None:
        """Takes each character once. It is fastest if they share a Rig.

        threads: How many work on a step, the caller's included. The poses are the same with any number.
        world, face: False saves the work of those arrays, which are then empty.
        """
        self._characters = tuple(characters)
        count = len(self._characters)
        if len(set(self._characters)) < count:
            raise _core.Error("a character is in the crowd twice")
        rigs = {character.rig for character in self._characters}
        joints = max((len(rig.joint_names) for rig in rigs), default=0)
        channels = max((len(rig.face_channels) for rig in rigs), default=0)
        self._poses = Pose(
            np.zeros((count, joints, 10), np.float32),
            np.zeros((count, joints if world else 0, 4, 4), np.float32),
            np.zeros((count, channels if face else 0), np.float32),
        )
        for local, character in zip(self._poses.local, self._characters, strict=True):
            local[: len(character._rest)] = character._rest
        self._listeners = [character for character in self._characters if character._on_feedback]
        turns = [character._turns for character in sorted(self._characters, key=id)]  # In the order of `holding`.
        self._native = _core.Crowd([character._native for character in self._characters], turns, threads)

    @property
    def characters(self) -> tuple[Character, ...]:
        """In the order of the poses."""
        return self._characters

    @property
    def poses(self) -> Pose:
        """What each step fills, with a first axis of characters. A rig with fewer joints than another leaves zeros.

        What the setting `mask` names keeps the values that you put there.
        """
        return self._poses

    def step(self, seconds: float, base: Pose | Floats | None = None) -> Pose:
        """Advances each character, and returns `poses`. If one raises, the others are stepped first.

        base: What each gives to `Character.set_base` for this frame, shaped as `poses.local`, which it may be.
        """
        poses = self._poses
        self._native.step(seconds, base_of(base, poses._local.shape), poses._local, poses._columns, poses._face)
        for character in self._listeners:
            if character._due:
                character._deliver()
        return poses
