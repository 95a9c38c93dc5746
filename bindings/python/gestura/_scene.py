"""Live characters that talk with each other."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Self, TypeVar, Unpack
from weakref import ref

from . import _core
from ._assets import PacksLike, Repertoire, RigLike
from ._character import Character, holding
from ._messages import warn
from ._options import Options, Vector, names, point
from ._placement import Placement
from ._screenplay import ScreenplayLike, screenplay_of
from ._script import Rules, ScriptLike, Speech, rules_of, script_of

T = TypeVar("T")


def _addressees(to: str | Iterable[str]) -> str:
    return to if isinstance(to, str) else ",".join(to)


class Scene:
    """Characters on one clock, each a target for the others by its name. Pose each one, and play its sounds.

    They listen to whoever speaks, whether through the scene, `Character.perform` or a stream. Threads take turns.
    """

    def __init__(self, cast: Mapping[str, Character] | None = None) -> None:
        """Adds each of `cast` under its name."""
        self._native = _core.Scene()
        self._cast: dict[str, Character] = {}
        self._turns = _core.Turns()
        for name, character in (cast or {}).items():
            self.add(name, character)

    @classmethod
    def stage(
        cls,
        screenplay: ScreenplayLike,
        *,
        cast: Mapping[str, RigLike] | None = None,
        packs: PacksLike = (),
        rules: Rules = True,
        passed_tags: Iterable[str] = (),
        **options: Unpack[Options],
    ) -> Self:
        """Makes a character for each role, and queues the lines. The arguments are those of `gestura.scene`."""
        dialogue = screenplay_of(screenplay)
        rigs = dialogue.rigs(cast)
        fitted = {rig: Repertoire(rig, packs) for rig in set(rigs.values())}
        roles = dialogue.roles.items()
        scene = cls({name: Character(fitted[rigs[name]], role=role, **options) for name, role in roles})
        scene.play(dialogue, rules=rules, passed_tags=passed_tags)
        return scene

    def _call(self, work: Callable[[], T], *newcomers: Character) -> T:
        with self._turns:
            characters = dict.fromkeys([*self._cast.values(), *newcomers])
            result = holding(characters, work)
        for character in characters:
            if character._due:
                character._deliver()
        return result

    @property
    def cast(self) -> Mapping[str, Character]:
        """By name, in the order in which they came."""
        return MappingProxyType(self._cast)

    @property
    def time(self) -> float:
        """Seconds since it was made."""
        return self._call(self._native.time)

    @property
    def busy_until(self) -> float:
        """When the last line that is queued ends, on its clock."""
        return self._call(self._native.busy_until)

    @property
    def speaking(self) -> str | None:
        """The name of whoever has the turn now."""
        return self._call(self._native.speaking) or None

    def add(self, name: str, character: Character, placement: Placement | None = None) -> None:
        """A character can be in one scene at a time. Without a placement it stands in a group that opens to +Z."""
        if not isinstance(character, Character):
            raise TypeError(f"a scene takes a Character, not {type(character).__name__}")

        def add() -> None:
            self._native.add(name, character._native, placement._to_native() if placement else None)
            self._cast[name], character._scene = character, ref(self)

        self._call(add, character)

    def remove(self, name: str) -> Character:
        """Takes a character out, and gives it."""

        def remove() -> Character:
            if name not in self._cast:
                raise _core.Error(f'the scene has no character "{name}"')
            self._native.remove(name)
            self._cast[name]._scene = None
            return self._cast.pop(name)

        return self._call(remove)

    def place(self, name: str, placement: Placement) -> None:
        """Tells the scene where you draw a character. Every frame is not too often."""
        self._call(lambda: self._native.place(name, placement._to_native()))

    def placement(self, name: str) -> Placement:
        """Where to draw a character's poses, which stay in its rig's own space."""
        return Placement._from_native(self._call(lambda: self._native.placement(name)))

    def set_target(self, name: str, position: Vector) -> None:
        """Names a point of the scene for every character, present or to come."""
        self._call(lambda: self._native.set_target(name, point(position)))

    def say(
        self,
        name: str,
        line: str | Speech,
        *,
        to: str | Iterable[str] = "",
        mood: str = "",
        pause: float | None = None,
        cuts_in: bool = False,
    ) -> float:
        """Queues a line behind those of the whole cast. Returns when it starts, on the scene's clock.

        to: Names, or "all". The default is whoever the line names, or else whoever spoke last.
        mood: As for `Character.set_emotion`. It lasts until the character's next.
        pause: Seconds after the line before it; below 0 the two overlap. The default is a natural gap.
        cuts_in: Starts before the line before it is over, which stops there.
        """
        speech = line if isinstance(line, Speech) else Speech(line)
        how = _addressees(to), mood, pause, cuts_in
        return self._call(
            lambda: self._native.say(name, speech._native, *how, speech._rules, speech._passed_tags, warn)
        )

    def play(self, screenplay: ScreenplayLike, *, rules: Rules = True, passed_tags: Iterable[str] = ()) -> None:
        """Queues all its lines, and applies its header's places and targets. Its roles must be in the scene."""
        dialogue, chosen, tags = screenplay_of(screenplay), rules_of(rules), names(passed_tags)
        self._call(lambda: self._native.play(dialogue._native, chosen, tags, warn))

    def perform(self, script: ScriptLike) -> None:
        """Gives a block to the character that its `characterId` names. It may refer to the others' blocks."""
        block = script_of(script)
        if isinstance(block, Speech):
            raise _core.Error("a scene performs BML or JSON with a characterId; for text, use say")
        self._call(lambda: self._native.perform(block._native))

    def address(self, name: str, to: str | Iterable[str]) -> None:
        """Whom a character speaks to in lines that do not come through `say`, such as a VoiceStream's."""
        self._call(lambda: self._native.address(name, _addressees(to)))

    def interrupt(self) -> None:
        """Stops every character, and forgets the lines that are queued."""
        self._call(self._native.interrupt)

    def advance(self, seconds: float) -> None:
        """Advances every character."""
        self._call(lambda: self._native.advance(seconds))

    def update(self) -> None:
        """In place of `advance`, once a frame, if you advance the characters yourself or in a Crowd."""
        self._call(self._native.update)
