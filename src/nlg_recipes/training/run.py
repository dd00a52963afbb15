"""A training run, from its config to a checkpoint with results and a card."""

import logging
import os
import shutil
import sys
from contextlib import nullcontext, redirect_stdout
from importlib.metadata import version
from pathlib import Path
from typing import Any

import datasets
from transformers import set_seed

from nlg_recipes.checkpoint.settings import AnySettings, load_settings
from nlg_recipes.checkpoint.weights import save_weights
from nlg_recipes.corpora.splits import in_proportion, open_split, open_splits, treebank_name
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import Shard
from nlg_recipes.files import staged
from nlg_recipes.hub.publishing import Upload, check_destination
from nlg_recipes.hub.results import RESULTS_FILE, Results, load_results, new_results, save_results
from nlg_recipes.machine import describe_hardware, peak_memory, tune_process
from nlg_recipes.training.config import Config
from nlg_recipes.training.models import InitialModel, starting_model
from nlg_recipes.training.run_folder import claimed, last_checkpoint, save_config
from nlg_recipes.training.tasks import Task, task_named
from nlg_recipes.training.trainer import RecipeTrainer, training_arguments

logger = logging.getLogger(__name__)

_PREPARED, _FINAL, _EXAMPLES, _LEFT_OUT = "prepared", "final", "examples.arrow", "left_out.txt"
_LIBRARIES = ("nlg-recipes", "torch", "transformers", "peft", "accelerate", "datasets")


def train(config: Config, command: str = "") -> Results:
    """Train, or go on from where the same config stopped. `command` is recorded with the results."""
    tune_process(config.threads)
    folder, main = Path(config.output_dir), int(os.environ.get("RANK", 0)) == 0
    task = task_named(config.task)
    task.check(config)
    if config.push_to_hub:
        check_destination(config.repo_id)
    rows = _training_rows(config)
    dataset, configs = config.eval_dataset or config.dataset, config.eval_configs or config.configs
    for split in config.report_splits:  # a missing one must not wait for the end of training
        for name in configs:
            open_split(dataset, name, split)
    dev = {name: splits["validation"] for name in configs if "validation" in (splits := open_splits(dataset, name))}
    arguments, dtype = training_arguments(config, bool(dev), task.metric)

    with claimed(config) if main else nullcontext():
        with arguments.main_process_first(local=False):
            trained = (folder / RESULTS_FILE).is_file()
        if trained:
            logger.info("%s is trained already", folder)
        else:
            set_seed(arguments.seed)
            _fit(config, task, arguments, starting_model(config, dtype, arguments.device.type), rows, dev, command)
        if main:
            for spent in (folder / _FINAL, folder / _PREPARED, *folder.glob("checkpoint-*")):
                shutil.rmtree(spent, ignore_errors=True)
        results = load_results(folder)
        for split in config.report_splits:
            if split not in results["scores"]:
                shard = Shard(arguments.process_index, arguments.world_size)
                most, device = config.max_report_samples, str(arguments.device)
                job = Evaluation(folder, dataset, configs, split, most, device, shard, planner=config.planner)
                results["scores"][split] = {**task.evaluate(job), "command": command}
                if main:
                    save_results(results, folder)
        if main and config.push_to_hub:
            logger.info("Published at %s", Upload.of(folder).send(config.repo_id, config.hub_private_repo))
    return results


def _training_rows(config: Config) -> dict[str, Any]:
    treebanks = {treebank_name(name): open_split(config.dataset, name, "train") for name in config.configs}
    if len(treebanks) < len(config.configs):
        raise NlgError("a run trains on one config of each treebank, all shallow or all deep")
    if config.shuffle_train_samples:
        treebanks = {name: rows.shuffle(seed=0, keep_in_memory=True) for name, rows in treebanks.items()}
    return in_proportion(treebanks, config.skip_train_samples, config.max_train_samples)


