"""The rows that a run learns from and is scored on."""

from itertools import product
from typing import Any

from nlg_recipes.corpora.splits import in_proportion, open_split, open_splits, treebank_name
from nlg_recipes.errors import NlgError
from nlg_recipes.training.config import Config

Rows = dict[str, Any]  # a `datasets.Dataset` for each config or treebank


def load_rows(config: Config) -> tuple[Rows, Rows]:
    """The rows to learn from, and those that choose the best checkpoint, each by treebank or config.

    Args:
        config: The run's settings, which name the dataset and the slice of it.
    """
    splits = {name: open_split(config.dataset, name, "train") for name in config.configs}
    train_rows = _select_rows(splits, config.skip_train_samples, config.max_train_samples, config.shuffle_train_samples)
    dataset, names = config.eval_data
    for split, name in product(config.report_splits, names):
        open_split(dataset, name, split)  # a missing one is refused now, and not after training
    dev_splits = {name: open_splits(dataset, name) for name in names}
    return train_rows, {name: splits["validation"] for name, splits in dev_splits.items() if "validation" in splits}


def _select_rows(splits: Rows, skip: int, limit: int | None, shuffle: bool) -> Rows:
    """A slice of the training rows, by treebank. Each config gives a share by its size."""
    treebanks = {treebank_name(name): rows for name, rows in splits.items()}
    if len(treebanks) < len(splits):
        raise NlgError("a run trains on one config of each treebank, all shallow or all deep")
    if shuffle:
        treebanks = {name: rows.shuffle(seed=0, keep_in_memory=True) for name, rows in treebanks.items()}
    return in_proportion(treebanks, skip, limit)
