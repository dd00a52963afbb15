"""Decoding the dev sets of EWT and WebNLG in our way and in others.

python benchmarks/inference_speed.py data/msr data/webnlg

Our times include the start-up and all the work around the model. The others get token ids, and only their
decoding is timed. A slow way gets a sample with the whole set's spread of lengths.
"""

import argparse
import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import decoders
from decoders import Run

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TreeSettings, load_settings
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.cli.reporting import plain_errors
from nlg_recipes.languages import triple_language
from nlg_recipes.markdown import table
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.passage import triple_source
from nlg_recipes.triples.stand_ins import StandIns

PAPER, GENERATE, CT2, UNTUNED, OURS = (
    "the paper's loop",
    "batched generate",
    "CTranslate2 int8",
    "ours, untuned",
    "ours",
)
PRODUCTS = "our matrix products alone"
# The most items for each way.
_TREES = {PAPER: 40, GENERATE: 128, CT2: 10_000, UNTUNED: 256, OURS: 10_000}
_SIZES = {
    "shallow": _TREES,
    "deep": _TREES,
    "triples": {PAPER: 12, GENERATE: 64, CT2: 400, UNTUNED: 64, OURS: 10_000},
}
_COLUMNS = ["way", "items", "items/s", "ours is faster by", "one item, s", "peak memory, GB", "BLEU", "ours on those"]


class Trees:
    def __init__(self, dataset: str, track: str) -> None:
        from nlg_recipes.corpora.rows import tree_from_row
        from nlg_recipes.corpora.splits import open_split

        rows = open_split(dataset, f"{track}-ewt", "validation")
        self.model, self.items = track, [tree_from_row(row).without_answers() for row in rows]
        self.references = [" ".join(tokens) for tokens in rows["tokens"]]
        self._linearizer = TreeSettings.load(locate(track)).linearizer

    def source(self, place: int, ours: Any, codec: SubwordCodec, papers: bool) -> str:
        linearizer = replace(self._linearizer, input_format="indexed") if papers else self._linearizer
        return linearizer.source(linearizer.draft(self.items[place]))

    def read(self, place: int, ids: list[int], codec: SubwordCodec) -> str:
        from nlg_recipes.decoding.free_text import FreeText

        reader = FreeText(self._linearizer.draft(self.items[place]), self._linearizer, codec)
        return " ".join(token.form for token in reader.read(ids))

    def text(self, ours: Any) -> str:
        return " ".join(ours.tokens)

    def bleu(self, places: list[int], texts: list[str]) -> float:
        from nlg_recipes.metrics.sr import score_sr

        return score_sr(texts, [self.references[place] for place in places])["bleu"]


