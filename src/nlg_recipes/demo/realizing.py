"""The tab "Trees to sentences"."""

from typing import Any, NamedTuple

from nlg_recipes import NlgError, Realization, Realizer, Tree
from nlg_recipes.demo.inputs import pasted_trees
from nlg_recipes.demo.models import Model, Models, TreeModel
from nlg_recipes.demo.session import Session
from nlg_recipes.demo.word_edits import edited, feature_choices

AUTOMATIC = "automatic"  # in place of a model's name: the English one for the kind of tree
MAX_WORDS = 150
_OTHER_ORDERS = 4


class Version(NamedTuple):
    """A tree as it was read, or after an edit."""

    tree: Tree
    model: TreeModel
    draft: Realization
    word: int  # the index of the selected one
    choices: dict[str, list[str]]  # the values that its features can take


class RealizingSession(Session):
    """Trees, of which one is open. Its versions are kept, so that edits can be undone."""

    template = "realizing.html"

    def __init__(self, models: Models, text: str, model_name: str) -> None:
        self._models, self._model_name = models, model_name
        self.trees = pasted_trees(text)
        self._sentences: dict[Tree, Realization] = {}
        self.opened = 0
        self._histories = {0: [self._version(self.trees[0])]}

    @property
    def history(self) -> list[Version]:
        return self._histories[self.opened]

    @property
    def sentence(self) -> Realization | None:
        return self._sentences.get(self.history[-1].tree)

    @property
    def model(self) -> Model[Realizer]:
        return self.history[-1].model.realizer

    @property
    def has_work(self) -> bool:
        return self.sentence is None

    def work(self) -> None:
        version = self.history[-1]
        with version.model.realizer.use() as realizer:
            self._sentences[version.tree] = next(realizer.stream(version.tree, alternatives=_OTHER_ORDERS))

    def act(self, action: str, **details: Any) -> None:
        shown = self.history[-1]
        match action:
            case "select":
                self.history[-1] = self._version(shown.tree, details["word"])
            case "change":
                self.history.append(self._version(*edited(shown.tree, shown.model.language, shown.word, **details)))
            case "undo" if len(self.history) > 1:
                self.history.pop()
            case "turn":
                number = (self.opened + details["pages"]) % len(self.trees)
                if number not in self._histories:
                    self._histories[number] = [self._version(self.trees[number])]
                self.opened = number

    def _version(self, tree: Tree, word: int | None = None) -> Version:
        if len(tree) > MAX_WORDS:
            raise NlgError(f"the tree has over {MAX_WORDS} words, too many to draw; `nlg realize` takes it")
        model, word = self._tree_model(tree), tree.root if word is None else word
        with model.drafter.use() as drafter:
            return Version(tree, model, next(drafter.stream(tree)), word, feature_choices(tree, model.language, word))

    def _tree_model(self, tree: Tree) -> TreeModel:
        name = self._model_name
        if name == AUTOMATIC:  # where none suits, the first takes the tree or says why not
            track = "deep" if tree.kind == "deep" else "shallow"
            name = self._models.tree_model_for(track, "en") or next(iter(self._models.trees))
        return self._models.trees[name]
