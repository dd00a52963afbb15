"""results.json: how a checkpoint was trained and what it scores. Its card is made from this alone."""

import json
from pathlib import Path
from typing import Any

from nlg_recipes.checkpoint.settings import TREE_TASK, AnySettings, TreeSettings, read_versioned
from nlg_recipes.errors import NlgError
from nlg_recipes.files import write_text

RESULTS_FILE = "results.json"
FORMAT_VERSION = 1

Results = dict[str, Any]


def new_results(settings: AnySettings, config: dict[str, Any], training: dict[str, Any]) -> Results:
    kind: dict[str, Any]
    if isinstance(settings, TreeSettings):
        kind = {"task": TREE_TASK, "track": settings.linearizer.track, "constrained": settings.constrained}
    else:
        kind = {"task": settings.task}
    return {
        "format_version": FORMAT_VERSION,
        **kind,
        "language": settings.language,
        "base_model": settings.base_model,
        "base_revision": settings.base_revision,
        "config": config,
        "training": training,
        "scores": {},  # by split
    }


def load_results(folder: Path) -> Results:
    results = read_versioned(folder / RESULTS_FILE, FORMAT_VERSION)
    if lacking := [key for key in ("config", "training", "scores") if not isinstance(results.get(key), dict)]:
        raise NlgError(f"{folder / RESULTS_FILE} is damaged: it lacks {lacking[0]}")
    return results


def save_results(results: Results, folder: Path) -> None:
    write_text(folder / RESULTS_FILE, json.dumps(results, indent=1, ensure_ascii=False) + "\n")
