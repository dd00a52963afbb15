"""The runs behind the studies. They share one folder, so a run that two studies need is made once."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field, PositiveInt, TypeAdapter, ValidationError

from nlg_recipes.checkpoint.results import Results
from nlg_recipes.errors import InputError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.trees import evaluate_checkpoint
from nlg_recipes.files import PathLike
from nlg_recipes.hub.cards import save_results_and_card
from nlg_recipes.machine import best_device
from nlg_recipes.training.config import Config, make_config
from nlg_recipes.training.config_files import Location, read_yaml
from nlg_recipes.training.run import train

_Grid = TypeVar("_Grid")
_SIZES = TypeAdapter(Annotated[list[PositiveInt], Field(min_length=1)])


def read_grid(path: PathLike, kind: type[_Grid]) -> _Grid:
    """A dataclass from a YAML file that has its fields."""
    values, names = read_yaml(Path(path).expanduser()), list(kind.__annotations__)
    if sorted(values, key=str) != sorted(names):
        raise InputError(str(path), None, f"expected exactly the keys {', '.join(names)}")
    try:
        return TypeAdapter(kind).validate_python(values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(str(path), None, f"{fault['loc'][0]}: {fault['msg'].lower()}") from None


class Synthetic(NamedTuple):
    corpus: str
    sentences: int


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
            for part in (*(grid.corpora.values() or [{}]), grid.gold):
                part["sizes"] = _SIZES.validate_python(part.get("sizes"))
        except ValidationError:
            raise InputError(str(path), None, "`gold` and each of `corpora` need `sizes`, a list of counts") from None
        return grid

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

    def untuned(self, arm: Synthetic, keys: dict[str, Any], command: str) -> Results:
        """The pre-trained model itself, scored on the data that these keys would fine-tune it on."""
        results, keys = self.pretrained(arm, command), {**self.finetune, **keys}
        folder = Path(results["config"]["output_dir"])
        if self.split not in results["scores"]:
            config = self._config(folder.name, keys | {"max_train_samples": None})
            job = Evaluation(folder, *config.eval_data, self.split, config.max_report_samples, best_device())
            report = evaluate_checkpoint(job)
            results["scores"][self.split] = {**report, "command": command}
            save_results_and_card(results, folder)
        return results

    def finetuned(self, name: str, arm: Synthetic | None, keys: dict[str, Any], command: str) -> Results:
        keys = {**self.finetune, "report_splits": [self.split], **keys}
        if arm:
            keys["model"] = self.pretrained(arm, command)["config"]["output_dir"]
        return train(self._config(f"{name}-after-{arm.corpus}-{arm.sentences}" if arm else name, keys), command)

    def _config(self, name: str, keys: dict[str, Any]) -> Config:
        keys = {key: value for key, value in keys.items() if key != "sizes"}
        return make_config({**keys, "output_dir": str(Path(self.output_dir) / name)})
