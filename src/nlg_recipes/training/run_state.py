"""The steps that read and write a run's folder. Each passes over what an earlier attempt has finished."""

import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import datasets
from transformers import set_seed

from nlg_recipes.checkpoint.results import RESULTS_FILE, Results, load_results, new_results
from nlg_recipes.checkpoint.settings import AnySettings, is_same_kind, load_settings
from nlg_recipes.checkpoint.weights import save_weights
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import current_shard
from nlg_recipes.files import staged
from nlg_recipes.hub.cards import save_results_and_card
from nlg_recipes.hub.publishing import Upload, check_destination, check_license
from nlg_recipes.machine import describe_hardware, peak_memory, tune_process
from nlg_recipes.training.arguments import RecipeArguments, epochs_for
from nlg_recipes.training.config import Config
from nlg_recipes.training.data import Rows
from nlg_recipes.training.models import InitialModel
from nlg_recipes.training.run_folder import CARD_KEYS, claimed, last_checkpoint, save_config
from nlg_recipes.training.task import Scorer, Task
from nlg_recipes.training.trainer import RecipeTrainer

logger = logging.getLogger(__name__)

_PREPARED, _FINAL, _EXAMPLES, _LEFT_OUT = "prepared", "final", "examples.arrow", "left_out.txt"
_LIBRARIES = ("nlg-recipes", "torch", "transformers", "peft", "accelerate", "datasets")


class Examples(NamedTuple):
    dataset: Any  # token ids, read from an Arrow file
    left_out: int  # for their length
    settings: AnySettings  # what the checkpoint will store beside its weights
    start_settings: AnySettings | None  # those of the starting checkpoint, if it does the same task
    score: Scorer | None  # None without a dev split
    score_start: Scorer | None
    calibrate: Callable[[], AnySettings]  # gives the settings with what dev decides of them after training


@contextmanager
def open_run(config: Config, arguments: RecipeArguments, command: str = "") -> Iterator["Run"]:
    """Claim the output folder, set the threads and the seed, and check that a push would be accepted.

    Args:
        config: The run's settings, which the folder records. A folder that holds other settings is refused.
        arguments: The trainer's arguments.
        command: The command line, which the results record.
    """
    tune_process(config.threads)
    if config.push_to_hub:
        check_destination(config.repo_id)
        check_license(config.license)
    _warn_of_idle_keys(config, arguments)
    with claimed(config) if arguments.process_index == 0 else nullcontext():
        run = Run(config, arguments, command)
        set_seed(arguments.seed)
        yield run


