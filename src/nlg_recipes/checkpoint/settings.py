"""A checkpoint: a transformers or PEFT folder, plus one JSON file with all else that inference needs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, get_args

from nlg_recipes.errors import NlgError
from nlg_recipes.files import write_text
from nlg_recipes.languages import tree_language
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.evidence import Thresholds

SETTINGS_FILE = "nlg_config.json"
FORMAT_VERSION = 1
_FORMAT = attrgetter("linearizer.track", "linearizer.input_format", "language")
Task = Literal["surface-realization", "planner", "editor", "realizer", "end-to-end", "teacher-exposure", "checker"]
TREE_TASK: Task = "surface-realization"
TEXT_TASKS: tuple[Task, ...] = ("editor", "realizer", "end-to-end", "teacher-exposure")
PLANNED_TASKS: tuple[Task, ...] = ("editor", "realizer")  # the text models that follow a plan


@dataclass(frozen=True)
class TreeSettings:
    linearizer: Linearizer
    base_model: str
    base_revision: str | None
    constrained: bool
    beams: int
    max_source_length: int

    @property
    def language(self) -> str:
        return self.linearizer.language.code

    def save(self, folder: Path) -> None:
        plain = {name: value for name, value in vars(self).items() if name != "linearizer"}
        _write(folder, {"task": TREE_TASK, **plain, **self.linearizer.to_json()})

    @classmethod
    def load(cls, folder: Path) -> "TreeSettings":
        with _read(folder, [TREE_TASK]) as stored:
            plain = {name: stored[name] for name in cls.__dataclass_fields__ if name != "linearizer"}
            return cls(Linearizer.from_json(stored, tree_language(stored["language"])), **plain)


@dataclass(frozen=True)
class TripleSettings:
    task: Task
    base_model: str
    base_revision: str | None
    beams: int
    max_source_length: int
    counts: Counts | None = None  # a planner's draft
    language: str = "en"
    familiar: Sequence[str] = ()  # the predicates that an editor has learnt to rewrite
    copy_edits: bool = False  # whether it has learnt to correct a draft without rewriting it
    phrasings: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the words that it may rewrite them with

    def save(self, folder: Path) -> None:
        _write(folder, {**vars(self), "counts": self.counts and self.counts.to_json()})

    @classmethod
    def load(cls, folder: Path, tasks: Sequence[Task] = ("planner", *TEXT_TASKS)) -> "TripleSettings":
        with _read(folder, tasks) as stored:
            plain = {name: stored[name] for name in cls.__dataclass_fields__ if name != "counts" and name in stored}
            return cls(**plain, counts=Counts(**stored["counts"]) if stored["task"] == "planner" else None)


@dataclass(frozen=True)
class CheckerSettings:
    base_model: str
    base_revision: str | None
    thresholds: Thresholds = Thresholds()  # noqa: RUF009 (a tuple)
    task: Task = "checker"
    language: str = "en"

    def save(self, folder: Path) -> None:
        _write(folder, {**vars(self), "thresholds": self.thresholds._asdict()})

    @classmethod
    def load(cls, folder: Path) -> "CheckerSettings":
        with _read(folder, ["checker"]) as stored:
            thresholds = Thresholds(*(float(stored["thresholds"][name]) for name in Thresholds._fields))
            return cls(stored["base_model"], stored["base_revision"], thresholds)


AnySettings = TreeSettings | TripleSettings | CheckerSettings


def is_same_kind(first: AnySettings, second: AnySettings) -> bool:
    """Whether two checkpoints read and write the same, so that one can stand in for the other."""
    if isinstance(first, TreeSettings) or isinstance(second, TreeSettings):
        both = isinstance(first, TreeSettings) and isinstance(second, TreeSettings)
        return both and _FORMAT(first) == _FORMAT(second)
    return first.task == second.task


def task_of(folder: Path) -> Task:
    with _read(folder, get_args(Task)) as stored:
        task: Task = stored["task"]
    return task


def load_settings(folder: Path) -> AnySettings:
    if (task := task_of(folder)) == "checker":
        return CheckerSettings.load(folder)
    return TreeSettings.load(folder) if task == TREE_TASK else TripleSettings.load(folder)


def _write(folder: Path, settings: dict[str, Any]) -> None:
    stored = {"format_version": FORMAT_VERSION, **settings}
    write_text(folder / SETTINGS_FILE, json.dumps(stored, ensure_ascii=False, separators=(",", ":")))


@contextmanager
def _read(folder: Path, tasks: Sequence[str]) -> Iterator[dict[str, Any]]:
    path = folder / SETTINGS_FILE
    if not path.is_file():
        raise NlgError(f"{folder} is not an nlg-recipes checkpoint: it has no {SETTINGS_FILE}")
    stored = {"language": "en", **read_versioned(path, FORMAT_VERSION)}  # version 0.1 recorded none
    if stored.get("task") not in tasks:
        raise NlgError(f"{folder} was made for the task {stored.get('task')!r}, not for {' or '.join(tasks)}")
    try:
        yield stored
    except (KeyError, TypeError, ValueError) as error:
        raise NlgError(f"{path} is damaged: {error!r}") from None


def read_versioned(path: Path, newest: int) -> dict[str, Any]:
    """A JSON object of ours, unless a later release wrote it."""
    try:
        stored: dict[str, Any] = json.loads(path.read_text(encoding="utf-8-sig"))
        newer = stored["format_version"] > newest
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise NlgError(f"{path} is damaged: {type(error).__name__}: {error}") from None
    if newer:
        raise NlgError(
            f"{path} has format version {stored['format_version']}, and this release reads up to "
            f"version {newest}; upgrade nlg-recipes"
        )
    return stored
