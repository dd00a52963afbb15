"""A checkpoint's model card, generated from its results."""

from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCardData

from nlg_recipes.checkpoint.results import Results, save_results
from nlg_recipes.files import write_text
from nlg_recipes.hub.card_parts import Parts, public_name
from nlg_recipes.hub.checker_cards import checker_parts
from nlg_recipes.hub.tree_cards import tree_parts
from nlg_recipes.hub.triple_cards import triple_parts
from nlg_recipes.markdown import code, escape, table

CARD_FILE = "README.md"


def model_card(results: dict[str, Any]) -> str:
    make_parts = tree_parts if "track" in results else checker_parts if results["task"] == "checker" else triple_parts
    config, parts = results["config"], make_parts(results)
    method = f"a LoRA adapter of rank {config['lora_rank']}" if config["lora_rank"] else "a full fine-tuning"
    merged = ", merged into its weights" if results.get("merged") and config["lora_rank"] else ""
    sections = [
        f"---\n{_metadata(results, parts).to_yaml()}\n---",
        f"# {parts.title}",
        f"{parts.summary} It is {method} of {escape(public_name(results['base_model']))}{merged}.",
        "## Use",
        "With nlg-recipes installed, and MODEL for this checkpoint's name, folder or Hub id:",
        f"```sh\n{parts.command}\n```",
        f"```python\n{parts.python}\n```",
        "## Results" if parts.scores else "",
        *parts.scores,
        "## Training",
        _training(results),
        "## Data and licence",
        _credits(results),
        "## Limits",
        parts.limits,
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def save_results_and_card(results: Results, folder: Path) -> None:
    """The results come last, since they mark a run as finished."""
    write_text(folder / CARD_FILE, model_card(results))
    save_results(results, folder)


def _metadata(results: Results, parts: Parts) -> ModelCardData:
    config = results["config"]
    scores = [
        EvalResult(
            task_type="text-generation",
            task_name=parts.task,
            dataset_type=_dataset_id(result.dataset),
            dataset_name=result.name,
            dataset_config=result.config or result.name,  # results that differ only in name would be merged
            dataset_split=result.split,
            metric_type=metric,
            metric_value=round(value, 2 if value > 1 else 4),
        )
        for result in parts.entries
        for metric, value in result.metrics.items()
    ]
    return ModelCardData(
        language=results.get("language", "en"),
        license=config["license"],
        library_name="peft" if config["lora_rank"] and not results.get("merged") else "transformers",
        base_model=results["base_model"] if results["base_revision"] else None,
        datasets=list(dict.fromkeys(_dataset_id(stage["config"]["dataset"]) for stage in _stages(results))),
        tags=["nlg-recipes", *parts.tags],
        model_name=public_name(config["output_dir"], 1) if scores else None,
        eval_results=scores or None,
    )


def _dataset_id(dataset: str) -> str:
    """A built folder has no owner, so it goes by its name alone."""
    return public_name(dataset.removeprefix("./").removeprefix("data/"))


def _stages(results: dict[str, Any]) -> list[dict[str, Any]]:
    """The runs that made the checkpoint, first to last."""
    stages = [results]
    while earlier := stages[0]["training"]["after"]:
        stages.insert(0, earlier)
    return stages


def _training(results: dict[str, Any]) -> str:
    stages, rows = _stages(results), []
    for stage in stages:
        config, run = stage["config"], stage["training"]
        left_out = f" ({run['left_out']:,} too long)" if run["left_out"] else ""
        processes = f", {run['processes']} processes" if run["processes"] > 1 else ""
        rows.append(
            [
                f"{public_name(config['dataset'])}: {', '.join(config['configs'])}",
                f"{run['sentences']:,}{left_out}",
                f"{run['epochs']:g}",
                f"{run['best_step']:,} of {run['steps']:,}",
                f"{run['minutes']:g}",
                f"{run['hardware']}, {run['precision']}{processes}",
                str(run["seed"]),
            ]
        )
    commands = "\n".join(f"    {' '.join(stage['training']['command'].split())}" for stage in stages)
    header = ["data", "examples", "epochs", "step kept", "minutes", "hardware", "seed"]
    return f"{table(header, rows)}\n\n{commands}\n\nresults.json has every setting, and the libraries' versions."


def _credits(results: dict[str, Any]) -> str:
    credits = [stage["config"]["credits"] for stage in reversed(_stages(results))]
    licence = f"The licence of these weights is {code(results['config']['license'])}."
    return " ".join([*(escape(text) for text in dict.fromkeys(credits) if text), licence])