def _fit(
    config: Config,
    task: Task,
    arguments: Any,
    start: InitialModel,
    rows: dict[str, Any],
    dev: dict[str, Any],
    command: str,
) -> None:
    folder, main = Path(config.output_dir), arguments.process_index == 0
    with arguments.main_process_first(local=False):
        if main and not (folder / _PREPARED).is_dir():
            _prepare(config, task, start, rows, dev)
        resume = last_checkpoint(folder, clean=main)
    settings = load_settings(folder / _PREPARED)
    examples = datasets.Dataset.from_file(str(folder / _PREPARED / _EXAMPLES))
    left_out = int((folder / _PREPARED / _LEFT_OUT).read_text())
    if left_out:
        logger.warning("%d training examples are over max_source_length, and are left out", left_out)
    shard = Shard(arguments.process_index, arguments.world_size)
    score = task.dev_scorer(config, settings, start.tokenizer, dev, shard) if dev else None
    trainer = RecipeTrainer(start.model, start.tokenizer, arguments, config, examples, score)
    if resume:
        logger.info("Resuming from %s", resume)
    with redirect_stdout(sys.stderr):  # the trainer prints its progress
        trainer.train(resume_from_checkpoint=resume)
    trainer.restore_best()
    with arguments.main_process_first(local=False):
        if main:
            record = _record(trainer, config, start, command) | {
                "sentences": len(examples),
                "left_out": left_out,
            }
            _finish(folder, start, settings, new_results(settings, config.flat(), record))


def _prepare(config: Config, task: Task, start: InitialModel, rows: dict[str, Any], dev: dict[str, Any]) -> None:
    """Encode the examples once, so that a resumed run trains on the same."""
    window = getattr(start.model.config, "max_position_embeddings", None) or config.max_source_length
    longest = min(config.max_source_length, window)
    with staged(Path(config.output_dir) / _PREPARED) as scratch:
        scratch.mkdir()
        settings, kept, left_out = task.prepare(config, start, rows, dev, longest, scratch / _EXAMPLES)
        if not kept:
            raise NlgError(f"no training example fits in a max_source_length of {longest}")
        (scratch / _LEFT_OUT).write_text(str(left_out))
        settings.save(scratch)
        save_config(config)


def _record(trainer: RecipeTrainer, config: Config, start: InitialModel, command: str) -> dict[str, Any]:
    state, arguments = trainer.state, trainer.args
    earlier = start.checkpoint and (start.checkpoint / RESULTS_FILE).is_file() and load_results(start.checkpoint)
    bf16 = arguments.bf16 or "bfloat16" in str(start.model.dtype)
    return {
        "command": command,
        "seed": arguments.seed,
        "hardware": describe_hardware(str(arguments.device)),
        "processes": arguments.world_size,
        "precision": "int8" if start.int8 else "bf16" if bf16 else "fp32",
        "versions": {name: version(name) for name in _LIBRARIES},
        "epochs": round(state.epoch, 2),
        "steps": state.global_step,
        "best_step": state.best_global_step or state.global_step,
        "minutes": round(state.log_history[-1]["minutes"], 1),
        "peak_memory_gb": peak_memory(),
        "dev_curve": [
            {key.removeprefix("eval_"): round(value, 4 if key == "eval_pqm" else 2) for key, value in entry.items()}
            for entry in state.log_history
            if f"eval_{arguments.metric_for_best_model}" in entry
        ],
        "after": {"config": earlier["config"], "training": earlier["training"]} if earlier else None,
    }


def _finish(folder: Path, start: InitialModel, settings: AnySettings, results: Results) -> None:
    """Put the checkpoint in place, results last. Until they are there, the run can be resumed."""
    with staged(folder / _FINAL) as scratch:
        save_weights(start.model, start.tokenizer, settings, scratch)
    for path in list((folder / _FINAL).iterdir()):
        path.replace(folder / path.name)
    save_results(results, folder)
