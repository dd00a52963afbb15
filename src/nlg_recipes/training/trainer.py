"""The one trainer. It knows token ids and a function that scores a model, and nothing about the task."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow.compute as pc
import torch
from torch.utils.data import DataLoader
from transformers import DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments

from nlg_recipes.checkpoint.weights import writing_tensors
from nlg_recipes.errors import NlgError, first_line
from nlg_recipes.machine import best_device, best_dtype
from nlg_recipes.training.batching import TokenBudgetSampler
from nlg_recipes.training.config import Config
from nlg_recipes.training.loss import SampledSoftmaxLoss


def training_arguments(config: Config, has_dev: bool, metric: str = "bleu") -> tuple[Any, torch.dtype]:
    """The trainer's arguments, and the type to load the model in."""
    options = {"save_total_limit": 2, "report_to": "none", "disable_tqdm": False, **config.trainer}
    # Without `use_cpu`, several CPU processes would each train a copy of their own.
    on_cpu = options["use_cpu"] = options.get("use_cpu", best_device() == "cpu")
    dtype = best_dtype("cpu" if on_cpu else best_device(), config.precision)
    strategy = options.get("eval_strategy", "steps" if "eval_steps" in options else "epoch")
    options["eval_strategy"] = strategy if has_dev else "no"
    # A frozen model can be held in bf16. One that learns needs fp32 weights, or small updates vanish.
    mixed = dtype == torch.bfloat16 and not config.lora_rank
    options.setdefault("dataloader_pin_memory", not on_cpu)
    options.setdefault("ddp_find_unused_parameters", False)
    try:
        arguments = Seq2SeqTrainingArguments(
            output_dir=config.output_dir,
            bf16=mixed,
            metric_for_best_model=metric,
            remove_unused_columns=False,
            **options,
        )
    except (ValueError, TypeError) as error:
        raise NlgError(f"bad trainer settings: {first_line(error)}") from None
    return arguments, torch.float32 if mixed else dtype


class RecipeTrainer(Seq2SeqTrainer):
    control: Any

    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        arguments: Any,
        config: Config,
        examples: Any,
        score: Callable[[Any], dict[str, float]] | None,
    ) -> None:
        """`score` gives a model's dev metrics, of which the arguments name the one that picks the best checkpoint."""
        super().__init__(
            model=model,
            args=arguments,
            train_dataset=examples,
            eval_dataset=[] if score else None,
            data_collator=DataCollatorForSeq2Seq(tokenizer, model),
        )
        self.model_accepts_loss_kwargs = False  # the loss is a mean over its batch
        self._config, self._score, self._started = config, score, time.monotonic()
        self._loss = None
        if config.sampled_softmax:
            counts = np.zeros(len(model.get_output_embeddings().weight), dtype=np.int64)
            for chunk in examples.data.column("labels").chunks:
                counts += np.bincount(chunk.flatten().to_numpy(), minlength=len(counts))
            self._loss = SampledSoftmaxLoss(torch.from_numpy(counts), config.sampled_softmax)

    def get_train_dataloader(self) -> Any:
        if not self._config.batch_tokens:
            return super().get_train_dataloader()
        table = self.train_dataset.data
        sources, targets = (pc.list_value_length(table.column(c)).to_numpy() for c in ("input_ids", "labels"))
        sampler = TokenBudgetSampler(sources, targets, self._config.batch_tokens, self.args.seed, self.args.world_size)
        self.accelerator.even_batches = False
        loader = DataLoader(self.train_dataset, batch_sampler=sampler, collate_fn=self.data_collator)
        self._sampler = sampler
        return self.accelerator.prepare(loader)

    def _run_epoch(self, *, epoch: int, **others: Any) -> Any:
        # Accelerate's wrappers hide the sampler from the trainer when several processes resume.
        if self._config.batch_tokens:
            self._sampler.set_epoch(epoch)
        return super()._run_epoch(epoch=epoch, **others)

    def compute_loss(self, model: Any, inputs: Any, return_outputs: bool = False, **_: Any) -> Any:
        return self._loss(model, self.model, inputs) if self._loss else model(**inputs, use_cache=False).loss

    def floating_point_ops(self, inputs: Any) -> int:
        return 0  # counting them walks over every parameter at every step

    def evaluate(self, *_: Any, **__: Any) -> dict[str, float]:
        assert self._score is not None
        metrics = {f"eval_{name}": value for name, value in self._score(self.model.eval()).items()}
        self.log(dict(metrics))
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def _determine_best_metric(self, metrics: dict[str, float], trial: Any) -> bool:
        best: bool = super()._determine_best_metric(metrics, trial)
        # Saving has its own schedule, for resuming; the best model must be on disk whatever that is.
        if best:
            self.control.should_save, self.state.best_global_step = True, self.state.global_step
            self.state.best_model_checkpoint = f"{self.args.output_dir}/checkpoint-{self.state.global_step}"
        return best

    def _save_checkpoint(self, *arguments: Any, **options: Any) -> None:
        with writing_tensors(self.args.output_dir):
            super()._save_checkpoint(*arguments, **options)

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        # Kept in the trainer's state, so that a resumed run knows its whole time.
        now, history = time.monotonic(), self.state.log_history
        logs["minutes"] = (history[-1]["minutes"] if history else 0.0) + (now - self._started) / 60
        self._started = now
        super().log(logs, start_time)

    def restore_best(self) -> None:
        if self.state.best_model_checkpoint and self.state.best_global_step != self.state.global_step:
            self.accelerator.wait_for_everyone()
            self._load_best_model()
