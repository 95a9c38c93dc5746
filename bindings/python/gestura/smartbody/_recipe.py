"""A pack as plain values, and how it is written. A character plays from the same files that are saved."""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .._animation import convert
from .._assets import Pack
from .._core import Error
from .._messages import GesturaWarning
from ._gesture_maps import GestureInfo
from ._motion import other_side
from ._motion_files import Edits, MotionFile
from ._objects import Notes
from ._rig_files import RigFile

LIVE_PACK = "smartbody"  # Its name in a plan.


@dataclass(frozen=True)
class Clip:
    name: str
    file: MotionFile
    skeleton: RigFile
    edits: Edits
    mirrored: bool
    sync: tuple[tuple[str, float], ...]
    noise_joints: str
    noise: tuple[tuple[str, float], ...]  # Its scale and frequency.

    def flipped(self) -> "Clip":
        return replace(self, mirrored=not self.mirrored, noise_joints=other_side(self.noise_joints))


@dataclass(frozen=True)
class Entry:
    map: str
    info: GestureInfo
    clip: Clip


@dataclass(frozen=True)
class Recipe:
    entries: tuple[Entry, ...] = ()
    postures: tuple[tuple[str, Clip | None], ...] = ()  # The character starts in the first.
    animations: tuple[Clip, ...] = ()
    description: str = ""

    def load(self, notes: Notes) -> Pack:
        with TemporaryDirectory() as folder:
            pack = Path(folder, LIVE_PACK)
            pack.mkdir()
            return PackWriter(pack, notes).write(self)


class PackWriter:
    def __init__(self, folder: Path, notes: Notes) -> None:
        self._folder, self._notes = folder, notes
        self._files: dict[object, str] = {}
        self._sources: dict[str, Path] = {}

    def write(self, recipe: Recipe) -> Pack:
        """Returns the pack as the engine reads it back."""
        # A gesture would bring in a posture that has no clip, but only after those that are listed.
        needs_place = any(clip for _, clip in recipe.postures)
        postures = [
            (name, clip) for at, (name, clip) in enumerate(recipe.postures) if clip or (at == 0 and needs_place)
        ]
        with self._about_sources():
            pack = {
                "version": 1,
                "description": recipe.description,
                "postures": [
                    (self._clip(clip) if clip else {"clip": "missing.skm"}) | {"name": name} for name, clip in postures
                ],
                "animations": [self._clip(clip) for clip in recipe.animations],
                "gestures": [self._gesture(entry) for entry in recipe.entries],
            }
            (self._folder / "pack.json").write_text(json.dumps(pack, indent=2) + "\n", "utf-8")
            return Pack.load(self._folder)

    def _gesture(self, entry: Entry) -> dict[str, object]:
        info, mirrored = entry.info, entry.clip.mirrored
        given = {"type": info.type, "hand": info.hand, "style": info.style, "posture": info.posture, "mirror": mirrored}
        return {
            "lexeme": info.lexeme.strip() or info.type,
            **{key: value for key, value in given.items() if value},
            "map": entry.map,
            **self._clip(entry.clip.flipped() if mirrored else entry.clip),
        }

    def _clip(self, clip: Clip) -> dict[str, object]:
        files = {"clip": self._motion(clip)}
        if not clip.file.is_bvh:
            files["skeleton"] = self.skeleton(clip.skeleton)
        elif mapping := self.mapping(clip.skeleton):
            files["mapping"] = mapping
        if clip.mirrored:
            files = {"clip": self._mirror(clip, files)}
        joints = clip.noise_joints.replace(",", " ").split()
        noise = {**dict(clip.noise), **({"joints": joints} if joints else {})}
        optional = {"sync": {point: round(time, 6) for point, time in clip.sync}, "noise": noise}
        return {"name": clip.name, **files, **{key: value for key, value in optional.items() if value}}

    def _motion(self, clip: Clip) -> str:
        key, source = (clip.file, clip.edits), clip.file.path
        if key not in self._files:
            stem = source.stem if clip.edits.speed == 1 else clip.name
            self._put(self._place(key, "clips", stem, source.suffix.lower(), source), clip.file.encode(clip.edits))
        return self._files[key]

    def _mirror(self, clip: Clip, files: dict[str, str]) -> str:
        """Only a gesture can be mirrored as it plays."""
        key = tuple(files.values())
        if key not in self._files:
            paths = {role: self._folder / name for role, name in files.items()}
            mirrored = convert(paths["clip"], mirror=True, skeleton=paths.get("skeleton"), mapping=paths.get("mapping"))
            mirrored.save(self._folder / self._place(key, "clips", clip.name, ".vrma", clip.file.path))
        return self._files[key]

    def skeleton(self, rig: RigFile) -> str:
        """As a .sk, with its mapping beside it."""
        if rig not in self._files:
            name = self._place(rig, "skeletons", rig.path.stem, ".sk", rig.path)
            self._put(name, rig.sk_text())
            if corrections := rig.corrections():
                self._put(name.removesuffix(".sk") + ".mapping.json", corrections)
        return self._files[rig]

    def mapping(self, rig: RigFile) -> str:
        """Nothing if the rig needs none."""
        corrections = rig.corrections()
        if corrections and corrections not in self._files:
            self._put(self._place(corrections, "mappings", rig.path.stem, ".json", rig.path), corrections)
        return self._files.get(corrections, "")

    def _place(self, key: object, folder: str, stem: str, suffix: str, source: Path) -> str:
        """A file name that any system allows, and that differs from the others in more than case."""
        plain = re.sub(r"[^\w@+-]", "_", stem)[:100]
        taken = {name.casefold() for name in self._sources}
        name, count = f"{folder}/{plain}{suffix}", 1
        while name.casefold() in taken:
            count += 1
            name = f"{folder}/{plain}_{count}{suffix}"
        self._files[key], self._sources[name] = name, source
        return name

    def _put(self, name: str, data: str | bytes) -> None:
        (self._folder / name).parent.mkdir(exist_ok=True)
        (self._folder / name).write_bytes(data.encode("utf-8", "surrogateescape") if isinstance(data, str) else data)

    @contextmanager
    def _about_sources(self) -> Iterator[None]:
        """The engine's messages name the user's files in place of their copies."""

        def reworded(message: object) -> str:
            text = str(message)
            for name, source in self._sources.items():
                text = text.replace(str(self._folder / name), str(source))
            return re.sub(re.escape(str(self._folder / "pack.json")) + r": ([\w.\[\]]+: )?", "", text)

        try:
            with warnings.catch_warnings(record=True, action="always", category=GesturaWarning) as caught:
                yield
        except Error as error:
            raise Error(reworded(error)) from None
        for warning in caught or ():
            self._notes.warn(reworded(warning.message))
