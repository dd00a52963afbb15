"""Any language, as the code for trees asks for it. A language's own folder overrides what it knows better."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NoReturn, Self

from nlg_recipes.errors import NlgError
from nlg_recipes.languages.default.agreement import SharedFeatures
from nlg_recipes.languages.default.inflection import Inflector, learn_rules
from nlg_recipes.languages.default.writing import learn_writing, natural_text
from nlg_recipes.trees.identification import closed_class_of
from nlg_recipes.trees.language import Agreement
from nlg_recipes.trees.tree import Token, Tree


class DefaultTrees:
    """A `TreeLanguage`, where each member is documented. It has the shallow track only.

    Args:
        code: The language's code.
        learnt: What `learn` has counted. Without it, a form is its lemma and every gap has a space.
    """

    question_words: Collection[str] = ()  # the feature `PronType` tells them too
    function_words: Sequence[str] = (".", ",")
    capitalized_words: Collection[str] = ()
    agreement: Agreement = SharedFeatures()
    ranks_families = True

    def __init__(self, code: str, learnt: dict[str, Any] | None = None) -> None:
        self.code = code
        self.learnt = learnt or {}
        self.closed_class: Collection[str] = frozenset(self.learnt.get("closed_class", ()))
        self._inflect = Inflector(self.learnt.get("inflection", {}))
        self._writing = self.learnt.get("contractions", {}), self.learnt.get("spaces", {})

    def learn(self, sentences: Iterable[tuple[Tree, str]]) -> Self:
        sentences = list(sentences)
        written = [(sorted(tree.nodes, key=lambda node: node.original_id or 0), text) for tree, text in sentences]
        nodes = [node for words, _ in written for node in words]
        tokens = (([Token(node.form or "_", node) for node in words], text) for words, text in written)
        closed_class = closed_class_of(tree for tree, _ in sentences)
        return self.knowing({"closed_class": closed_class, "inflection": learn_rules(nodes), **learn_writing(tokens)})

    def knowing(self, learnt: dict[str, Any]) -> Self:
        return type(self)(self.code, learnt)

    def as_ud(self, tree: Tree) -> Tree:
        if tree.kind != "ud" or not any(node.lemma == "_" or node.deprel == "ROOT" for node in tree.nodes):
            return tree
        # A word without a lemma loses its tags too, or its form would be inflected once more.
        nodes = (n._replace(lemma=n.form, xpos="_", feats="_") if n.lemma == "_" and n.form else n for n in tree.nodes)
        return Tree(tuple(node._replace(deprel=node.deprel.lower()) for node in nodes), "ud", tree.id, tree.text)

    def as_learnt(self, tree: Tree, relations: Collection[str]) -> Tree:
        return tree

    def regular_forms(self, lemma: str, upos: str, xpos: str, feats: str) -> tuple[str, ...]:
        return (lemma,) if xpos == feats == "_" else self._inflect(lemma, upos, xpos, feats)

    def all_forms(self, lemma: str, upos: str) -> Iterable[str]:
        return (lemma,)

    def suit_neighbours(self, tree: Tree, order: Sequence[int], forms: Sequence[str]) -> list[str]:
        return list(forms)

    def for_model(self, word: str) -> str:
        return word

    def is_common_word(self, token: Token) -> bool:
        return False  # German gives every noun a capital

    def respell(self, tokens: list[Token]) -> list[Token]:
        return tokens

    def natural_text(self, tokens: Sequence[Token]) -> str:
        return natural_text(tokens, *self._writing)

    def to_deep(self, *_: Any, **__: Any) -> NoReturn:
        raise NlgError(f"the deep track has rules for English only, not for {self.code!r}")

    spell_out = to_deep
