"""Body trackers, live."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias, get_args
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._character import Character, holding
from ._options import StrPath, names
from ._pose import Floats
from ._script import json_text

CalibrationState = Literal["none", "detecting", "calibrated"]
PARTS = ("left_arm", "right_arm", "head", "torso", "legs", "fingers", "face")
NOT_TRACKED, POSITION_ONLY, TRACKED = range(3)


class Device:
    """A kind of body tracker: its joints, their order and hierarchy, and its axes."""

    def __init__(self, native: _core.Device) -> None:
        if not isinstance(native, _core.Device):
            raise TypeError("use Device.load or Device.parse")
        self._native = native

    @classmethod
    def load(cls, device: StrPath) -> Self:
        """One of `builtin_names()`, or the path of a profile."""
        return cls(_core.Device.load(os.fspath(device)))

    @classmethod
    def parse(cls, profile: str | Mapping[str, Any]) -> Self:
        """Reads a profile, as JSON text or as a dict."""
        return cls(_core.Device.parse(profile if isinstance(profile, str) else json_text(profile)))

    @staticmethod
    def builtin_names() -> list[str]:
        """Such as "kinect-v2" and "mediapipe"."""
        return _core.Device.builtin_names()

    @property
    def name(self) -> str:
        """As its profile gives it."""
        return self._native.name()

    @cached_property
    def joint_names(self) -> tuple[str, ...]:
        """In the order of a Body's arrays."""
        return tuple(name for name, _ in self._native.joints())

    @property
    def parents(self) -> NDArray[np.intp]:
        """Each joint's parent, or -1 for a root."""
        return np.array([parent for _, parent in self._native.joints()], np.intp)

    @cached_property
    def hand_joint_names(self) -> tuple[str, ...]:
        """In the order of a Hand's arrays. Empty if the device has no hands."""
        return tuple(self._native.hand_joint_names())

    @cached_property
    def face_weight_names(self) -> tuple[str, ...]:
        """ARKit's 52, unless the profile names others."""
        return tuple(self._native.face_weight_names())

    @property
    def face_point_names(self) -> tuple[str, ...]:
        """The points of a face that it reads."""
        return tuple(self._native.face_point_names())

    def upright(self, positions: ArrayLike) -> Floats:
        """Turns positions (..., 3) so that Y is up, and a person who faces a level sensor faces +Z."""
        axes = np.array([self._native.upright(axis) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))], np.float32)
        return np.asarray(positions, np.float32) @ axes


DeviceLike: TypeAlias = Device | StrPath


def device_of(device: DeviceLike) -> Device:
    return device if isinstance(device, Device) else Device.load(device)


def _shaped(name: str, values: ArrayLike | None, *shape: int, default: float = 0) -> Floats:
    array = np.full(shape, default, np.float32) if values is None else np.asarray(values, np.float32)
    if array.shape != shape:
        raise _core.Error(f"a body's {name} must have the shape {shape}, not {array.shape}")
    return array


def _joint_rows(part: "Body | Hand", count: int, label: str) -> "_core._Joints":
    joints = np.zeros((count, 8), np.float32)
    joints[:, :3] = _shaped(label, part.positions, count, 3)
    joints[:, 3:7] = _shaped("orientations", part.orientations, count, 4)
    joints[:, 7] = _shaped("states", part.states, count, default=TRACKED)
    if not set(joints[:, 7].tolist()) <= {0, 1, 2}:
        raise _core.Error("a joint's state is 0 (not tracked), 1 (inferred) or 2 (tracked)")
    rows: _core._Joints = joints.tolist()
    return rows


def _joint_arrays(rows: "_core._Joints") -> tuple[Floats, Floats, NDArray[np.intp]]:
    joints = np.array(rows, np.float32).reshape(-1, 8)
    return joints[:, :3], joints[:, 3:7], joints[:, 7].astype(np.intp)


@dataclass(eq=False)
class Hand:
    """A tracked hand, with arrays like a Body's in the order of `Device.hand_joint_names`.

    Positions may have any origin and scale. A glove may give orientations alone.
    """

    positions: ArrayLike | None = None
    orientations: ArrayLike | None = None
    states: ArrayLike | None = None

    def _to_native(self, device: Device) -> "_core._Joints":
        if not device.hand_joint_names:
            raise _core.Error(f'{device.name} has no hands; use a profile with a "hand"')
        return _joint_rows(self, len(device.hand_joint_names), f"positions of a hand for {device.name}")


