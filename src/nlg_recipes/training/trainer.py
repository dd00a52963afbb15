"""The one trainer. It knows examples, a loss and a function that scores a model, and nothing about the task."""

import sys
import time
from contextlib import redirect_stdout
from typing import Any

import numpy as np
import pyarrow.compute as pc
from torch.utils.data import DataLoader
from transformers import Seq2SeqTrainer

from nlg_recipes.checkpoint.weights import writing_tensors
from nlg_recipes.training.batching import TokenBudgetSampler
from nlg_recipes.training.loss import Loss
from nlg_recipes.training.task import Scorer

_LOADER_OPTIONS = (
    "num_workers",
    "pin_memory",
    "persistent_workers",
    "prefetch_factor",
    "multiprocessing_context",
    "in_order",
)


class RecipeTrainer(Seq2SeqTrainer):
    """A `Seq2SeqTrainer` that ends with the weights that scored best on dev.

    Args:
        batch_tokens: The tokens in a batch, padding included, or 0 for `per_device_train_batch_size`.
        loss: The loss to train with, or None for the one that the model returns.
        score: Gives a model's dev metrics, of which `args.metric_for_best_model` picks the best.
        score_start: The same for the checkpoint that the run goes on from, if that may be kept in place of the new one.
        **options: For `Seq2SeqTrainer`: `model`, `args`, `train_dataset`, `data_collator`, `callbacks` and so on.
    """

    control: Any

    def __init__(
        self,
        *,
        batch_tokens: int = 0,
        loss: Loss | None = None,
        score: Scorer | None = None,
        score_start: Scorer | None = None,
        **options: Any,
    ) -> None:
        super().__init__(eval_dataset=[] if score else None, **options)
        self.model_accepts_loss_kwargs = False  # the loss is a mean over its batch
        self._batch_tokens, self._loss, self._score, self._score_start = batch_tokens, loss, score, score_start
        self._logged_at = time.monotonic()
        self.start_score: float | None = None

    @property
    def kept_start(self) -> bool:
        """Whether no step scored better than the checkpoint that the run went on from."""
        best = self.state.best_metric
        return self.start_score is not None and best is not None and bool(self.start_score >= best)

    def train(self, resume_from_checkpoint: str | None = None, **options: Any) -> Any:
        start_weights = {}
        if self._score_start and self.args.eval_strategy != "no":
            self.start_score = self._score_start(self.model.eval())[self.args.metric_for_best_model]
            learning = (item for item in self.model.named_parameters() if item[1].requires_grad)
            start_weights = {name: weights.detach().to("cpu", copy=True) for name, weights in learning}
        with redirect_stdout(sys.stderr):  # transformers prints its progress
            output = super().train(resume_from_checkpoint, **options)
        self.accelerator.wait_for_everyone()
        if self.kept_start:
            self.model.load_state_dict(start_weights, strict=False)
        elif self.state.best_model_checkpoint and self.state.best_global_step != self.state.global_step:
            self._load_best_model()
        return output

    def get_train_dataloader(self) -> Any:
        if not self._batch_tokens:
            return super().get_train_dataloader()
        table, arguments = self.train_dataset.data, self.args
        sources = pc.list_value_length(table.column("input_ids")).to_numpy()
        has_decoder = self.model.config.is_encoder_decoder
        targets = pc.list_value_length(table.column("labels")).to_numpy() if has_decoder else np.zeros_like(sources)
        seed = arguments.seed if arguments.data_seed is None else arguments.data_seed
        self._sampler = TokenBudgetSampler(sources, targets, self._batch_tokens, seed, arguments.world_size)
        self.accelerator.even_batches = False
        options = {name: getattr(arguments, f"dataloader_{name}") for name in _LOADER_OPTIONS}
        loader = DataLoader(self.train_dataset, batch_sampler=self._sampler, collate_fn=self.data_collator, **options)
        return self.accelerator.prepare(loader)

    def _run_epoch(self, *, epoch: int, **others: Any) -> Any:
        # Accelerate's wrappers hide the sampler from the trainer when several processes resume.
        if self._batch_tokens:
            self._sampler.set_epoch(epoch)
        return super()._run_epoch(epoch=epoch, **others)

    def compute_loss(self, model: Any, inputs: Any, return_outputs: bool = False, **_: Any) -> Any:
        if self._loss:
            return self._loss(model, self.model, inputs)
        return model(**inputs, **({"use_cache": False} if self.model.config.is_encoder_decoder else {})).loss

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

    def _save_rng_state(self, output_dir: str) -> None:
        super()._save_rng_state(output_dir)
        self.accelerator.wait_for_everyone()  # the trainer's state comes next, and marks the checkpoint as whole

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        # Kept in the trainer's state, so that a resumed run knows its whole time.
        now, history = time.monotonic(), self.state.log_history
        logs["minutes"] = (history[-1]["minutes"] if history else 0.0) + (now - self._logged_at) / 60
        self._logged_at = now
        super().log(logs, start_time)
