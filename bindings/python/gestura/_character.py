"""A character that performs live."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar, Unpack, get_args
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._assets import CharacterLike, Repertoire, Rig, repertoire_of
from ._feedback import Feedback
from ._messages import log, warn
from ._options import Dials, Options, Vector, dials_text, point, settings_of
from ._pose import Floats, Pose, base_of
from ._script import ScriptLike, Speech, script_of

if TYPE_CHECKING:
    from ._scene import Scene
    from ._screenplay import Role

Attention = Literal["idle", "listening", "thinking"]
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Sound:
    """Speech for the host to play, from `start` until `end` on the character's clock: one channel of `rate` Hz."""

    id: str
    start: float
    end: float
    rate: int
    samples: NDArray[np.int16]


class Character:
    """A character that performs live. Threads may share one, and then take turns."""

    def __init__(
        self,
        character: CharacterLike = None,
        *,
        on_feedback: Callable[[Feedback], object] | None = None,
        role: "Role | None" = None,
        **options: Unpack[Options],
    ) -> None:
        """Stands at rest, at time 0.

        character: A Repertoire, a Rig or its file. The default is the mannequin.
        on_feedback: Takes each Feedback, in order, as the call in which it fell due ends. It may use the character.
            If it raises, so does that call, and the rest follows with the next.
        role: Of a Screenplay. Its speaker, voice and other settings go on top of the options.
        options: See Options.
        """
        self._repertoire = repertoire_of(character)
        self._rest = self.rig.rest_pose()
        self._on_feedback = on_feedback
        self._due: deque[str] = deque()
        self._mailbox = _core.Mailbox()
        self._turns = _core.Turns()
        self._scene: ref[Scene] | None = None
        take = self._due.append if on_feedback else None
        settings = role._native.over(settings_of(options)) if role else settings_of(options)
        self._native = _core.Character(self._repertoire._native, settings, warn, log, take)

    def _call(self, method: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._turns:
            scene = self._scene and self._scene()
            if not scene:
                result = method(*args, **kwargs)
        if scene:  # What it plans may depend on the whole cast.
            return scene._call(lambda: method(*args, **kwargs), self)
        if self._due:
            self._deliver()
        return result

    def _deliver(self) -> None:
        self._mailbox.deliver(self._due, self._give_feedback)

    def _give_feedback(self, xml: str) -> None:
        if self._on_feedback:
            self._on_feedback(Feedback._parse(xml))

    @property
    def repertoire(self) -> Repertoire:
        """Its gestures, which other characters may share."""
        return self._repertoire

    @property
    def rig(self) -> Rig:
        """Its skeleton."""
        return self._repertoire.rig

    @property
    def time(self) -> float:
        """Seconds since it was made: the sum of all `advance`."""
        with self._turns:
            return self._native.time()

    def perform(self, script: ScriptLike) -> dict[str, Any]:
        """Plans a script from the present moment, together with whatever is still under way. Returns the plan.

        It is a Script, a Speech, a Path, a JSON block as a dict, or a string: BML or JSON, or else text to speak.
        """
        block = script_of(script)

        def perform() -> str:
            if isinstance(block, Speech):
                self._native.speak(block._native, block._rules, block._passed_tags, warn)
            else:
                self._native.perform(block._native)
            return self._native.plan()

        return dict(json.loads(self._call(perform)))

    def interrupt(self) -> str:
        """Stops every block, and returns to rest. Returns the last word spoken, if it stopped any speech."""
        return self._call(self._native.interrupt)

    def set_attention(self, attention: Attention) -> None:
        """What the head and eyes do while there is nothing to say: "idle", "listening" or "thinking"."""
        if attention not in get_args(Attention):
            raise _core.Error(f'attention is "{attention}" and must be idle, listening or thinking')
        self._call(self._native.set_attention, get_args(Attention).index(attention))

    def set_target(self, name: str, position: Vector) -> None:
        """Names a point to look or point at, or moves it. Every frame is not too often."""
        self._call(self._native.set_target, name, point(position))

    def set_style(self, effort: Dials = None, shape: Dials = None) -> None:
        """Turns the dials. All follows within half a second, even in mid-gesture. Every frame is not too often."""
        self._call(self._native.set_style, dials_text(effort), dials_text(shape))

    def set_emotion(self, emotion: str) -> None:
        """Changes the setting `emotion`. The torso follows at once, and gestures from the next block on."""
        self._call(self._native.set_emotion, emotion)

    def set(self, key: str, value: str | float | None) -> None:
        """Changes a setting that can change live: "busyHand", "dominantHand", "emotion", or a "weight." one.

        None frees a busy hand, and leaves the choice of hand to each gesture.
        """
        self._call(self._native.set, key, "" if value is None else str(value))

    def set_repertoire(self, repertoire: Repertoire) -> None:
        """Later blocks take their gestures from it, and all that is under way or queued carries on.

        It must be of the same Rig, as `Repertoire(character.rig, packs=...)` is.
        """
        with self._turns:
            self._native.set_repertoire(repertoire._native)
            self._repertoire = repertoire

    def set_base(self, base: Pose | Floats | None) -> None:
        """Your own animation's pose, which gestures ride on. Give it in each frame, between `advance` and `pose`.

        It is a Pose of the same rig, or an array as `Pose.local` is. None brings back the character's own posture.
        """
        local = base_of(base, self._rest.shape)
        with self._turns:
            self._native.set_base(local)

    def advance(self, seconds: float) -> None:
        """Moves the clock on. The size of the steps has no effect on the motion."""
        self._call(self._native.advance, seconds)

    def pose(self, out: Pose | None = None) -> Pose:
        """The present pose, in new arrays or in those of an earlier one.

        What the setting `mask` names keeps the values that it has in `out`, or else is at rest.
        """
        if out is None:
            out = Pose._blank(len(self._rest), len(self.rig.face_channels))
            out._local[:] = self._rest
        elif out._local.shape != self._rest.shape:
            raise _core.Error("`out` must be a single pose of the same rig")
        with self._turns:
            self._native.pose(out._local, out._columns, out._face)
        return out

    def sounds(self) -> list[Sound]:
        """What is being spoken aloud or is yet to be. Later blocks and interrupts can move or end it."""
        with self._turns:
            return [Sound(*sound) for sound in self._native.sounds()]

    def plan(self) -> dict[str, Any]:
        """The plan of the last block, and of all that was still under way when it came."""
        with self._turns:
            return dict(json.loads(self._native.plan()))


def holding(characters: Iterable[Character], work: Callable[[], T]) -> T:
    """With a turn at each, taken in one order for all who take several, so that none deadlocks."""
    ordered = sorted(characters, key=id)

    def hold(first: int) -> T:  # Ctrl-C could make an ExitStack miss a lock.
        if first == len(ordered):
            return work()
        with ordered[first]._turns:
            return hold(first + 1)

    return hold(0)
