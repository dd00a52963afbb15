"""The runs behind the studies. They share one folder, so a run that two studies need is made once."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from nlg_recipes.errors import InputError
from nlg_recipes.files import PathLike
from nlg_recipes.hub.results import Results
from nlg_recipes.training.config import make_config, read_yaml
from nlg_recipes.training.run import train


class Synthetic(NamedTuple):
    corpus: str
    sentences: int


@dataclass(frozen=True)
class Grid:
    output_dir: str
    split: str  # the one that the tables report
    pretrain: dict[str, Any]  # training keys for every pre-training
    finetune: dict[str, Any]  # and for every fine-tuning, which makes their budgets equal
    corpora: dict[str, dict[str, Any]]  # each with its `sizes`, and training keys such as `dataset`
    gold: dict[str, Any]  # `sizes`, and training keys
    epochs: dict[str, Any]  # training keys

    @classmethod
    def load(cls, path: PathLike) -> "Grid":
        values, names = read_yaml(path), [field.name for field in fields(cls)]
        if sorted(values, key=str) != sorted(names):
            raise InputError(str(path), None, f"expected exactly the keys {', '.join(names)}")
        grid = cls(**values)
        try:
            sizes = [part["sizes"] for part in (*grid.corpora.values(), grid.gold)]
            if not grid.corpora or not all(own and all(type(n) is int and n > 0 for n in own) for own in sizes):
                raise TypeError
        except (AttributeError, KeyError, TypeError):
            raise InputError(str(path), None, "`gold` and each of `corpora` need `sizes`, a list of counts") from None
        return grid

    @property
    def arms(self) -> list[Synthetic]:
        return [Synthetic(name, size) for name, corpus in self.corpora.items() for size in sorted(corpus["sizes"])]

    @property
    def largest(self) -> Synthetic:
        return max(self.arms, key=lambda arm: arm.sentences)

    def pretrained(self, arm: Synthetic, command: str) -> Results:
        keys = {**self.pretrain, **self.corpora[arm.corpus], "max_train_samples": arm.sentences, "report_splits": []}
        return self._run(f"{arm.corpus}-{arm.sentences}", keys, command)

    def finetuned(self, name: str, arm: Synthetic | None, keys: dict[str, Any], command: str) -> Results:
        keys = {**self.finetune, "report_splits": [self.split], **keys}
        if arm:
            keys["model"] = self.pretrained(arm, command)["config"]["output_dir"]
        return self._run(f"{name}-after-{arm.corpus}-{arm.sentences}" if arm else name, keys, command)

    def _run(self, name: str, keys: dict[str, Any], command: str) -> Results:
        keys = {key: value for key, value in keys.items() if key != "sizes"}
        return train(make_config({**keys, "output_dir": str(Path(self.output_dir) / name)}), command)
