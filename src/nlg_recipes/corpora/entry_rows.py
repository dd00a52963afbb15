"""Writing a dataset of triples, in its two configs: a row an entry, and a row a text."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa

from nlg_recipes.corpora.card import Description, Split
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import check_replaceable, describe, write_rows
from nlg_recipes.corpora.rows import Row
from nlg_recipes.corpora.treebanks import SPLITS
from nlg_recipes.errors import NlgError
from nlg_recipes.files import staged
from nlg_recipes.triples.triple import Entry, Plan, Reference, Triple

ROWS = """\
`entries` has a row for each set of triples, and `pairs` one for each text.

| column | content |
| --- | --- |
| `id` | the entry's file and its id there |
| `category` | the DBpedia category |
| `triples` | a list of `[subject, predicate, object]`, spelled as in the source |
| `references` (`text` in `pairs`) | the texts |
| `plans` (`plan` in `pairs`) | each text's plan: its sentences, each a list of places in `triples`, from 0 |"""
TAGS = ("data-to-text", "rdf", "webnlg")

_TEXT, _PLAN = pa.string(), pa.list_(pa.list_(pa.int32()))
_COLUMNS = {
    "id": _TEXT,
    "category": _TEXT,
    "triples": pa.list_(pa.list_(_TEXT)),
    "references": pa.list_(_TEXT),
    "plans": pa.list_(_PLAN),
    "plan_origins": pa.list_(_TEXT),
    "type": _TEXT,
    "deepnlg_split": _TEXT,
}
# The columns with an item for each text, and their names in `pairs`.
_SINGULAR = {"references": "text", "plans": "plan", "plan_origins": "plan_origin"}


def entry_row(entry: Entry, pairs: list[tuple[str, Plan]], **more: Any) -> Row:
    own = {"id": entry.id, "category": entry.category, "triples": [list(triple) for triple in entry.triples]}
    return {**own, "references": [text for text, _ in pairs], "plans": [plan for _, plan in pairs], **more}


def entry_from_row(row: Row) -> Entry:
    triples = tuple(Triple(*triple) for triple in row["triples"])
    return Entry(row["id"], triples, tuple(map(Reference, row["references"])), row.get("category"))


def write_dataset(
    out: Path, builder: str, about: Description, rows_of: Callable[[str], list[Row]], origin: str
) -> None:
    with staged(out) as scratch:
        for split in SPLITS:
            if not (rows := rows_of(split)):
                continue
            columns = {name: _COLUMNS[name] for name in rows[0]}
            single = {
                _SINGULAR.get(name, name): own.value_type if name in _SINGULAR else own for name, own in columns.items()
            }
            pairs = (_pair(row, place) for row in rows for place in range(len(row["references"])))
            for config, own, schema in (("entries", rows, columns), ("pairs", pairs, single)):
                file = f"{config}/{split}-00000.parquet"
                if count := write_rows(scratch / file, own, pa.schema(schema)):
                    about.splits.append(Split(config, split, count, origin, {file: sha256(scratch / file)}))
        if not about.splits:
            raise NlgError(f"the source has no entry that `nlg build {builder}` can use")
        about.splits.sort(key=lambda split: split.config)
        describe(scratch, builder, about)
        check_replaceable(out, builder)


def _pair(row: Row, place: int) -> Row:
    return {_SINGULAR.get(name, name): value[place] if name in _SINGULAR else value for name, value in row.items()}