class Run:
    """Every process calls each method, and only the first one writes."""

    def __init__(self, config: Config, arguments: RecipeArguments, command: str) -> None:
        self._config, self._arguments, self._command = config, arguments, command
        self.folder, self._is_main = Path(config.output_dir), arguments.process_index == 0
        with arguments.main_process_first(local=False):
            self.is_trained = (self.folder / RESULTS_FILE).is_file()
            if self.is_trained and self._is_main:
                logger.info("%s is trained already", self.folder)
                self._remove_working_files()
                self._correct_card()

    def load_model(self, task: Task, **options: Any) -> InitialModel:
        """The config's model with its adapter, and its tokenizer.

        Args:
            task: What knows the model's class.
            **options: For `from_pretrained`.
        """
        config = self._config
        return task.load_model(
            config.model,
            revision=config.model_revision,
            lora_rank=config.lora_rank,
            lora_alpha=config.lora_alpha,
            dropout=config.dropout,
            precision=self._arguments.precision,
            device=self._arguments.device.type,
            **options,
        )

    def prepare(self, task: Task, initial: InitialModel, train_rows: Rows, dev_rows: Rows) -> Examples:
        """Encode the examples once, so that a resumed run trains on the same, and set the epochs if they are open.

        Args:
            task: What makes examples of rows.
            initial: The model, for its tokenizer and for what its checkpoint has learnt.
            train_rows: The rows to learn from.
            dev_rows: The rows that choose the best checkpoint; may be empty.
        """
        prepared = self.folder / _PREPARED
        with self._arguments.main_process_first(local=False):
            if self._is_main and not prepared.is_dir():
                with staged(prepared) as scratch:
                    scratch.mkdir()
                    settings, kept, left_out = task.prepare(initial, train_rows, dev_rows, scratch / _EXAMPLES)
                    if not kept:
                        raise NlgError(
                            f"no training example fits in a max_source_length of {task.longest(initial.model)}"
                        )
                    (scratch / _LEFT_OUT).write_text(str(left_out))
                    settings.save(scratch)
                    save_config(self._config)
        settings, left_out = load_settings(prepared), int((prepared / _LEFT_OUT).read_text())
        if left_out:
            logger.warning("%d training examples are over max_source_length, and are left out", left_out)
        start = None
        if initial.settings and is_same_kind(initial.settings, settings):
            start = replace(initial.settings, base_model=settings.base_model, base_revision=settings.base_revision)
        score, score_start = (
            task.dev_scorer(candidate, initial.tokenizer, dev_rows) if candidate and dev_rows else None
            for candidate in (settings, start)
        )
        dataset = datasets.Dataset.from_file(str(prepared / _EXAMPLES))
        if self._config.trainer["num_train_epochs"] is None:
            self._arguments.num_train_epochs = epochs_for(len(dataset))
        calibrate = partial(task.calibrate, settings, initial, dev_rows)
        return Examples(dataset, left_out, settings, start, score, score_start, calibrate)

    def last_checkpoint(self) -> str | None:
        """The newest whole `checkpoint-N`, for `resume_from_checkpoint`."""
        with self._arguments.main_process_first(local=False):
            checkpoint = last_checkpoint(self.folder, self._arguments.world_size, clean=self._is_main)
        if checkpoint:
            logger.info("Resuming from %s", checkpoint)
        return checkpoint

    def save(self, trainer: RecipeTrainer, initial: InitialModel, examples: Examples) -> None:
        """Write the checkpoint, its card and, last, its results. Until they are there, the run can be resumed.

        Args:
            trainer: The trainer, after `train`.
            initial: What `load_model` gave. Its model now has the best weights.
            examples: What `prepare` gave.
        """
        settings = examples.start_settings if trainer.kept_start and examples.start_settings else examples.calibrate()
        with self._arguments.main_process_first(local=False):
            if not self._is_main:
                return
            with staged(self.folder / _FINAL) as scratch:
                save_weights(initial.model, initial.tokenizer, settings, scratch)
            for path in list((self.folder / _FINAL).iterdir()):
                path.replace(self.folder / path.name)
            sizes = {"sentences": len(examples.dataset), "left_out": examples.left_out}
            record = {"command": self._command, **_training_record(trainer, initial.checkpoint), **sizes}
            save_config(self._config)
            save_results_and_card(new_results(settings, self._config.flat(), record), self.folder)
            self._remove_working_files()
        if trainer.kept_start:
            logger.warning(
                f"Training found nothing better than {self._config.model}, so {self.folder} holds that checkpoint. "
                f"Its dev {self._arguments.metric_for_best_model.upper()} is {trainer.start_score:.4g}, "
                f"and the best step's was {trainer.state.best_metric:.4g}"
            )

    def evaluate(self, task: Task, splits: Sequence[str]) -> Results:
        """Score the saved checkpoint as a user would load it, and add the scores to its results and its card.

        Args:
            task: What scores it.
            splits: Splits of the config's `eval_data`.
        """
        results, (dataset, names) = load_results(self.folder), self._config.eval_data
        most, planner, device = self._config.max_report_samples, self._config.planner, str(self._arguments.device)
        for split in splits:
            if split not in results["scores"]:
                job = Evaluation(self.folder, dataset, names, split, most, device, current_shard(), planner=planner)
                results["scores"][split] = {**task.evaluate(job), "command": self._command}
                if self._is_main:
                    save_results_and_card(results, self.folder)
        return results

    def push(self) -> None:
        """Publish the checkpoint in one commit, where the config's `hub_*` keys say."""
        if self._is_main:
            repo_id, private, revision = self._config.repo_id, self._config.hub_private_repo, self._config.hub_revision
            logger.info("Published at %s", Upload.of(self.folder).send(repo_id, private, revision))

    def _remove_working_files(self) -> None:
        for spent in (self.folder / _FINAL, self.folder / _PREPARED, *self.folder.glob("checkpoint-*")):
            shutil.rmtree(spent, ignore_errors=True)

    def _correct_card(self) -> None:
        results, asked = load_results(self.folder), {key: getattr(self._config, key) for key in CARD_KEYS}
        if changed := [key for key, value in asked.items() if results["config"][key] != value]:
            logger.info("The card now has the new %s", " and ".join(changed))
            save_config(self._config)
            save_results_and_card({**results, "config": results["config"] | asked}, self.folder)


def _warn_of_idle_keys(config: Config, arguments: RecipeArguments) -> None:
    """These are not refused, because an override may switch off what a shared file sets up."""
    idle = {
        "unless batch_tokens is 0": config.batch_tokens
        and ("per_device_train_batch_size", "dataloader_drop_last", "auto_find_batch_size"),
        "without push_to_hub": not config.push_to_hub and ("hub_model_id", "hub_private_repo", "hub_revision"),
        "where no dev split is scored": arguments.eval_strategy == "no" and ("eval_steps", "eval_delay"),
        "as int8 when all weights learn": config.precision == "int8" and not config.lora_rank and ("precision",),
    }
    for condition, keys in idle.items():
        for key in filter(config.flat().get, keys or ()):
            logger.warning("%s has no effect %s", key, condition)


def _training_record(trainer: RecipeTrainer, start: Path | None) -> dict[str, Any]:
    state, arguments = trainer.state, trainer.args
    earlier = load_results(start) if start and (start / RESULTS_FILE).is_file() else None
    return {
        "seed": arguments.seed,
        "hardware": describe_hardware(str(arguments.device)),
        "processes": arguments.world_size,
        "precision": arguments.precision,
        "versions": {name: version(name) for name in _LIBRARIES},
        "epochs": round(state.epoch, 2),
        "steps": state.global_step,
        "best_step": 0 if trainer.kept_start else state.best_global_step or state.global_step,
        "minutes": round(state.log_history[-1]["minutes"], 1),
        "peak_memory_gb": peak_memory(),
        "start_score": trainer.start_score,
        "dev_curve": [
            {key.removeprefix("eval_"): round(value, 4 if value < 1 else 2) for key, value in entry.items()}
            for entry in state.log_history
            if f"eval_{arguments.metric_for_best_model}" in entry
        ],
        "after": {"config": earlier["config"], "training": earlier["training"]} if earlier else None,
    }
