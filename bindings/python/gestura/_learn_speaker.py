"""Clips or recordings of somebody talking as a speaker."""

import json
from dataclasses import dataclass

from . import _core
from ._messages import warn
from ._options import StrPath
from ._recording import Recording, SolvedRecording


@dataclass(frozen=True)
class SpeakerTake:
    """A motion with its sound, which starts `audio_start` seconds after its first frame.

    body: Which person of a recording.
    take: Which of a file's clips. By default all of them, or with sound, the first.
    """

    motion: StrPath | Recording | SolvedRecording
    audio: StrPath | None = None
    audio_start: float = 0
    body: int = 0
    take: str = ""


@dataclass(frozen=True)
class LearnedSpeaker:
    """A speaker that is now in a pack: the dials that were fitted, those that were not seen, and a report in words."""

    speaker: str
    seconds: float
    phrases: int
    strokes: int
    posture: str
    dials: dict[str, float]
    unseen: list[str]
    effort: dict[str, float]
    shape: dict[str, float]
    nearest: str
    report: list[str]
    replaced: bool


def _native(take: SpeakerTake) -> tuple[StrPath | _core.SolvedRecording, int, str, StrPath, float]:
    motion = take.motion.solve(fps=30) if isinstance(take.motion, Recording) else take.motion
    source = motion._native if isinstance(motion, SolvedRecording) else motion
    return source, take.body, take.take, take.audio or "", take.audio_start


def learn_speaker(
    *takes: StrPath | Recording | SolvedRecording | SpeakerTake,
    speaker: str,
    into: StrPath,
    description: str = "",
    mirror: bool = False,
    mapping: StrPath | None = None,
    skeleton: StrPath | None = None,
) -> LearnedSpeaker:
    """Learns a way of talking from clips or recordings, and adds it to the pack `into`, which is made if need be.

    mapping, skeleton: For a clip's file, as in `convert`.
    """
    given = [_native(take if isinstance(take, SpeakerTake) else SpeakerTake(take)) for take in takes]
    report = _core.learn_speaker(given, into, speaker, description, mirror, mapping or "", skeleton or "", warn)
    return LearnedSpeaker(**json.loads(report))


def delete_speaker(speaker: str, *, pack: StrPath) -> None:
    """Deletes a speaker that was learned into `pack`, with its motion."""
    _core.delete_speaker(speaker, pack)
