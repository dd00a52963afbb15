"""Scoring a realizer on the splits of a dataset."""

from pathlib import Path
from typing import Any

from nlg_recipes.corpora.rows import tree_from_row
from nlg_recipes.files import PathLike, write_text
from nlg_recipes.inference.realizer import Realizer
from nlg_recipes.machine import describe_hardware
from nlg_recipes.metrics.sr import score_sr, signature
from nlg_recipes.training.data import evenly, open_split, treebank_name
from nlg_recipes.training.shard import WHOLE, Shard

Scores = dict[str, dict[str, float]]  # treebank, then metric


def evaluate_checkpoint(
    model: PathLike,
    dataset: str,
    configs: list[str],
    split: str,
    most: int | None,
    device: str,
    shard: Shard = WHOLE,
    outputs: Path | None = None,
) -> dict[str, Any]:
    """A split's entry in results.json, from the checkpoint as a user would load it."""
    splits = {config: open_split(dataset, config, split) for config in configs}
    realizer = Realizer.from_pretrained(model, device=device)
    scores, sentences = score_treebanks(realizer, splits, most, shard)
    for name in sentences if outputs else ():
        write_text(f"{outputs}/{name}-{split}.txt", "".join(f"{line}\n" for line in sentences[name]))
    draft, _ = score_treebanks(Realizer.from_pretrained(model, fast=True), splits, most, shard)
    return {
        "dataset": dataset,
        "signature": signature(),
        "hardware": describe_hardware(device),
        "treebanks": {name: {**own, "draft_bleu": draft[name]["bleu"]} for name, own in scores.items()},
    }


def score_treebanks(
    realizer: Realizer, configs: dict[str, Any], most: int | None = None, shard: Shard = WHOLE
) -> tuple[Scores, dict[str, list[str]]]:
    """Each treebank's scores and outputs. Several processes share the rows, and all get the result."""
    scores, outputs = {}, {}
    for config, split in configs.items():
        name, rows = treebank_name(config), evenly(split, most)
        sentences = shard.map(lambda own: realizer.stream(map(tree_from_row, own)), rows, f"Realizing {name}")
        outputs[name] = [" ".join(sentence.tokens) for sentence in sentences]
        references = [" ".join(tokens) for tokens in rows["tokens"]]
        scores[name] = {**score_sr(outputs[name], references), "sentences": len(rows), "of": len(split)}
        scores[name]["incomplete"] = sum(bool(sentence.missing) for sentence in sentences)
    return scores, outputs
