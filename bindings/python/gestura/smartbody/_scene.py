"""The scene, which holds everything else and runs scripts."""

import importlib.util
import os
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, ClassVar

from .._core import Error
from .._options import StrPath
from . import _python2, _values
from ._assets import SBAssetManager
from ._blends import SBAnimationBlendManager
from ._bml import SBBmlProcessor
from ._character import SBCharacter
from ._gesture_maps import SBGestureMapManager
from ._ignored import LOCOMOTION, PHYSICS, REACHING, RENDERING, RUNTIME, SPEECH, Topic
from ._joint_maps import SBJointMapManager
from ._library import Library
from ._objects import Ignored, Notes, Registry, SBObject, Scripted
from ._pawn import SBPawn
from ._retargeting import SBRetargetManager
from ._scene_settings import SceneSettings
from ._simulation import Callback, SBScript, SBSimulationManager

_TYPES = "StringVec DoubleVec FloatVec IntVec VecArray StringMap VecMap QuatMap SrVec SrQuat SrMat"
_CALLBACKS = "SBEventHandler PythonController SBSceneListener CharacterListener TransitionRule Nvbg"


class SBBehaviorSet(SBObject):
    """The name of a script, for a menu."""

    def getScript(self) -> str:
        return str(self.getString("script"))

    def setScript(self, script: str) -> None:
        self.setString("script", script)


class SBBehaviorSetManager(Scripted):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self._sets = Registry[SBBehaviorSet]("behaviour set")
        self.getBehaviorSet = self._sets.get
        self.getNumBehaviorSets = self._sets.count
        self.removeBehaviorSet = self._sets.remove

    def createBehaviorSet(self, name: str) -> SBBehaviorSet:
        return self._sets.add(name, SBBehaviorSet(self._notes, name, {"script": ""}))


