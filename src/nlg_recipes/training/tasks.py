"""The tasks that a config can name."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, partial
from pathlib import Path
from typing import Any

import datasets

from nlg_recipes.checkpoint.settings import (
    PLANNED_TASKS,
    TEXT_TASKS,
    TREE_TASK,
    TreeSettings,
    TripleSettings,
)
from nlg_recipes.checkpoint.settings import Task as TaskName
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.corpora.splits import ENTRIES, evenly
from nlg_recipes.decoding.plan_search import PlanSearch
from nlg_recipes.decoding.tree_decoder import TreeDecoder
from nlg_recipes.engines.loading import live_engine
from nlg_recipes.errors import NlgError
from nlg_recipes.evaluation import trees as tree_evaluation
from nlg_recipes.evaluation import triples as triple_evaluation
from nlg_recipes.evaluation.shard import current_shard
from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.planner import Planner
from nlg_recipes.pipelines.realizer import Realizer
from nlg_recipes.pipelines.verbalizer import Verbalizer
from nlg_recipes.pipelines.writer import Writer
from nlg_recipes.training.checker_task import CheckerTask
from nlg_recipes.training.config import Config
from nlg_recipes.training.data import Rows
from nlg_recipes.training.editor_skills import with_skills
from nlg_recipes.training.models import InitialModel
from nlg_recipes.training.task import Prepared, Scorer, Seq2SeqTask, Task
from nlg_recipes.training.tree_examples import encode_rows, fit_linearizers
from nlg_recipes.training.triple_examples import plan_examples, text_examples, write_examples
from nlg_recipes.trees.linearizer import InputFormat

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TreeTask(Seq2SeqTask):
    """From a dependency tree to its sentence."""

    metric = "bleu"
    evaluate = staticmethod(tree_evaluation.evaluate_checkpoint)

    input_format: InputFormat
    constrained: bool
    fresh_draft: bool

    def check(self, configs: Sequence[str]) -> None:
        if ENTRIES in configs:
            raise NlgError(f"the config {ENTRIES} holds triples; set `task` to what a model is to do with them")

    def prepare(self, initial: InitialModel, train_rows: Rows, dev_rows: Rows, path: Path) -> Prepared:
        logger.info("Fitting the draft and the form lexicon")
        earlier = None if self.fresh_draft else initial.settings
        start = earlier.linearizer if isinstance(earlier, TreeSettings) else None
        linearizer, *folds = fit_linearizers(train_rows, self.input_format, start)
        for name, rows in dev_rows.items():
            if rows[0]["track"] != linearizer.track:
                raise NlgError(f"{name} cannot score a {linearizer.track} model")
        constrained, longest = self.constrained and linearizer.track == "shallow", self.longest(initial.model)
        settings = TreeSettings(linearizer, initial.base_model, initial.base_revision, constrained, self.beams, longest)
        joined = datasets.concatenate_datasets(list(train_rows.values()))
        kept = encode_rows(joined, folds, SubwordCodec(initial.tokenizer), longest, path)
        return Prepared(settings, kept, len(joined) - kept)

    def dev_scorer(self, settings: TreeSettings, tokenizer: Any, dev_rows: Rows) -> Scorer:
        def score(model: Any) -> dict[str, float]:
            realizer = Realizer(settings.linearizer, TreeDecoder(live_engine(model, tokenizer), settings))
            treebanks, _ = tree_evaluation.score_treebanks(realizer, dev_rows, self.max_dev_samples, current_shard())
            bleu = {f"bleu_{name}": scores["bleu"] for name, scores in treebanks.items()}
            return {"bleu": sum(bleu.values()) / len(bleu), **bleu}

        return score


@dataclass(frozen=True)
class TripleTask(Seq2SeqTask):
    evaluate = staticmethod(triple_evaluation.evaluate_checkpoint)

    task: TaskName

    def check(self, configs: Sequence[str]) -> None:
        if set(configs) != {ENTRIES}:
            raise NlgError(f"the task {self.task} reads the config {ENTRIES} of a dataset of triples")


@dataclass(frozen=True)
class PlannerTask(TripleTask):
    """From triples to their order and their sentences."""

    metric = "pqm"

    fresh_draft: bool

    def prepare(self, initial: InitialModel, train_rows: Rows, dev_rows: Rows, path: Path) -> Prepared:
        start = None if self.fresh_draft else getattr(initial.settings, "counts", None)
        counts, examples = plan_examples(train_rows[ENTRIES], start)
        counts = start + counts if start else counts
        longest = self.longest(initial.model)
        settings = TripleSettings(self.task, initial.base_model, initial.base_revision, self.beams, longest, counts)
        return Prepared(settings, *write_examples(examples, SubwordCodec(initial.tokenizer), longest, path))

    def dev_scorer(self, settings: Any, tokenizer: Any, dev_rows: Rows) -> Scorer:
        def score(model: Any) -> dict[str, float]:
            planner = Planner(settings.counts, PlanSearch(live_engine(model, tokenizer), settings.beams))
            rows = evenly(dev_rows[ENTRIES], self.max_dev_samples)
            return {"pqm": triple_evaluation.score_planner(planner, rows, current_shard())[0]["all"]["pqm"]}

        return score


@dataclass(frozen=True)
class TextTask(TripleTask):
    """From triples, or from their plan, to a text."""

    metric = "bleu"

    texts_per_entry: int
    planner: str

    @property
    def _is_planned(self) -> bool:
        return self.task in PLANNED_TASKS

    def check(self, configs: Sequence[str]) -> None:
        super().check(configs)
        if self._is_planned and self.planner != triple_evaluation.REFERENCES:
            Planner.from_pretrained(self.planner, fast=True)

    def prepare(self, initial: InitialModel, train_rows: Rows, dev_rows: Rows, path: Path) -> Prepared:
        codec, longest = SubwordCodec(initial.tokenizer), self.longest(initial.model)
        examples = text_examples(train_rows[ENTRIES], self.task, self.texts_per_entry, codec)
        settings = TripleSettings(self.task, initial.base_model, initial.base_revision, self.beams, longest)
        if self.task == "editor":
            settings = with_skills(settings, train_rows[ENTRIES], initial.settings)
        return Prepared(settings, *write_examples(examples, codec, longest, path))

    def dev_scorer(self, settings: TripleSettings, tokenizer: Any, dev_rows: Rows) -> Scorer:
        load_planner = cache(partial(Planner.from_pretrained, self.planner))

        def score(model: Any) -> dict[str, float]:
            planner = partial(load_planner, device=str(model.device)) if self._is_planned else None
            language = triple_language(settings.language)
            verbalizer = Verbalizer(language, Writer(live_engine(model, tokenizer), settings, language), planner)
            rows = evenly(dev_rows[ENTRIES], self.max_dev_samples)
            given = self._is_planned and self.planner == triple_evaluation.REFERENCES
            scores = triple_evaluation.score_verbalizer(verbalizer, rows, given, current_shard())[0]["all"]
            return {name: scores[name] for name in ("bleu", "chrf", "missing")}

        return score


TASKS: dict[str, type[Task]] = {
    TREE_TASK: TreeTask,
    "planner": PlannerTask,
    "checker": CheckerTask,
    **dict.fromkeys(TEXT_TASKS, TextTask),
}


def task_for(config: Config) -> Task:
    """The task that a config names, with the keys that it reads.

    Args:
        config: The run's settings.
    """
    kind = TASKS[config.task]
    task = kind(**{field.name: getattr(config, field.name) for field in fields(kind)})
    task.check([*config.configs, *(config.eval_configs or ())])
    for key in sorted({field.name for other in TASKS.values() for field in fields(other)} - set(vars(task))):
        if getattr(config, key) != Config.model_fields[key].default:
            logger.warning("%s has no effect on the task %s", key, config.task)
    return task
