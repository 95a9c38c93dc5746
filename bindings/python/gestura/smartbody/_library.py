"""Turns the names in a scene into the clips of a pack."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os.path import commonprefix

from .._core import Error
from ._assets import SBAssetManager
from ._blends import SBAnimationBlendManager
from ._gesture_maps import SBGestureMap
from ._motion import SBMotion, is_noise
from ._objects import suggestion
from ._recipe import Clip, Entry, Recipe
from ._skeleton import SBSkeleton

_NOISE_RANGES = {"scale": (0, 1), "frequency": (-1, 1)}


class Library:
    def __init__(self, assets: SBAssetManager, blends: SBAnimationBlendManager) -> None:
        self.assets, self._blends, self._notes = assets, blends._blends, assets._notes
        self.load = functools.lru_cache(256)(functools.partial(Recipe.load, notes=self._notes))

    def motion(self, name: str, place: Sequence[float] = (0, 0, 0)) -> SBMotion | None:
        """A motion, or a blend's nearest to `place`. As in a pack, case matters only where it tells two apart."""
        if motion := self.assets.getMotion(name):
            return motion
        if blend := self._blends.get(name):
            motion = blend._nearest(place)
            if motion and not motion._skeleton:
                motion.setMotionSkeletonName(blend._skeleton)
            return motion
        known = next((known for known in self.names() if known.casefold() == name.strip().casefold()), None)
        return self.motion(known, place) if known else None

    def names(self) -> list[str]:
        return list({**self.assets._motions.items, **self.assets._by_file_name, **self._blends.items})

    def mapped_motion(self, name: str) -> SBMotion | None:
        motion = self.motion(name)
        if motion is None and not self._notes.has_warned(("missing", name)):
            blend = self._blends.get(name)
            cause = (
                f'no motion of the blend "{name}" is loaded'
                if blend
                else f'no motion or blend is named "{name}"{suggestion(name, self.names(), 0.8)}'
            )
            self._notes.warn(f"left out of a gesture map: {cause}", ("missing", name))
        return motion

    def recipe(self, maps: Mapping[str, SBGestureMap], own: SBSkeleton, opening: str) -> Recipe:
        """`maps` go by their names in the pack. The character starts in `opening`, or the first posture named."""
        clip = functools.cache(lambda motion: self.clip(motion, own))
        entries = tuple(
            Entry(role, info, clip(motion))
            for role, gestures in maps.items()
            for info in gestures._entries
            if (motion := self.mapped_motion(info.animation))
        )
        named = dict.fromkeys(entry.info.posture for entry in entries if entry.info.posture.strip())
        if opening in named or (opening and self.motion(opening)):
            named = {opening: None} | named
        loops = {posture: self.motion(posture) for posture in named}
        return Recipe(entries, tuple((posture, clip(loop) if loop else None) for posture, loop in loops.items()))

    def playable(self, names: Iterable[str], own: SBSkeleton) -> Iterable[Clip]:
        """Each by the name given. One that has no skeleton is left out with a warning."""
        for name in names:
            motion = self.motion(name)
            if motion is None:
                continue
            motion.getNumFrames()  # Reads the file, since a damaged one is an error.
            try:
                yield replace(self.clip(motion, own), name=name)
            except Error as error:
                self._notes.warn(f"left out of the pack: {error}")

    def clip(self, motion: SBMotion, own: SBSkeleton) -> Clip:
        skeleton, renamed = self._skeleton_of(motion, own)
        rig = skeleton._file()
        assert rig
        marks = motion._marks if any(motion._marks.values()) else {}
        return Clip(
            motion._name,
            motion._file,
            rig,
            replace(motion._edits, scale=motion._edits.scale / skeleton._scale, renamed=renamed),
            motion._mirrored,
            tuple((point, time) for point, time in marks.items() if 0 <= time <= 1e5),
            next((text for tag, text in motion._metadata.items() if is_noise(tag, "joints")), ""),
            tuple(self._noise(motion)),
        )

    def _noise(self, motion: SBMotion) -> Iterable[tuple[str, float]]:
        for tag, text in motion._metadata.items():
            for key, (least, most) in _NOISE_RANGES.items():
                if not is_noise(tag, key):
                    continue
                try:
                    value = float(text)
                except ValueError:
                    value = float("nan")
                if least <= value <= most:
                    yield key, value
                else:
                    self._notes.warn(
                        f'ignored the {tag} "{text}" of {motion._name}: use a number from {least} to {most}'
                    )

    def _skeleton_of(self, motion: SBMotion, own: SBSkeleton) -> tuple[SBSkeleton, tuple[tuple[str, str], ...]]:
        """The skeleton that a motion was made for, and what that calls the joints which the motion calls otherwise.

        Of those that have most of its joints: the one that it names, the nearest on disk, or the character's own.
        """
        path, loaded = motion._file.path, list(self.assets._skeletons)
        if motion._file.is_bvh:
            carried = SBSkeleton(self._notes, path)
            carried._joint_map = motion._joint_map
            mapped = (known for known in loaded if known._path == path and known._joint_map is not None)
            return next(mapped, carried), ()

        def preference(skeleton: SBSkeleton) -> tuple[bool, int]:
            folder = skeleton._path.parent.parts if skeleton._path else ()
            return skeleton._name == motion._skeleton, len(commonprefix([folder, path.parent.parts]))

        candidates = sorted([own, *loaded] if own._path else loaded, key=preference, reverse=True)
        if motion._skeleton and not any(skeleton._name == motion._skeleton for skeleton in candidates):
            self._notes.warn(
                f"ignored the skeleton that a motion names: {self.assets._skeletons.miss(motion._skeleton)}"
            )
        beside = (SBSkeleton(self._notes, file) for file in sorted(path.parent.glob("*.sk")))
        joints = motion._file.joints
        standard = motion._joint_map or {}
        for skeleton in (skeleton for group in (candidates, beside) for skeleton in group):
            names = skeleton._standard_names()
            by_standard_name = {name: joint for joint, name in names.items()}
            renamed = {
                joint: by_standard_name[standard.get(joint, joint)]
                for joint in sorted(joints - names.keys())
                if standard.get(joint, joint) in by_standard_name
            }
            if 2 * (len(joints & names.keys()) + len(renamed)) >= len(joints):
                return skeleton, tuple(renamed.items())
        raise Error(f"{path}: no skeleton has its joints, such as {min(joints)}; load the one that it was made for")
