"""`bml`, which sends blocks to the characters of a scene."""

import math
from dataclasses import replace
from xml.etree.ElementTree import Element, tostring

from .._core import Error
from .._options import StrPath
from .._script import Script
from . import _markup
from ._attributes import DEFAULT_MAP, SYNONYMS
from ._character import SBCharacter
from ._gesture_maps import hand_named
from ._library import Library
from ._markup import Behavior
from ._objects import Registry, Scripted
from ._paths import read_text
from ._pawn import SBPawn
from ._recipe import Clip
from ._simulation import SBSimulationManager

_STILL = 0.02  # Metres that a target may drift, as a breathing head does, before it counts as moved.
_AIMED = ("gaze", "gazeshift", "headdirectionshift", "pointing")


class SBBmlProcessor(Scripted):
    def __init__(
        self, library: Library, sim: SBSimulationManager, characters: Registry[SBCharacter], pawns: Registry[SBPawn]
    ) -> None:
        super().__init__(library._notes)
        self._library, self._sim, self._characters, self._pawns = library, sim, characters, pawns

    def _recipients(self, character: str) -> list[SBCharacter]:
        return list(self._characters) if character == "*" else [self._characters.require(character)]

    def execBML(self, character: str, text: str) -> str:
        """Sends bare behaviours, a <bml> or an <act> to a character, or with "*" to all. Returns the block's id."""
        ids = [self._send(one, text) for one in self._recipients(character)]
        return ids[-1] if ids else ""

    execXML = execBML

    def execBMLFile(self, character: str, file: StrPath) -> str:
        return self.execBML(character, read_text(self._library.assets._paths.in_media(file)))

    def execBMLAt(self, seconds: float, character: str, text: str) -> None:
        """Sends it that long from now."""
        self._recipients(character)
        _markup.parse(text)
        self._sim._after(seconds, lambda: self.execBML(character, text))

    def interruptBML(self, character: str, id: str, _seconds: float = 0) -> None:
        for one in self._recipients(character):
            self._interrupt(one, [id])

    def interruptCharacter(self, character: str, _seconds: float = 0) -> None:
        for one in self._recipients(character):
            ended = {told.id.removesuffix(":end") for told in one.feedback() if told.id.endswith(":end")}
            self._interrupt(one, [block.id for block in one._performance.blocks if block.id not in ended])

    def _interrupt(self, character: SBCharacter, blocks: list[str]) -> None:
        if blocks:
            self._send(character, tostring(Element("bml", {"bmla:interrupt": ",".join(blocks)}), "unicode"))

    def _send(self, character: SBCharacter, text: str) -> str:
        act, block = _markup.parse(text)
        id = block.attrib.setdefault("id", f"b{len(character._performance.blocks) + 1}")
        behaviors, now = list(_markup.behaviors(block)), self._sim.getTime()
        needs_map = any(behavior.kind == "gesture" and not behavior["name"] for behavior in behaviors)
        clips = [self._resolve(character, behavior) for behavior in behaviors]
        script = Script.parse(tostring(act, "unicode"))

        for behavior in behaviors:
            if now == 0 and behavior.kind in ("body", "torso") and behavior["start"] in ("", "0"):
                character._opening = behavior["posture"] or character._opening
        performance = character._prepare({clip.name: clip for clip in clips if clip}, needs_map)
        self._follow(character, [behavior["target"] for behavior in behaviors if behavior.kind in _AIMED])
        performance.perform(now, id, script)
        return id

    def _resolve(self, character: SBCharacter, behavior: Behavior) -> Clip | None:
        """Rewrites what only the scene can resolve, such as a blend or a point. Returns the clip that it names."""
        if behavior.kind in _AIMED and (words := behavior["targetpos"].replace(",", " ").split()):
            if len(words) != 3:
                raise Error(f'target-pos is "{behavior["targetpos"]}" and must be three numbers')
            point = character._own_point(_markup.numbers(words, "target-pos"))
            behavior["targetpos"] = " ".join(f"{value:.4f}" for value in point)

        if behavior.kind == "face" and "_" in behavior["au"]:
            behavior["au"], behavior["side"] = behavior["au"].split("_", 1)

        key = {"gesture": "name", "animation": "name", "body": "posture", "torso": "posture"}.get(behavior.kind)
        if key is None:
            return None
        place = _markup.numbers([behavior.pop(axis) or "0" for axis in "xyz"], "a blend's x, y and z")
        name = behavior[key] or (self._blend_for(character, behavior) if any(place) else "")
        motion = self._library.motion(name, place) if name else None
        if key == "posture":
            character._posture = name
        if motion is None:
            return None
        clip = self._library.clip(motion, character._skeleton)
        if key == "posture":  # The maps know a posture by the name that they gave it.
            return replace(clip, name=name)
        behavior[key] = clip.name
        return clip

    def _blend_for(self, character: SBCharacter, gesture: Behavior) -> str:
        """A pack holds each blend at 0 only, so for any other value the entry is chosen here."""
        maps = character._maps(needs_map=True)
        role = DEFAULT_MAP + (gesture["emotion"] or character.getString("emotion")).capitalize()
        hand = hand_named(gesture["mode"] or gesture["hand"]) or ""
        policy = character.getString("gesturePolicy").lower()
        for gestures in filter(None, map(maps.get, (role, SYNONYMS.get(role, role), DEFAULT_MAP))):
            for posture in (character._posture, ""):
                wanted = gesture["lexeme"], gesture["type"], hand, gesture["style"], posture
                if animation := gestures.getGestureByInfo(*wanted, policy):
                    return animation
        return ""

    def _follow(self, character: SBCharacter, targets: list[str]) -> None:
        """Tells a character where these pawns, characters and "character:joint"s are now."""
        performance = character._performance
        for target in targets:
            name, _, joint = target.partition(":")
            pawn = self._pawns.get(name)
            if focus := pawn and pawn._focus(joint):
                point, known = character._own_point(focus), performance.targets.get(target)
                if known is None or math.dist(point, known) > _STILL:
                    performance.move(self._sim.getTime(), target, point)
