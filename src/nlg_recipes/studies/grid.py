"""The runs behind the studies. They share one folder, so a run that two studies need is made once."""

from dataclasses import dataclass, field, replace
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field, PositiveInt, TypeAdapter, ValidationError

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.results import Results, load_results
from nlg_recipes.corpora.splits import evenly, open_split, treebank_name
from nlg_recipes.errors import InputError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import current_shard
from nlg_recipes.evaluation.trees import Scores, evaluate_checkpoint
from nlg_recipes.files import PathLike, read_lines
from nlg_recipes.hub.cards import save_results_and_card
from nlg_recipes.machine import best_device, tune_process
from nlg_recipes.metrics.statistics import Array, corpus_scores, sentence_statistics
from nlg_recipes.training.config import Config, make_config
from nlg_recipes.training.config_files import Location, read_extended, read_yaml
from nlg_recipes.training.run import train

WHOLE_FINETUNING = "treebanks"  # the name of a run with the grid's `finetune` keys alone

_Grid = TypeVar("_Grid")
_SIZES = TypeAdapter(Annotated[list[PositiveInt], Field(min_length=1)])
_GOLD_SIZES = TypeAdapter(Annotated[list[PositiveInt | Literal["all"]], Field(min_length=1)])


def read_grid(path: PathLike, kind: type[_Grid]) -> _Grid:
    """A dataclass from a YAML file that has its fields, or `extends` one. A field with a default may be left out."""
    values, fields = read_extended(Path(path).expanduser())[0], signature(kind).parameters
    required = [name for name, parameter in fields.items() if parameter.default is Parameter.empty]
    if not {*required} <= {*values} <= {*fields}:
        optional = "".join(f", and perhaps {name}" for name in fields if name not in required)
        raise InputError(str(path), None, f"expected exactly the keys {', '.join(required)}{optional}")
    try:
        return TypeAdapter(kind).validate_python(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(str(path), None, f"{fault['loc'][0]}: {fault['msg'].lower()}") from None


def read_stage(path: PathLike, key: str) -> dict[str, Any]:
    """The training keys under one of a grid's keys. What they extend is relative to the file that has them."""
    values, files = read_extended(Path(path).expanduser())
    return read_extended(next(file for file in files if key in read_yaml(file)), values[key])[0]


class Synthetic(NamedTuple):
    corpus: str
    sentences: int

    @property
    def name(self) -> str:
        return f"{self.corpus}-{self.sentences}"


class Trained(NamedTuple):
    name: str  # of its folder of outputs
    model: str  # the run's folder, or the checkpoint that stands for it
    results: Results
    is_given: bool  # a checkpoint of the grid's `checkpoints`, which is never written to


class Scored(NamedTuple):
    sentences: int  # that the run's last stage learnt from
    scores: Scores
    statistics: dict[str, Array]  # for each treebank, a row for each sentence, which a bootstrap resamples


@dataclass(frozen=True)
class Grid:
    output_dir: Location
    split: str  # the one that the tables report
    pretrain: dict[str, Any]  # training keys for every pre-training
    finetune: dict[str, Any]  # and for every fine-tuning, which makes their budgets equal
    corpora: dict[str, dict[str, Any]]  # each with its `sizes`, and training keys such as `dataset`
    gold: dict[str, Any]  # `sizes`, and training keys
    epochs: dict[str, Any]  # training keys
    checkpoints: dict[str, Location] = field(default_factory=dict)  # by run's name, for those that are trained already

    @classmethod
    def load(cls, path: PathLike) -> "Grid":
        grid = read_grid(path, cls)
        try:
            for corpus in grid.corpora.values() or [{}]:
                corpus["sizes"] = _SIZES.validate_python(corpus.get("sizes"))
            grid.gold["sizes"] = _GOLD_SIZES.validate_python(grid.gold.get("sizes"))
        except ValidationError:
            raise InputError(str(path), None, "`gold` and each of `corpora` need `sizes`, a list of counts") from None
        stages = [arm.name for arm in grid.arms]
        known = [*stages, WHOLE_FINETUNING, *(f"{WHOLE_FINETUNING}-after-{stage}" for stage in stages)]
        if unknown := [name for name in grid.checkpoints if name not in known]:
            raise InputError(str(path), None, f"checkpoints: {unknown[0]} is none of the runs {', '.join(known)}")
        return replace(grid, pretrain=read_stage(path, "pretrain"), finetune=read_stage(path, "finetune"))

    @property
    def arms(self) -> list[Synthetic]:
        return [Synthetic(name, size) for name, corpus in self.corpora.items() for size in sorted(corpus["sizes"])]

    @property
    def largest(self) -> Synthetic:
        return max(self.arms, key=lambda arm: arm.sentences)

    def pretrained(self, arm: Synthetic, command: str) -> Trained:
        """Each size goes on from the one below it, with the sentences that this has not seen."""
        if arm.name in self.checkpoints:
            return self._given(arm.name)
        keys = {**self.pretrain, **self.corpora[arm.corpus]}
        seen = max((size for size in keys["sizes"] if size < arm.sentences), default=0)
        if seen:
            keys["model"] = self.pretrained(Synthetic(arm.corpus, seen), command).model
        keys |= {"skip_train_samples": seen, "max_train_samples": arm.sentences - seen}
        return self._trained(arm.name, keys, command)

    def finetuned(self, name: str, arm: Synthetic | None, keys: dict[str, Any], command: str) -> Trained:
        name = f"{name}-after-{arm.name}" if arm else name
        if name in self.checkpoints:
            return self._given(name)
        start = {"model": self.pretrained(arm, command).model} if arm else {}
        return self._trained(name, {**self.finetune, **keys, **start}, command)

    def scored(self, run: Trained, keys: dict[str, Any], command: str) -> Scored:
        """A run on the data that a fine-tuning with these keys is scored on. Its outputs are kept for later studies."""
        config, kept = self._config(run.name, {**self.finetune, **keys}), Path(self.output_dir, "outputs", run.name)
        (dataset, names), most = config.eval_data, config.max_report_samples
        rows = {treebank_name(name): evenly(open_split(dataset, name, self.split), most) for name in names}
        references = {name: [" ".join(tokens) for tokens in split["tokens"]] for name, split in rows.items()}
        paths = {name: kept / f"{name}-{self.split}.txt" for name in rows}
        are_kept = all(path.is_file() and len([*read_lines(path)]) == len(rows[name]) for name, path in paths.items())
        # A run without scores was trained after any outputs of its name were written.
        if not are_kept or not (run.is_given or self.split in run.results["scores"]):
            tune_process(config.threads)
            folder, shard = locate(run.model), current_shard()
            job = Evaluation(folder, dataset, names, self.split, most, best_device(), shard, kept)
            run.results["scores"][self.split] = {**evaluate_checkpoint(job), "command": command}
            if not run.is_given and not shard.rank:
                save_results_and_card(run.results, folder)
        statistics = {name: sentence_statistics([*read_lines(path)], references[name]) for name, path in paths.items()}
        scores = {
            name: {metric: float(score) for metric, score in corpus_scores(sentences.sum(axis=0)).items()}
            for name, sentences in statistics.items()
        }
        return Scored(run.results["training"]["sentences"], scores, statistics)

    def _given(self, name: str) -> Trained:
        model = self.checkpoints[name]
        return Trained(f"{name}-as-{Path(model).name}", model, load_results(locate(model)), is_given=True)

    def _trained(self, name: str, keys: dict[str, Any], command: str) -> Trained:
        config = self._config(name, {**keys, "report_splits": []})
        return Trained(name, config.output_dir, train(config, command), is_given=False)

    def _config(self, name: str, keys: dict[str, Any]) -> Config:
        keys = {key: value for key, value in keys.items() if key != "sizes"}
        return make_config({**keys, "output_dir": str(Path(self.output_dir) / name)})
