"""Checking a sentence for the content words of its tree."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from nlg_recipes.trees.grammar import UNEXPRESSED, as_word
from nlg_recipes.trees.inflection import inflect
from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.trees.tree import Tree

_TAGS = {
    "VERB": ("VBZ", "VBD", "VBN", "VBG"),
    "AUX": ("VBZ", "VBD", "VBN", "VBG"),
    "NOUN": ("NNS",),
    "PROPN": ("NNPS",),
    "ADJ": ("JJR", "JJS", "VBN", "VBG"),
    "ADV": ("RBR", "RBS"),
}
_IRREGULAR = {
    "a": "an",
    "an": "a",
    "be": "am are is was were been being 'm 're 's s m ai",
    "can": "ca could",
    "go": "gon",
    "have": "'ve 's 'd ve",
    "he": "him his himself",
    "i": "me my mine myself",
    "it": "its itself",
    "not": "n't nt",
    "she": "her hers herself",
    "that": "those",
    "they": "them their theirs themselves",
    "this": "these",
    "to": "na ta",
    "want": "wan",
    "we": "us our ours ourselves 's",
    "who": "whom whose",
    "will": "'ll wo would",
    "would": "'d",
    "you": "your yours yourself",
}


class Coverage:
    """Every node must have a word of its own in the sentence, in any form of its lemma, bar added subjects."""

    def __init__(self, tree: Tree, lexicon: Lexicon) -> None:
        self._wanted = [
            (node.lemma, _inflections(node.lemma, node.upos) | {*map(_plain, lexicon.forms(as_word(node)))})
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


@lru_cache(maxsize=16384)
def _inflections(lemma: str, upos: str) -> frozenset[str]:
    forms = [lemma, *_IRREGULAR.get(lemma.lower(), "").split()]
    forms += [form for tag in _TAGS.get(upos, ()) for form in inflect(lemma, tag)]
    return frozenset(map(_plain, forms))


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
