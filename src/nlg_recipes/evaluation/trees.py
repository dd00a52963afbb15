"""Scoring a realizer on the splits of a dataset."""

from typing import Any

from nlg_recipes.corpora.rows import tree_from_row
from nlg_recipes.corpora.splits import evenly, open_split, treebank_name
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import WHOLE, Shard
from nlg_recipes.files import write_text
from nlg_recipes.machine import describe_hardware
from nlg_recipes.metrics.sr import score_sr, signature
from nlg_recipes.pipelines.realizer import Realizer

Scores = dict[str, dict[str, float]]  # treebank, then metric


def evaluate_checkpoint(job: Evaluation) -> dict[str, Any]:
    """A split's entry in results.json, from the checkpoint as a user would load it."""
    splits = {config: open_split(job.dataset, config, job.split) for config in job.configs}
    realizer = Realizer.from_pretrained(job.model, device=job.device, engine=job.engine)
    scores, sentences = score_treebanks(realizer, splits, job.most, job.shard)
    for name in sentences if job.outputs else ():
        write_text(f"{job.outputs}/{name}-{job.split}.txt", "".join(f"{line}\n" for line in sentences[name]))
    draft, _ = score_treebanks(Realizer.from_pretrained(job.model, fast=True), splits, job.most, job.shard)
    return {
        "dataset": job.dataset,
        "signature": signature(),
        "hardware": describe_hardware(job.device),
        "engine": realizer.engine,
        "treebanks": {name: {**scores[name], "draft_bleu": draft[name]["bleu"]} for name in scores},
    }


def score_treebanks(
    realizer: Realizer, configs: dict[str, Any], most: int | None = None, shard: Shard = WHOLE
) -> tuple[Scores, dict[str, list[str]]]:
    """Each treebank's scores and outputs. Several processes share the rows, and all get the result."""
    scores, outputs = {}, {}
    for config, split in configs.items():
        name, rows = treebank_name(config), evenly(split, most)
        sentences = shard.map(lambda part: realizer.stream(map(tree_from_row, part)), rows, f"Realizing {name}")
        outputs[name] = [" ".join(sentence.tokens) for sentence in sentences]
        references = [" ".join(tokens) for tokens in rows["tokens"]]
        scores[name] = {**score_sr(outputs[name], references), "sentences": len(rows), "of": len(split)}
        scores[name]["incomplete"] = sum(bool(sentence.missing) for sentence in sentences)
    return scores, outputs
