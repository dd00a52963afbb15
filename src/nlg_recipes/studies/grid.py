"""The runs behind the studies. They share one folder, so a run that two studies need is made once."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from nlg_recipes.errors import InputError
from nlg_recipes.evaluation.request import Evaluation
from nlg_recipes.evaluation.trees import evaluate_checkpoint
from nlg_recipes.files import PathLike
from nlg_recipes.hub.results import Results, save_results
from nlg_recipes.machine import best_device
from nlg_recipes.training.config import make_config, read_yaml
from nlg_recipes.training.run import train


def read_grid(path: PathLike, kind: Any) -> dict[str, Any]:
    """The values for the fields of a dataclass."""
    values, names = read_yaml(path), [field.name for field in fields(kind)]
    if sorted(values, key=str) != sorted(names):
        raise InputError(str(path), None, f"expected exactly the keys {', '.join(names)}")
    return values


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
        grid = cls(**read_grid(path, cls))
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
        """Each size goes on from the one below it, with the sentences that this has not seen."""
        keys = {**self.pretrain, **self.corpora[arm.corpus], "report_splits": []}
        seen = max((size for size in keys["sizes"] if size < arm.sentences), default=0)
        if seen:
            keys["model"] = self.pretrained(Synthetic(arm.corpus, seen), command)["config"]["output_dir"]
        keys |= {"skip_train_samples": seen, "max_train_samples": arm.sentences - seen}
        return self._run(f"{arm.corpus}-{arm.sentences}", keys, command)

    def untuned(self, arm: Synthetic, keys: dict[str, Any], command: str) -> Results:
        """The pre-trained model itself, scored on the data that these keys would fine-tune it on."""
        results, keys = self.pretrained(arm, command), {**self.finetune, **keys}
        folder = Path(results["config"]["output_dir"])
        if self.split not in results["scores"]:
            data = keys["dataset"], keys["configs"], self.split, keys.get("max_report_samples")
            report = evaluate_checkpoint(Evaluation(folder, *data, best_device()))
            results["scores"][self.split] = {**report, "command": command}
            save_results(results, folder)
        return results

    def finetuned(self, name: str, arm: Synthetic | None, keys: dict[str, Any], command: str) -> Results:
        keys = {**self.finetune, "report_splits": [self.split], **keys}
        if arm:
            keys["model"] = self.pretrained(arm, command)["config"]["output_dir"]
        return self._run(f"{name}-after-{arm.corpus}-{arm.sentences}" if arm else name, keys, command)

    def _run(self, name: str, keys: dict[str, Any], command: str) -> Results:
        keys = {key: value for key, value in keys.items() if key != "sizes"}
        return train(make_config({**keys, "output_dir": str(Path(self.output_dir) / name)}), command)
