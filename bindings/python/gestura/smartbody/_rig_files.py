"""A skeleton's file as the engine needs it: with the script's joint map, and as a .sk for the .skm motions."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .._animation import convert
from .._assets import Rig
from .._core import Error
from ._paths import read_text

_LIMBS = {
    "shoulder": "UpperArm",
    "elbow": "LowerArm",
    "wrist": "Hand",
    "hip": "UpperLeg",
    "knee": "LowerLeg",
    "ankle": "Foot",
    "thumb1": "ThumbMetacarpal",
    "thumb2": "ThumbProximal",
    "thumb3": "ThumbDistal",
} | {
    f"{finger}{number}": name + part
    for finger, name in {"index": "Index", "middle": "Middle", "ring": "Ring", "pinky": "Little"}.items()
    for number, part in enumerate(("Proximal", "Intermediate", "Distal"), 1)
}

# From SmartBody's standard names to VRM's. The trunk, which maps name in many ways, is found from these.
_BONES = {"skullbase": "head", "eyeball_left": "leftEye", "eyeball_right": "rightEye"} | {
    f"{side[0]}_{joint}": side + bone for side in ("left", "right") for joint, bone in _LIMBS.items()
}


@dataclass(frozen=True)
class RigFile:
    path: Path
    bones: tuple[tuple[str, str], ...] = ()  # From VRM's names to the file's.

    @classmethod
    def mapped(cls, path: Path, standard_names: Mapping[str, str]) -> "RigFile":
        return cls(path, tuple((_BONES[name], joint) for joint, name in standard_names.items() if name in _BONES))

    def corrections(self) -> str:
        """The text of a mapping file, or nothing. The user's own, beside the skeleton, outranks the joint map."""
        own = self.path.with_suffix(".mapping.json")
        if not self.bones:
            return read_text(own) if own.is_file() else ""
        try:
            given: dict[str, Any] = json.loads(read_text(own)) if own.is_file() else {"version": 1}
            return json.dumps(given | {"humanoid": dict(self.bones) | given.get("humanoid", {})}, indent=2)
        except (ValueError, TypeError) as error:
            raise Error(f"{own}: must be a plain JSON object to be joined with a joint map: {error}") from None

    @contextmanager
    def _mapping(self) -> Iterator[Path | None]:
        if not self.bones:
            yield None
            return
        with TemporaryDirectory() as folder:
            mapping = Path(folder, "joint map")
            mapping.write_text(self.corrections(), "utf-8")
            yield mapping

    def load(self) -> Rig:
        with self._mapping() as mapping:
            return Rig.load(self.path, mapping=mapping)

    def lift(self, rig: Rig) -> float:
        """Metres by which the engine raised the skeleton to stand it on the floor."""
        if self.path.suffix.lower() != ".sk":
            return 0
        with self._mapping() as mapping:
            stored = convert(self.path, fps=1, mapping=mapping).pose(0)
        return float(rig.rest_pose()[0, 1] - stored.positions[0, 1])

    def sk_text(self) -> str:
        return read_text(self.path) if self.path.suffix.lower() == ".sk" else _sk_text(self.load())


def _sk_text(rig: Rig) -> str:
    """In the unit of the rig's file, which its motions share."""
    unit, rest, parents = rig.describe()["metresPerUnit"], rig.rest_pose().tolist(), rig.parents.tolist()

    def joint(index: int) -> str:
        x, y, z, *axis, w = rest[index][:7]
        angle = math.degrees(2 * math.atan2(math.hypot(*axis), w))
        return (
            f'"{rig.joint_names[index]}" {{\n'
            f"offset {x / unit:.7g} {y / unit:.7g} {z / unit:.7g}\n"
            f"prerot axis {' '.join(f'{value:.7g}' for value in axis)} ang {angle:.7g}\n"
            f"channel XPos 0 free channel YPos 0 free channel ZPos 0 free channel Quat\n{children(index)}}}\n"
        )

    def children(parent: int) -> str:
        return "".join("joint " + joint(index) for index, above in enumerate(parents) if above == parent)

    return f'skeleton\nroot "" {{\n{children(-1)}}}\nend\n'