class Triples:
    model = "realizer"

    def __init__(self, dataset: str) -> None:
        from nlg_recipes.corpora.entry_rows import entry_from_row
        from nlg_recipes.corpora.splits import ENTRIES, open_split

        rows = open_split(dataset, ENTRIES, "validation")
        self.items, self.references = list(map(entry_from_row, rows)), [texts[0] for texts in rows["references"]]
        self._facts = [read_facts(entry.triples, triple_language()) for entry in self.items]
        self._stand_ins: dict[int, StandIns] = {}

    def source(self, place: int, ours: Any, codec: SubwordCodec, papers: bool) -> str:
        """With our plan, for which the others pay nothing."""
        passage = [[fact for index in sentence if (fact := self._facts[place][index])] for sentence in ours.plan]
        source, self._stand_ins[place] = triple_source(passage, codec.can_write, triple_language())
        return source

    def read(self, place: int, ids: list[int], codec: SubwordCodec) -> str:
        return str(self._stand_ins[place].restore(codec.text(ids).strip()))

    def text(self, ours: Any) -> str:
        return str(ours.text)

    def bleu(self, places: list[int], texts: list[str]) -> float:
        from nlg_recipes.metrics.webnlg import score_by_type

        return score_by_type(texts, [self.items[place] for place in places], None)[0]["bleu"]


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """A spawned process would count this one's memory as its own peak, and one from a fork server does not."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


def merge(model: str, out: Path) -> None:
    """The checkpoint as a plain transformers model, in fp32."""
    import torch

    from nlg_recipes.checkpoint.weights import load_weights, save_weights

    settings = load_settings(locate(model))
    save_weights(*load_weights(locate(model), settings, torch.float32), settings, out)


def compare(
    task: Trees | Triples, sizes: dict[str, int], folder: Path
) -> Iterator[tuple[str, list[int], list[str], Run]]:
    """Each way with its items' places, its texts and its measures, ours first."""
    from transformers import AutoTokenizer

    by_length = sorted(range(len(task.items)), key=lambda place: len(task.references[place]))

    def sample(places: list[int], most: int) -> list[int]:
        count = min(most, len(places))
        return [places[(2 * number + 1) * len(places) // (2 * count)] for number in range(count)]

    ours: dict[int, Any] = {}
    for way, engine in {OURS: "auto", UNTUNED: "reference"}.items():
        by_length = sample(by_length, sizes[OURS])
        places = sorted(sample(by_length, sizes[way]))
        run = apart(decoders.timed, decoders.ours, (task.model, engine), [task.items[place] for place in places])
        ours = ours or dict(zip(places, run.outputs, strict=True))
        yield way, places, list(map(task.text, run.outputs)), run._replace(seconds=run.start_up + run.seconds)
    merged, converted = folder / task.model, folder / f"{task.model}-ctranslate2"
    apart(merge, task.model, merged)
    apart(decoders.convert_for_ctranslate2, merged, converted)
    tokenizer = AutoTokenizer.from_pretrained(merged)
    codec = SubwordCodec(tokenizer)
    for way in (CT2, GENERATE, PAPER):
        places = sample(by_length, sizes[way])
        sources = codec.sources([task.source(place, ours[place], codec, way == PAPER) for place in places])
        if way == CT2:
            tokens = list(map(tokenizer.convert_ids_to_tokens, sources))
            run = apart(decoders.timed, decoders.ctranslate2_int8, (converted,), tokens)
            run = run._replace(outputs=list(map(tokenizer.convert_tokens_to_ids, run.outputs)))
        elif way == GENERATE:
            run = apart(decoders.timed, decoders.batched_generate, (merged,), sources)
        else:
            lengths = map(len, codec.targets([task.references[place] for place in places]))
            run = apart(decoders.timed, decoders.papers_loop, (merged,), list(zip(sources, lengths, strict=True)))
        yield way, places, [task.read(place, ids, codec) for place, ids in zip(places, run.outputs, strict=True)], run


def report(task: Trees | Triples, sizes: dict[str, int], folder: Path) -> str:
    # The first start converts the checkpoint, which the timed one then finds.
    first = apart(decoders.timed, decoders.ours, (task.model, "auto"), task.items[:1])
    results = list(compare(task, sizes, folder))
    _, our_places, our_texts, our_run = results[0]
    ours, our_speed, rows = dict(zip(our_places, our_texts, strict=True)), len(our_places) / our_run.seconds, []
    for way, places, texts, run in reversed(results):
        speed, compared = len(places) / run.seconds, (texts, [ours[place] for place in places])
        measures = [f"{speed:.2f}", f"{our_speed / speed:.2f}×", f"{run.latency:.2f}", f"{run.gigabytes:.1f}"]
        rows.append(
            [way, f"{len(places):,}", *measures, *(f"{task.bleu(places, outputs):.2f}" for outputs in compared)]
        )
    if our_run.products:
        limit = len(our_places) / our_run.products
        rows.append([PRODUCTS, f"{len(our_places):,}", f"{limit:.2f}", f"{our_speed / limit:.2f}×", "", "", "", ""])
    start = f"{our_run.start_up:.1f} s, and the first time {first.start_up:.0f} s and {first.gigabytes:.1f} GB"
    return f"{table(_COLUMNS, rows)}\n\nLoading takes {start}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", help="what `nlg build msr` wrote")
    parser.add_argument("triples", help="what `nlg build webnlg` wrote")
    parser.add_argument("--tasks", nargs="+", choices=_SIZES, default=list(_SIZES))
    parser.add_argument("--scale", type=float, default=1.0, help="so many times the usual numbers of items")
    options = parser.parse_args()
    from nlg_recipes.machine import describe_hardware, tune_process

    tune_process()
    print(describe_hardware("cpu"))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NLG_CACHE"] = folder
        for name in options.tasks:
            task = Triples(options.triples) if name == "triples" else Trees(options.trees, name)
            sizes = {way: max(2, round(options.scale * most)) for way, most in _SIZES[name].items()}
            print(f"\n### {name.capitalize()}\n\n{report(task, sizes, Path(folder))}", flush=True)


if __name__ == "__main__":
    with plain_errors():
        main()
