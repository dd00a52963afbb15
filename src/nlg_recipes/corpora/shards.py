"""The finished shards of a build, kept beside its output until they are all there."""

import json
import logging
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeVar

from nlg_recipes.corpora.card import Split
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import DatasetWriter, write_rows
from nlg_recipes.corpora.rows import Row
from nlg_recipes.corpora.sentences import NOT_ONE_TREE
from nlg_recipes.corpora.treebanks import TRACKS
from nlg_recipes.errors import NlgError
from nlg_recipes.files import is_litter, read_lines, write_text
from nlg_recipes.trees.tree import Track

log = logging.getLogger(__name__)

_SHARD_FILE = re.compile(r"\d+\.(json|(shallow|deep)\.parquet)")
_Sentence = TypeVar("_Sentence")


class Shards:
    """Each shard is a Parquet file per track and a record, which is written last.

    Args:
        out: the dataset's folder. The shards wait in OUT.shards.
        settings: all that decides the rows. Every record holds it, so that folders from several machines can be
            copied together, and shards of another build are refused.
    """

    def __init__(self, out: Path, settings: Mapping[str, object]) -> None:
        self.folder = out.resolve().with_name(out.resolve().name + ".shards")
        self.settings = settings
        self._records: dict[int, dict[str, Any]] = {}
        self._sentences = 0
        for path in sorted(self.folder.iterdir()) if self.folder.exists() else ():
            if is_litter(path):  # a killed run left it, or another part is writing it now
                continue
            if not _SHARD_FILE.fullmatch(path.name):
                raise NlgError(f"{self.folder} is needed for shards but holds {path.name}; move it")
            if path.suffix == ".json":
                self._record(path)

    def unfinished(
        self, sentences: Iterator[_Sentence], size: int, part: tuple[int, int] | None = None
    ) -> Iterator[tuple[int, list[_Sentence]]]:
        """The index and the sentences of each shard that is still to be written.

        Args:
            sentences: all of the dataset's, in order.
            size: the sentences in a shard.
            part: (i, n) to give only every nth shard, from the ith.
        """
        resumed = 0
        for index in count():
            if not (batch := list(islice(sentences, size))):
                break
            if part is None or index % part[1] == part[0] - 1:
                self._sentences += len(batch)
                if record := self._finished(index):
                    self._records[index] = record
                    resumed += 1
                else:
                    yield index, batch
        if resumed:
            log.info("%d of %d shards were already finished", resumed, len(self._records))
        if part is not None:
            log.info("Part %d/%d is in %s; run without --part once all parts are there", *part, self.folder)

    def write(self, index: int, rows: Mapping[Track, Iterable[Row]]) -> None:
        """Write the shard of this index, from the rows of each track."""
        record: dict[str, Any] = {"plan": self.settings, "checksums": {}}
        for track in TRACKS:
            path = self._path(index, f"{track}.parquet")
            record["rows"] = write_rows(path, rows[track])
            if record["rows"]:
                record["checksums"][track] = sha256(path)
        write_text(self._path(index, "json"), json.dumps(record))
        self._records[index] = record

    def join(self, dataset: DatasetWriter) -> None:
        """Put the shards in the dataset, as the training split of each track."""
        rows = sum(record["rows"] for record in self._records.values())
        dataset.left_out[NOT_ONE_TREE] += self._sentences - rows
        if not rows:
            self.remove()
            reasons = ", ".join(f"{reason}: {number:,}" for reason, number in (+dataset.left_out).items())
            raise NlgError(f"no usable sentence in the source ({reasons or 'it is empty'})")
        for track in TRACKS:
            (dataset.folder / track).mkdir(parents=True)
            files = {}
            for index, record in self._records.items():
                if record["rows"]:
                    name = f"{track}/train-{index:06d}.parquet"
                    files[name] = record["checksums"][track]
                    try:
                        os.link(self._path(index, f"{track}.parquet"), dataset.folder / name)
                    except OSError:  # not every file system has links
                        shutil.copyfile(self._path(index, f"{track}.parquet"), dataset.folder / name)
            dataset.splits.append(Split(track, "train", rows, "converted", files))

    def remove(self) -> None:
        """Delete the shards, once the dataset is in place."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def _finished(self, index: int) -> dict[str, Any] | None:
        """The record of a shard whose files are whole."""
        record = self._record(self._path(index, "json"))
        if record is None:
            return None
        files = ((self._path(index, f"{track}.parquet"), sha) for track, sha in record["checksums"].items())
        return record if all(path.is_file() and sha256(path) == sha for path, sha in files) else None

    def _path(self, index: int, suffix: str) -> Path:
        return self.folder / f"{index:06d}.{suffix}"

    def _record(self, path: Path) -> dict[str, Any] | None:
        try:
            record = json.loads("".join(read_lines(path)))
            changed = [key for key, value in self.settings.items() if record["plan"].get(key) != value]
        except (ValueError, KeyError, TypeError):  # absent, or cut short in a copy: the shard is made again
            return None
        if changed:
            raise NlgError(
                f"{self.folder} holds an unfinished build that differs in: {', '.join(changed)}; "
                "finish that build, or delete the folder"
            )
        return record
