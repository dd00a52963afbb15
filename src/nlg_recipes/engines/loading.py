"""Choosing the engine that runs a checkpoint, and loading it."""

from pathlib import Path
from typing import Any

import torch

from nlg_recipes.checkpoint.bare_tokenizer import BareTokenizer
from nlg_recipes.checkpoint.settings import AnySettings, TreeSettings
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.engines.bart import BartEngine
from nlg_recipes.engines.choice import CPU_ENGINES, EngineName
from nlg_recipes.engines.converted_weights import Converted, ConvertedWeights
from nlg_recipes.engines.interface import Engine
from nlg_recipes.engines.reference import ReferenceEngine
from nlg_recipes.engines.t5 import T5Engine
from nlg_recipes.errors import NlgError
from nlg_recipes.languages import tree_language
from nlg_recipes.machine import best_device, best_dtype, has_int8, model_options, release_memory

_FAMILIES: dict[str, type[BartEngine] | type[T5Engine]] = {"bart": BartEngine, "t5": T5Engine}


def load_engine(folder: Path, settings: AnySettings, device: str | None, name: EngineName = "auto") -> Engine:
    """The engine for a checkpoint, from its converted copy if there is one.

    Args:
        folder: The checkpoint.
        settings: Its settings.
        device: A torch device; by default the best at hand that the engine runs on.
        name: `auto` takes the fastest engine that suits the device and the model. Another is refused where it does not.
    """
    device = engine_device(name, device)
    if name == "reference" or device != "cpu":
        return _reference(*_load(folder, settings, best_dtype(device), device), device)
    int8 = name != "fp32" and has_int8(device)
    copy = ConvertedWeights(folder, settings, int8)
    if stored := copy.load():
        return _cpu_engine(stored)
    model, tokenizer = _load(folder, settings, torch.float32, device)
    if not _is_supported(model, tokenizer):
        if name in CPU_ENGINES:
            raise NlgError(f"the engine {name} runs BART and T5, and not this {model.config.model_type} model")
        return _reference(model.to(best_dtype(device)), tokenizer, device)
    language = settings.linearizer.language.code if isinstance(settings, TreeSettings) else "en"
    converted = _convert(model, tokenizer, int8, language)
    del model
    copy.save(converted)
    converted = copy.load() or converted  # from the file, only the parts in use take up memory
    release_memory()
    return _cpu_engine(converted)


def engine_device(name: EngineName, device: str | None) -> str:
    """The device that the engine is to run on. One that it cannot run on is refused."""
    device = device or ("cpu" if name in CPU_ENGINES else best_device())
    if name in CPU_ENGINES and device != "cpu":
        raise NlgError(f"the engine {name} runs on a CPU, not on {device}")
    if name == "int8" and not has_int8(device):
        raise NlgError("the engine int8 needs an x86 CPU with AVX2")
    return device


def live_engine(model: Any, tokenizer: Any, language: str = "en") -> Engine:
    """The `auto` engine for a model in memory, with its weights as they are now. `language` is its output's."""
    if model.device.type == "cpu" and _is_supported(model, tokenizer):
        return _cpu_engine(_convert(model, tokenizer, has_int8("cpu"), language))
    return ReferenceEngine(model, SubwordCodec(tokenizer))


def _load(folder: Path, settings: AnySettings, dtype: torch.dtype, device: str) -> tuple[Any, Any]:
    from nlg_recipes.checkpoint.weights import load_weights

    return load_weights(folder, settings, dtype, **model_options(device))


def _reference(model: Any, tokenizer: Any, device: str) -> Engine:
    return ReferenceEngine(model.to(device).eval(), SubwordCodec(tokenizer))


def _is_supported(model: Any, tokenizer: Any) -> bool:
    family = _FAMILIES.get(model.config.model_type)
    return bool(family and family.supports(model.config) and hasattr(tokenizer, "backend_tokenizer"))


@torch.no_grad()
def _convert(model: Any, tokenizer: Any, int8: bool, language: str) -> Converted:
    family = _FAMILIES[model.config.model_type]
    network = family.convert(model, SubwordCodec(tokenizer), int8, tree_language(language).function_words)
    return Converted(network, BareTokenizer.arguments(tokenizer))


def _cpu_engine(converted: Converted) -> Engine:
    return _FAMILIES[converted.network.family](converted.network, SubwordCodec(BareTokenizer(**converted.tokenizer)))
