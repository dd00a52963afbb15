"""Mending a name that a model copied with a slip."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.triple import Triple

_WORD = re.compile(r"[^\W\d_]{5,}")
_LEAST_ALIKE = 0.75


def mend_names(text: str, triples: Sequence[Triple], language: TripleLanguage) -> str:
    """Where a capitalized word of a value is absent and a stranger much like it is there, put the word itself."""
    given = {word for triple in triples for field in triple for word in _WORD.findall(field)}
    written = {word.casefold() for word in _WORD.findall(text)}
    absent = sorted(word for word in given if word[0].isupper() and word.casefold() not in written)

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        if not absent or not word[0].isupper():
            return word
        if any(language.same_word(name.casefold(), word.casefold()) for name in given):
            return word
        likeness, nearest = max((Levenshtein.normalized_similarity(word, name), name) for name in absent)
        return nearest if likeness >= _LEAST_ALIKE else word

    return _WORD.sub(mended, text)
