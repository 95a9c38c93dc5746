"""Speech that is still being written, for voice agents."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _core
from ._character import Character
from ._messages import warn
from ._options import names
from ._script import Json, Rules, json_text, rules_of


@dataclass(frozen=True)
class Sentence:
    """Text that is ready for a speech service. Ids count from 1."""

    id: int
    text: str


class SpeechStream:
    """Makes a character speak a language model's text as it comes, to audio that the host plays.

    Everything happens at the present moment of the character's clock. News of a sentence that is over is ignored.
    """

    def __init__(self, character: Character, *, rules: Rules = True, passed_tags: Iterable[str] = ()) -> None:
        """`rules` and `passed_tags` are as for Speech."""
        self._call = character._call
        self._native = self._call(_core.SpeechStream, character._native, rules_of(rules), names(passed_tags), warn)

    def push(self, text: str | bytes) -> list[Sentence]:
        """Takes text or UTF-8 that is cut anywhere, and returns the sentences that it completes."""
        return [Sentence(*sentence) for sentence in self._call(self._native.push, text)]

    def finish(self) -> list[Sentence]:
        """Ends the turn, and returns its last sentence if one was still open."""
        return [Sentence(*sentence) for sentence in self._call(self._native.finish)]

    def add_timings(self, sentence: int, timings: str | bytes | Json) -> None:
        """Adds to a sentence's timings, in seconds from the start of its audio, before or while it is spoken.

        They are a speech service's message, as JSON text or as dicts and lists; or a list of (text, start, end).
        """
        if isinstance(timings, list | tuple) and all(isinstance(item, tuple) for item in timings):
            self._call(self._native.add_timed_text, sentence, timings)
        else:
            text = timings if isinstance(timings, str | bytes) else json_text(timings)
            self._call(self._native.add_timings, sentence, text)

    def audio_started(self, sentence: int, position: float = 0) -> None:
        """The sentence's audio is playing, and is `position` seconds in. Call it again to correct drift."""
        self._call(self._native.audio_started, sentence, position)

    def audio_paused(self) -> None:
        """The mouth closes, and the next gesture waits for its word."""
        self._call(self._native.audio_paused)

    def audio_resumed(self) -> None:
        """Goes on from where the audio paused."""
        self._call(self._native.audio_resumed)

    def audio_ended(self, sentence: int = 0) -> None:
        """Closes a mouth that is still following estimated timings, unless `sentence` is no longer the one playing."""
        self._call(self._native.audio_ended, sentence)

    def interrupt(self) -> str:
        """Stops gracefully, and forgets every sentence and all unfinished text. Returns the last word spoken."""
        return self._call(self._native.interrupt)
