"""The trainer's arguments, from a config and from what `accelerate launch` was told."""

import logging
import math
import os
from dataclasses import dataclass
from typing import Any

import torch
from transformers import Seq2SeqTrainingArguments

from nlg_recipes.errors import NlgError, first_line
from nlg_recipes.machine import Precision, best_device, best_dtype, uses_int8
from nlg_recipes.training.config import Config

logger = logging.getLogger(__name__)


@dataclass
class RecipeArguments(Seq2SeqTrainingArguments):
    precision: Precision = "fp32"  # as chosen for this machine, so never `auto`

    @property
    def n_gpu(self) -> int:
        """A process uses one GPU. `DataParallel` would run every replica's fused LoRA layers on the first."""
        return min(1, int(super().n_gpu))


def arguments_for(config: Config, *, metric: str | None) -> RecipeArguments:
    """The arguments that a config asks for.

    Args:
        config: The run's settings.
        metric: The dev metric that picks the best checkpoint, or None without a dev split.
    """
    lora = config.lora_rank > 0
    return training_arguments(config.output_dir, config.trainer, metric=metric, precision=config.precision, lora=lora)


def training_arguments(
    output_dir: str, options: dict[str, Any], *, metric: str | None, precision: Precision = "auto", lora: bool = True
) -> RecipeArguments:
    """Make the arguments. This joins the processes of a distributed run.

    Args:
        output_dir: The run's folder.
        options: Keys of `Seq2SeqTrainingArguments`, such as `Config.trainer`.
        metric: The dev metric that picks the best checkpoint, or None without a dev split.
        precision: The number format to compute in.
        lora: Whether the base model is frozen.
    """
    options = {key: value for key, value in options.items() if (key, value) != ("num_train_epochs", None)}
    options = {"save_total_limit": 2, "report_to": "none", "disable_tqdm": False, **options}
    # Without `use_cpu`, several CPU processes would each train a copy of their own.
    options["use_cpu"] = options.get("use_cpu") or best_device() == "cpu"
    precision = _choose_precision(precision, "cpu" if options["use_cpu"] else best_device(), lora)
    strategy = options.get("eval_strategy", "steps" if "eval_steps" in options else "epoch")
    options["eval_strategy"] = strategy if metric else "no"
    options.setdefault("ddp_find_unused_parameters", False)
    # A frozen model can be held in bf16. One that learns needs fp32 weights, or small updates vanish.
    autocast = precision == "bf16" and not lora
    try:
        arguments = RecipeArguments(
            output_dir,
            precision=precision,
            bf16=autocast,
            metric_for_best_model=metric,
            remove_unused_columns=False,
            **options,
        )
    except (ValueError, TypeError) as error:
        raise NlgError(f"bad trainer settings: {first_line(error)}") from None
    arguments.mixed_precision = "bf16" if autocast else "no"
    if not arguments.use_cpu and arguments.world_size == 1 and torch.cuda.device_count() > 1:
        logger.warning("One process trains on one GPU; accelerate_configs/multi_gpu.yaml starts one for each")
    return arguments


def epochs_for(examples: int) -> int:
    """The epochs where a config leaves them open. A small set needs several, to make enough steps."""
    return min(3, math.ceil(400 / examples))


def _choose_precision(asked: Precision, device: str, lora: bool) -> Precision:
    launched = os.environ.get("ACCELERATE_MIXED_PRECISION", "no")
    if launched == "bf16" and asked in ("auto", "bf16"):
        return "bf16"
    if launched != "no":
        conflict = f"contradicts the precision {asked}" if launched == "bf16" else "is not supported"
        raise NlgError(f"Accelerate's mixed precision {launched} {conflict}; launch with --mixed_precision no")
    if lora and uses_int8(device, asked):
        return "int8"
    return "bf16" if best_dtype(device, asked) == torch.bfloat16 else "fp32"
