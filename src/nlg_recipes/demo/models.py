"""The pipelines behind the page. All visitors share them, and each is loaded when it is first needed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from nlg_recipes import Checker, Planner, Realizer, Verbalizer
from nlg_recipes.checkpoint.locating import SHIPPED, locate, shipped_names
from nlg_recipes.checkpoint.settings import TREE_TASK, TreeSettings, task_of

Pipeline = TypeVar("Pipeline")

# Neural models take turns, since each uses every core. Drafts have their own turns, and never wait for a model.
_NEURAL_TURN, _DRAFT_TURN = Lock(), Lock()


class Model(Generic[Pipeline]):
    """A pipeline that one thread uses at a time.

    Args:
        name: What the page calls it while it loads.
        load: Makes the pipeline.
        is_neural: Whether it needs torch.
    """

    def __init__(self, name: str, load: Callable[[], Pipeline], is_neural: bool = False) -> None:
        self.name, self.is_neural, self._load = Path(name).name, is_neural, load
        self._pipeline: Pipeline | None = None

    @property
    def is_loaded(self) -> bool:
        return self._pipeline is not None

    @contextmanager
    def use(self) -> Iterator[Pipeline]:
        with _NEURAL_TURN if self.is_neural else _DRAFT_TURN:
            if self._pipeline is None:
                self._pipeline = self._load()
                if self.is_neural:
                    from nlg_recipes.machine import tune_process

                    tune_process()
            yield self._pipeline


@dataclass(frozen=True)
class TreeModel:
    track: str
    language: str
    drafter: Model[Realizer]
    realizer: Model[Realizer]

    @classmethod
    def of(cls, name: str, fast: bool) -> "TreeModel":
        settings = TreeSettings.load(locate(name, weights=False))
        drafter = Model(name, partial(Realizer.from_pretrained, name, fast=True))
        realizer = drafter if fast else Model(name, partial(Realizer.from_pretrained, name), is_neural=True)
        return cls(settings.linearizer.track, settings.language, drafter, realizer)


class Models:
    """All that the page offers. A model is named by its shipped name, its folder or its Hub id.

    Args:
        model: The text model.
        planner: Its planner.
        checker: The model that checks its texts, and visitors' texts.
        tree_models: The models for trees; by default the shipped ones.
        fast: Give drafts in place of the text model's and the tree models' output.
    """

    def __init__(
        self,
        model: str = "editor",
        planner: str = "counts",
        checker: str = "checker",
        tree_models: Sequence[str] = (),
        fast: bool = False,
    ) -> None:
        for name in (model, checker):  # a misspelt name ends the command, and not a visitor's first try
            locate(name, weights=False)
        self.planner = Model(planner, partial(Planner.from_pretrained, planner, fast=True))
        self.drafter = Model(model, partial(Verbalizer.from_pretrained, planner=planner, fast=True))
        load_verbalizer = partial(Verbalizer.from_pretrained, model, planner=planner, check=checker)
        self.verbalizer = self.drafter if fast else Model(model, load_verbalizer, is_neural=True)
        self.checker = Model(checker, partial(Checker.from_pretrained, checker), is_neural=True)
        finished = (name for name in shipped_names() if not name.endswith("-pretrained"))
        tree_models = tree_models or [name for name in finished if task_of(SHIPPED / name) == TREE_TASK]
        self.trees = {name: TreeModel.of(name, fast) for name in tree_models}

    def tree_model_for(self, track: str, language: str) -> str | None:
        """The name of the first model for such trees, if there is one."""
        suitable = (name for name, model in self.trees.items() if (model.track, model.language) == (track, language))
        return next(suitable, None)
