"""A checkpoint's model card, generated from its results."""

import re
from typing import Any

import yaml

from nlg_recipes.hub.published import PAPER, PUBLISHED_BLEU, TREEBANKS
from nlg_recipes.markdown import code, escape, table

_TASKS = {
    "shallow": "an unordered tree of lemmas (the shallow track of SR'19 and SR'20)",
    "deep": "a tree of content words in predicate-argument relations (the deep track of SR'19 and SR'20)",
}


def model_card(results: dict[str, Any]) -> str:
    config, track = results["config"], results["track"]
    base = _public_name(results["base_model"])
    method = f"a LoRA adapter of rank {config['lora_rank']}" if config["lora_rank"] else "a full fine-tuning"
    sections = [
        f"---\n{yaml.safe_dump(_metadata(results), sort_keys=False, allow_unicode=True)}---",
        f"# English surface realizer, {track} track",
        f"Writes the sentence for {_TASKS[track]}. It is {method} of {escape(base)}, and reads the "
        f"`{config['input_format']}` input format of nlg-recipes.",
        "## Use",
        "With MODEL for this checkpoint's name, folder or Hub id:",
        "```sh\nnlg realize trees.conllu --model MODEL\n```",
        "## Results" if results["scores"] else "",
        *(_scores(split, report, track) for split, report in sorted(results["scores"].items())),
        "## Training",
        _training(config, results["training"]),
        "## Data and licence",
        _credits(results),
        "## Limits",
        _limits(results),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _metadata(results: dict[str, Any]) -> dict[str, Any]:
    config = results["config"]
    entries = [
        {
            "task": {"type": "text-generation", "name": f"Surface realization ({results['track']})"},
            "dataset": {
                "type": _public_name(report["dataset"]),
                "name": TREEBANKS.get(name, name),
                "split": split,
            },
            "metrics": [{"type": metric, "value": round(own[metric], 2)} for metric in ("bleu", "nist", "dist")],
        }
        for split, report in sorted(results["scores"].items())
        for name, own in report["treebanks"].items()
    ]
    return {
        "language": "en",
        "license": config["license"],
        "library_name": "peft" if config["lora_rank"] else "transformers",
        **({"base_model": results["base_model"]} if results["base_revision"] else {}),
        "tags": ["nlg-recipes", "surface-realization", "universal-dependencies"],
        **({"model-index": [{"name": _public_name(config["output_dir"], 1), "results": entries}]} if entries else {}),
    }


def _scores(split: str, report: dict[str, Any], track: str) -> str:
    treebanks = report["treebanks"]
    rows = [
        [
            TREEBANKS.get(name, name),
            f"{own['sentences']:,}" + ("" if own["sentences"] == own["of"] else f" of {own['of']:,}"),
            *(f"{own[metric]:.2f}" for metric in ("bleu", "nist", "dist", "draft_bleu")),
            str(own["incomplete"]),
        ]
        for name, own in treebanks.items()
    ]
    header = ["treebank", "sentences", "BLEU", "NIST", "DIST", "BLEU with `--fast`", "lacking a word"]
    parts = [
        f"### {escape(split.capitalize())}",
        table(header, rows),
        f"Scored as {code(report['signature'])} on {escape(report['hardware'])}, by {code(report['command'])}.",
    ]
    shared = [name for name, own in treebanks.items() if name in TREEBANKS and own["sentences"] == own["of"]]
    if split == "test" and shared:
        rows = [["this checkpoint", *(f"{treebanks[name]['bleu']:.2f}" for name in shared)]]
        for system, bleu in PUBLISHED_BLEU[track].items():
            rows.append([f"{system} (published)", *(f"{bleu[n]:.2f}" if n in bleu else "" for n in shared)])
        parts += [
            table(["test BLEU", *(TREEBANKS[name] for name in shared)], rows),
            f"The published figures are those in {PAPER}. Its models are BART-large with all weights trained, "
            "one for each treebank, read the `indexed` format and decode without constraints.",
        ]
    return "\n\n".join(parts)


def _training(config: dict[str, Any], training: dict[str, Any]) -> str:
    stages = [{"config": config, "training": training}]
    while earlier := stages[0]["training"]["after"]:
        stages.insert(0, earlier)
    rows = []
    for stage in stages:
        own, run = stage["config"], stage["training"]
        left_out = f" ({run['left_out']:,} too long)" if run["left_out"] else ""
        processes = f", {run['processes']} processes" if run["processes"] > 1 else ""
        rows.append(
            [
                f"{_public_name(own['dataset'])}: {', '.join(own['configs'])}",
                f"{run['sentences']:,}{left_out}",
                f"{run['epochs']:g}",
                f"{run['best_step']:,} of {run['steps']:,}",
                f"{run['minutes']:g}",
                f"{run['hardware']}, {run['precision']}{processes}",
                str(run["seed"]),
            ]
        )
    commands = "\n".join(f"    {' '.join(stage['training']['command'].split())}" for stage in stages)
    header = ["data", "sentences", "epochs", "step kept", "minutes", "hardware", "seed"]
    return f"{table(header, rows)}\n\n{commands}\n\nresults.json has every setting, and the libraries' versions."


def _credits(results: dict[str, Any]) -> str:
    credits, stage = [], results
    while stage:
        credits.append(stage["config"]["credits"])
        stage = stage["training"]["after"]
    licence = f"The licence of these weights is {code(results['config']['license'])}."
    return " ".join([*(escape(text) for text in dict.fromkeys(credits) if text), licence])


def _limits(results: dict[str, Any]) -> str:
    if results["constrained"]:
        check = "Every node is written exactly once, but its place and its form can be wrong."
    else:
        check = "Decoding is free, so words can be added or lost. A lost word of the tree is reported."
    return f"English only, one sentence at a time. {check} BLEU counts a correct variant as an error too."


def _public_name(name: str, parts: int = 2) -> str:
    """A Hub id as it is, and of a path only the end."""
    pieces = [piece for piece in re.split(r"[/\\]", name) if piece]
    return name if len(pieces) <= parts and not name.startswith("/") else pieces[-1]
