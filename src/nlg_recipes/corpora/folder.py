"""The folder of a built dataset: Parquet files, a card, and a manifest that marks it as ours."""

import json
import logging
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from tqdm import tqdm

from nlg_recipes.corpora.card import Description, Split, format_card
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.rows import Row, row_schema
from nlg_recipes.errors import NlgError
from nlg_recipes.files import check_writable, is_litter, read_lines, staged, write_text

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
MANIFEST = "nlg_dataset.json"
_CARD = "README.md"
_EDITED_CARD = re.compile(r"README\.edited-\d+\.md")
_ROW_GROUP = 1000
_CARD_ONLY = ("summary", "credits", "rows", "tags", "default_config")


class DatasetWriter:
    """A dataset in the making, as `new_dataset` gives it. Count what you drop in `left_out`, by reason."""

    def __init__(self, folder: Path, builder: str) -> None:
        self.folder, self.builder = folder, builder
        self.splits: list[Split] = []
        self.left_out: Counter[str] = Counter()

    def write(self, config: str, split: str, rows: Iterable[Row], origin: str, schema: pa.Schema | None = None) -> None:
        """Stream one split into a Parquet file. Without rows, the dataset lacks that split.

        Args:
            config: the name that `load_dataset` takes after the folder.
            split: `train`, `validation` or `test`.
            rows: a dictionary for each row.
            origin: a few words for the card on how the inputs were made.
            schema: the rows' Arrow schema; by default that of trees.
        """
        file = f"{config}/{split}-00000.parquet"
        if size := write_rows(self.folder / file, tqdm(rows, f"{config} {split}", leave=False, disable=None), schema):
            self.splits.append(Split(config, split, size, origin, {file: sha256(self.folder / file)}))

    def describe(self, description: Description) -> Description:
        """Write the card and the manifest. Returns the description, with its counts filled in."""
        left_out = description.left_out | +self.left_out
        if not self.splits:
            reasons = ", ".join(f"{reason}: {number:,}" for reason, number in left_out.items()) or "it is empty"
            raise NlgError(f"the source has no entry that `nlg build {self.builder}` can use ({reasons})")
        configs = [split.config for split in self.splits]
        description.splits = sorted(self.splits, key=lambda split: configs.index(split.config))
        description.left_out = left_out
        write_text(self.folder / _CARD, format_card(description))
        facts = {key: value for key, value in asdict(description).items() if key not in _CARD_ONLY}
        manifest = {"format_version": FORMAT_VERSION, "builder": self.builder, **facts}
        write_text(
            self.folder / MANIFEST, json.dumps(manifest | {"card": sha256(self.folder / _CARD)}, indent=2) + "\n"
        )
        return description


@contextmanager
def new_dataset(out: Path, builder: str) -> Iterator[DatasetWriter]:
    """Write a dataset under a scratch name. It takes the place of `out` only if the block ends without an error.

    Args:
        out: the dataset's folder: new, empty, or an earlier build of the same builder.
        builder: the name that marks the folder as this builder's.
    """
    check_replaceable(out, builder)
    with staged(out) as scratch:
        yield DatasetWriter(scratch, builder)
        if not (scratch / MANIFEST).exists():
            raise NlgError(f"{out} was not written: a builder must end by calling `describe`")
        check_replaceable(out, builder)  # the folder may have changed during a long build
        _keep_edited_cards(out, scratch)


def check_replaceable(out: Path, builder: str) -> None:
    """Refuse `out` unless it can be written and is new, empty, or holds what this builder wrote and nothing else."""
    check_writable(out)
    if not out.exists():
        return
    if not out.is_dir():
        raise NlgError(f"{out} is a file; choose another --out")
    if Path.cwd().is_relative_to(out.resolve()):
        raise NlgError(f"{out} holds the working directory, so it cannot be replaced; choose another --out")
    if all(map(is_litter, out.iterdir())):
        return
    try:
        manifest = _read_manifest(out)
        if manifest["format_version"] > FORMAT_VERSION:
            raise ValueError
        maker = manifest["builder"]
        written = {MANIFEST, _CARD, *(name for split in manifest["splits"] for name in split["files"])}
    except (ValueError, KeyError, TypeError):
        raise NlgError(f"{out} is not a dataset that `nlg build` can replace; choose another --out") from None
    if maker != builder:
        raise NlgError(f"{out} holds a dataset of `nlg build {maker}`; choose another --out")
    for path in out.rglob("*"):
        name = path.relative_to(out).as_posix()
        is_folder = path.is_dir() and not path.is_symlink()
        if not (is_folder or name in written or _EDITED_CARD.fullmatch(name) or is_litter(path)):
            raise NlgError(f"{out} holds {name}, which a rebuild would lose; move it or choose another --out")


def _read_manifest(folder: Path) -> Any:
    return json.loads("\n".join(read_lines(folder / MANIFEST)))


def _keep_edited_cards(old: Path, new: Path) -> None:
    """A card asks to be edited, and the new one must replace it: its header names the new files."""
    for path in old.glob("README.*.md"):
        shutil.copy2(path, new)
    # A manifest of release 0.1.0 has no checksum of its card, which may then have been edited too.
    if (old / _CARD).is_file() and sha256(old / _CARD) not in (_read_manifest(old).get("card"), sha256(new / _CARD)):
        name = next(name for name in map("README.edited-{}.md".format, count(1)) if not (new / name).exists())
        shutil.copy2(old / _CARD, new / name)
        log.warning("%s is new; the earlier card is kept as %s, so copy your edits over", old / _CARD, name)


def write_rows(path: Path, rows: Iterable[Row], schema: pa.Schema | None = None) -> int:
    """Stream rows into a Parquet file and count them. No rows leave no file: `datasets` refuses one."""
    size, schema, stream = 0, schema or row_schema(), iter(rows)
    if not (batch := list(islice(stream, _ROW_GROUP))):
        return 0
    with staged(path) as scratch, pq.ParquetWriter(scratch, schema, compression="zstd") as writer:
        while batch:
            writer.write_table(pa.Table.from_pylist(batch, schema))
            size += len(batch)
            batch = list(islice(stream, _ROW_GROUP))
    return size
