"""Loading a checkpoint's network, and choosing the engine that runs it."""

from pathlib import Path
from typing import Any

import torch

from nlg_recipes.hub.checkpoint import AnySettings, Settings
from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.hub.weights import load_weights
from nlg_recipes.inference.bart import BartEngine
from nlg_recipes.inference.steps import Engine, ReferenceEngine
from nlg_recipes.inference.t5 import T5Engine
from nlg_recipes.machine import best_device, best_dtype, has_int8, model_options


def load_network(folder: Path, settings: AnySettings, device: str | None) -> tuple[Any, Any]:
    """The model, ready to decode, and its tokenizer."""
    device = device or best_device()
    # Our engines round fp32 weights to int8, which is faster than bf16 even where that is native.
    dtype = torch.float32 if suits_engines(settings) and has_int8(device) else best_dtype(device)
    model, tokenizer = load_weights(folder, settings, dtype, **model_options(device))
    return model.to(device).eval(), tokenizer


def suits_engines(settings: AnySettings) -> bool:
    """The shallow checkpoint's scores are those of the reference engine, and so are the paper's format's."""
    if not isinstance(settings, Settings):
        return True
    return settings.linearizer.track == "deep" and settings.linearizer.input_format == "nested"


def best_engine(model: Any, encoder: Encoder) -> Engine:
    if model.device.type == "cpu":
        int8 = model.dtype == torch.float32 and has_int8("cpu")
        if model.config.model_type == "bart":
            return BartEngine(model, encoder, int8)
        if model.config.model_type == "t5":
            return T5Engine(model, encoder, int8)
    return ReferenceEngine(model, encoder)
