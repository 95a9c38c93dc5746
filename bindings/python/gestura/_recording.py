"""Body trackers, from files and to them."""

import json
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from . import _core
from ._animation import Animation
from ._assets import RigLike, rig_of
from ._capture import Body, Calibration, Device, DeviceLike, device_of
from ._messages import warn
from ._options import StrPath


class TakeWriter:
    """Records a take frame by frame. If the program dies, the take opens up to its last whole frame."""

    def __init__(self, file: StrPath, device: DeviceLike) -> None:
        """Replaces `file`."""
        self._device = device_of(device)
        self._native: _core.TakeWriter | None = _core.TakeWriter(file, self._device._native)
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def append(self, body: Body, *others: Body) -> None:
        """The bodies of one frame, at the first one's time. For nobody, pass `Body(time)`."""
        frame = [each._to_native(self._device) for each in (body, *others)]
        with self._lock:
            if self._native is None:
                raise _core.Error("the take is closed")
            self._native.append(frame)

    def close(self) -> None:
        """Closes the file."""
        self._native = None


class Recording:
    """What a body tracker saw: a sequence of frames, each a list of Body."""

    def __init__(self, native: _core.Recording) -> None:
        if not isinstance(native, _core.Recording):
            raise TypeError("use Recording.load or Recording.from_frames")
        self._native = native

    @classmethod
    def load(
        cls,
        file: StrPath,
        *,
        device: DeviceLike | None = None,
        columns: str = "",
        metres_per_unit: float | None = None,
        seconds_per_unit: float | None = None,
        rate: float | None = None,
        orientations: StrPath | None = None,
    ) -> Self:
        """Reads a take, Azure's or Kinectron's JSON, MediaPipe landmarks, ARFF or a table of numbers.

        What is not given is worked out from the file.
        columns: What starts a table's row, then what each joint has, such as "time,body:x,y,z,state".
        rate: Frames a second, for a file with frame numbers or no times.
        orientations: A second table, which holds the joints' quaternions.
        """
        profile = None if device is None else device_of(device)._native
        units = metres_per_unit or 0, seconds_per_unit or 0, rate or 0
        return cls(_core.Recording.load(file, profile, columns, *units, orientations or "", warn))

    @classmethod
    def from_frames(cls, device: DeviceLike, frames: Iterable[Body | Iterable[Body]]) -> Self:
        """From arrays in memory. Each frame is a Body, or a list of them."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "frames.jsonl")
            with TakeWriter(file, device) as take:
                for frame in frames:
                    take.append(*([frame] if isinstance(frame, Body) else frame))
            return cls.load(file, device=device)

    def __len__(self) -> int:
        return self._native.frame_count()

    def __getitem__(self, frame: int) -> list[Body]:
        if not -len(self) <= frame < len(self):
            raise IndexError(f"there is no frame {frame} among {len(self)}")
        return [Body._from_native(body) for body in self._native.frame(frame % len(self))]

    def __iter__(self) -> Iterator[list[Body]]:
        return (self[frame] for frame in range(len(self)))

    @property
    def device(self) -> Device:
        """With the joints that the file has."""
        return Device(self._native.device())

    def save(self, file: StrPath) -> None:
        """Writes a take, which is JSON Lines."""
        self._native.save(file)

    def solve(self, *, mirror: bool = False, floor_offset: float | None = None, fps: float = 60) -> "SolvedRecording":
        """Calibrates and filters each person. `floor_offset` is the sensor's height above the floor."""
        return SolvedRecording(_core.SolvedRecording(self._native, mirror, floor_offset, fps, warn))


class SolvedRecording:
    """The people in a recording, from `Recording.solve`. Body 0 is the one who is seen longest."""

    def __init__(self, native: _core.SolvedRecording) -> None:
        self._native = native

    @property
    def body_count(self) -> int:
        """A person counts once, however often the tracker changed their id."""
        return self._native.body_count()

    def calibration(self, body: int = 0) -> Calibration:
        """How the sensor stood, as that person showed it."""
        return Calibration(*self._native.calibration(body))

    def report(self, body: int = 0) -> dict[str, Any]:
        """What `gestura capture --report` writes."""
        return dict(json.loads(self._native.report(body)))

    def bake(self, character: RigLike = None, body: int = 0) -> Animation:
        """One person's motion on a Rig or its file. The default is the mannequin."""
        rig = rig_of(character)
        return Animation(self._native.bake(rig._native, body), rig)
