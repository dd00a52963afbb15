"""The pre-training paper's table 2, table 4 and figure 3."""

import math
from collections.abc import Sequence
from statistics import mean

from nlg_recipes.hub.published import TREEBANKS
from nlg_recipes.metrics.bootstrap import Comparison, compare_mean
from nlg_recipes.studies.grid import WHOLE_FINETUNING, Grid, Scored, Synthetic
from nlg_recipes.studies.report import Report

_METRICS = ("bleu", "nist", "dist")


def synthetic(grid: Grid, command: str) -> Report:
    """BLEU against the amount of synthetic data, with the gain over none and its 95% interval."""
    for arm in grid.arms:  # the long runs first, since the other studies need them too
        grid.pretrained(arm, command)
    plain = grid.scored(grid.finetuned(WHOLE_FINETUNING, None, {}, command), {}, command)
    columns = {TREEBANKS.get(name, name): [name] for name in plain.scores}
    if len(columns) > 1:
        columns["mean"] = list(plain.scores)
    header = ["synthetic data", *(cell for label in columns for cell in (label, "Δ"))]
    report = Report(header, "synthetic sentences", f"BLEU on {grid.split}, mean of the treebanks")
    report.rows.append(["none", *(cell for names in columns.values() for cell in (f"{_mean(plain, names):.2f}", ""))])
    for arm in grid.arms:
        run, cells = grid.scored(grid.finetuned(WHOLE_FINETUNING, arm, {}, command), {}, command), []
        for names in columns.values():
            cells += [f"{_mean(run, names):.2f}", _with_interval(_gain(run, plain, names))]
        report.rows.append([f"{arm.corpus}, {arm.sentences:,}", *cells])
        report.curves.setdefault(arm.corpus, [(0, _mean(plain))]).append((arm.sentences, _mean(run)))
    return report


def gold(grid: Grid, command: str) -> Report:
    """Scores against the amount of gold data after the largest pre-training, and the gain over most of it alone."""
    keys = {key: value for key, value in grid.gold.items() if key != "sizes"}
    sizes = sorted(grid.gold["sizes"], key=lambda size: math.inf if size == "all" else size)

    def finetuned(arm: Synthetic | None, size: int | str) -> Scored:
        if size == "all":  # there is nothing to choose among the rows, so the other study's run may serve
            changes = {key: value for key, value in keys.items() if key != "shuffle_train_samples"}
        else:
            changes = keys | {"max_train_samples": size}
        name = f"gold-{size}" if changes else WHOLE_FINETUNING
        return grid.scored(grid.finetuned(name, arm, changes, command), keys, command)

    untuned = grid.scored(grid.pretrained(grid.largest, command), keys, command)._replace(sentences=0)
    runs, plain = [untuned, *(finetuned(grid.largest, size) for size in sizes)], finetuned(None, sizes[-1])
    header = ["synthetic sentences", "gold sentences", "BLEU", "NIST", "DIST", "Δ BLEU"]
    report = Report(header, "gold sentences", f"BLEU on {grid.split}")
    for run in (*runs, plain):
        scores = [f"{_mean(run, metric=metric):.2f}" for metric in _METRICS]
        amount, gain = (0, "") if run is plain else (grid.largest.sentences, _with_interval(_gain(run, plain)))
        report.rows.append([f"{amount:,}", f"{run.sentences:,}", *scores, gain])
        report.curves.setdefault("pre-trained" if amount else "not pre-trained", []).append((run.sentences, _mean(run)))
    return report


def epochs(grid: Grid, command: str) -> Report:
    """Dev BLEU after each epoch of fine-tuning, with and without the largest pre-training."""
    report = Report(["epoch", "pre-trained", "not pre-trained"], "epoch", "BLEU on validation")
    keys = {**grid.epochs, "eval_strategy": "epoch"}
    for label, arm in zip(report.header[1:], (grid.largest, None), strict=True):
        curve = grid.finetuned("epochs", arm, keys, command).results["training"]["dev_curve"]
        report.curves[label] = [(entry["epoch"], entry["bleu"]) for entry in curve]
    for (epoch, first), (_, second) in zip(*report.curves.values(), strict=True):
        report.rows.append([f"{epoch:g}", f"{first:.2f}", f"{second:.2f}"])
    return report


STUDIES = {"synthetic": synthetic, "gold": gold, "epochs": epochs}


def _mean(run: Scored, treebanks: Sequence[str] = (), metric: str = "bleu") -> float:
    return mean(run.scores[name][metric] for name in treebanks or run.scores)


def _gain(run: Scored, baseline: Scored, treebanks: Sequence[str] = ()) -> Comparison:
    pairs = [(run.statistics[name], baseline.statistics[name]) for name in treebanks or run.scores]
    return compare_mean(pairs)["bleu"]


def _with_interval(gain: Comparison) -> str:
    return f"{gain.difference:+.2f} ({gain.interval[0]:+.1f} to {gain.interval[1]:+.1f})"
