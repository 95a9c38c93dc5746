"""Whole performances, baked ahead of time."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core, _notebook
from ._assets import CharacterLike, Rig, RigLike, repertoire_of, rig_of
from ._feedback import Feedback
from ._messages import log, warn
from ._options import Dials, Options, StrPath, dials_text, settings_of
from ._placement import Placement
from ._pose import Pose
from ._script import Json, Rules, ScriptLike, Speech, script_of, voice_all

Progress: TypeAlias = Callable[[float], object] | None


@dataclass(frozen=True)
class CastMember:
    """One character of a baked scene: its motion in its rig's own space, and where that stands."""

    animation: "Animation"
    placement: Placement


class Animation:
    """A motion baked onto a rig, from `render`, `say`, `scene`, `convert` or a recording. A notebook plays it."""

    def __init__(self, native: _core.Animation, rig: Rig | None, rigs: Mapping[str, Rig] | None = None) -> None:
        self._native, self._rig, self._rigs = native, rig, rigs or {}

    def __len__(self) -> int:
        return self._native.frame_count()

    def __repr__(self) -> str:
        return f"<gestura.Animation: {len(self)} frames at {self.fps:g} fps, {len(self.joint_names)} joints>"

    def _repr_html_(self) -> str:
        return _notebook.html_of(self.encode)

    @property
    def fps(self) -> float:
        """Frames a second."""
        return self._native.fps()

    @property
    def times(self) -> NDArray[np.float64]:
        """Of each frame, in seconds."""
        return np.arange(len(self), dtype=np.float64) / self.fps

    @property
    def rig(self) -> Rig:
        """The character. Raises Error after `convert` without one, since that motion need not be a humanoid's."""
        if self._rigs:
            raise _core.Error("a scene has a rig for each character; use cast")
        if self._rig is None:
            raise _core.Error("this motion was converted without a character; use joint_names")
        return self._rig

    @cached_property
    def joint_names(self) -> tuple[str, ...]:
        """In the order of a pose."""
        return tuple(self._native.joint_names())

    @cached_property
    def cast(self) -> Mapping[str, CastMember]:
        """The characters of a `scene`, by name. Any other animation has none."""
        return {
            name: CastMember(Animation(native, self._rigs.get(name)), Placement._from_native(placement))
            for name, native, placement in self._native.cast()
        }

    @property
    def has_sound(self) -> bool:
        """Whether anything is spoken aloud, without which there is no .wav."""
        return self._native.has_sound()

    def pose(self, frame: int) -> Pose:
        """One frame. A negative one counts from the end."""
        if not -len(self) <= frame < len(self):
            raise IndexError(f"there is no frame {frame} among {len(self)}")
        pose = Pose._blank(len(self.joint_names), self._native.face_channel_count())
        self._native.poses(frame % len(self), 1, pose._local, pose._columns, pose._face)
        return pose

    def poses(self) -> Pose:
        """All frames at once: `poses().positions` is (frames, joints, 3)."""
        poses = Pose._blank(len(self.joint_names), self._native.face_channel_count(), len(self))
        self._native.poses(0, len(self), poses._local, poses._columns, poses._face)
        return poses

    def plan(self) -> dict[str, Any]:
        """What was decided: each gesture with its status and times, and each word."""
        return dict(json.loads(self._native.plan()))

    def feedback(self) -> list[Feedback]:
        """The BML feedback, in order of time."""
        return [Feedback._parse(line) for line in self._native.feedback().split("\n") if line]

    def save(
        self,
        file: StrPath,
        *,
        name: str = "",
        animation_only: bool = False,
        compact: bool = False,
        size: tuple[int, int] = (1280, 720),
        camera: str = "cuts",
        background: str = "floor",
        on_progress: Progress = None,
    ) -> None:
        """Writes .glb, .vrma, .bvh, .csv, .png, .html, .wav, .srt, .vtt, or through ffmpeg .mp4, .webm or .mov.

        .arkit.csv has the face as Live Link Face records it, and .tsv has Rhubarb's mouth cues.
        `name` is the clip's, by default its file's.
        `animation_only` leaves the geometry out of a GLB, and `size` is the pixels of a video.
        `compact` fits the keys of a GLB or a VRMA to within 1 mm, for a smaller file.
        Of a video or a player, `camera` is "cuts" or "wide", and `background` "floor", "transparent" or a colour.
        The file is written whole or not at all. With "{name}" in its path, a scene writes one for each character.
        """
        self._native.save(file, name, animation_only, compact, *size, camera, background, on_progress, warn)

    def encode(
        self,
        extension: str,
        *,
        name: str = "",
        animation_only: bool = False,
        compact: bool = False,
        size: tuple[int, int] = (1280, 720),
        camera: str = "cuts",
        background: str = "floor",
    ) -> bytes:
        """What `save` would write to a file with that extension, such as "glb"."""
        extension = "." + extension.removeprefix(".")
        return self._native.encode(extension, name, animation_only, compact, *size, camera, background, warn)

    def save_plan(self, file: StrPath) -> None:
        """Writes the plan as JSON, which `lock_plan` reads."""
        self._native.save_plan(file)

    def save_feedback(self, file: StrPath) -> None:
        """Writes the feedback as XML, one element a line."""
        self._native.save_feedback(file)

    def images(
        self, size: tuple[int, int] = (1280, 720), *, camera: str = "cuts", background: str = "floor"
    ) -> Iterator[NDArray[np.uint8]]:
        """Draws each frame in turn, as (height, width, 3) in sRGB, for an encoder of your own.

        On a transparent background there is a fourth channel, the opacity.
        """
        video = _core.Video(self._native, *size, camera, background, warn)
        return (video.frame(index).reshape(size[1], size[0], -1) for index in range(len(self)))


