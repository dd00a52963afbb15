"""Choosing what runs a checker, and running it on many texts."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from nlg_recipes.checkpoint.checker_codec import CheckerCodec, Encoded, collate
from nlg_recipes.checkpoint.settings import CheckerSettings
from nlg_recipes.engines.choice import EngineName
from nlg_recipes.engines.converted_weights import Converted, ConvertedWeights
from nlg_recipes.engines.deberta import DebertaEngine
from nlg_recipes.engines.loading import engine_device
from nlg_recipes.machine import release_memory

_BATCH_TOKENS = 1000


class Reading(NamedTuple):
    verdicts: list[list[float]]  # for each clause, the probabilities of stated, missing and contradicted
    word_odds: list[float]  # for each word of the text, the odds that no clause supports it


class CheckerEngine:
    """Reads texts with their clauses.

    Args:
        name: `fp32`, `int8` or `reference`.
        model: A `CheckerModel`, or anything that takes and gives the same tensors.
        tokenizer: The model's tokenizer as JSON.
        device: Where the model is.
    """

    def __init__(self, name: str, model: Callable[..., Any], tokenizer: str, device: str = "cpu") -> None:
        self.name, self._model, self._codec, self._device = name, model, CheckerCodec(tokenizer), device

    def read(self, pairs: Sequence[tuple[str, Sequence[str]]]) -> list[Reading]:
        """A reading of each (text, clauses)."""
        encoded = [self._codec.encode(text, clauses) for text, clauses in pairs]
        batches: list[list[int]] = []
        for length, place in sorted((len(example.input_ids), place) for place, example in enumerate(encoded)):
            if not batches or (len(batches[-1]) + 1) * length > _BATCH_TOKENS:
                batches.append([])
            batches[-1].append(place)
        found: dict[int, Reading] = {}
        for batch in batches:
            verdicts, odds = self._run([encoded[place] for place in batch])
            by_text = verdicts.split([len(pairs[place][1]) for place in batch])
            for place, probabilities, token_odds in zip(batch, by_text, odds.tolist(), strict=True):
                word_odds = [0.0] * (pairs[place][0].count(" ") + 1)
                for word, value in zip(encoded[place].word_ids, token_odds[1:], strict=False):
                    word_odds[word] += value
                found[place] = Reading(probabilities.tolist(), word_odds)
        return [found[place] for place in range(len(pairs))]

    @torch.no_grad()
    def _run(self, examples: list[Encoded]) -> tuple[torch.Tensor, torch.Tensor]:
        inputs = collate([example._asdict() for example in examples])
        verdicts, support = self._model(**{name: ids.to(self._device) for name, ids in inputs.items()})
        return verdicts.float().softmax(1), support.float().clamp_max(30).exp()


def load_checker_engine(folder: Path, settings: CheckerSettings, device: str | None, name: EngineName) -> CheckerEngine:
    """The engine for a checker, from its converted copy if there is one.

    Args:
        folder: The checkpoint.
        settings: Its settings.
        device: A torch device; by default the best at hand that the engine runs on.
        name: On a CPU `auto` is `fp32`, since rounding to int8 can change verdicts that lie near a threshold.
    """
    device = engine_device(name, device)
    if name == "reference" or device != "cpu":
        model, tokenizer = _load(folder, settings)
        return live_checker_engine(model.to(device), tokenizer)
    copy = ConvertedWeights(folder, settings, int8=name == "int8")
    if not (converted := copy.load()):
        model, tokenizer = _load(folder, settings)
        network = DebertaEngine.convert(model, int8=name == "int8")
        converted = Converted(network, {"backend": tokenizer.backend_tokenizer.to_str()})
        del model, network, tokenizer
        copy.save(converted)
        converted = copy.load() or converted  # from the file, only the embeddings in use take up memory
        release_memory()
    return CheckerEngine(converted.network.precision, DebertaEngine(converted.network), converted.tokenizer["backend"])


def live_checker_engine(model: Any, tokenizer: Any) -> CheckerEngine:
    """The reference engine for a model in memory."""
    return CheckerEngine("reference", model.eval(), tokenizer.backend_tokenizer.to_str(), str(model.device))


def _load(folder: Path, settings: CheckerSettings) -> tuple[Any, Any]:
    from nlg_recipes.checkpoint.weights import load_weights

    return load_weights(folder, settings, torch.float32)
