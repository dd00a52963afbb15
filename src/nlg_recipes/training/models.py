"""The model that a run starts from: a base model, or one of our checkpoints."""

from pathlib import Path
from typing import Any, NamedTuple

import torch

from nlg_recipes.checkpoint.locating import is_adapter, locate, shipped_names
from nlg_recipes.checkpoint.settings import SETTINGS_FILE, load_settings
from nlg_recipes.checkpoint.weights import cached_revision, load_base, load_weights
from nlg_recipes.errors import NlgError
from nlg_recipes.machine import model_options, uses_int8
from nlg_recipes.training.config import Config
from nlg_recipes.training.lora import add_adapter, fuse_adapter


class InitialModel(NamedTuple):
    model: Any
    tokenizer: Any
    base_model: str
    base_revision: str | None
    checkpoint: Path | None  # the one of ours that the run goes on from
    int8: bool  # whether the frozen layers compute in it


def starting_model(config: Config, dtype: torch.dtype, device: str) -> InitialModel:
    options: dict[str, Any] = {"dropout": config.dropout, **model_options(device)}
    folder = _our_checkpoint(config)
    if folder and is_adapter(folder):
        settings = load_settings(folder)
        name, revision = settings.base_model, settings.base_revision
        model, tokenizer = load_weights(folder, settings, dtype, merge=not config.lora_rank, **options)
        if not config.lora_rank:
            model.requires_grad_(True)
        elif (held := model.peft_config["default"]).r != config.lora_rank or held.lora_alpha != config.lora_alpha:
            raise NlgError(f"{config.model} has lora_rank {held.r} and lora_alpha {held.lora_alpha}; use the same")
    else:
        # An adapter must find a local base model from any working directory.
        local = folder or Path(config.model)
        name = str(local.resolve()) if local.is_dir() else config.model
        model, tokenizer = load_base(name, config.model_revision, dtype, **options)
        revision = cached_revision(name, config.model_revision)
        if config.lora_rank:
            model = add_adapter(model, config.lora_rank, config.lora_alpha)
            model.peft_config["default"].revision = revision
    int8 = bool(config.lora_rank) and uses_int8(device, config.precision)
    fuse_adapter(model, int8)
    return InitialModel(model, tokenizer, name, revision, folder, int8)


def _our_checkpoint(config: Config) -> Path | None:
    if config.model in shipped_names() or (Path(config.model) / SETTINGS_FILE).is_file():
        return locate(config.model)
    try:
        return None if Path(config.model).is_dir() else locate(config.model)
    except NlgError:
        return None
