"""Opening the tree datasets that a run names."""

import random
from pathlib import Path
from typing import Any

import datasets

from nlg_recipes.corpora.rows import make_row, row_schema
from nlg_recipes.errors import NlgError
from nlg_recipes.hub.checkpoint import first_line
from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.reader import read_trees
from nlg_recipes.trees.shallow import to_shallow

SAMPLE = "sample"
SAMPLE_FOLDER = Path(__file__).parent.parent / "sample"


def open_splits(dataset: str, config: str) -> Any:
    """One config of a built folder, a Hub dataset or the bundled sample."""
    if dataset == SAMPLE:
        return _sample(config)
    if not Path(dataset).is_dir() and (dataset.count("/") != 1 or dataset.startswith(("data/", ".", "/"))):
        raise NlgError(f"there is no dataset in {dataset}; `nlg build --help` says how to make one")
    try:
        splits = datasets.load_dataset(dataset, config)
    except Exception as error:  # a missing config, a broken file and the network each raise their own
        raise NlgError(f"cannot open {config} of the dataset {dataset}: {first_line(error)}") from error
    if not all({"track", "nodes", "tokens"} <= set(rows.column_names) for rows in splits.values()):
        raise NlgError(f"{dataset} is not a dataset of trees, as `nlg build msr` makes")
    return splits


def open_split(dataset: str, config: str, split: str) -> Any:
    splits = open_splits(dataset, config)
    if split not in splits:
        raise NlgError(f"{config} of {dataset} has no {split} split, only {', '.join(splits)}")
    return splits[split]


def evenly(rows: Any, most: int | None) -> Any:
    """At most so many rows, from all over the split."""
    if most is None or most >= len(rows):
        return rows
    return rows.select([place * len(rows) // most for place in range(most)], keep_in_memory=True)


def treebank_name(config: str) -> str:
    return config.removeprefix("shallow-").removeprefix("deep-")


def _sample(config: str) -> Any:
    converters = {"shallow-sample": to_shallow, "deep-sample": to_deep}
    if config not in converters:
        raise NlgError(f"the sample has the configs {' and '.join(converters)}, not {config}")
    features, rng = datasets.Features.from_arrow_schema(row_schema()), random.Random(0)
    splits = {}
    for split, name in (("train", "train"), ("validation", "dev")):
        trees = read_trees(SAMPLE_FOLDER / f"sample-{name}.conllu")
        rows = [make_row(converters[config](tree).shuffled(rng), tree) for tree in trees]
        splits[split] = datasets.Dataset.from_list(rows, features)
    return splits
