"""A command's input in parts, and the folder that keeps their results for a run that starts again."""

import gc
import hashlib
import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from nlg_recipes.checkpoint.locating import file_stamps, locate
from nlg_recipes.errors import NlgError
from nlg_recipes.files import check_writable, write_text
from nlg_recipes.pipelines.planner import checkpoint_of
from nlg_recipes.version import __version__

logger = logging.getLogger(__name__)

_YOUNG_OBJECTS = 20_000  # between collections: more than a chunk of trees holds, so that few are ever walked
_T = TypeVar("_T")


class Job(NamedTuple):
    """What a command does with its items. It is sent to other processes, so it can hold no lambda."""

    load: partial[Any]  # gives the pipeline
    run: partial[Any]  # from the pipeline and some items to their results
    # The pipeline's own chunks. An item then has the same batch as in one process, and so the same rounding.
    parts: Callable[[Iterable[Any]], Iterator[list[Any]]]
    result: Any  # the type of a result


def start(load: Callable[[], _T]) -> _T:
    """Load a pipeline, and set the process up for it."""
    # Torch and the tables make many lasting objects, which the collector would walk again and again.
    gc.disable()
    try:
        pipeline = load()
    finally:
        gc.freeze()
        gc.enable()
    gc.set_threshold(_YOUNG_OBJECTS)
    if "torch" in sys.modules:
        from nlg_recipes.machine import tune_process

        tune_process()
    return pipeline


class FinishedParts:
    """A JSON file for each part, named for all that decides its results. So no run can pick up another's.

    Args:
        folder: It is made if need be, and nothing in it is deleted.
        job: Its options and its checkpoints' files go into the names, beside a part's items.
    """

    def __init__(self, folder: Path, job: Job) -> None:
        from pydantic import TypeAdapter

        self._folder, self._found = folder.expanduser(), 0
        self._folder.mkdir(parents=True, exist_ok=True)
        check_writable(self._folder / "part.json")
        self._results = TypeAdapter(list[job.result])  # type: ignore[name-defined]
        options = job.load.keywords | job.run.keywords
        checkpoints = [_checkpoint(options[name]) for name in ("model", "planner") if name in options]
        self._settings = json.dumps([__version__, job.load.func.__qualname__, options, checkpoints], default=vars)

    def load(self, part: list[Any]) -> list[Any] | None:
        """The part's results, or None if they are absent or damaged."""
        with suppress(OSError, ValueError):
            results = self._results.validate_python(json.loads(self._path(part).read_bytes()))
            if len(results) == len(part):
                self._found += 1
                return results
        return None

    def save(self, part: list[Any], results: list[Any]) -> None:
        write_text(self._path(part), json.dumps(results, default=vars))

    def report(self) -> None:
        if self._found:
            logger.info("%d %s already finished", self._found, "part was" if self._found == 1 else "parts were")

    def _path(self, part: list[Any]) -> Path:
        return self._folder / f"{hashlib.sha256(f'{self._settings}{part!a}'.encode()).hexdigest()[:32]}.json"


def _checkpoint(model: str) -> object:
    """What changes when the checkpoint does. A folder from the Hub is named for its commit."""
    with suppress(NlgError):  # a fast run ignores its model
        folder = locate(checkpoint_of(model), weights=False)
        return [folder.name, [stamp[:3] for stamp in file_stamps(folder)]]
    return None
