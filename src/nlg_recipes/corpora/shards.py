"""The finished shards of a build, kept beside its output until they are all there."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.folder import write_rows
from nlg_recipes.corpora.rows import Row
from nlg_recipes.corpora.treebanks import TRACKS
from nlg_recipes.errors import NlgError
from nlg_recipes.files import read_lines, write_text
from nlg_recipes.trees.tree import Track

# A shard's files, and the scratch names that a kill leaves of them.
_OURS = re.compile(r"\.?\d+\.(json|(shallow|deep)\.parquet)(\.\w+\.tmp)?|\.DS_Store")


class Shards:
    """Each shard is a Parquet file per track and a record, which is written last.

    Every record holds the build's plan, so folders from several machines can be copied together.
    """

    def __init__(self, out: Path, plan: Mapping[str, object]) -> None:
        self.folder = out.resolve().with_name(out.resolve().name + ".shards")
        self.plan = plan
        for path in sorted(self.folder.iterdir()) if self.folder.exists() else ():
            if not _OURS.fullmatch(path.name):
                raise NlgError(f"{self.folder} is needed for shards but holds {path.name}; move it")
            if path.suffix == ".json":
                self._record(path)

    def finished(self, index: int) -> dict[str, Any] | None:
        """The record of a shard whose files are whole."""
        record = self._record(self._path(index, "json"))
        if record is None:
            return None
        files = ((self._path(index, f"{track}.parquet"), sha) for track, sha in record["checksums"].items())
        return record if all(path.is_file() and sha256(path) == sha for path, sha in files) else None

    def write(self, index: int, rows: Mapping[Track, Iterable[Row]]) -> dict[str, Any]:
        record: dict[str, Any] = {"plan": self.plan, "checksums": {}}
        for track in TRACKS:
            path = self._path(index, f"{track}.parquet")
            record["rows"] = write_rows(path, rows[track])
            if record["rows"]:
                record["checksums"][track] = sha256(path)
        write_text(self._path(index, "json"), json.dumps(record))
        return record

    def copy(self, index: int, track: Track, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(self._path(index, f"{track}.parquet"), target)
        except OSError:  # not every file system has links
            shutil.copyfile(self._path(index, f"{track}.parquet"), target)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _path(self, index: int, suffix: str) -> Path:
        return self.folder / f"{index:06d}.{suffix}"

    def _record(self, path: Path) -> dict[str, Any] | None:
        try:
            record = json.loads("".join(read_lines(path)))
            changed = [key for key, value in self.plan.items() if record["plan"].get(key) != value]
        except (ValueError, KeyError, TypeError):  # absent, or cut short in a copy: the shard is made again
            return None
        if changed:
            raise NlgError(
                f"{self.folder} holds an unfinished build that differs in: {', '.join(changed)}; "
                "finish that build, or delete the folder"
            )
        return record