class SBScene(SceneSettings):
    """Assets, maps, characters and a clock. Scenes share nothing.

    `globals` holds what SmartBody gives a script, such as `scene`, `bml` and `sim`, and what scripts define.
    """

    _ignores: ClassVar[dict[Topic, str]] = {
        RENDERING: "createCamera removeCamera getCamera *ActiveCamera getCameraNames getNumCameras",
        PHYSICS: "getPhysicsManager getCollisionManager",
        LOCOMOTION: "getSteerManager getMotionGraphManager",
        REACHING: "getReachManager getHandConfigurationManager",
        SPEECH: "createFaceDefinition getFaceDefinition getFaceDefinitionNames getNumFaceDefinitions getDiphoneManager",
        RUNTIME: """getEventManager getServiceManager getVHMsgManager vhmsg vhmsg2 addSceneListener removeSceneListener
            setCharacterListener setProcessId setDefaultCharacter setDefaultRecipient setRemoteMode isRemoteMode
            startFileLogging stopFileLogging setSystemParameter""",
    }

    def __init__(self, media_path: StrPath = ".") -> None:
        notes = Notes()
        super().__init__(notes)
        assets = self._assets = SBAssetManager(notes, media_path)
        self._blends = SBAnimationBlendManager(assets)
        self._library = Library(assets, self._blends)
        self._gesture_maps = SBGestureMapManager(notes, self._library.mapped_motion)
        self._joint_maps = SBJointMapManager(assets)
        self._retargets = SBRetargetManager(notes)
        self._behavior_sets = SBBehaviorSetManager(notes)
        self._sim = SBSimulationManager(notes, self._advance)
        self._pawns = Registry[SBPawn]("pawn")
        self._characters = Registry[SBCharacter]("character")
        self._bml = SBBmlProcessor(self._library, self._sim, self._characters, self._pawns)

        self.addAssetPath = assets.addAssetPath
        self.removeAssetPath = assets.removeAssetPath
        self.removeAllAssetPaths = assets.removeAllAssetPaths
        self.getAssetPaths = self.getLocalAssetPaths = assets.getAssetPaths
        self.loadAsset = assets.loadAsset
        self.loadAssets = assets.loadAssets
        self.loadAssetsFromPath = assets.loadAssetsFromPath
        self.getMotion = assets.getMotion
        self.getMotionNames = assets.getMotionNames
        self.getNumMotions = assets.getNumMotions
        self.createSkeleton = assets.createSkeleton
        self.getSkeleton = assets.getSkeleton
        self.getSkeletonNames = assets.getSkeletonNames
        self.getNumSkeletons = assets.getNumSkeletons
        self.getCharacter = self._characters.get
        self.getCharacterNames = self._characters.names
        self.getNumCharacters = self._characters.count
        self.getPawnNames = self._pawns.names
        self.getScript = self._sim._scripts.get
        self.getScriptNames = self._sim._scripts.names
        self.getNumScripts = self._sim._scripts.count
        self.removeScript = self._sim._scripts.remove
        self.update = self._sim._update

        self._module = ModuleType("__main__")
        self.globals: dict[str, Any] = vars(self._module)
        self._supplied = self._script_globals()
        self.globals.update(self._supplied)

    def _script_globals(self) -> dict[str, object]:
        def viewer(call: str) -> Callable[[], object]:
            return lambda: self._ignore(call, RENDERING)

        return {
            "scene": self,
            "getScene": lambda: self,
            "bml": self._bml,
            "sim": self._sim,
            "steerManager": Ignored(self._notes, LOCOMOTION),
            "getCamera": viewer("getCamera"),
            "getViewer": viewer("getViewer"),
            "printlog": print,
            "SBScript": SBScript,
            **{name: getattr(_values, name) for name in _TYPES.split()},
            **dict.fromkeys(_CALLBACKS.split(), Callback),
        }

    def run(self, script: StrPath) -> bool:
        """Runs a file of Python 3 or 2 from the script paths.

        As in SmartBody, it shares the globals of its caller, if this scene is the `scene` there. Else it has `globals`.
        """
        caller = sys._getframe(1).f_globals
        self._run(script, caller if caller.get("scene") is self else self.globals)
        return True

    def _run(self, script: StrPath, names: dict[str, Any]) -> None:
        paths = self._assets._paths
        file = paths.find_script(script)
        try:
            source = importlib.util.decode_source(file.read_bytes())
        except (OSError, SyntaxError, UnicodeError) as error:
            raise Error(f"{file}: cannot be read as UTF-8 or as the encoding that it declares: {error}") from None
        code = _python2.compile_script(source, str(file))
        paths.scripts = [file, *(other for other in paths.scripts if other != file)]

        for name, value in {**self._supplied, **_python2.BUILTINS, "os": os, "sys": sys}.items():
            names.setdefault(name, value)
        outer_file, outer_module = names.get("__file__"), sys.modules.get("SmartBody")
        names["__file__"], sys.modules["SmartBody"] = str(file), self._module
        try:
            exec(code, names)
        finally:
            names["__file__"] = outer_file or str(file)
            if outer_module is None:
                del sys.modules["SmartBody"]
            else:
                sys.modules["SmartBody"] = outer_module

    def command(self, line: str) -> bool:
        """Of SmartBody's old commands, only `bml char NAME <…>` has an effect."""
        if sent := re.fullmatch(r"\s*(?:test\s+)?bml\s+char(?:acter)?\s+(\S+)\s+(<.*)", line, re.DOTALL):
            self._bml.execBML(sent[1], sent[2])
        else:
            self._notes.warn(f'ignored the command "{line}" and the like: only "bml char" is understood', "command")
        return True

    def commandAt(self, seconds: float, line: str) -> bool:
        self._sim._after(seconds, lambda: self.command(line))
        return True

    def _advance(self, time: float) -> None:
        for character in self._characters:
            character._performance.advance_to(time)
            self._bml._follow(character, list(character._performance.targets))

    def _is_free(self, name: str) -> bool:
        if name in self._pawns.items:
            self._notes.warn(f'there is already a character or pawn named "{name}", so no other is made')
        return name not in self._pawns.items

    def createCharacter(self, name: str, _kind: str = "") -> SBCharacter | None:
        """It is the mannequin until it is given a skeleton."""
        if not self._is_free(name):
            return None
        character = SBCharacter(name, self, self._library, self._gesture_maps._maps, self._sim)
        self._pawns.add(name, character)
        return self._characters.add(name, character)

    def createPawn(self, name: str) -> SBPawn | None:
        return self._pawns.add(name, SBPawn(self._notes, name)) if self._is_free(name) else None

    def getPawn(self, name: str) -> SBPawn | None:
        """SmartBody's window comes with a camera, which is made when it is first asked for."""
        if name in ("camera", "cameraDefault") and name not in self._pawns.items:
            return self.createPawn(name)
        return self._pawns.get(name)

    def getNumPawns(self) -> int:
        return self._pawns.count() - self._characters.count()

    def removePawn(self, name: str) -> None:
        self._pawns.remove(name)
        self._characters.remove(name)

    removeCharacter = removePawn

    def removeAllCharacters(self) -> None:
        for name in self._characters.names():
            self.removePawn(name)

    def removeAllPawns(self) -> None:
        for name in self._pawns.items.keys() - self._characters.items.keys():
            self.removePawn(name)

    def addScript(self, name: str, script: SBScript) -> None:
        self._sim._scripts.add(name, script)

    def getMediaPath(self) -> str:
        return self._assets._paths.media

    def setMediaPath(self, path: StrPath) -> None:
        paths = self._assets._paths
        paths.media = "."
        paths.media = str(paths.in_media(path))

    def getAssetManager(self) -> SBAssetManager:
        return self._assets

    def getBlendManager(self) -> SBAnimationBlendManager:
        return self._blends

    def getGestureMapManager(self) -> SBGestureMapManager:
        return self._gesture_maps

    def getJointMapManager(self) -> SBJointMapManager:
        return self._joint_maps

    def getRetargetManager(self) -> SBRetargetManager:
        return self._retargets

    def getBehaviorSetManager(self) -> SBBehaviorSetManager:
        return self._behavior_sets

    def getSimulationManager(self) -> SBSimulationManager:
        return self._sim

    def getBmlProcessor(self) -> SBBmlProcessor:
        return self._bml

    getAssetStore = getAssetManager
    getStateManager = getBlendManager
