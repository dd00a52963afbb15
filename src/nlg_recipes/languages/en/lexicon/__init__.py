"""The word lists and tables in this folder, by `file.key`. All are model-written.

A list is words parted by blanks, with `_` for a blank inside an entry. An entry of a mapping is `word:other`.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


def _entry(path: str) -> Any:
    name, key = path.split(".")
    return _file(name)[key]


def word_list(*paths: str) -> frozenset[str]:
    """The entries of one or more lists, such as `nouns.people`."""
    return frozenset(entry.replace("_", " ") for path in paths for entry in _entry(path).split())


def ordered_lists(path: str) -> list[list[str]]:
    """The lists of a table, in its order and theirs."""
    return [entries.split() for entries in _entry(path).values()]


def mapping(path: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in word_list(path))


def wordings(path: str) -> dict[str, str]:
    """The wording of each predicate, from a table that lists the predicates of each wording."""
    return {name.strip(): wording for wording, names in _entry(path).items() for name in names.split(",")}
