"""Scoring a planner, or a model that writes text, on a split of a dataset of triples."""

import json
import random
from collections import Counter
from copy import copy
from dataclasses import replace
from typing import Any

from nlg_recipes.checkpoint.settings import PLANNED_TASKS, task_of
from nlg_recipes.corpora.entry_rows import entry_from_row
from nlg_recipes.corpora.splits import ENTRIES, evenly, open_split
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import WHOLE, Shard
from nlg_recipes.files import write_text
from nlg_recipes.languages import triple_language
from nlg_recipes.machine import describe_hardware
from nlg_recipes.metrics.pqm import ORDER_WEIGHT, score_plans
from nlg_recipes.metrics.webnlg import score_by_type, signature
from nlg_recipes.pipelines.planner import Planner
from nlg_recipes.pipelines.verbalizer import Verbalization, Verbalizer
from nlg_recipes.triples.alignment import misplaced
from nlg_recipes.triples.triple import Plan

Scores = dict[str, dict[str, float]]  # subset, then metric

REFERENCES = "references"  # in a planner's place: the plan of each entry's first text


def evaluate_checkpoint(job: Evaluation) -> dict[str, Any]:
    if job.configs != [ENTRIES]:
        raise NlgError(f"a model of triples is scored on the config {ENTRIES}")
    whole, task = open_split(job.dataset, ENTRIES, job.split), task_of(job.model)
    rows, texts = evenly(whole, job.most), None
    report = {"dataset": job.dataset, "hardware": describe_hardware(job.device), "entries": len(rows), "of": len(whole)}
    if task == "planner":
        planner = Planner.from_pretrained(job.model, device=job.device, engine=job.engine)
        scores, plans = score_planner(planner, rows, job.shard)
        counted, _ = score_planner(Planner.from_pretrained(job.model, fast=True), rows, job.shard)
        scores = {name: {**subset, "draft_pqm": counted[name]["pqm"]} for name, subset in scores.items()}
        report |= {"signature": f"pqm|lambda:{ORDER_WEIGHT}|refs:best|triples:shuffled", "engine": planner.engine}
    else:
        # The other tasks are the micro-planning paper's systems, whose own texts are compared.
        options: dict[str, Any] = {"planner": job.planner, "check": task == "editor"}
        verbalizer = Verbalizer.from_pretrained(job.model, **options, device=job.device, engine=job.engine)
        planned = task in PLANNED_TASKS
        scores, written = score_verbalizer(verbalizer, rows, planned and job.planner == REFERENCES, job.shard)
        plans, texts = [result.plan for result in written], [result.text for result in written]
        report |= {"signature": signature(), "engine": verbalizer.engine}
        report |= {"planner": job.planner} if planned else {}
        report |= {"steps": dict(Counter(result.step for result in written).most_common())} if task == "editor" else {}
    if job.outputs:
        lines = (json.dumps({"id": id_, "plan": plan}) for id_, plan in zip(rows["id"], plans, strict=True))
        write_text(job.outputs / f"plans-{job.split}.jsonl", "".join(f"{line}\n" for line in lines))
    if job.outputs and texts:
        write_text(job.outputs / f"texts-{job.split}.txt", "".join(f"{text}\n" for text in texts))
    return {**report, "subsets": scores}


def score_planner(planner: Planner, rows: Any, shard: Shard = WHOLE) -> tuple[Scores, list[Plan]]:
    """The scores and the plans. The triples are shuffled, since their given order is a plan of sorts."""
    planner = copy(planner)
    planner.by_topic = False  # the score is of what the checkpoint has learnt

    def plan(part: Any) -> list[Plan]:
        entries = list(map(entry_from_row, part))
        orders = [random.Random(entry.id).sample(range(len(entry.triples)), len(entry.triples)) for entry in entries]
        pairs = zip(entries, orders, strict=True)
        found = planner(replace(entry, triples=tuple(entry.triples[i] for i in order)) for entry, order in pairs)
        return [[[order[i] for i in s] for s in found_plan] for found_plan, order in zip(found, orders, strict=True)]

    plans, listed = shard.map(plan, rows, "Planning"), rows.to_list()
    subsets: dict[str, list[int]] = {"all": []}
    for place, row in enumerate(listed):
        several = [", ".join(filter(None, ["2+ triples", row.get("type")]))] if len(row["triples"]) > 1 else []
        for name in ["all", *several] if row["plans"] else ():
            subsets.setdefault(name, []).append(place)
    scores = {
        name: {**score_plans([plans[i] for i in places], [listed[i]["plans"] for i in places]), "entries": len(places)}
        for name, places in subsets.items()
    }
    return scores, plans


def score_verbalizer(
    verbalizer: Verbalizer, rows: Any, reference_plans: bool, shard: Shard = WHOLE
) -> tuple[Scores, list[Verbalization]]:
    def verbalize(part: Any) -> Any:
        plans = [row["plans"][0] for row in part] if reference_plans else None
        return verbalizer.stream(map(entry_from_row, part), plans)

    written = shard.map(verbalize, rows, "Verbalizing")
    return score_written(written, rows), written


def score_written(written: list[Verbalization], rows: Any) -> Scores:
    """With `followed`: the percentage of texts that have their plan's sentences, each with its own triples."""
    entries = list(map(entry_from_row, rows))
    types = list(rows["type"]) if "type" in rows.column_names and all(rows["type"]) else None
    overall, by_type = score_by_type([result.text for result in written], entries, types)
    followed = [
        not misplaced(
            [[entry.triples[index] for index in sentence] for sentence in result.plan], result.text, triple_language()
        )
        for entry, result in zip(entries, written, strict=True)
    ]
    return {"all": {**overall, "followed": 100 * sum(followed) / len(followed), "entries": len(entries)}, **by_type}
