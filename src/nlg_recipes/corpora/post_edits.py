"""Drafted sentences with model-written corrections, from which an editor learns to copy-edit."""

import json
from dataclasses import replace
from pathlib import Path

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import ROWS, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.rows import Row
from nlg_recipes.files import read_lines

FOLDER = Path(__file__).parent / "post_edit_sets"

_SPLITS = ("train", "validation")
_SUMMARY = """\
Sentences that rules drafted for facts from ordinary domains, each with the least change that makes it good English.
Some need none. The drafts are stored, since rules that have learnt from these faults no longer make them."""
_CREDITS = "- Facts and corrections are model-written, and no person has checked them. They are licensed Apache-2.0."
_DRAFTS = "\n| `drafts` (`draft` in `pairs`) | the sentence that each text corrects |"


def build_post_edits(out: Path) -> Description:
    """Write the sentences with their drafts to `out`."""
    with new_dataset(out, "post-edits") as dataset:
        write_entries(dataset, {split: _rows(split) for split in _SPLITS}, "one sentence each")
        sources = {path.name: sha256(path) for path in sorted(FOLDER.iterdir())}
        card = Description("Post-edited drafts", _SUMMARY, _CREDITS, ["apache-2.0"], sources, {})
        tags = ("data-to-text", "synthetic")
        return dataset.describe(replace(card, rows=ROWS + _DRAFTS, tags=tags, default_config="entries"))


def _rows(split: str) -> list[Row]:
    """A line has `triples` and a `draft`, and a `text` if the draft needs a change."""
    return [
        {
            "id": f"{split}-{number}",
            "category": None,
            "triples": line["triples"],
            "references": [line.get("text", line["draft"])],
            "plans": [[list(range(len(line["triples"])))]],
            "drafts": [line["draft"]],
        }
        for number, line in enumerate(map(json.loads, read_lines(FOLDER / f"{split}.jsonl")), 1)
    ]