@dataclass(eq=False)
class Face:
    """A tracked face. Any part may be left out.

    weights: From 0 to 1: by name, such as "jawOpen", or in the order of `Device.face_weight_names`.
    orientation: Of the head, from facing the sensor, as x, y, z, w.
    points: (points, 3): those of `Device.face_point_names`, or the whole mesh, at any origin and scale.
    """

    weights: Mapping[str, float] | ArrayLike | None = None
    orientation: ArrayLike | None = None
    points: ArrayLike | None = None

    def _to_native(self, device: Device) -> "_core._Face":
        count = 0 if self.weights is None else len(device.face_weight_names)
        if isinstance(self.weights, Mapping):
            weights = np.zeros(count, np.float32)
            for name, weight in self.weights.items():
                if (place := device._native.face_weight_named(name)) >= 0:
                    weights[place] = weight
        else:
            weights = _shaped("weights of the face", self.weights, count)
        points = _shaped("points of the face", self.points, 0 if self.points is None else np.size(self.points) // 3, 3)
        return weights.tolist(), _shaped("orientation of the face", self.orientation, 4).tolist(), points.tolist()

    @classmethod
    def _from_native(cls, native: "_core._Face") -> Self | None:
        weights, orientation, points = native
        parts = weights, orientation if any(orientation) else [], points
        return cls(*(np.array(part, np.float32) if part else None for part in parts)) if any(parts) else None


@dataclass(eq=False)
class Body:
    """One person in one frame of a tracker, in the device's own axes and in metres.

    time: Seconds on the tracker's clock, from any origin.
    positions: (joints, 3), in the device's order. None: the skeleton is not tracked.
    orientations: (joints, 4), global, as x, y, z, w. A row of zeros: the device gives none.
    states: (joints,): 0 not tracked, 1 inferred, 2 tracked. The default is 2.
    id: The tracker's name for the person.
    floor_plane: A, B, C and D of Ax + By + Cz + D = 0.
    position: Of the whole body, when the tracker has that and no skeleton.
    left_hand, right_hand, face: None where it is not seen. They may come without `positions`.
    """

    time: float
    positions: ArrayLike | None = None
    _: KW_ONLY
    orientations: ArrayLike | None = None
    states: ArrayLike | None = None
    id: int = 0
    floor_plane: ArrayLike | None = None
    position: ArrayLike | None = None
    left_hand: Hand | None = None
    right_hand: Hand | None = None
    face: Face | None = None

    def _to_native(self, device: Device) -> "_core._Body":
        state = NOT_TRACKED if self.position is None else POSITION_ONLY
        if self.positions is not None or self.left_hand or self.right_hand or self.face:
            state = TRACKED
        count = len(device.joint_names)
        joints = [] if self.positions is None else _joint_rows(self, count, f"positions for {device.name}")
        left, right = (hand._to_native(device) if hand else [] for hand in (self.left_hand, self.right_hand))
        face = (self.face or Face())._to_native(device)
        position, floor = _shaped("position", self.position, 3), _shaped("floor_plane", self.floor_plane, 4)
        return self.time, self.id, state, position.tolist(), floor.tolist(), joints, left, right, face

    @classmethod
    def _from_native(cls, native: "_core._Body") -> Self:
        time, name, state, position, floor, rows, left, right, face = native
        body = cls(time, id=name, floor_plane=np.array(floor, np.float32) if any(floor) else None)
        if state == POSITION_ONLY:
            body.position = np.array(position, np.float32)
        elif state == TRACKED:
            body.positions, body.orientations, body.states = _joint_arrays(rows)
            body.left_hand, body.right_hand = (Hand(*_joint_arrays(hand)) if hand else None for hand in (left, right))
            body.face = Face._from_native(face)
        return body


@dataclass(frozen=True)
class Calibration:
    """How the sensor stands: found by "t-stance" or "automatic", `time` seconds after the first frame."""

    method: str
    time: float
    sensor_height: float
    tilt_degrees: float


class Capture:
    """Drives live characters from one tracker, beneath whatever they perform. Each follows one person.

    The tracker may have a thread of its own.
    """

    def __init__(self, device: DeviceLike, *, mirror: bool = False, automatic_after: float = 3) -> None:
        """`automatic_after` is the seconds to wait for a T-stance before calibrating without one."""
        self._device = device_of(device)
        self._native = _core.Capture(self._device._native, mirror, automatic_after)
        self._numbers: WeakKeyDictionary[Character, int] = WeakKeyDictionary()
        self._turns = _core.Turns()

    def _number(self, character: Character) -> int:
        if character not in self._numbers:
            raise _core.Error("the character is not attached to this capture")
        return self._numbers[character]

    def attach(self, character: Character, parts: Iterable[str] = PARTS) -> None:
        """Gives the character to the next person who has none. What is not among `parts` keeps its posture."""
        chosen = names(parts)
        if unknown := sorted(set(chosen) - set(PARTS)):
            raise _core.Error(f'unknown part "{unknown[0]}"; the parts are {", ".join(PARTS)}')
        with self._turns, character._turns:
            if character in self._numbers:
                raise _core.Error("the character is already attached to this capture")
            self._numbers[character] = self._native.attach(character._native, [part in chosen for part in PARTS])

    def feed(self, *bodies: Body) -> None:
        """All the bodies of one frame, as it arrives. When frames stop, a character returns to its posture."""
        frame = [body._to_native(self._device) for body in bodies]
        with self._turns:
            holding(self._numbers, lambda: self._native.feed(frame))

    def body_id(self, character: Character) -> int | None:
        """The tracker's id of the person whom the character follows now."""
        with self._turns, character._turns:
            return self._native.body_id(self._number(character))

    def calibration(self, character: Character) -> Calibration | None:
        """None unless the state is "calibrated"."""
        with self._turns:
            found = self._native.calibration(self._number(character))
        return Calibration(*found) if found else None

    def calibration_state(self, character: Character) -> CalibrationState:
        """It starts as "detecting"."""
        states: tuple[CalibrationState, ...] = get_args(CalibrationState)
        with self._turns:
            return states[self._native.calibration_state(self._number(character))]

    def set_calibration_state(self, character: Character, state: CalibrationState) -> None:
        """With "none" it forgets the calibration, "detecting" starts again, and "calibrated" stops waiting."""
        if state not in get_args(CalibrationState):
            raise _core.Error(f'the calibration state is "{state}" and must be none, detecting or calibrated')
        with self._turns:
            self._native.set_calibration_state(get_args(CalibrationState).index(state), self._number(character))

    def set_floor_offset(self, metres: float | None) -> None:
        """The sensor's height above the floor. None: from the floor plane, or else the feet."""
        with self._turns:
            self._native.set_floor_offset(metres)
