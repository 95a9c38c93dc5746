"""Bakes the lines of a manifest, on this machine's cores or on any executor."""

import os
import sys
import threading
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache, partial
from os import PathLike
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Literal, Unpack

from . import _core
from ._messages import warn
from ._options import Options, StrPath, columns_of, settings_of

_native: Any = vars(_core)["_baking"]


@dataclass(frozen=True)
class PrunedGesture:
    """A gesture that was left out. Its id is that of the plan."""

    id: str
    lexeme: str
    reason: str


@dataclass(frozen=True)
class BakedRow:
    """What became of one row of a manifest. An unchanged one has the warnings and gestures of its last bake."""

    line: int
    id: str
    outputs: list[Path]
    status: Literal["baked", "unchanged", "failed"]
    error: str
    warnings: list[str]
    pruned: list[PrunedGesture]


def bake(
    manifest: StrPath,
    *,
    executor: Executor | None = None,
    jobs: int | None = None,
    force: bool = False,
    strict: bool = False,
    report: StrPath | None = None,
    library: StrPath | None = None,
    own_clips: bool = False,
    on_row: Callable[[BakedRow, int, int], object] | None = None,
    progress: bool | None = None,
    character: StrPath | None = None,
    mapping: StrPath | None = None,
    packs: StrPath | Iterable[StrPath] = (),
    builtin: bool = True,
    rules: StrPath | bool = True,
    fps: float | None = None,
    idle_ends: bool = False,
    animation_only: bool = False,
    compact: bool = False,
    **options: Unpack[Options],
) -> list[BakedRow]:
    """Bakes each row of a manifest, in CSV or JSON Lines, and returns what became of each, in order.

    A row that fails does not stop the others, and raises nothing. Rows that are done outlast any exception.

    executor: Of `concurrent.futures`, or a Dask client's `get_executor()`. Its workers need the same version of
        this package and a temporary folder, and no shared disk. The default is threads of this process.
    jobs: Rows under way at once. The default is the number of cores, or with an executor at least 64.
    force: Bakes unchanged rows too.
    strict: A row with a warning fails.
    report: A .csv or .json to write.
    library: A .glb that gets a clip for each row, named by its id. Rows then need no output.
    own_clips: The library keeps the clips that the character came with.
    on_row: Is given each row as it is done, how many are, and how many there are. It may raise to stop.
    progress: Whether to draw a bar on standard error. The default is to, if that is a terminal.
    character, mapping, packs, rules, fps, idle_ends, animation_only, compact, options: Defaults for what a row
        leaves empty. `builtin=False` leaves out the built-in pack, and `rules=False` all gestures but those of tags.
    """
    settings_of(options)  # Raises what it would for `say`.
    defaults = columns_of(options)
    files = {"character": character, "mapping": mapping, "rules": None if isinstance(rules, bool) else rules}
    defaults += [(name, os.fspath(file)) for name, file in files.items() if file]
    defaults += [("packs", os.fspath(pack)) for pack in ([packs] if isinstance(packs, str | PathLike) else packs)]
    switches = {"no_builtin": not builtin, "tags_only": rules is False}
    switches |= {"idle_ends": idle_ends, "animation_only": animation_only, "compact": compact}
    defaults += [(name, "yes") for name, is_on in switches.items() if is_on]
    defaults += [] if fps is None else [("fps", str(fps))]

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if jobs is None:
        jobs = cores if executor is None else max(64, 2 * cores)
    stop = threading.Event()
    dispatch = None if executor is None else _Dispatch(executor, stop)
    draws = bool(sys.stderr and sys.stderr.isatty()) if progress is None else progress

    def take_row(row: tuple[Any, ...], done: int, total: int) -> None:
        if draws:
            _draw_bar(done, total)
        if on_row:
            on_row(_row_of(row), done, total)

    # The engine runs on another thread, so that this one is free for the handlers and for Ctrl-C.
    calls: SimpleQueue[Callable[[], object] | None] = SimpleQueue()

    def run() -> Any:
        handlers = lambda message: calls.put(partial(warn, message)), lambda *news: calls.put(partial(take_row, *news))
        choices = jobs, force, strict, report or "", library or "", own_clips
        return _native.bake(manifest, defaults, *choices, *handlers, stop.is_set, dispatch)

    with ThreadPoolExecutor(1) as driver:
        try:
            running = driver.submit(run)
            running.add_done_callback(lambda _: calls.put(None))
            while call := calls.get():
                call()
        finally:
            stop.set()
    if dispatch and dispatch.breakdown:
        raise dispatch.breakdown
    return [_row_of(row) for row in running.result()]


def _row_of(row: tuple[Any, ...]) -> BakedRow:
    line, name, outputs, status, error, warnings, pruned = row
    return BakedRow(line, name, outputs, status, error, warnings, [PrunedGesture(*gesture) for gesture in pruned])


def _draw_bar(done: int, total: int) -> None:
    width = 30
    bar = f"\rBaking [{'#' * (width * done // total):{width}}] {done} of {total}"
    print(bar, end="\n" if done == total else "", file=sys.stderr, flush=True)


@cache
def _worker() -> Any:
    """One for each process, which keeps its characters and packs from one order to the next."""
    return _native.Worker()


def _answer(order: bytes, ticket: str) -> bytes:
    """The unit of work. Dask would take two calls with the same arguments for one, and so each has a ticket."""
    return bytes(_worker().answer(order))


class _Dispatch:
    """Carries the engine's orders to an executor, on several threads at once."""

    def __init__(self, executor: Executor, stop: threading.Event) -> None:
        if not isinstance(executor, Executor):
            raise TypeError("the executor must be one of concurrent.futures; of a Dask client, pass get_executor()")
        self._executor, self._stop, self._submitting = executor, stop, threading.Lock()
        self.breakdown: Exception | None = None
        # This also has a pool of processes fork before the engine's threads exist.
        trial = executor.submit(_answer, b"", uuid.uuid4().hex)
        try:
            trial.result()
        except Exception as error:
            raise _core.Error(
                f"the executor cannot run Gestura ({error!r}); install version {_core.__version__} "
                "for each of its workers, and for a Dask scheduler"
            ) from error

    def __call__(self, order: bytes) -> bytes | str:
        """The answer, or why there is none."""
        try:
            with self._submitting:
                future = self._executor.submit(_answer, order, uuid.uuid4().hex)
        except Exception as error:
            return self._break_down(error)
        while not wait([future], timeout=0.2).done and not future.cancelled():
            if self._stop.is_set():
                future.cancel()
        try:
            return future.result()
        except (BrokenExecutor, CancelledError) as error:
            return self._break_down(error)
        except Exception as error:
            return f"the worker failed: {error!r}"

    def _break_down(self, error: Exception) -> str:
        if not self._stop.is_set():
            self.breakdown = error
            self._stop.set()
        return repr(error)
