"""What differs between the tasks on the one training path: their examples, and how a model is scored."""

import logging
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import datasets

from nlg_recipes.checkpoint.settings import TREE_TASK, AnySettings, TreeSettings, TripleSettings
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.corpora.splits import ENTRIES, evenly
from nlg_recipes.decoding.plan_search import PlanSearch
from nlg_recipes.decoding.text_decoder import TextDecoder
from nlg_recipes.decoding.tree_decoder import TreeDecoder
from nlg_recipes.engines.loading import live_engine
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation import trees as tree_evaluation
from nlg_recipes.evaluation import triples as triple_evaluation
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import Shard
from nlg_recipes.pipelines.planner import Planner
from nlg_recipes.pipelines.realizer import Realizer
from nlg_recipes.pipelines.verbalizer import Verbalizer
from nlg_recipes.training.config import Config
from nlg_recipes.training.models import InitialModel
from nlg_recipes.training.tree_examples import encode_rows, fit_linearizers
from nlg_recipes.training.triple_examples import plan_examples, text_examples, write_examples

logger = logging.getLogger(__name__)

Splits = dict[str, Any]  # rows, by config
Scorer = Callable[[Any], dict[str, float]]


class Prepared(NamedTuple):
    settings: AnySettings
    kept: int
    left_out: int


class Task(Protocol):
    metric: str  # the one that picks the best checkpoint

    def check(self, config: Config) -> None:
        """Refuse now what would fail after training."""

    def prepare(
        self, config: Config, start: InitialModel, rows: Splits, dev: Splits, longest: int, path: Path
    ) -> Prepared:
        """Write the examples to an Arrow file."""

    def dev_scorer(self, config: Config, settings: Any, tokenizer: Any, dev: Splits, shard: Shard) -> Scorer: ...

    def evaluate(self, job: Evaluation) -> dict[str, Any]:
        """A split's entry in results.json, from the checkpoint as a user would load it."""


def task_named(name: str) -> Task:
    return _Trees() if name == TREE_TASK else _Triples(name)


class _Trees:
    metric = "bleu"

    def check(self, config: Config) -> None:
        if ENTRIES in (*config.configs, *(config.eval_configs or ())):
            raise NlgError(f"the config {ENTRIES} holds triples; set `task` to what a model is to do with them")

    def prepare(
        self, config: Config, start: InitialModel, rows: Splits, dev: Splits, longest: int, path: Path
    ) -> Prepared:
        logger.info("Fitting the draft and the form lexicon")
        linearizer, *folds = fit_linearizers(rows, config.input_format)
        for name, own in dev.items():
            if own[0]["track"] != linearizer.track:
                raise NlgError(f"{name} cannot score a {linearizer.track} model")
        constrained = config.constrained and linearizer.track == "shallow"
        settings = TreeSettings(linearizer, start.base_model, start.base_revision, constrained, config.beams, longest)
        joined = datasets.concatenate_datasets(list(rows.values()))
        kept = encode_rows(joined, folds, SubwordCodec(start.tokenizer), longest, path)
        return Prepared(settings, kept, len(joined) - kept)

    def dev_scorer(self, config: Config, settings: TreeSettings, tokenizer: Any, dev: Splits, shard: Shard) -> Scorer:
        def score(model: Any) -> dict[str, float]:
            realizer = Realizer(settings.linearizer, TreeDecoder(live_engine(model, tokenizer), settings))
            scores, _ = tree_evaluation.score_treebanks(realizer, dev, config.max_dev_samples, shard)
            bleu = {f"bleu_{name}": own["bleu"] for name, own in scores.items()}
            return {"bleu": sum(bleu.values()) / len(bleu), **bleu}

        return score

    def evaluate(self, job: Evaluation) -> dict[str, Any]:
        return tree_evaluation.evaluate_checkpoint(job)


class _Triples:
    def __init__(self, name: str) -> None:
        self._name, self.metric = name, "pqm" if name == "planner" else "bleu"

    def check(self, config: Config) -> None:
        if {*config.configs, *(config.eval_configs or ())} != {ENTRIES}:
            raise NlgError(f"the task {self._name} reads the config {ENTRIES} of a dataset of triples")
        if self._name == "realizer" and config.planner != triple_evaluation.REFERENCES:
            Planner.from_pretrained(config.planner, fast=True)

    def prepare(
        self, config: Config, start: InitialModel, rows: Splits, dev: Splits, longest: int, path: Path
    ) -> Prepared:
        codec, counts = SubwordCodec(start.tokenizer), None
        if config.task == "planner":
            counts, examples = plan_examples(rows[ENTRIES])
        else:
            examples = text_examples(rows[ENTRIES], config.task, config.texts_per_entry, codec)
        settings = TripleSettings(config.task, start.base_model, start.base_revision, config.beams, longest, counts)
        return Prepared(settings, *write_examples(examples, codec, longest, path))

    def dev_scorer(self, config: Config, settings: TripleSettings, tokenizer: Any, dev: Splits, shard: Shard) -> Scorer:
        rows = evenly(dev[ENTRIES], config.max_dev_samples)
        planner = cache(partial(Planner.from_pretrained, config.planner)) if config.task == "realizer" else None

        def score(model: Any) -> dict[str, float]:
            if settings.counts:
                own = Planner(settings.counts, PlanSearch(live_engine(model, tokenizer), settings.beams))
                return {"pqm": triple_evaluation.score_planner(own, rows, shard)[0]["all"]["pqm"]}
            verbalizer = Verbalizer(TextDecoder(live_engine(model, tokenizer), settings), planner)
            given = bool(planner) and config.planner == triple_evaluation.REFERENCES
            scores = triple_evaluation.score_verbalizer(verbalizer, rows, given, shard)[0]["all"]
            return {name: scores[name] for name in ("bleu", "chrf", "missing")}

        return score

    def evaluate(self, job: Evaluation) -> dict[str, Any]:
        return triple_evaluation.evaluate_checkpoint(job)
