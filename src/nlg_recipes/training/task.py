"""What a task gives the one training path: its model, its examples, its loss and its scores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from transformers import DataCollatorForSeq2Seq

from nlg_recipes.checkpoint.settings import AnySettings
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.training.data import Rows
from nlg_recipes.training.loss import Loss, SampledSoftmaxLoss, count_labels
from nlg_recipes.training.models import InitialModel, load_model

Scorer = Callable[[Any], dict[str, float]]  # from a model to its dev metrics


class Prepared(NamedTuple):
    settings: AnySettings  # what the checkpoint stores beside its weights
    kept: int
    left_out: int


@dataclass(frozen=True)
class Task(ABC):
    """The fields of a task are the config keys that it reads. `tasks.task_for` fills them."""

    metric: ClassVar[str]  # the dev metric whose highest value picks the checkpoint

    task: str
    max_source_length: int
    max_dev_samples: int | None

    @abstractmethod
    def check(self, configs: Sequence[str]) -> None:
        """Refuse now what would fail later, given the names of the dataset configs to train and score on."""

    def load_model(self, name: str, **options: Any) -> InitialModel:
        """See `models.load_model`. A task whose model is not sequence-to-sequence adds `auto_class` and `peft_task`."""
        return load_model(name, **options)

    @abstractmethod
    def prepare(self, initial: InitialModel, train_rows: Rows, dev_rows: Rows, path: Path) -> Prepared:
        """Write the examples to the Arrow file `path`, with `input_ids` and all else that `collator` reads."""

    @abstractmethod
    def collator(self, initial: InitialModel) -> Callable[[list[Any]], Any]:
        """What makes a batch of examples."""

    def loss(self, model: Any, examples: Any) -> Loss | None:
        """The loss to train with, or None for the one that the model returns."""
        return None

    @abstractmethod
    def dev_scorer(self, settings: Any, tokenizer: Any, dev_rows: Rows) -> Scorer:
        """What scores a model in training, as a checkpoint with these settings. Its result includes `metric`."""

    def calibrate(self, settings: AnySettings, initial: InitialModel, dev_rows: Rows) -> AnySettings:
        """The settings to store, with whatever dev decides once the model is trained."""
        return settings

    @staticmethod
    @abstractmethod
    def evaluate(job: Evaluation) -> dict[str, Any]:
        """A split's entry in results.json, from the checkpoint as a user would load it."""

    def longest(self, model: Any) -> int:
        """The most tokens that an example may have on each side."""
        window = getattr(model.config, "max_position_embeddings", None) or self.max_source_length
        return min(self.max_source_length, window)


@dataclass(frozen=True)
class Seq2SeqTask(Task):
    """A task whose examples are `input_ids` and `labels`, both token ids."""

    beams: int
    sampled_softmax: int

    def collator(self, initial: InitialModel) -> Callable[[list[Any]], Any]:
        return DataCollatorForSeq2Seq(initial.tokenizer, initial.model)

    def loss(self, model: Any, examples: Any) -> Loss | None:
        if not self.sampled_softmax:
            return None
        return SampledSoftmaxLoss(
            count_labels(examples, len(model.get_output_embeddings().weight)), self.sampled_softmax
        )
