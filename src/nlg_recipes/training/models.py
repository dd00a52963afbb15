"""The model that a run starts from: a base model, or one of our checkpoints."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForSeq2SeqLM

from nlg_recipes.checkpoint.locating import find_checkpoint, is_adapter, shipped_names
from nlg_recipes.checkpoint.settings import AnySettings, load_settings
from nlg_recipes.checkpoint.weights import cached_revision, load_base, load_weights
from nlg_recipes.errors import NlgError
from nlg_recipes.machine import Precision, best_dtype, model_options
from nlg_recipes.training.lora import add_adapter, fuse_adapter


class InitialModel(NamedTuple):
    model: Any
    tokenizer: Any
    base_model: str
    base_revision: str | None
    checkpoint: Path | None  # the one of ours that the run goes on from
    settings: AnySettings | None  # that checkpoint's


def load_model(
    name: str,
    *,
    revision: str | None = None,
    lora_rank: int = 32,
    lora_alpha: float = 64,
    dropout: float | None = 0.0,
    precision: Precision = "fp32",
    device: str = "cpu",
    auto_class: Any = AutoModelForSeq2SeqLM,
    peft_task: str | None = "SEQ_2_SEQ_LM",
    **options: Any,
) -> InitialModel:
    """Load a model and its tokenizer for training.

    Args:
        name: A Hub id, a folder or a shipped checkpoint. An adapter of ours is trained further.
        revision: A branch, tag or commit of a Hub id.
        lora_rank: The rank of the adapter on every linear layer, or 0 to train all weights.
        lora_alpha: The adapter's scale, times its rank.
        dropout: Every dropout rate, or None for the model's own.
        precision: What a frozen base model computes in, as `RecipeArguments.precision` gives it.
        device: The type of device that will train it.
        auto_class: The transformers class that loads it.
        peft_task: PEFT's name for that kind of model.
        **options: For `auto_class.from_pretrained`.
    """
    on_hub = name not in shipped_names() and not Path(name).is_dir()
    if revision and not on_hub:
        raise NlgError(f"model_revision is for a model on the Hub, and {name} is on this machine")
    # Around int8 products, all else is computed in the best format that the processor has.
    dtype = best_dtype(device, "auto" if precision == "int8" else precision) if lora_rank else torch.float32
    options = {"dropout": dropout, "auto_class": auto_class, **model_options(device), **options}
    checkpoint = find_checkpoint(name, revision)
    settings = load_settings(checkpoint) if checkpoint else None
    if checkpoint and settings and is_adapter(checkpoint):
        model, tokenizer = load_weights(checkpoint, settings, dtype, merge=not lora_rank, **options)
        if not lora_rank:
            model.requires_grad_(True)
        elif ((adapter := model.peft_config["default"]).r, adapter.lora_alpha) != (lora_rank, lora_alpha):
            raise NlgError(f"{name} has lora_rank {adapter.r} and lora_alpha {adapter.lora_alpha}; use the same")
        name, revision = settings.base_model, settings.base_revision
    else:
        # An adapter must find its base model from any working directory, and a Hub model from any machine.
        name = name if on_hub else str((checkpoint or Path(name)).resolve())
        if checkpoint:
            revision, options["use_safetensors"] = checkpoint.name if on_hub else None, True
        model, tokenizer = load_base(name, revision, dtype, **options)
        revision = cached_revision(name, revision)
        if lora_rank:
            model = add_adapter(model, lora_rank, lora_alpha, peft_task)
            model.peft_config["default"].revision = revision
    fuse_adapter(model, int8=precision == "int8")
    return InitialModel(model, tokenizer, name, revision, checkpoint, settings)
