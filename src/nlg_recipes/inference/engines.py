"""Loading a checkpoint's network, and choosing the engine that runs it."""

from pathlib import Path
from typing import Any

import torch

from nlg_recipes.hub.checkpoint import AnySettings
from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.hub.weights import load_weights
from nlg_recipes.inference.bart import BartEngine
from nlg_recipes.inference.steps import Engine, ReferenceEngine
from nlg_recipes.inference.t5 import T5Engine
from nlg_recipes.machine import best_device, best_dtype, model_options, uses_int8


def load_network(folder: Path, settings: AnySettings, device: str | None) -> tuple[Any, Any]:
    """The model, ready to decode, and its tokenizer."""
    device = device or best_device()
    model, tokenizer = load_weights(folder, settings, best_dtype(device), **model_options(device))
    return model.to(device).eval(), tokenizer


def best_engine(model: Any, encoder: Encoder) -> Engine:
    if model.device.type == "cpu":
        int8 = model.dtype == torch.float32 and uses_int8("cpu")
        if model.config.model_type == "bart":
            return BartEngine(model, encoder, int8)
        if model.config.model_type == "t5":
            return T5Engine(model, encoder, int8)
    return ReferenceEngine(model, encoder)
