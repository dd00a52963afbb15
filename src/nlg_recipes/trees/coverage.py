"""Checking a sentence for the content words of its tree."""

from collections import Counter
from collections.abc import Iterable

from nlg_recipes.trees.lexicon import Lexicon, as_word
from nlg_recipes.trees.tree import UNEXPRESSED, Tree


class Coverage:
    """Every node must have a word of its own in the sentence, in any form of its lemma, bar added subjects."""

    def __init__(self, tree: Tree, lexicon: Lexicon) -> None:
        all_forms = lexicon.language.all_forms
        self._wanted = [
            (node.lemma, {*map(_plain, (*all_forms(node.lemma, node.upos), *lexicon.forms(as_word(node))))})
            for node in tree.nodes
            if node.lemma != UNEXPRESSED
        ]
        # Nodes with few forms choose first, so that a verb does not take a noun's only word.
        self._wanted.sort(key=lambda wanted: len(wanted[1]))

    @property
    def forms(self) -> set[str]:
        """Every word that can stand for a node, in lower case."""
        return {form for _, forms in self._wanted for form in forms}

    def missing(self, words: Iterable[str]) -> list[str]:
        """The lemmas that the words lack."""
        unclaimed, missing = Counter(part for word in words for part in _plain(word).split()), []
        for lemma, forms in self._wanted:
            found = next((f for f in sorted(forms) if all(unclaimed[part] for part in f.split())), None)
            if found is None:
                missing.append(lemma)
            else:
                unclaimed.subtract(found.split())
        return missing


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
