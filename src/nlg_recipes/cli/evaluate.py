"""`nlg evaluate`."""

import json
import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from nlg_recipes.cli.options import Engine
from nlg_recipes.cli.train import print_scores
from nlg_recipes.engines.choice import CPU_ENGINES
from nlg_recipes.errors import NlgError


def evaluate(
    model: Annotated[str, typer.Argument(help="A shipped name, a folder or a Hub id.")],
    dataset: Annotated[str | None, typer.Option(help="A built dataset; by default the run's own.")] = None,
    config: Annotated[list[str] | None, typer.Option(help="A config to score; may be repeated.")] = None,
    split: Annotated[str, typer.Option(help="validation or test.")] = "validation",
    limit: Annotated[int | None, typer.Option(min=1, help="Score only so many of each config.")] = None,
    outputs: Annotated[Path | None, typer.Option(help="A folder for the outputs.")] = None,
    planner: Annotated[str | None, typer.Option(help="For a text model: a planner, `counts` or `references`.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Record the scores in the folder and its card.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    engine: Engine = "auto",
) -> None:
    """Score a checkpoint on a split of a dataset."""
    from nlg_recipes.checkpoint.locating import locate
    from nlg_recipes.checkpoint.results import RESULTS_FILE, load_results
    from nlg_recipes.checkpoint.settings import task_of

    folder = locate(model)
    results = load_results(folder) if save or (folder / RESULTS_FILE).is_file() else {"config": {}}
    dataset = dataset or results["config"].get("eval_dataset") or results["config"].get("dataset")
    config = config or results["config"].get("eval_configs") or results["config"].get("configs")
    if not dataset or not config:
        raise NlgError(f"{model} does not name its data; give --dataset and --config")
    if save and folder != Path(model).expanduser():
        raise NlgError("--save needs a checkpoint in a folder of your own")
    from nlg_recipes.evaluation.request import Evaluation
    from nlg_recipes.hub.cards import save_results_and_card
    from nlg_recipes.machine import best_device, tune_process
    from nlg_recipes.training.tasks import TASKS

    tune_process()
    task, planner = TASKS[task_of(folder)], planner or results["config"].get("planner", "planner")
    device = "cpu" if engine in CPU_ENGINES else best_device()
    dataset, outputs = os.path.expanduser(dataset), outputs and outputs.expanduser()  # noqa: PTH111
    job = Evaluation(folder, dataset, config, split, limit, device, outputs=outputs, planner=planner, engine=engine)
    report = task.evaluate(job)
    if as_json:
        print(json.dumps(report))
    else:
        print_scores(split, report)
    if save:
        # Scores on another dataset stand beside those that are there.
        name, held = Path(dataset).name, results["scores"].get(split)
        key = f"{split}, {name}" if held and Path(held["dataset"]).name != name else split
        results["scores"][key] = {**report, "command": shlex.join(["nlg", *sys.argv[1:]])}
        save_results_and_card(results, folder)
