"""What a character performs: blocks of behaviours, and texts to speak."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from typing import Any, Self, TypeAlias, Unpack

from . import _core
from ._assets import CharacterLike, repertoire_of
from ._messages import warn
from ._options import Options, StrPath, names, settings_of

Json: TypeAlias = Mapping[str, Any] | Sequence[Any]
Rules: TypeAlias = bool | StrPath | Mapping[str, Any]


def json_text(value: Json) -> str:
    """NumPy's numbers and arrays, which speech recognisers return, count as plain ones."""

    def plain(other: Any) -> Any:
        if isinstance(other, Mapping):
            return dict(other)
        if hasattr(other, "tolist"):
            return other.tolist()
        raise TypeError(f"{type(other).__name__} cannot be written as JSON; give dicts, lists, strings and numbers")

    return json.dumps(value, default=plain, ensure_ascii=False)


def rules_of(rules: Rules) -> _core.SpeechRules:
    if isinstance(rules, bool):
        return _core.SpeechRules.builtin() if rules else _core.SpeechRules.none()
    return _core.SpeechRules.parse(json_text(rules)) if isinstance(rules, Mapping) else _core.SpeechRules.load(rules)


class Script:
    """One block of behaviours. It is constant, so any number of characters may perform it."""

    def __init__(self, native: _core.Script) -> None:
        if not isinstance(native, _core.Script):
            raise TypeError("use Script.load or Script.parse")
        self._native = native

    @classmethod
    def load(cls, file: StrPath) -> Self:
        """Reads a file of BML or JSON."""
        return cls(_core.Script.load(file, warn))

    @classmethod
    def parse(cls, block: str | Mapping[str, Any]) -> Self:
        """Reads BML, JSON, or a JSON block as a dict."""
        return cls(_core.Script.parse(block if isinstance(block, str) else json_text(block), warn))

    def voiced(self) -> "Script":
        """With its speech synthesised now, on this thread, so that a live character does not wait for the voice."""
        return Script(self._native.voiced(_core.Settings()))

    def to_bml(self) -> str:
        """The block as XML."""
        return self._native.bml()

    def to_dict(self) -> dict[str, Any]:
        """The block in its JSON form."""
        return dict(json.loads(self._native.json()))

    def save(self, file: StrPath) -> None:
        """Writes .bml, .xml or .json. A recording of its speech goes beside it."""
        self._native.save(file)


class Speech:
    """A text to be spoken, with tags such as [BIG] before the words that take a gesture."""

    def __init__(
        self,
        text: str | PathLike[str] = "",
        *,
        audio: StrPath | bytes | None = None,
        audio_rate: int = 0,
        timings: StrPath | Json | None = None,
        rules: Rules = True,
        passed_tags: Iterable[str] = (),
    ) -> None:
        """With neither audio nor timings, the embedded voice speaks it.

        text: The words, or the Path of a file that holds them. With audio or timings there may be none.
        audio: A WAV, MP3, Ogg Vorbis, Opus or FLAC file, or its bytes.
        audio_rate: The audio is raw 16-bit samples of one channel, at this many hertz.
        timings: A speech service's file, a TextGrid, SRT or VTT; or the service's JSON as dicts and lists.
        rules: What chooses gestures besides the tags: the English rules, False for nothing, or a file or dict of rules.
        passed_tags: Tags that are meant for a speech service, such as "laughs", and give no warning.
        """
        self._native = _core.Speech(text) if isinstance(text, str) else _core.Speech.load(text)
        if isinstance(audio, bytes):
            self._native.set_audio(audio, audio_rate)
        elif audio is not None:
            self._native.load_audio(audio, audio_rate)
        if isinstance(timings, str | PathLike):
            self._native.load_timings(timings)
        elif timings is not None:
            self._native.set_timings(json_text(timings))
        self._rules, self._passed_tags = rules_of(rules), names(passed_tags)

    def script(self, character: CharacterLike = None, **options: Unpack[Options]) -> Script:
        """The block that `render` would perform, to edit or save."""
        return Script(voice_all([self], repertoire_of(character)._native, settings_of(options))[0])


ScriptLike: TypeAlias = Script | Speech | str | PathLike[str] | Mapping[str, Any]


def script_of(given: ScriptLike) -> Script | Speech:
    """A string is never taken for a path, since it may come from anybody."""
    if isinstance(given, Script | Speech):
        return given
    if isinstance(given, PathLike):
        return Script.load(given)
    if not isinstance(given, str | Mapping):
        raise TypeError(f"a script is a Script, a Speech, a str, a Path or a dict, not {type(given).__name__}")
    if isinstance(given, Mapping) or _core.is_block(given):
        return Script.parse(given)
    if re.fullmatch(r"\S+\.(bml|xml|json)", given, re.IGNORECASE):
        raise _core.Error(f'"{given}" looks like a file: pass a Path to perform it, or a Speech to say its name')
    return Speech(given)


def voice_all(
    scripts: Sequence[Script | Speech], repertoire: _core.Repertoire, settings: _core.Settings
) -> list[_core.Script]:
    """The voice cannot be stopped, so it works on another thread, and leaves this one free to hear Ctrl-C."""

    def voice(script: Script | Speech, on_warning: Callable[[str], None]) -> _core.Script:
        if isinstance(script, Script):
            return script._native.voiced(settings)
        return script._native.script(repertoire, settings, script._rules, script._passed_tags, on_warning)

    messages: list[str] = []
    worker = ThreadPoolExecutor(1, "gestura-voice")
    try:
        voiced = list(worker.map(lambda script: voice(script, messages.append), scripts))
    finally:
        worker.shutdown(wait=False, cancel_futures=True)
    for message in messages:
        warn(message)
    return voiced
