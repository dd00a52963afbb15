"""The Rel2Text dataset: single triples of many relations, with a sentence each."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path

from nlg_recipes.corpora.card import Description
from nlg_recipes.corpora.downloads import download, sha256
from nlg_recipes.corpora.entry_rows import ROWS, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.rows import Row
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.files import read_lines

_ADDRESS = (
    "https://raw.githubusercontent.com/kasnerz/rel2text/fdc510fbf2f6a85425cd5739d5451224262bb448/data/full/rel2text"
)
_FILES = {
    "train": ("train.json", "c5076fcb2bc016811116501a55bca16dd68e33bfad80649644816742b0c2ab6b"),
    "validation": ("dev.json", "b3a0adb7e5126a2646f69441462e2a6e352d9bbdd70a4b1934f11313c1667277"),
    "test": ("test.json", "b86f00f0e4ea9d1ebf331e71e6e4256b23410779917cea4fea1f573be1b7c6d2"),
}
_TRIPLE = re.compile(r"<head> (.*) <rel> (.*) <tail> (.*)", re.DOTALL)
_SUMMARY = """\
Single triples from Wikidata, DBpedia and YAGO, each with a sentence by a crowd worker. No relation of the test split
is in train. The rows are sorted by relation, so that an even sample covers most relations."""
_CREDITS = """\
- Rel2Text, by Kasner, Konstas and Dušek (2023): <https://github.com/kasnerz/rel2text>, commit `fdc510f`. It is licensed
  Apache-2.0."""


def find_rel2text(source: Path | None = None) -> dict[str, Path]:
    """Each split's file: from `source`, else from NLG_DATA, else from the publisher."""
    if corpora := source or os.environ.get("NLG_DATA"):
        for folder in (Path(corpora) / "rel2text", Path(corpora)):
            found = {split: next(folder.glob(f"{name}*"), None) for split, (name, _) in _FILES.items()}
            if all(found.values()):
                return {split: path for split, path in found.items() if path}
    if source:
        raise NlgError(f"{source} holds no Rel2Text: expected train.json, dev.json and test.json")
    return {split: download(f"{_ADDRESS}/{name}", checksum) for split, (name, checksum) in _FILES.items()}


def read_rel2text(path: Path) -> list[Row]:
    """A file's items as rows of a dataset of triples."""
    rows = []
    try:
        for number, item in enumerate(json.loads("\n".join(read_lines(path)))["data"], 1):
            triple = [field.strip() for field in _TRIPLE.findall(item["in"])[0]]
            text = " ".join(item["out"].split())
            row = {"id": f"{path.name.partition('.')[0]}/{number}", "category": triple[1], "triples": [triple]}
            rows.append(row | {"references": [text], "plans": [[[0]]]})
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(str(path), None, f"not a file of Rel2Text, at item {len(rows) + 1}") from None
    return sorted(rows, key=lambda row: row["category"])


def build_rel2text(out: Path, source: Path | None = None) -> Description:
    """Write the dataset to `out`, from a folder or from the publisher."""
    with new_dataset(out, "rel2text") as dataset:
        files = find_rel2text(source)
        write_entries(dataset, {split: read_rel2text(path) for split, path in files.items()}, "official")
        return dataset.describe(describe(files))


def describe(files: dict[str, Path]) -> Description:
    """The card of the dataset that is built from these files."""
    sources = {path.name: sha256(path) for path in files.values()}
    card = Description("Rel2Text", _SUMMARY, _CREDITS, ["apache-2.0"], sources, {})
    return replace(card, rows=ROWS, tags=("data-to-text", "rdf"), default_config="entries")
