"""Where a script's relative paths lead."""

from collections.abc import Iterable
from os import fspath
from pathlib import Path

from .._core import Error
from .._options import StrPath
from ._objects import suggestion

_KINDS = ("motion", "script", "mesh", "audio", "seq", "ME")
_USUAL_SCRIPT_FOLDERS = ("scripts", "behaviorsets", "examples", "sbm-common/scripts")


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", "surrogateescape")
    except OSError as error:
        raise Error(f"{path}: cannot be read: {error.strerror}") from None


class Paths:
    def __init__(self, media: StrPath) -> None:
        self.media = fspath(media)
        self.scripts: list[Path] = []  # Those that have run, the latest first.
        self.found: set[Path] = set()  # Resolved.
        self._added: dict[str, list[str]] = {kind: [] for kind in _KINDS}

    def added(self, kind: str) -> list[str]:
        if kind not in self._added:
            raise Error(f'there are no asset paths of the kind "{kind}"{suggestion(kind, _KINDS)}')
        return self._added[{"seq": "script", "ME": "motion"}.get(kind, kind)]

    def find(self, path: StrPath) -> Path | None:
        """Under the media path, the working folder, or the folder of a script."""
        relative = fspath(path).replace("\\", "/")
        places = (root / relative for root in (Path(self.media), Path(), *(file.parent for file in self.scripts)))
        found = next((place.resolve() for place in places if place.exists()), None)
        self.found.update([found] if found else [])
        return found

    def in_media(self, path: StrPath) -> Path:
        return self.find(path) or Path(self.media, path).absolute()

    def find_script(self, name: StrPath) -> Path:
        folders = [*self._added["script"], ".", *_USUAL_SCRIPT_FOLDERS]
        for spelling in (fspath(name), f"{fspath(name)}.py"):
            for folder in folders:
                if (found := self.find(Path(folder, spelling))) and found.is_file():
                    return found
        hint = suggestion(Path(name).name, self._scripts_in(folders))
        raise Error(f'no script is named "{name}"{hint or "; add its folder with scene.addAssetPath"}')

    def _scripts_in(self, folders: Iterable[str]) -> list[str]:
        places = [*filter(None, map(self.find, folders)), *(file.parent for file in self.scripts)]
        return [script.name for place in places for script in place.glob("*.py")]
