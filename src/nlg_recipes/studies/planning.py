"""The micro-planning paper's tables 1 and 2 and its choice of λ, and what becomes of a text when its plan changes."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from statistics import StatisticsError, correlation
from typing import Any, Literal

from pydantic import PositiveInt
from sacrebleu.metrics import BLEU

from nlg_recipes.corpora.entry_rows import entry_from_row
from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.corpora.splits import ENTRIES, evenly, open_split
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation.shard import current_shard
from nlg_recipes.evaluation.triples import REFERENCES, score_written
from nlg_recipes.files import PathLike, read_lines, write_text
from nlg_recipes.machine import tune_process
from nlg_recipes.metrics.cohesion import score_cohesion
from nlg_recipes.metrics.pqm import plan_quality, score_plans
from nlg_recipes.metrics.webnlg import compare_texts
from nlg_recipes.pipelines.planner import COUNTS
from nlg_recipes.pipelines.verbalizer import Verbalization, Verbalizer
from nlg_recipes.studies.grid import read_grid, read_stage
from nlg_recipes.studies.report import Report
from nlg_recipes.training.config import make_config
from nlg_recipes.training.config_files import Location
from nlg_recipes.training.run import train
from nlg_recipes.triples.triple import Plan

System = Literal["end-to-end", "teacher-exposure", "realizer"]

_RANDOM = "random"
_SYSTEMS: dict[System, str] = {
    "end-to-end": "end to end",
    "teacher-exposure": "teacher exposure",
    "realizer": "planner + realizer",
}


@dataclass(frozen=True)
class PlanningGrid:
    output_dir: Location
    dataset: Location
    planner: Location
    parser: Location | None  # a Stanza model folder, or its released model
    train: dict[str, Any]  # training keys for all three systems, which makes their budgets equal
    split: str  # the one that they are compared on
    max_samples: PositiveInt | None
    realizer: Location  # the checkpoint for the studies on validation
    max_dev_samples: PositiveInt | None
    checkpoints: dict[System, Location] = field(default_factory=dict)  # of systems that are trained already

    @classmethod
    def load(cls, path: PathLike) -> "PlanningGrid":
        return replace(read_grid(path, cls), train=read_stage(path, "train"))

    def rows(self) -> Any:
        return evenly(open_split(self.dataset, ENTRIES, self.split), self.max_samples)

    def dev_rows(self) -> Any:
        """Only entries of several triples have more than one plan."""
        rows = open_split(self.dataset, ENTRIES, "validation")
        several = [place for place, triples in enumerate(rows["triples"]) if len(triples) > 1]
        return evenly(rows.select(several, keep_in_memory=True), self.max_dev_samples)

    def trained(self, task: System, command: str) -> str:
        if task in self.checkpoints:
            return self.checkpoints[task]
        folder = str(Path(self.output_dir) / task)
        keys = {"task": task, "dataset": self.dataset, "planner": self.planner}
        train(make_config({**self.train, **keys, "report_splits": [], "output_dir": folder}), command)
        return folder

    def written(self, model: str, planner: str, rows: Any) -> list[Verbalization]:
        """A model's texts, which are kept for the other studies."""
        name = f"{Path(model).name}-{Path(planner).name}-{len(rows)}.jsonl"
        path, made_for = Path(self.output_dir) / "outputs" / name, json.dumps([model, planner, list(rows["id"])])
        if path.is_file() and next(read_lines(path)) == made_for:
            return [Verbalization(**json.loads(line)) for line in list(read_lines(path))[1:]]
        shard = current_shard()
        if shard.processes == 1:
            tune_process(int(self.train.get("threads") or 0))
        makers: dict[str, Callable[[Any], Plan]] = {REFERENCES: lambda row: row["plans"][0], _RANDOM: _random_plan}
        verbalizer = Verbalizer.from_pretrained(model, planner=planner, check=False)

        def verbalize(part: Any) -> Iterator[Verbalization]:
            plans = list(map(makers[planner], part)) if planner in makers else None
            return verbalizer.stream(map(entry_from_row, part), plans)

        texts = shard.map(verbalize, rows, f"Verbalizing with {Path(model).name}")
        if not shard.rank:
            write_text(path, "".join(f"{line}\n" for line in [made_for, *(json.dumps(asdict(text)) for text in texts)]))
        return texts


