"""Whether a text says facts in their own words, and which other words it has."""

import re
from collections.abc import Sequence
from functools import lru_cache

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.kinship import DISPENSABLE, are_kin, telling_words
from nlg_recipes.languages.en.mentions import readings, words
from nlg_recipes.triples.facts import Fact

# These join or introduce facts, and state none.
_EMPTY = (DISPENSABLE | word_classes.PREPOSITIONS) | word_classes.word_set(
    """also both but which who whose whom where while when that there they them being having not can one well
    called named known include includes included including found situated lies given uses used she her his him"""
)


def keeps_words(fact: Fact, text: str) -> bool:
    """Whether the text has every telling word of the predicate, or of its clause."""
    rest = text
    for value in (fact.subject, fact.object):
        if not set(words(value)) & set(words(fact.triple.predicate)):
            rest = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", " ", rest)
    found = words(rest)
    return any(
        all(any(are_kin(part, word) for word in found) for part in telling_words(wording))
        for wording in (fact.clause.words, fact.triple.predicate)
    )


def kept_words(fact: Fact, text: str) -> list[str]:
    """The telling words of the predicate that the text has in some form."""
    found = words(text)
    return [part for part in telling_words(fact.triple.predicate) if any(are_kin(part, word) for word in found)]


def new_words(facts: Sequence[Fact], text: str) -> list[str]:
    """The lemmas of the text's content words that are akin to none of the facts'."""
    given = {word for fact in facts for word in _words_of(fact)}
    content = (word for word in words(text) if len(word) > 2 and word.isalpha() and word not in _EMPTY)
    new = (word for word in content if word not in given and not any(are_kin(other, word) for other in given))
    return sorted({word_classes.verb_lemma(word) for word in new})


@lru_cache(maxsize=4096)
def _words_of(fact: Fact) -> frozenset[str]:
    spellings = (word for value in fact.triple[::2] for reading in readings(value) for word in reading)
    return frozenset([*words(" ".join([*fact.triple, fact.subject, fact.object, fact.clause.words])), *spellings])
