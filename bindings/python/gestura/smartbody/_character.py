"""A character of a scene: SmartBody's calls, and Gestura's own for getting the result."""

import math
import shlex
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from .._animation import Animation
from .._assets import Rig
from .._core import Error
from .._feedback import Feedback
from .._options import StrPath
from .._pose import Pose
from . import _attributes
from ._attributes import DEFAULT_MAP
from ._gesture_maps import SBGestureMap
from ._ignored import LOCOMOTION, REACHING, RENDERING, RUNTIME, SPEECH, Topic
from ._library import Library
from ._objects import Registry, suggestion
from ._pawn import SBPawn
from ._performance import Performance, Point, Setup
from ._recipe import Clip, PackWriter
from ._rig_files import RigFile
from ._saving import replacing
from ._scene_settings import SceneSettings
from ._simulation import SBSimulationManager
from ._skeleton import SBSkeleton
from ._values import SrMat, SrVec


class _Body(NamedTuple):
    file: RigFile | None
    rig: Rig
    unit: float  # Metres in one of the file's.
    lift: float  # Metres from the file's zero up to the engine's.
    eye: int  # The joint at which others look.


class SBCharacter(SBPawn):
    _ignores: ClassVar[dict[Topic, str]] = {
        RENDERING: "setDeformableMeshName setDeformableMeshScale",
        LOCOMOTION: "addJointTrajectoryConstraint *MotionGraph startMotionGraph startMotionGraphRandomWalk",
        REACHING: "*Reach",
        SPEECH: """*FaceDefinition *Voice *VoiceCode *VoiceBackup setVoiceBackupCode setUseVisemeCurves
            *VisemeTimeOffset setSoftEyes interruptFace createBlendShapeChannel updateFaceDefinition""",
        RUNTIME: """addController removeController getControllerByName getControllerNames getNumControllers
            setAutomaticPruning pruneControllers *Nvbg""",
    }

    def __init__(
        self,
        name: str,
        settings: SceneSettings,
        library: Library,
        gesture_maps: Registry[SBGestureMap],
        sim: SBSimulationManager,
    ) -> None:
        super().__init__(settings._notes, name, _attributes.DEFAULTS)
        self._settings, self._library, self._gesture_maps, self._sim = settings, library, gesture_maps, sim
        self._performance = Performance(library.load)
        self._loaded: _Body | None = None
        self._opening = ""  # The posture in which the clock started.
        self._posture = ""  # The last that was sent.
        self.setSkeleton(SBSkeleton(self._notes, None))

    def getSkeleton(self) -> SBSkeleton:
        return self._skeleton

    def setSkeleton(self, skeleton: SBSkeleton) -> None:
        if not isinstance(skeleton, SBSkeleton):
            raise Error(f"setSkeleton takes a skeleton, not {skeleton!r}; is its name right, and its file loaded?")
        taken = skeleton._joint_matrix not in (None, self._joint_matrix)
        self._skeleton: SBSkeleton = skeleton._copy() if taken else skeleton
        self._skeleton._joint_matrix = self._joint_matrix

    def createStandardControllers(self) -> None:
        """A character always has them."""

    def getHeight(self) -> float:
        """In the scene's unit."""
        return float(self.rig.describe()["height"]) / self._unit()

    @property
    def rig(self) -> Rig:
        """Its skeleton as the engine has it, with the names of the joints in a pose."""
        return self._body().rig

    def pose(self) -> Pose:
        """Its pose at the scene's time, in metres and in its own space."""
        return self._ready().pose(self._sim.getTime())

    def feedback(self) -> list[Feedback]:
        """All BML feedback up to the scene's time."""
        return list(self._performance.feedback)

    def render(self, fps: float = 60) -> Animation:
        """All that it has been sent, from time 0 until the last movement ends."""
        return self._ready().render(fps)

    def plan(self) -> dict[str, Any]:
        """What was decided for all that it has been sent."""
        return self.render().plan()

    def save(self, file: StrPath) -> None:
        """Writes `render()` as a .glb, or in any other format of `Animation.save`."""
        self._library.assets._refuse_overwrite(file)
        self.render().save(file)

    def save_pack(self, folder: StrPath, motions: Iterable[str] | None = None) -> list[str]:
        """Writes its gesture maps and postures as a pack, with `motions` to play by name. The default is all.

        The folder is new or empty, or holds an unchanged pack from an earlier call.
        Returns the options with which `gestura render` performs as this character does.
        """
        library, setup, file = self._library, self._setup(needs_map=True), self._body().file
        names = library.names() if motions is None else list(motions)
        for name in names if motions is not None else ():
            if library.motion(name) is None:
                raise Error(f'no motion or blend is named "{name}"{suggestion(name, library.names())}')
        flipped = [entry.clip.name for entry in setup.recipe.entries if entry.clip.mirrored]
        plain = {entry.clip.name for entry in setup.recipe.entries if not entry.clip.mirrored}
        others = dict.fromkeys(name for name in (*flipped, *names) if name not in plain)
        animations = tuple(library.playable(others, self._skeleton))
        if not setup.recipe.entries and not animations:
            raise Error(f"{self._name} has no gestures or motions to save")

        settings = [word for key, value in setup.settings for word in ("--set", f"{key}={value}")]
        settings += ["--seed", str(setup.seed)] if setup.seed else []
        description = f"From the SmartBody set-up of {self._name}. {shlex.join(settings)}".strip()
        options = ["--pack", str(folder)]
        with replacing(Path(folder)) as new:
            writer = PackWriter(new, self._notes)
            if file and file.path.suffix.lower() == ".sk":
                options += ["--character", str(Path(folder, writer.skeleton(file)))]
            elif file:
                mapping = writer.mapping(file)
                options += ["--character", str(file.path), *(("--mapping", str(Path(folder, mapping))) * bool(mapping))]
            writer.write(replace(setup.recipe, animations=animations, description=description))
        return options + settings

    def _check_attribute(self, name: str, value: Any) -> None:
        super()._check_attribute(name, value)
        _attributes.check(name, value)
        if value != _attributes.WITHOUT_EFFECT.get(name, value):
            self._notes.warn(f'ignored the attribute "{name}": it tunes a scheduler that Gestura does not have')

    def _admit_attribute(self, name: str) -> None:
        """Any emotion may have a map."""
        emotion = name.removeprefix(DEFAULT_MAP)
        usual = ("Emphatic", "Meek")
        if emotion == name or not emotion.isalpha():
            super()._admit_attribute(name)
        elif emotion not in usual and (hint := suggestion(emotion, usual, 0.75)):
            raise Error(f'{self._name} has no attribute "{name}"{hint}')

    def setStringAttribute(self, name: str, value: object = None) -> None:
        super().setStringAttribute(_attributes.current_name(name), value)

    setBoolAttribute = setDoubleAttribute = setBool = setDouble = setStringAttribute

    def _values(self) -> dict[str, Any]:
        return {name: attribute.getValue() for name, attribute in self._attributes.items()}

    def _maps(self, needs_map: bool) -> dict[str, SBGestureMap]:
        """By their names in a pack. Without a `gestureMap`, the default is the map with the character's name."""
        known, values, maps = self._gesture_maps, self._values(), {}
        for attribute, role in _attributes.map_roles(values).items():
            if gestures := known.get(values[attribute] or self._name):
                maps[role] = gestures
            elif needs_map and values[attribute]:
                message = f"the {attribute} of {self._name}: {known.miss(values[attribute])}"
                if attribute == DEFAULT_MAP:
                    raise Error(message)
                self._notes.warn(f"ignored {message}")
            elif needs_map and known.count():
                self._notes.warn(f'{self._name} has no gesture map; name one in its attribute "{DEFAULT_MAP}"')
        return maps

    def _setup(self, needs_map: bool) -> Setup:
        recipe = self._library.recipe(self._maps(needs_map), self._skeleton, self._opening)
        return Setup(self.rig, recipe, tuple(_attributes.settings(self._values()).items()), self._settings._seed())

    def _prepare(self, named: dict[str, Clip], needs_map: bool) -> Performance:
        """Brings the performance up to date with the set-up."""
        before = self._performance.setup
        if before and before.recipe.postures and self._sim.getTime() > 0:
            self._opening = before.recipe.postures[0][0]
        self._performance.prepare(self._setup(needs_map), named)
        return self._performance

    def _ready(self) -> Performance:
        """Once the clock runs, a change in the set-up waits for the next block."""
        if self._performance.setup and self._sim.getTime() > 0:
            return self._performance
        return self._prepare({}, needs_map=False)

    def _body(self) -> _Body:
        file = self._skeleton._file()
        if self._loaded is None or self._loaded.file != file:
            rig = file.load() if file else Rig.mannequin()
            described = rig.describe()
            unit, eye = described["metresPerUnit"], "leftEye" if "leftEye" in described["humanoid"] else "head"
            self._loaded = _Body(file, rig, unit, file.lift(rig) if file else 0, rig.bone(eye))
        return self._loaded

    def _unit(self) -> float:
        """Metres in one unit of the scene."""
        return self._body().unit / self._skeleton._scale if self._skeleton._path else self._settings.getScale()

    def _own_point(self, point: Iterable[float]) -> Point:
        """From the scene to the character's own space."""
        unit = self._unit()
        offset = SrVec(*((there - here) * unit for there, here in zip(point, self.getPosition(), strict=True)))
        return tuple(offset.rotY(-math.radians(self.getHPR()[0])).addVec(SrVec(0, self._body().lift, 0)))

    def _joint_matrix(self, joint: int) -> SrMat:
        heading, unit, world = math.radians(self.getHPR()[0]), self._unit(), self.pose().world[joint]
        x, y, z = world[:3, 3] / unit
        place = SrVec(x, y - self._body().lift / unit, z).rotY(heading).addVec(self.getPosition())
        return SrMat([*(SrVec(*world[:3, axis]).rotY(heading) for axis in range(3)), place])

    def _focus(self, joint: str) -> SrVec | None:
        if not joint:
            return self._joint_matrix(self._body().eye).getTranslation()
        found = self._skeleton.getJointByName(joint)
        return found.getMatrixGlobal().getTranslation() if found else None
