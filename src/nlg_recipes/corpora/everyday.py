"""Model-written sets of facts from ordinary domains, with right and wrong texts. They come with the package."""

import json
from dataclasses import replace
from pathlib import Path

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import ROWS, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.rows import Row
from nlg_recipes.files import read_lines

SPLITS = ("train", "validation", "test")
FOLDER = Path(__file__).parent / "everyday_sets"

_SUMMARY = """\
Sets of facts about invented products, contracts, patients, shipments and the like, with predicates as databases and
spreadsheets name them. Each has a plain text and its plan. No domain is in two splits."""
_CREDITS = "- The sets and their texts are model-written, and no person has checked them. They are licensed Apache-2.0."


def everyday_rows(split: str) -> list[Row]:
    """The sets of `train`, `validation` or `test`.

    Each has an `id`, a `category`, its `triples`, the `sentences` of a plain text with their `plan`, a free
    `paraphrase`, and `wrong` texts: each a `text`, the triples that are `contradicted` or `missing` in it, and
    whether it adds something `unsupported`.
    """
    return list(map(json.loads, read_lines(FOLDER / f"{split}.jsonl")))


def build_everyday(out: Path) -> Description:
    """Write the sets with their plain texts to `out`."""
    with new_dataset(out, "everyday") as dataset:
        write_entries(dataset, {split: plain_rows(split) for split in SPLITS}, "model-written")
        return dataset.describe(describe())


def plain_rows(split: str) -> list[Row]:
    """A split's sets as rows of a dataset of triples, each with its plain text."""
    return [
        {name: row[name] for name in ("id", "category", "triples")}
        | {"references": [" ".join(row["sentences"])], "plans": [row["plan"]]}
        for row in everyday_rows(split)
    ]


def describe() -> Description:
    sources = {path.name: sha256(path) for path in sorted(FOLDER.iterdir())}
    card = Description("Everyday facts", _SUMMARY, _CREDITS, ["apache-2.0"], sources, {})
    return replace(card, rows=ROWS, tags=("data-to-text", "synthetic"), default_config="entries")
