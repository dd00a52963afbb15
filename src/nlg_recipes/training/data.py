"""The rows that a run learns from and is scored on."""

from collections.abc import Sequence
from typing import Any

from nlg_recipes.corpora.splits import in_proportion, open_split, open_splits, treebank_name
from nlg_recipes.errors import NlgError

Rows = dict[str, Any]  # a `datasets.Dataset` for each config or treebank


def load_dataset(path: str, name: str, split: str) -> Any:
    """`datasets.load_dataset`, which also opens the bundled sample and checks the columns.

    Args:
        path: A built folder, a Hub id or `sample`.
        name: One of its configs.
        split: One of that config's splits.
    """
    return open_split(path, name, split)


def select_rows(splits: Rows, *, skip: int = 0, limit: int | None = None, shuffle: bool = False) -> Rows:
    """A slice of the training rows, by treebank. Each config gives a share by its size.

    Args:
        splits: The train split of each config.
        skip: How many rows to pass over.
        limit: How many to take after those, or None for all.
        shuffle: Whether to take them from a fixed shuffle, and not from the start.
    """
    treebanks = {treebank_name(name): rows for name, rows in splits.items()}
    if len(treebanks) < len(splits):
        raise NlgError("a run trains on one config of each treebank, all shallow or all deep")
    if shuffle:
        treebanks = {name: rows.shuffle(seed=0, keep_in_memory=True) for name, rows in treebanks.items()}
    return in_proportion(treebanks, skip, limit)


def load_dev_rows(path: str, names: Sequence[str], *, required: Sequence[str] = ()) -> Rows:
    """The validation split of each config that has one.

    Args:
        path: A built folder, a Hub id or `sample`.
        names: Its configs.
        required: The splits that are scored after training. A missing one is refused now.
    """
    for split in required:
        for name in names:
            open_split(path, name, split)
    return {name: splits["validation"] for name in names if "validation" in (splits := open_splits(path, name))}
