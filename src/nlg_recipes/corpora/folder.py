"""The folder of a built dataset: Parquet files, a card, and a manifest that marks it as ours."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_recipes.corpora.card import Description, format_card
from nlg_recipes.corpora.rows import Row, row_schema
from nlg_recipes.errors import NlgError
from nlg_recipes.files import read_lines, staged, write_text

FORMAT_VERSION = 1
MANIFEST = "nlg_dataset.json"
_ROW_GROUP = 1000
_CARD_ONLY = ("summary", "credits", "rows", "tags", "default_config")


def check_replaceable(out: Path, builder: str) -> None:
    """Refuse `out` unless it is new, empty, or holds what this builder wrote and nothing else."""
    if not out.exists():
        return
    if not out.is_dir():
        raise NlgError(f"{out} is a file; choose another --out")
    if Path.cwd().is_relative_to(out.resolve()):
        raise NlgError(f"{out} holds the working directory, so it cannot be replaced; choose another --out")
    if not any(out.iterdir()):
        return
    try:
        manifest = json.loads("\n".join(read_lines(out / MANIFEST)))
        if manifest["format_version"] > FORMAT_VERSION:
            raise ValueError
        maker = manifest["builder"]
        ours = {MANIFEST, "README.md", *(name for split in manifest["splits"] for name in split["files"])}
    except (ValueError, KeyError, TypeError):
        raise NlgError(f"{out} is not a dataset that `nlg build` can replace; choose another --out") from None
    if maker != builder:
        raise NlgError(f"{out} holds a dataset of `nlg build {maker}`; choose another --out")
    for path in out.rglob("*"):
        name = path.relative_to(out).as_posix()
        if not path.is_dir() and name not in ours and path.name != ".DS_Store":
            raise NlgError(f"{out} holds {name}, which a rebuild would lose; move it or choose another --out")


def write_rows(path: Path, rows: Iterable[Row], schema: pa.Schema | None = None) -> int:
    """Stream rows into a Parquet file and count them. No rows leave no file: `datasets` refuses one."""
    count, schema, stream = 0, schema or row_schema(), iter(rows)
    if not (batch := list(islice(stream, _ROW_GROUP))):
        return 0
    with staged(path) as scratch, pq.ParquetWriter(scratch, schema, compression="zstd") as writer:
        while batch:
            writer.write_table(pa.Table.from_pylist(batch, schema))
            count += len(batch)
            batch = list(islice(stream, _ROW_GROUP))
    return count


def describe(folder: Path, builder: str, about: Description) -> None:
    """Write the card and the manifest."""
    facts = {key: value for key, value in asdict(about).items() if key not in _CARD_ONLY}
    manifest = {"format_version": FORMAT_VERSION, "builder": builder, **facts}
    write_text(folder / "README.md", format_card(about))
    write_text(folder / MANIFEST, json.dumps(manifest, indent=2) + "\n")
