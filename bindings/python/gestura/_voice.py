"""A voice that comes in chunks of sound, for speech-to-speech agents and microphones."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._character import Character
from ._messages import warn
from ._options import names
from ._script import Json, Rules, json_text, rules_of


class SpokenWord(NamedTuple):
    """In seconds from the start of its turn's sound."""

    text: str
    start: float
    end: float


class Interruption(NamedTuple):
    """How far a turn had got: what to keep of a model's reply."""

    heard_text: str
    audio_seconds: float


class VoiceStream:
    """Moves a character by sound that the host plays, in any language, in chunks of any size.

    Everything happens at the present moment of the character's clock.
    """

    def __init__(
        self,
        character: Character,
        rate: int,
        *,
        partner: bool = False,
        rules: Rules = True,
        passed_tags: Iterable[str] = (),
    ) -> None:
        """The sound has one channel, at `rate` hertz. To a `partner`'s, the character attends and nods."""
        self._call = character._call
        self._native = self._call(
            _core.VoiceStream, character._native, rate, partner, rules_of(rules), names(passed_tags), warn
        )
        self._half_sample = b""

    def push(self, sound: bytes | bytearray | memoryview | ArrayLike, starts_in: float | None = None) -> None:
        """Takes 16-bit little-endian bytes that are cut anywhere, an int16 array, or floats from -1 to 1.

        The chunk sounds in `starts_in` seconds: give 0 for one from a microphone or a call. Without that it follows
        the chunk before, or if that is over, starts now.
        """
        if isinstance(sound, bytes | bytearray) or (isinstance(sound, memoryview) and sound.itemsize == 1):
            data = self._half_sample + bytes(sound)
            self._half_sample = data[len(data) // 2 * 2 :]
            sound = np.frombuffer(data, "<i2", len(data) // 2)
        samples = np.asarray(sound)
        if samples.squeeze().ndim > 1:
            raise ValueError(f"the sound must have one channel, and has the shape {samples.shape}")
        if samples.dtype.kind != "f" and samples.dtype != np.int16:
            raise TypeError(f"samples are int16 or floats from -1 to 1, not {samples.dtype}")
        scale = 1 / 32768 if samples.dtype == np.int16 else 1
        self._call(self._native.push, (scale * samples).astype(np.float32), starts_in)

    def transcript(self, text: str | bytes) -> None:
        """Adds to the turn's text, which may have tags, be cut anywhere, and come before its sound or after."""
        self._call(self._native.transcript, text)

    def add_timings(self, timings: str | bytes | Json) -> None:
        """Times the turn's words by a speech service's message, which also gives the text if there is no transcript."""
        self._call(self._native.add_timings, timings if isinstance(timings, str | bytes) else json_text(timings))

    def finish(self) -> None:
        """Ends the turn. What has been pushed plays on, and the next turn follows it."""
        self._half_sample = b""
        self._call(self._native.finish)

    def take_words(self) -> list[SpokenWord]:
        """The words that have begun since the last call."""
        return [SpokenWord(*word) for word in self._call(self._native.take_words)]

    def interrupt(self) -> Interruption:
        """Stops gracefully, and forgets the turn's sound and text."""
        self._half_sample = b""
        return Interruption(*self._call(self._native.interrupt))
