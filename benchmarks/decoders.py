"""The ways of decoding that inference_speed.py compares. Each runs in a process of its own."""

import resource
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from nlg_recipes import Realizer, Verbalizer
from nlg_recipes.cores import usable_cores

BEAMS, BATCH = 4, 16
_SINGLES = 9
_product_seconds: list[float] = []


class Run(NamedTuple):
    outputs: list[Any]
    start_up: float  # seconds
    seconds: float  # for all items, after the start-up
    latency: float  # the median seconds for an item alone
    gigabytes: float
    products: float  # the seconds that each core spent in our engines' matrix products


def timed(
    load: Callable[..., Callable[[Sequence[Any]], list[Any]]], arguments: tuple[Any, ...], items: list[Any]
) -> Run:
    started = time.perf_counter()
    decode = load(*arguments)
    loaded = time.perf_counter()
    outputs = decode(items)
    seconds, products, alone = time.perf_counter() - loaded, sum(_product_seconds) / usable_cores(), []
    for number in range(_SINGLES):
        before = time.perf_counter()
        decode([items[(2 * number + 1) * len(items) // (2 * _SINGLES)]])
        alone.append(time.perf_counter() - before)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    return Run(outputs, loaded - started, seconds, statistics.median(alone), peak, products)


def ours(model: str, engine: Any) -> Callable[[Sequence[Any]], list[Any]]:
    from nlg_recipes.decoding import beam, text_decoder, tree_decoder
    from nlg_recipes.engines.int8 import Int8Matrix
    from nlg_recipes.machine import tune_process

    if engine == "reference":  # the search is left untuned too
        tree_decoder.CHECKED_MARGIN = text_decoder.MARGIN = beam.WIDE_MARGIN
    Int8Matrix._product = _clocked(Int8Matrix._product)  # type: ignore[method-assign]
    unchecked = partial(Verbalizer.from_pretrained, planner="planner", check=False)
    load: Any = unchecked if model == "realizer" else Realizer.from_pretrained
    loaded = load(model, device="cpu", engine=engine)
    tune_process()
    return lambda items: list(loaded.stream(items))


def _clocked(product: Callable[..., Any]) -> Callable[..., Any]:
    def clocked(*arguments: Any) -> Any:
        started = time.perf_counter()
        result = product(*arguments)
        _product_seconds.append(time.perf_counter() - started)
        return result

    return clocked


def papers_loop(folder: Path) -> Callable[[Sequence[Any]], list[Any]]:
    """An item is a source and the length of its reference."""
    generate = _generate(folder)
    return lambda items: [generate([source], length, length)[0] for source, length in items]


def batched_generate(folder: Path) -> Callable[[Sequence[Any]], list[Any]]:
    generate = _generate(folder)

    def decode(sources: Sequence[list[int]]) -> list[list[int]]:
        order, found = sorted(range(len(sources)), key=lambda place: len(sources[place])), dict[int, list[int]]()
        for start in range(0, len(order), BATCH):
            batch = [sources[place] for place in order[start : start + BATCH]]
            found.update(zip(order[start:], generate(batch, 0, 2 * len(batch[-1]) + 16), strict=False))
        return [found[place] for place in range(len(sources))]

    return decode


def _generate(folder: Path) -> Callable[[list[list[int]], int, int], list[list[int]]]:
    import torch
    from transformers import AutoModelForSeq2SeqLM

    from nlg_recipes.engines.interface import padded

    torch.set_num_threads(usable_cores())
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).eval()

    def generate(sources: list[list[int]], fewest: int, most: int) -> list[list[int]]:
        ids, mask = padded(sources, model.config.pad_token_id)
        lengths = {"min_new_tokens": fewest, "max_new_tokens": most, "max_length": None, "early_stopping": True}
        return list(model.generate(ids, attention_mask=mask, num_beams=BEAMS, **lengths).tolist())

    return generate


def convert_for_ctranslate2(folder: Path, out: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(str(folder)).convert(str(out), quantization="int8")


def ctranslate2_int8(folder: Path) -> Callable[[Sequence[Any]], list[Any]]:
    """It reads and writes tokens as text. A batch on each core is its fastest setting for many items."""
    import ctranslate2

    translator = ctranslate2.Translator(str(folder), compute_type="int8", inter_threads=usable_cores(), intra_threads=1)

    def decode(sources: Sequence[list[str]]) -> list[list[str]]:
        found = translator.translate_batch(sources, max_batch_size=2 * BATCH, beam_size=BEAMS)
        return [result.hypotheses[0] for result in found]

    return decode
