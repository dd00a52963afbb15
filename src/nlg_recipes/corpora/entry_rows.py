"""Writing a dataset of triples, in its two configs: a row an entry, and a row a text."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from nlg_recipes.corpora.folder import DatasetWriter
from nlg_recipes.corpora.rows import Row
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
    "drafts": pa.list_(_TEXT),
    "type": _TEXT,
    "deepnlg_split": _TEXT,
}
# The columns with an item for each text, and their names in `pairs`.
_SINGULAR = {"references": "text", "plans": "plan", "plan_origins": "plan_origin", "drafts": "draft"}


def entry_row(entry: Entry, pairs: list[tuple[str, Plan]], **more: Any) -> Row:
    """The row of a set of triples with these (text, plan) pairs, and `more` of the optional columns."""
    row = {"id": entry.id, "category": entry.category, "triples": [list(triple) for triple in entry.triples]}
    return {**row, "references": [text for text, _ in pairs], "plans": [plan for _, plan in pairs], **more}


def entry_from_row(row: Row) -> Entry:
    triples = tuple(Triple(*triple) for triple in row["triples"])
    return Entry(row["id"], triples, tuple(map(Reference, row["references"])), row.get("category"))


def write_entries(dataset: DatasetWriter, rows: Mapping[str, list[Row]], origin: str) -> None:
    """Write the configs `entries` and `pairs`.

    Args:
        dataset: where to write them.
        rows: for each split, rows from `entry_row`.
        origin: a few words for the card on where the plans come from.
    """
    for split, entries in rows.items():
        columns = {name: _COLUMNS[name] for row in entries[:1] for name in row}
        dataset.write("entries", split, entries, origin, pa.schema(columns))
        single = {
            _SINGULAR.get(name, name): kind.value_type if name in _SINGULAR else kind for name, kind in columns.items()
        }
        pairs = (_pair(row, place) for row in entries for place in range(len(row["references"])))
        dataset.write("pairs", split, pairs, origin, pa.schema(single))


def _pair(row: Row, place: int) -> Row:
    return {_SINGULAR.get(name, name): value[place] if name in _SINGULAR else value for name, value in row.items()}
