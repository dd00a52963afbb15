"""results.json: how a checkpoint was trained and what it scores. Its card is made from this alone."""

import json
from pathlib import Path
from typing import Any

from nlg_recipes.checkpoint.settings import TREE_TASK, AnySettings, TreeSettings, read_versioned
from nlg_recipes.files import write_text
from nlg_recipes.hub.cards import model_card

RESULTS_FILE = "results.json"
FORMAT_VERSION = 1

Results = dict[str, Any]


def new_results(settings: AnySettings, config: dict[str, Any], training: dict[str, Any]) -> Results:
    own: dict[str, Any]
    if isinstance(settings, TreeSettings):
        own = {"task": TREE_TASK, "track": settings.linearizer.track, "constrained": settings.constrained}
    else:
        own = {"task": settings.task}
    return {
        "format_version": FORMAT_VERSION,
        **own,
        "base_model": settings.base_model,
        "base_revision": settings.base_revision,
        "config": config,
        "training": training,
        "scores": {},  # by split
    }


def load_results(folder: Path) -> Results:
    return read_versioned(folder / RESULTS_FILE, FORMAT_VERSION)


def save_results(results: Results, folder: Path) -> None:
    write_text(folder / "README.md", model_card(results))
    write_text(folder / RESULTS_FILE, json.dumps(results, indent=1, ensure_ascii=False) + "\n")
