"""Checking a sentence for the content words of its tree."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from nlg_recipes.trees.lexicon import Lexicon, as_word
from nlg_recipes.trees.tree import UNEXPRESSED, Tree


class Coverage:
    """Every node must have a word of its own in the sentence, in any form of its lemma, bar added subjects."""

    def __init__(self, tree: Tree, lexicon: Lexicon) -> None:
        all_forms = lexicon.language.all_forms
        self._tree = tree
        wanted = {
            index: {*map(_plain, (*all_forms(node.lemma, node.upos), *lexicon.forms(as_word(node))))}
            for index, node in enumerate(tree.nodes)
            if node.lemma != UNEXPRESSED
        }
        # Nodes with few forms choose first, so that a verb does not take a noun's only word.
        self._wanted = dict(sorted(wanted.items(), key=lambda item: len(item[1])))

    @cached_property
    def forms(self) -> set[str]:
        """Every word that can stand for a node, in lower case."""
        return {form for forms in self._wanted.values() for form in forms}

    @cached_property
    def _preferred(self) -> dict[int, list[str]]:
        """A node first takes the forms that fewest others can use, so that `well` leaves `better` to its own node."""
        demand = Counter(form for forms in self._wanted.values() for form in forms)
        return {index: sorted(forms, key=lambda form: (demand[form], form)) for index, forms in self._wanted.items()}

    def forms_of(self, index: int) -> set[str]:
        return self._wanted.get(index, set())

    def has(self, word: str, index: int | None = None) -> bool:
        """Whether the word, or a part of it, can help to stand for this node, or for any."""
        forms = self.forms if index is None else self.forms_of(index)
        return any(part in form.split() for part in _plain(word).split() for form in forms)

    def missing(self, words: Iterable[str]) -> list[str]:
        """The lemmas that the words lack."""
        return [self._tree.nodes[index].lemma for index in self.missing_nodes(words)]

    def missing_nodes(self, words: Iterable[str]) -> list[int]:
        unclaimed, missing = Counter(part for word in words for part in _plain(word).split()), []
        for index, forms in self._preferred.items():
            found = next((f for f in forms if all(unclaimed[part] for part in f.split())), None)
            if found is None:
                missing.append(index)
            else:
                unclaimed.subtract(found.split())
        return missing


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
