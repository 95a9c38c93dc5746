"""Where a character stands in a scene."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ._options import Vector, point
from ._pose import Floats


@dataclass(frozen=True)
class Placement:
    """A rig is turned by `heading` radians from +Z towards +X, and then moved to `position`."""

    position: Vector = (0.0, 0.0, 0.0)
    heading: float = 0.0

    @property
    def matrix(self) -> Floats:
        """(4, 4): `matrix @ pose.world` is that pose in the scene."""
        cos, sin, (x, y, z) = math.cos(self.heading), math.sin(self.heading), point(self.position)
        return np.array([[cos, 0, sin, x], [0, 1, 0, y], [-sin, 0, cos, z], [0, 0, 0, 1]], np.float32)

    def _to_native(self) -> tuple[float, float, float, float]:
        return *point(self.position), self.heading

    @classmethod
    def _from_native(cls, native: tuple[float, float, float, float]) -> Self:
        return cls(native[:3], native[3])
