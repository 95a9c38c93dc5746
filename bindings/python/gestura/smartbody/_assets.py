"""The motions and skeletons of a scene."""

from pathlib import Path
from typing import ClassVar

from .._core import Error
from .._options import StrPath
from ._ignored import RENDERING, Topic
from ._motion import SBMotion
from ._motion_files import MotionFile
from ._objects import Notes, Registry, Scripted
from ._paths import Paths
from ._skeleton import SBSkeleton
from ._values import StringVec

_SKELETONS = (".sk", ".bvh", ".dae", ".fbx", ".glb", ".gltf", ".vrm")


class SBAssetManager(Scripted):
    """It is the asset store as well."""

    _ignores: ClassVar[dict[Topic, str]] = {RENDERING: "getMesh getDeformableMesh getMeshNames getNumMeshes"}

    def __init__(self, notes: Notes, media_path: StrPath) -> None:
        super().__init__(notes)
        self._paths = Paths(media_path)
        self._motions = Registry[SBMotion]("motion")
        self._skeletons = Registry[SBSkeleton]("skeleton")
        self._by_file_name: dict[str, SBMotion] = {}
        self._loaded: set[Path] = set()

    def addAssetPath(self, kind: str, path: StrPath) -> None:
        if str(path) not in self._paths.added(kind):
            self._paths.added(kind).append(str(path))

    def removeAssetPath(self, kind: str, path: StrPath) -> None:
        if str(path) in self._paths.added(kind):
            self._paths.added(kind).remove(str(path))

    def removeAllAssetPaths(self, kind: str) -> None:
        self._paths.added(kind).clear()

    def getAssetPaths(self, kind: str) -> StringVec:
        return StringVec(str(self._paths.in_media(path)) for path in self._paths.added(kind))

    getLocalAssetPaths = getAssetPaths

    def loadAssets(self) -> None:
        """Loads all that is under the paths of the kind "motion"."""
        for path in self._paths.added("motion"):
            self.loadAssetsFromPath(path)

    def loadAssetsFromPath(self, path: StrPath) -> None:
        """Loads a file, or all that is under a folder."""
        found = self._paths.find(path)
        if found is None or not found.is_dir():
            self.loadAsset(path)
            return
        files = [file for file in found.rglob("*") if not any(part[0] == "." for part in file.relative_to(found).parts)]
        for file in sorted(files, key=lambda file: (len(file.parts), file)):
            if file.is_file():
                self._load(file)

    def loadAsset(self, path: StrPath) -> None:
        found = self._text_twin(Path(path)) or self._paths.find(path)
        if found is None:
            self._notes.warn(f"{self._paths.in_media(path)}: does not exist, so nothing is loaded from it")
        elif found.is_dir():
            raise Error(f"{found}: is a folder; use loadAssetsFromPath")
        else:
            self._load(found)

    def _text_twin(self, path: Path) -> Path | None:
        """The .skm that a .skmb was made from: beside it, or in "motions" for one in "motionsBinary"."""
        if path.suffix.lower() != ".skmb":
            return None
        twin = str(path.with_suffix(".skm"))
        return self._paths.find(twin) or self._paths.find(twin.replace("motionsBinary", "motions"))

    def _load(self, path: Path) -> None:
        path = self._text_twin(path) or path
        if path in self._loaded:
            return
        self._loaded.add(path)
        kind = path.suffix.lower()
        if kind in _SKELETONS:
            self._add_skeleton(SBSkeleton(self._notes, path))
        if kind in (".skm", ".bvh"):
            self._add_file(MotionFile(path))
        elif kind == ".skmb":
            self._notes.warn(f"{path.parent}: binary .skmb motions are not read; put their .skm files beside them")

    def _refuse_overwrite(self, output: StrPath) -> None:
        """The engine plays copies of the scene's files, and so cannot tell that an output would replace one."""
        target = Path(output).resolve()
        if not target.is_file():
            return
        for file in self._loaded | self._paths.found:
            if any(own.is_file() and own.samefile(target) for own in (file, file.parent / f"{file.stem}.mapping.json")):
                raise Error(f"{output} is also an input and would be overwritten; choose another name")

    def _add_skeleton(self, skeleton: SBSkeleton) -> None:
        if known := self._skeletons.get(skeleton._name):
            self._notes.warn(f"{skeleton._path}: is left out, because {known._path} has its name")
        else:
            self._skeletons.add(skeleton._name, skeleton)

    def _add_file(self, file: MotionFile) -> None:
        """A motion goes by the name inside its file, or by the file's own if another has that one."""
        name = file.path.stem if self._motions.get(file.name) else file.name
        motion = SBMotion(self._notes, name, file, self._motions, self._skeletons)
        if known := self._motions.get(motion._name):
            self._notes.warn(f"{file.path}: is left out, because {known._file.path} has its name")
        else:
            self._by_file_name.setdefault(file.path.stem, self._motions.add(motion._name, motion))

    def addMotion(self, motion: SBMotion) -> bool:
        """False if another has its name."""
        if not isinstance(motion, SBMotion):
            raise Error(f"addMotion takes a motion, not {motion!r}")
        return self._motions.add_if_free(motion._name, motion)

    def removeMotion(self, motion: SBMotion) -> None:
        self._motions.remove(motion._name)
        self._by_file_name = {name: other for name, other in self._by_file_name.items() if other is not motion}

    def getMotion(self, name: str) -> SBMotion | None:
        return self._motions.get(name) or self._by_file_name.get(name)

    def getMotionNames(self) -> StringVec:
        return StringVec(sorted(self._motions.items))

    def getNumMotions(self) -> int:
        return self._motions.count()

    def getSkeleton(self, name: str) -> SBSkeleton | None:
        return self._skeletons.get(name)

    def getSkeletonNames(self) -> StringVec:
        return StringVec(sorted(self._skeletons.items))

    def getNumSkeletons(self) -> int:
        return self._skeletons.count()

    def createSkeleton(self, name: str) -> SBSkeleton:
        """A copy of a loaded skeleton, for one character. It may also name a file."""
        file = self._paths.find(name)
        if name not in self._skeletons.items and file and file.suffix.lower() in _SKELETONS:
            return SBSkeleton(self._notes, file)
        return self._skeletons.require(name)._copy()
