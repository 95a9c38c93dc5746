"""The maps that give joints SmartBody's standard names."""

from ._assets import SBAssetManager
from ._motion import SBMotion
from ._objects import Registry, SBObject, Scripted
from ._skeleton import SBSkeleton


class SBJointMap(SBObject):
    def __init__(self, assets: SBAssetManager, name: str) -> None:
        super().__init__(assets._notes, name)
        self._assets = assets
        self._targets: dict[str, str] = {}

    def setMapping(self, source: str, target: str) -> None:
        self._targets[source] = target

    def removeMapping(self, source: str) -> None:
        self._targets.pop(source, None)

    def getMapTarget(self, source: str) -> str:
        return self._targets.get(source, "")

    def getMapSource(self, target: str) -> str:
        return next((source for source, known in self._targets.items() if known == target), "")

    def getNumMappings(self) -> int:
        return len(self._targets)

    def getSource(self, index: int) -> str:
        return list(self._targets)[index]

    def getTarget(self, index: int) -> str:
        return list(self._targets.values())[index]

    def applySkeleton(self, asset: SBSkeleton | SBMotion | None) -> None:
        if asset is not None:
            asset._joint_map = self._targets  # Shared, so that later mappings apply too.

    def applySkeletonInverse(self, asset: SBSkeleton | SBMotion | None) -> None:
        if asset is not None:
            asset._joint_map = None

    applyMotion = applySkeleton
    applyMotionInverse = applySkeletonInverse

    def applyMotionRecurse(self, *scene_and_folder: object) -> None:
        """Maps the motions that were loaded from a folder. Some editions pass the scene first."""
        folder = self._assets._paths.find(str(scene_and_folder[-1]))
        for motion in self._assets._motions:
            if folder in motion._file.path.parents:
                self.applyMotion(motion)

    def guessMapping(self, *_skeleton: object) -> bool:
        """Every skeleton that has no map is guessed."""
        return True


class SBJointMapManager(Scripted):
    def __init__(self, assets: SBAssetManager) -> None:
        super().__init__(assets._notes)
        self._assets = assets
        self._maps = Registry[SBJointMap]("joint map")
        self.getJointMap = self._maps.get
        self.getJointMapNames = self._maps.names
        self.removeJointMap = self._maps.remove
        self.removeAllJointMaps = self._maps.items.clear

    def createJointMap(self, name: str) -> SBJointMap:
        """A name that is taken gives the map that has it."""
        return self._maps.get(name) or self._maps.add(name, SBJointMap(self._assets, name))
