"""A checker on a split of labelled texts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from nlg_recipes.corpora.splits import CHECKS, evenly, open_split
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import Shard
from nlg_recipes.files import write_text
from nlg_recipes.languages import triple_language
from nlg_recipes.machine import describe_hardware
from nlg_recipes.metrics.detection import auc, error_rates
from nlg_recipes.pipelines.checker import Checker
from nlg_recipes.triples.evidence import Check, Evidence
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

_BATCH = 200  # rows


def evaluate_checkpoint(job: Evaluation) -> dict[str, Any]:
    if job.configs != [CHECKS]:
        raise NlgError(f"a checker is scored on the config {CHECKS}")
    whole = open_split(job.dataset, CHECKS, job.split)
    rows, checker = evenly(whole, job.most), Checker.from_pretrained(job.model, device=job.device, engine=job.engine)
    checks = [evidence.check(checker.thresholds) for evidence in weigh_rows(checker, rows, job.shard)]
    if job.outputs:
        lines = (json.dumps({"id": name, **asdict(check)}) for name, check in zip(rows["id"], checks, strict=True))
        write_text(job.outputs / f"checks-{job.split}.jsonl", "".join(f"{line}\n" for line in lines))
    by_corpus: dict[str, list[tuple[dict[str, Any], Check]]] = {}
    for row, check in zip(rows, checks, strict=True):
        by_corpus.setdefault(row["corpus"], []).append((row, check))
    return {
        "dataset": job.dataset,
        "hardware": describe_hardware(job.device),
        "texts": len(rows),
        "of": len(whole),
        "signature": "check|stated:{}|supported:{}".format(*checker.thresholds),
        "engine": checker.engine,
        "corpora": {name: _scores(checked) for name, checked in by_corpus.items()},
    }


def weigh_rows(checker: Checker, rows: Any, shard: Shard) -> list[Evidence]:
    """The evidence on each row's text."""

    def weigh(part: Any) -> Iterator[Evidence]:
        for batch in part.iter(_BATCH) if part else ():
            sets = (
                read_facts((Triple(*triple) for triple in triples), triple_language()) for triples in batch["triples"]
            )
            yield from checker.weigh(
                [(list(filter(None, facts)), text) for facts, text in zip(sets, batch["text"], strict=True)]
            )

    return shard.map(weigh, rows, "Checking")


def _scores(checked: Sequence[tuple[dict[str, Any], Check]]) -> dict[str, Any]:
    """`failed` has the percentage of texts of each kind that do not pass."""
    faithful = [row["faithful"] for row, _ in checked]
    scores: dict[str, Any] = {"faithful": sum(faithful), "unfaithful": len(faithful) - sum(faithful)}
    scores |= error_rates([check.faithful for _, check in checked], faithful)
    if len(set(faithful)) == 2:
        scores["auc"] = auc([check.score for _, check in checked], faithful)
    kinds: dict[str, list[bool]] = {}
    for row, check in checked:
        kinds.setdefault(row["kind"], []).append(not check.faithful)
    return scores | {"failed": {kind: 100 * sum(failed) / len(failed) for kind, failed in kinds.items()}}
