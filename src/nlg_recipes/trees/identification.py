"""Noticing trees that are in another language than their checkpoint."""

from collections.abc import Collection, Iterable

from nlg_recipes.trees.tree import Tree

CLOSED_TAGS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PRON", "SCONJ"})
_FEWEST_KNOWN = 25  # lemmas; a tiny treebank has too few to tell by
_ENOUGH, _MOST_CREDIT = 3, 30


def closed_class_of(trees: Iterable[Tree]) -> list[str]:
    return sorted({node.lemma.lower() for tree in trees for node in tree.nodes if node.upos in CLOSED_TAGS})


class LanguageWatch:
    """Keeps the balance of unknown function words over known ones, so that a quotation among other trees passes.

    Args:
        closed_class: The language's lemmas with one of `CLOSED_TAGS`, in lower case.
    """

    def __init__(self, closed_class: Collection[str]) -> None:
        self._known, self._balance = closed_class, 0
        self._is_watching = len(closed_class) >= _FEWEST_KNOWN

    def is_first_sign(self, tree: Tree) -> bool:
        """Whether this tree makes it plain. That happens once at most."""
        if not self._is_watching:
            return False
        lemmas = [node.lemma.lower() for node in tree.nodes if node.upos in CLOSED_TAGS and node.lemma.isalpha()]
        known = sum(lemma in self._known for lemma in lemmas)
        self._balance = max(-_MOST_CREDIT, self._balance + len(lemmas) - 2 * known)
        self._is_watching = self._balance < _ENOUGH
        return not self._is_watching
