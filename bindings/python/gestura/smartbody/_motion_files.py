"""The file of a motion, which the engine reads when a script first asks about it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .. import _core

POINTS = ("ready", "strokeStart", "stroke", "strokeEnd", "relax")


@dataclass(frozen=True)
class Edits:
    speed: float = 1
    front: int = 0  # Frames that are trimmed.
    back: int = 0
    scale: float = 1  # Of positions.
    renamed: tuple[tuple[str, str], ...] = ()  # Joints, from the motion's names to the skeleton's.


class MotionFile:
    """A .skm or BVH file. The latter carries its own skeleton, so only its frames are ever edited."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_bvh = path, path.suffix.lower() == ".bvh"
        self.name = path.name if self.is_bvh else _core.MotionFile.name_of(path)

    @cached_property
    def contents(self) -> _core.MotionFile:
        return _core.MotionFile.load(self.path)

    @cached_property
    def joints(self) -> frozenset[str]:
        return frozenset(joint for joint, _ in self.contents.channels())

    def times(self, edits: Edits) -> list[float]:
        """Of the frames that are not trimmed, as the file has them."""
        return self.contents.times()[edits.front : -edits.back or None]

    def encode(self, edits: Edits) -> bytes:
        """Without marks or metadata."""
        return self.contents.encode(edits.speed, edits.front, edits.back, edits.scale, dict(edits.renamed))
