"""A clip or a recording as new gestures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from . import _core
from ._assets import RigLike, rig_of
from ._messages import warn
from ._options import StrPath, names
from ._recording import Recording, SolvedRecording


@dataclass(frozen=True)
class Learned:
    """A gesture or posture that is now in a pack, with its sync points on the motion's clock and its contact sheet."""

    lexeme: str
    hand: str
    sync: dict[str, float]
    clip: Path
    sheet: Path
    replaced: bool


def learn(
    motion: StrPath | Recording | SolvedRecording,
    *,
    lexeme: str,
    into: StrPath,
    description: str = "",
    words: Iterable[str] = (),
    hand: Literal["left", "right", "both"] | None = None,
    hand_shape: str = "",
    sync: Mapping[str, float] | None = None,
    start: float = 0,
    end: float | None = None,
    pick: int = 0,
    whole: bool = False,
    posture: bool = False,
    mirror: bool = False,
    body: int = 0,
    character: RigLike = None,
    take: str = "",
    mapping: StrPath | None = None,
    skeleton: StrPath | None = None,
) -> list[Learned]:
    """Finds the gestures in a clip or a recording, and adds them to the pack `into`, which is made if need be.

    lexeme: What BML will call it. Further gestures of the motion become LEXEME_2, LEXEME_3 and so on.
    words: Spoken words that call for it.
    hand, hand_shape: The defaults are the hands that move, and the motion's own fingers.
    sync: Any of ready, strokeStart, stroke, strokeEnd and relax, in seconds from the motion's first frame.
    start, end: Leaves out what comes before and after.
    pick: Learns only the gesture with this number, from 1.
    whole, posture: Takes the motion as one gesture, or as an idle loop.
    body: Which person of a recording.
    character: For the contact sheets.
    take, mapping, skeleton: For a clip's file, as in `convert`.
    """
    options = {
        "lexeme": lexeme,
        "description": description,
        "words": names(words),
        "hand": hand or "",
        "hand_shape": hand_shape,
        "sync": dict(sync or {}),
        "start": start,
        "end": end,
        "pick": pick,
        "whole": whole,
        "posture": posture,
        "mirror": mirror,
        "character": None if character is None else rig_of(character)._native,
        "take": take,
        "mapping": mapping or "",
        "skeleton": skeleton or "",
    }
    if not isinstance(motion, Recording | SolvedRecording) and not _core.is_clip_file(motion):
        motion = Recording.load(motion)
    if isinstance(motion, Recording):
        motion, options["mirror"] = motion.solve(mirror=mirror), False
    source = motion._native if isinstance(motion, SolvedRecording) else motion
    return [Learned(*learned) for learned in _core.learn(source, into, options, body, warn)]


def delete_gesture(lexeme: str, *, pack: StrPath) -> None:
    """Deletes a gesture that was learned into `pack`, with its clip. LEXEME_2 and the rest stay."""
    _core.delete_gesture(lexeme, pack)
