"""A dataset of a user's own sets of triples and their texts."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from nlg_recipes.corpora.card import USER_CREDITS, Description
from nlg_recipes.corpora.downloads import sha256
from nlg_recipes.corpora.entry_rows import entry_row, write_entries
from nlg_recipes.corpora.folder import new_dataset
from nlg_recipes.corpora.rows import Row
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.languages import triple_language
from nlg_recipes.reading import scan_entries
from nlg_recipes.triples.alignment import align
from nlg_recipes.triples.triple import Entry, Reference

log = logging.getLogger(__name__)

_MAX_WARNINGS = 10
_SUMMARY = """\
Sets of triples and texts that state them. Each text has a plan: the order of the triples, and their grouping into
sentences. The plans are *derived*, by rules that find each triple's values in the text's sentences. The splits are
drawn at random, and no set is in two of them."""
_ROWS = """\
`entries` has a row for each set of triples, and `pairs` one for each text.

| column | content |
| --- | --- |
| `id`, `category` | the set's id in the source, and its category if it has one |
| `triples` | a list of `[subject, predicate, object]` |
| `references` (`text` in `pairs`) | the texts |
| `plans` (`plan` in `pairs`) | each text's plan: its sentences, each a list of places in `triples`, from 0 |"""


def build_triples(
    out: Path,
    source: Path,
    validation: float = 0.1,
    test: float = 0.1,
    seed: int = 0,
    skip_invalid: bool = False,
    **reading: Any,
) -> Description:
    """Write the dataset to `out`. The other arguments are those of the steps below."""
    with new_dataset(out, "triples") as dataset:
        entries = merge_repeats(read_with_texts(source, skip_invalid, dataset.left_out, **reading), dataset.left_out)
        splits = split_entries(entries, validation, test, seed)
        write_entries(dataset, {split: list(map(make_row, splits[split])) for split in splits}, "derived plans")
        return dataset.describe(describe(source, validation=validation, test=test, seed=seed, **reading))


def read_with_texts(source: Path, skip_invalid: bool, left_out: Counter[str], **reading: Any) -> Iterator[Entry]:
    """The sets that have a reference text.

    Args:
        source: a file in any format that `read_entries` takes.
        skip_invalid: go on past a malformed set.
        left_out: counts the sets that are malformed, or have no fact or no text.
        reading: the keyword arguments of `read_entries`, such as `subject` and `references`.
    """
    if not source.is_file():  # the card records the file's checksum, and a pipe can be read only once
        raise InputError(str(source), None, "--source must be a file" if source.exists() else "no such file")
    found = False
    for entry in scan_entries(source, **reading):
        if isinstance(entry, InputError):
            if not skip_invalid:
                raise entry
            left_out["malformed set"] += 1
            if left_out["malformed set"] <= _MAX_WARNINGS:
                log.warning("Skipping %s", entry)
        elif not any(map(triple_language().fact, entry.triples)):
            left_out["set without a fact"] += 1  # a model would learn to write its text from nothing
        elif entry.texts:
            found = True
            yield entry
        else:
            left_out["set without a text"] += 1
    if not found:
        advice = "--references names the column, predicate or key that holds them"
        raise InputError(str(source), None, f"no usable set has a reference text; {advice}")


def merge_repeats(entries: Iterable[Entry], left_out: Counter[str]) -> list[Entry]:
    """One entry for each distinct set, with all of its texts. `left_out` counts the texts that are repeated too."""
    sets: dict[str, tuple[Entry, dict[str, None]]] = {}
    for entry in entries:
        _, texts = sets.setdefault(_key(entry), (entry, {}))
        for text in entry.texts:
            left_out["repeated text"] += text in texts
            texts[text] = None
    return [replace(entry, references=tuple(map(Reference, texts))) for entry, texts in sets.values()]


def split_entries(entries: list[Entry], validation: float, test: float, seed: int) -> dict[str, list[Entry]]:
    """Draw the splits. A set's place in the source has no say in the draw.

    Args:
        entries: distinct sets, as `merge_repeats` gives them.
        validation: the share of the sets for validation. Any share above 0 gets at least one.
        test: likewise for test.
        seed: the seed of the draw.
    """
    if not (validation >= 0 and test >= 0 and validation + test < 1):
        raise NlgError(f"--validation and --test are shares that add up to less than 1, not {validation} and {test}")
    tested, validated = (max(1, round(share * len(entries))) if share else 0 for share in (test, validation))
    if tested + validated >= len(entries):
        advice = "add sets, or lower --validation and --test"
        raise NlgError(f"too few distinct sets with a text ({len(entries)}) to leave any for training; {advice}")
    drawn = sorted(entries, key=lambda entry: hashlib.sha256(f"{seed} {_key(entry)}".encode()).digest())
    return {"train": drawn[tested + validated :], "validation": drawn[tested:][:validated], "test": drawn[:tested]}


def make_row(entry: Entry) -> Row:
    """The entry's row, with a plan derived from each text."""
    return entry_row(entry, [(text, align(entry.triples, text, triple_language())) for text in entry.texts])


def describe(source: Path, **settings: object) -> Description:
    """The card, which lists the `settings` that are given. Only the user knows the licence and whom to credit."""
    given = {
        name: ", ".join(value) if isinstance(value, list) else value
        for name, value in settings.items()
        if value is not None
    }
    card = Description(source.name, _SUMMARY, USER_CREDITS, ["unknown"], {source.name: sha256(source)}, dict(given))
    return replace(card, language=None, rows=_ROWS, tags=("data-to-text",), default_config="entries")


def _key(entry: Entry) -> str:
    """The same for a set's triples in any order, spelling or letter case."""
    return repr(sorted({tuple(map(str.casefold, triple.plain())) for triple in entry.triples}))
