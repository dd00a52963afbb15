"""Model-written sets of triples in the manner of knowledge graphs, with a text each. They come with the package."""

import json
from dataclasses import replace
from pathlib import Path

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import ROWS, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.rows import Row
from nlg_recipes.files import read_lines

FOLDER = Path(__file__).parent / "encyclopedia_sets"

_VALIDATION_STEP = 25
_SUMMARY = """\
Sets of triples about invented films, albums, people, places, species, ships and the like, with predicates as DBpedia
and Wikidata name them. Each has a plain text and its plan. Both splits have every domain."""
_CREDITS = "- The sets and their texts are model-written, and no person has checked them. They are licensed Apache-2.0."


def build_encyclopedia(out: Path) -> Description:
    """Write the sets with their texts to `out`."""
    paths = sorted(FOLDER.glob("*.jsonl"))
    rows = [row for path in paths for row in _rows(path)]
    train = [row for place, row in enumerate(rows) if place % _VALIDATION_STEP]
    with new_dataset(out, "encyclopedia") as dataset:
        write_entries(dataset, {"train": train, "validation": rows[::_VALIDATION_STEP]}, "model-written")
        sources = {path.name: sha256(path) for path in paths}
        card = Description("Encyclopedic facts", _SUMMARY, _CREDITS, ["apache-2.0"], sources, {})
        return dataset.describe(replace(card, rows=ROWS, tags=("data-to-text", "synthetic"), default_config="entries"))


def _rows(path: Path) -> list[Row]:
    """A file is a domain. A line has `triples`, a `text` and its `plan`."""
    return [
        {
            "id": f"{path.stem}-{number}",
            "category": path.stem,
            "triples": line["triples"],
            "references": [line["text"]],
            "plans": [line["plan"]],
        }
        for number, line in enumerate(map(json.loads, read_lines(path)), 1)
    ]
