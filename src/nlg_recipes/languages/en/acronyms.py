"""Telling an acronym from a title."""

import re

from nlg_recipes.trees.tree import Token

_ACRONYM = re.compile(r"[b-df-hj-np-tv-xz]{2,4}|am")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "mt", "jr", "sr", "ltd"})


def is_acronym(token: Token) -> bool:
    """A common noun can gain one capital in decoding, which makes `Pm` and `Tv` of `pm` and `tv`."""
    form, node = token
    if not node or node.upos != "NOUN" or form == node.lemma or form.lower() != node.lemma:
        return False
    return node.lemma not in _TITLES and bool(_ACRONYM.fullmatch(node.lemma))