def systems(grid: PlanningGrid, command: str) -> Report:
    """The three ways to text, each against the first by paired bootstrap, and the text model on reference plans."""
    rows, models = grid.rows(), {task: grid.trained(task, command) for task in _SYSTEMS}
    outputs = {label: grid.written(models[task], grid.planner, rows) for task, label in _SYSTEMS.items()}
    outputs["realizer, reference plans"] = grid.written(models["realizer"], REFERENCES, rows)
    report = Report(["system", "BLEU", "Δ", "95% interval", "p", "chrF++", "missing, %"])
    entries, baseline = list(map(entry_from_row, rows)), [output.text for output in outputs["end to end"]]
    for label, written in outputs.items():
        scores = score_written(written, rows)["all"]
        gap = compare_texts([output.text for output in written], baseline, entries)["bleu"]
        test = [f"{gap.difference:+.2f}", "{:+.2f} to {:+.2f}".format(*gap.interval), f"{gap.p:.3f}"]
        bleu, *others = (f"{scores[name]:.2f}" for name in ("bleu", "chrf", "missing"))
        report.rows.append([label, bleu, *(test if report.rows else [""] * 3), *others])
    return report


def weight(grid: PlanningGrid, command: str) -> Report:
    """For each λ, Pearson's r between the PQM of a predicted plan and the BLEU of its text."""
    rows, bleu = grid.dev_rows(), BLEU(effective_order=True)
    pairs = list(zip(grid.written(grid.realizer, grid.planner, rows), rows, strict=True))
    quality = [bleu.sentence_score(output.text, row["references"]).score for output, row in pairs]
    report = Report(["λ", "Pearson's r"], "λ", "correlation of PQM with BLEU")
    for share in (tenths / 10 for tenths in range(1, 10)):
        try:
            r = correlation([plan_quality(output.plan, row["plans"], share).pqm for output, row in pairs], quality)
        except StatisticsError as error:
            raise NlgError(f"no correlation over {len(pairs)} entries: {error}") from None
        report.rows.append([f"{share:.1f}", f"{r:.3f}"])
        report.curves.setdefault("validation", []).append((share, r))
    return report


def cohesion(grid: PlanningGrid, command: str) -> Report:
    """The seven measures, for the texts of the three systems and for each entry's first reference."""
    rows, parser = grid.rows(), Parser(Path(grid.parser) if grid.parser else None)
    texts = {
        label: [output.text for output in grid.written(grid.trained(task, command), grid.planner, rows)]
        for task, label in _SYSTEMS.items()
    }
    texts["references"] = [row["references"][0] for row in rows]
    scores = [score_cohesion(parser.parse_texts(lines)) for lines in texts.values()]
    report = Report([f"parser: {parser.identity()}", *texts])
    report.rows = [[name.replace("_", " "), *(f"{system[name]:.2f}" for system in scores)] for name in scores[0]]
    return report


def plans(grid: PlanningGrid, command: str) -> Report:
    """One text model on plans of four origins. Random ones stand for a user's boldest edits."""
    rows, report = grid.dev_rows(), Report(["plans", "PQM", "BLEU", "followed, %", "missing, %"])
    for planner in dict.fromkeys((REFERENCES, grid.planner, COUNTS, _RANDOM)):
        written = grid.written(grid.realizer, planner, rows)
        scores = score_written(written, rows)["all"]
        pqm = score_plans([output.plan for output in written], list(rows["plans"]))["pqm"]
        report.rows.append([planner, f"{pqm:.3f}", *(f"{scores[m]:.2f}" for m in ("bleu", "followed", "missing"))])
    return report


STUDIES = {"systems": systems, "lambda": weight, "cohesion": cohesion, "plans": plans}


def _random_plan(row: Any) -> Plan:
    rng, size = random.Random(row["id"]), len(row["triples"])
    order, cuts = rng.sample(range(size), size), [place for place in range(1, size) if rng.random() < 0.5]
    return [order[start:end] for start, end in pairwise([0, *cuts, size])]
