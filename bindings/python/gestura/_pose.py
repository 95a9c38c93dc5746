from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core

Floats: TypeAlias = NDArray[np.float32]


class Pose:
    """Every joint of a rig, as float32 arrays. An animation's have a first axis of frames, a crowd's of characters."""

    def __init__(self, local: Floats, columns: Floats, face: Floats) -> None:
        self._local, self._columns, self._face = local, columns, face

    @classmethod
    def _blank(cls, joints: int, channels: int, *frames: int) -> Self:
        return cls(
            np.zeros((*frames, joints, 10), np.float32),
            np.zeros((*frames, joints, 4, 4), np.float32),
            np.zeros((*frames, channels), np.float32),
        )

    @property
    def local(self) -> Floats:
        """(joints, 10): `translations`, `rotations` and `scales` side by side, which are views of it."""
        return self._local

    @property
    def translations(self) -> Floats:
        """(joints, 3), each in its parent's space, as glTF has it."""
        return self._local[..., :3]

    @property
    def rotations(self) -> Floats:
        """(joints, 4), each in its parent's space: x, y, z, w."""
        return self._local[..., 3:7]

    @property
    def scales(self) -> Floats:
        """(joints, 3)."""
        return self._local[..., 7:]

    @property
    def world(self) -> Floats:
        """(joints, 4, 4). `world[joint] @ (x, y, z, 1)` takes a point from that joint's space to the world."""
        return self._columns.swapaxes(-1, -2)

    @property
    def positions(self) -> Floats:
        """(joints, 3), in the world."""
        return self._columns[..., 3, :3]

    @property
    def face(self) -> Floats:
        """(channels,), from 0 to 1, in the order of `Rig.face_channels`."""
        return self._face


def base_of(base: Pose | Floats | None, shape: tuple[int, ...]) -> Floats | None:
    """As `Pose.local`, which must have that shape."""
    if base is None:
        return None
    local = base._local if isinstance(base, Pose) else np.asarray(base)
    if local.shape != shape:
        raise _core.Error(f"the base pose has the shape {local.shape}, and must have {shape}, as `Pose.local` has")
    return local
