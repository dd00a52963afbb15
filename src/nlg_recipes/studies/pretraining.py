"""The pre-training paper's table 2, table 4 and figure 3."""

from statistics import mean

from nlg_recipes.checkpoint.results import Results
from nlg_recipes.evaluation.trees import Scores
from nlg_recipes.hub.published import TREEBANKS
from nlg_recipes.studies.grid import Grid
from nlg_recipes.studies.report import Report

_METRICS = ("bleu", "nist", "dist")


def synthetic(grid: Grid, command: str) -> Report:
    """BLEU against the amount of synthetic data, with the gain over none."""
    for arm in grid.arms:  # the long runs first, since the other studies need them too
        grid.pretrained(arm, command)
    plain = _scores(grid, grid.finetuned("treebanks", None, {}, command))
    header = ["synthetic data", *(cell for name in plain for cell in (TREEBANKS.get(name, name), "Δ"))]
    report = Report(header, "synthetic sentences", f"BLEU on {grid.split}, mean of the treebanks")
    report.rows.append(["none", *(cell for scores in plain.values() for cell in (f"{scores['bleu']:.2f}", ""))])
    for arm in grid.arms:
        scores = _scores(grid, grid.finetuned("treebanks", arm, {}, command))
        gains = [(scores[name]["bleu"], scores[name]["bleu"] - plain[name]["bleu"]) for name in scores]
        cells = (cell for bleu, gain in gains for cell in (f"{bleu:.2f}", f"{gain:+.2f}"))
        report.rows.append([f"{arm.corpus}, {arm.sentences:,}", *cells])
        report.curves.setdefault(arm.corpus, [(0, _mean(plain))]).append((arm.sentences, _mean(scores)))
    return report


def gold(grid: Grid, command: str) -> Report:
    """Scores against the amount of gold data after the largest pre-training, and with most of it alone."""
    header = ["synthetic sentences", "gold sentences", "BLEU", "NIST", "DIST"]
    report, sizes = Report(header, "gold sentences", f"BLEU on {grid.split}"), sorted(grid.gold["sizes"])
    for arm, size in [*((grid.largest, size) for size in [0, *sizes]), (None, sizes[-1])]:
        keys = {**grid.gold, "max_train_samples": size}
        if size:
            scores = _scores(grid, grid.finetuned(f"gold-{size}", arm, keys, command))
        else:
            scores = _scores(grid, grid.untuned(grid.largest, keys, command))
        report.rows.append(
            [f"{arm.sentences if arm else 0:,}", f"{size:,}", *(f"{_mean(scores, m):.2f}" for m in _METRICS)]
        )
        report.curves.setdefault("pre-trained" if arm else "not pre-trained", []).append((size, _mean(scores)))
    return report


def epochs(grid: Grid, command: str) -> Report:
    """Dev BLEU after each epoch of fine-tuning, with and without the largest pre-training."""
    report = Report(["epoch", "pre-trained", "not pre-trained"], "epoch", "BLEU on validation")
    keys = {**grid.epochs, "eval_strategy": "epoch", "report_splits": []}
    for label, arm in zip(report.header[1:], (grid.largest, None), strict=True):
        curve = grid.finetuned("epochs", arm, keys, command)["training"]["dev_curve"]
        report.curves[label] = [(entry["epoch"], entry["bleu"]) for entry in curve]
    for (epoch, first), (_, second) in zip(*report.curves.values(), strict=True):
        report.rows.append([f"{epoch:g}", f"{first:.2f}", f"{second:.2f}"])
    return report


STUDIES = {"synthetic": synthetic, "gold": gold, "epochs": epochs}


def _scores(grid: Grid, results: Results) -> Scores:
    scores: Scores = results["scores"][grid.split]["treebanks"]
    return scores


def _mean(scores: Scores, metric: str = "bleu") -> float:
    return mean(treebank[metric] for treebank in scores.values())
