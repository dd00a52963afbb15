"""The runs behind the studies. They share one folder, so a run that two studies need is made once."""

from dataclasses import dataclass, replace
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field, PositiveInt, TypeAdapter, ValidationError

from nlg_recipes.checkpoint.results import Results
from nlg_recipes.corpora.splits import evenly, open_split, treebank_name
from nlg_recipes.errors import InputError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.shard import current_shard
from nlg_recipes.evaluation.trees import Scores, evaluate_checkpoint
from nlg_recipes.files import PathLike, read_lines
from nlg_recipes.hub.cards import save_results_and_card
from nlg_recipes.machine import best_device
from nlg_recipes.metrics.statistics import Array, sentence_statistics
from nlg_recipes.training.config import Config, make_config
from nlg_recipes.training.config_files import Location, read_extended, read_yaml
from nlg_recipes.training.run import train

_Grid = TypeVar("_Grid")
_SIZES = TypeAdapter(Annotated[list[PositiveInt], Field(min_length=1)])
_GOLD_SIZES = TypeAdapter(Annotated[list[PositiveInt | Literal["all"]], Field(min_length=1)])


def read_grid(path: PathLike, kind: type[_Grid]) -> _Grid:
    """A dataclass from a YAML file that has its fields. One with a default may be left out."""
    values, fields = read_yaml(Path(path).expanduser()), signature(kind).parameters
    required = [name for name, field in fields.items() if field.default is Parameter.empty]
    if not {*required} <= {*values} <= {*fields}:
        optional = "".join(f", and perhaps {name}" for name in fields if name not in required)
        raise InputError(str(path), None, f"expected exactly the keys {', '.join(required)}{optional}")
    try:
        return TypeAdapter(kind).validate_python(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(str(path), None, f"{fault['loc'][0]}: {fault['msg'].lower()}") from None


class Synthetic(NamedTuple):
    corpus: str
    sentences: int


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

    @classmethod
    def load(cls, path: PathLike) -> "Grid":
        grid = read_grid(path, cls)
        try:
            for corpus in grid.corpora.values() or [{}]:
                corpus["sizes"] = _SIZES.validate_python(corpus.get("sizes"))
            grid.gold["sizes"] = _GOLD_SIZES.validate_python(grid.gold.get("sizes"))
        except ValidationError:
            raise InputError(str(path), None, "`gold` and each of `corpora` need `sizes`, a list of counts") from None
        pretrain, finetune = (
            read_extended(Path(path).expanduser(), keys)[0] for keys in (grid.pretrain, grid.finetune)
        )
        return replace(grid, pretrain=pretrain, finetune=finetune)

    @property
    def arms(self) -> list[Synthetic]:
        return [Synthetic(name, size) for name, corpus in self.corpora.items() for size in sorted(corpus["sizes"])]

    @property
    def largest(self) -> Synthetic:
        return max(self.arms, key=lambda arm: arm.sentences)

    def pretrained(self, arm: Synthetic, command: str) -> Results:
        """Each size goes on from the one below it, with the sentences that this has not seen."""
        keys = {**self.pretrain, **self.corpora[arm.corpus], "report_splits": []}
        seen = max((size for size in keys["sizes"] if size < arm.sentences), default=0)
        if seen:
            keys["model"] = self.pretrained(Synthetic(arm.corpus, seen), command)["config"]["output_dir"]
        keys |= {"skip_train_samples": seen, "max_train_samples": arm.sentences - seen}
        return train(self._config(f"{arm.corpus}-{arm.sentences}", keys), command)

    def finetuned(self, name: str, arm: Synthetic | None, keys: dict[str, Any], command: str) -> Results:
        keys = {**self.finetune, **keys, "report_splits": []}
        if arm:
            keys["model"] = self.pretrained(arm, command)["config"]["output_dir"]
        name = f"{name}-after-{arm.corpus}-{arm.sentences}" if arm else name
        return train(self._config(name, keys), command)

    def scored(self, results: Results, keys: dict[str, Any], command: str) -> Scored:
        """A run on the data that a fine-tuning with these keys is scored on. Its outputs are kept for later studies."""
        config = self._config(Path(results["config"]["output_dir"]).name, {**self.finetune, **keys})
        folder, (dataset, names), shard = Path(config.output_dir), config.eval_data, current_shard()
        kept = Path(self.output_dir, "outputs", folder.name)
        paths = {treebank_name(name): kept / f"{treebank_name(name)}-{self.split}.txt" for name in names}
        rows = {treebank_name(n): evenly(open_split(dataset, n, self.split), config.max_report_samples) for n in names}
        report = results["scores"].get(self.split, {"treebanks": {}})
        sizes = {name: scores["sentences"] for name, scores in report["treebanks"].items()}
        if sizes != {name: len(split) for name, split in rows.items()} or not all(map(Path.is_file, paths.values())):
            job = Evaluation(folder, dataset, names, self.split, config.max_report_samples, best_device(), shard, kept)
            report = results["scores"][self.split] = {**evaluate_checkpoint(job), "command": command}
            if not shard.rank:
                save_results_and_card(results, folder)
        statistics = {
            name: sentence_statistics(list(read_lines(path)), [" ".join(tokens) for tokens in rows[name]["tokens"]])
            for name, path in paths.items()
        }
        return Scored(results["training"]["sentences"], report["treebanks"], statistics)

    def _config(self, name: str, keys: dict[str, Any]) -> Config:
        keys = {key: value for key, value in keys.items() if key != "sizes"}
        return make_config({**keys, "output_dir": str(Path(self.output_dir) / name)})
