"""Finding and reading the releases of WebNLG: in a folder, or at their publishers."""

import json
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

from nlg_recipes.corpora.downloads import download, sha256
from nlg_recipes.corpora.treebanks import SPLITS, corpora_folder
from nlg_recipes.errors import InputError
from nlg_recipes.reading import read_entries
from nlg_recipes.triples.instance_types import TYPES_FILE, instance_types
from nlg_recipes.triples.triple import Entry

DEEPNLG, WEBNLG = "deepnlg-1.6", "webnlg-3.0"  # their folders among the corpora
PUBLISHERS = {
    DEEPNLG: "https://raw.githubusercontent.com/ThiagoCF05/webnlg/711a8ca/data/v1.6",
    WEBNLG: "https://gitlab.com/shimorina/webnlg-dataset/-/raw/master/release_v3.0",
}
# By path in a folder of corpora.
CHECKSUMS: dict[str, str] = json.loads(resources.files(__package__).joinpath("release_checksums.json").read_bytes())

# The test folder also has the entries without their texts, and those of the semantic parsing task.
_OTHER_FILES = ("without-refs", "semantic-parsing")


@dataclass
class Release:
    files: dict[str, Path]  # by their names below the language's folder, such as dev/2triples/Food.xml

    def read(self) -> dict[str, list[Entry]]:
        """The entries of each split. Their ids begin with their file's name, which makes them unique."""
        return {
            split: [
                replace(entry, id=f"{name.rpartition('.xml')[0]}/{entry.id}")
                for name, path in self.files.items()
                if name.startswith(f"{folder}/") and path.suffix != ".json"
                for entry in read_entries(path)
            ]
            for split, folder in SPLITS.items()
        }

    def test_types(self, entries: list[Entry]) -> list[str] | None:
        """Each test entry's instance type, if the release has the file that gives them."""
        if not (path := self.files.get(f"test/{TYPES_FILE}")):
            return None
        return instance_types([replace(entry, id=entry.id.rpartition("/")[2]) for entry in entries], path, path)

    def checksums(self) -> dict[str, str]:
        return {name: sha256(path) for name, path in self.files.items()}


def local_release(name: str, source: Path | None) -> Release | None:
    """The release in a folder of corpora, which is `source`, a parent of it, or NLG_DATA."""
    above = [source, *source.resolve().parents[:2]] if source else []
    folders = (folder / name / "en" for folder in (*above, corpora_folder()) if folder)
    return next(filter(None, map(_release_in, folders)), None)


def find_release(name: str, source: Path | None) -> Release:
    """The release `name` in the folder `source`, or without one in NLG_DATA, or else from its publisher."""
    if source is None:
        return local_release(name, None) or _downloaded(name)
    if release := next(filter(None, map(_release_in, (source / name / "en", source / "en", source))), None):
        return release
    raise InputError(str(source), None, f"expected {name}/en in it, or folders train, dev and test with XML files")


def _release_in(folder: Path) -> Release | None:
    patterns = ("**/*.xml", "**/*.xml.gz", TYPES_FILE)
    paths = sorted(path for split in SPLITS.values() for pattern in patterns for path in (folder / split).glob(pattern))
    wanted = [path for path in paths if not any(word in path.name for word in _OTHER_FILES) and path.name[0] != "."]
    return Release({path.relative_to(folder).as_posix(): path for path in wanted}) if wanted else None


def _downloaded(name: str) -> Release:
    files = {}
    for path, checksum in CHECKSUMS.items():
        if path.startswith(f"{name}/"):
            below = path.removeprefix(f"{name}/en/")
            files[below] = download(f"{PUBLISHERS[name]}/en/{below}", checksum)
    return Release(files)
