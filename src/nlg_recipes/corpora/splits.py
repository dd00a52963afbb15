"""Opening the datasets that a run names."""

import json
import logging
import random
from pathlib import Path
from typing import Any

import datasets
import numpy as np

from nlg_recipes.corpora.rows import make_row, row_schema
from nlg_recipes.errors import NlgError, first_line
from nlg_recipes.files import read_lines
from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.shallow import to_shallow

logger = logging.getLogger(__name__)

SAMPLE = "sample"
SAMPLE_FOLDER = Path(__file__).parent.parent / "sample"
ENTRIES = "entries"  # the config of a dataset of triples that runs read
CHECKS = "checks"  # that of a checker's dataset
_CHECKS = ({"id", "corpus", "kind", "triples", "text", "faithful", "verdicts", "support"}, "labelled texts", "checks")
_TREES = ({"track", "nodes", "tokens"}, "trees", "msr")
_TRIPLES = ({"id", "triples", "references", "plans"}, "triples", "webnlg")


def open_splits(dataset: str, config: str) -> Any:
    """One config of a built folder, a Hub dataset or the bundled sample."""
    if dataset == SAMPLE:
        return _check_sample() if config == CHECKS else _triple_sample() if config == ENTRIES else _sample(config)
    if not Path(dataset).is_dir() and (dataset.count("/") != 1 or dataset.startswith(("data/", ".", "/"))):
        raise NlgError(f"there is no dataset in {dataset}; `nlg build --help` says how to make one")
    try:
        splits = datasets.load_dataset(dataset, config)
    except Exception as error:  # a missing config, a broken file and the network each raise their own
        raise NlgError(f"cannot open {config} of the dataset {dataset}: {first_line(error)}") from error
    columns, kind, builder = {ENTRIES: _TRIPLES, CHECKS: _CHECKS}.get(config, _TREES)
    if not all(columns <= set(rows.column_names) for rows in splits.values()):
        raise NlgError(f"{config} of {dataset} is not a dataset of {kind}, as `nlg build {builder}` makes")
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


def in_proportion(splits: dict[str, Any], skip: int, most: int | None) -> dict[str, Any]:
    """At most so many rows after the first `skip`, of which each split gives its share."""
    total = sum(map(len, splits.values()))
    if skip >= total:
        raise NlgError(f"skip_train_samples is {skip}, but there are only {total} rows")
    if skip + (most or 0) > total:
        logger.warning("max_train_samples is %d, but there are only %d", most, total - skip)
    # Each row stands for a point between 0 and 1, so that a later slice never overlaps an earlier one.
    points = np.concatenate([(np.arange(len(rows)) + 0.5) / len(rows) for rows in splits.values()])
    owners = np.repeat(np.arange(len(splits)), [len(rows) for rows in splits.values()])
    owners = owners[np.argsort(points, kind="stable")]
    starts, ends = (np.bincount(owners[:end], minlength=len(splits)) for end in (skip, skip + (most or total)))
    slices = zip(splits.items(), starts.tolist(), ends.tolist(), strict=True)
    return {name: rows.select(range(start, end)) for (name, rows), start, end in slices if start < end}


def treebank_name(config: str) -> str:
    return config.removeprefix("shallow-").removeprefix("deep-")


def _triple_sample() -> Any:
    files = {"train": "triples-train.jsonl", "validation": "triples-dev.jsonl"}
    rows = {split: list(map(json.loads, read_lines(SAMPLE_FOLDER / name))) for split, name in files.items()}
    return {split: datasets.Dataset.from_list(rows[split]) for split in rows}


def _check_sample() -> Any:
    from nlg_recipes.corpora.checks import everyday_checks

    return {split: datasets.Dataset.from_list(rows) for split, rows in everyday_checks(random.Random(0), 4).items()}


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