def save_library(
    file: StrPath,
    clips: Mapping[str, Animation],
    *,
    animation_only: bool = False,
    compact: bool = False,
    own_clips: bool = False,
) -> None:
    """Writes one GLB with a clip of each name, all of one character. Sounds go to `lines/NAME.wav` for `lines.glb`.

    animation_only, compact: As for `Animation.save`.
    own_clips: Keeps the clips that the character came with.
    """
    named = [(name, animation._native) for name, animation in clips.items()]
    _core.Animation.save_library(file, named, animation_only, compact, own_clips)


def render(
    *scripts: ScriptLike | tuple[ScriptLike, float],
    character: CharacterLike = None,
    fps: float = 60,
    idle_ends: bool = False,
    on_progress: Progress = None,
    **options: Unpack[Options],
) -> Animation:
    """Performs the scripts, each sent at time 0, or at its own if it is given as (script, seconds).

    scripts: Each a Script, a Speech, a Path, a JSON block as a dict, or a string: BML or JSON, or else text to speak.
    character: A Repertoire, a Rig or its file. The default is the mannequin.
    idle_ends: Starts and ends on the idle's first frame, so that lines join in any order.
    on_progress: Is told how much is done, from 0 to 1. It may raise to cancel.
    options: See Options.
    """
    settings = settings_of(options)
    repertoire = repertoire_of(character)
    timed = [script if isinstance(script, tuple) else (script, 0.0) for script in scripts]
    voiced = voice_all([script_of(script) for script, _ in timed], repertoire._native, settings)
    sent = [(script, time) for script, (_, time) in zip(voiced, timed, strict=True)]
    native = _core.Animation.render(repertoire._native, sent, settings, fps, idle_ends, warn, log, on_progress)
    return Animation(native, repertoire.rig)


def say(
    text: str = "",
    *,
    character: CharacterLike = None,
    audio: StrPath | bytes | None = None,
    audio_rate: int = 0,
    timings: StrPath | Json | None = None,
    rules: Rules = True,
    passed_tags: Iterable[str] = (),
    fps: float = 60,
    idle_ends: bool = False,
    on_progress: Progress = None,
    **options: Unpack[Options],
) -> Animation:
    """Speaks a text, with gestures on its words. The arguments are those of `Speech` and `render`."""
    speech = Speech(text, audio=audio, audio_rate=audio_rate, timings=timings, rules=rules, passed_tags=passed_tags)
    return render(speech, character=character, fps=fps, idle_ends=idle_ends, on_progress=on_progress, **options)


def convert(
    motion: StrPath,
    *,
    character: RigLike = None,
    take: str = "",
    effort: Dials = None,
    shape: Dials = None,
    mirror: bool = False,
    fps: float = 60,
    mapping: StrPath | None = None,
    skeleton: StrPath | None = None,
) -> Animation:
    """Reads a motion, to retarget, restyle, mirror or save it in another format.

    character: A Rig, its file or "mannequin". Without one, the motion keeps its own skeleton and positions.
    take: Which of the file's clips. The default is the first.
    mapping, skeleton: For the motion's own file, as in `Rig.load`.
    """
    rig = None if character is None else rig_of(character)
    style = dials_text(effort), dials_text(shape)
    native = _core.Animation.convert(
        motion, rig._native if rig else None, take, *style, mirror, fps, mapping or "", skeleton or "", warn
    )
    return Animation(native, rig)
