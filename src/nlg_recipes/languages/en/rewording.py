"""Whether a text says facts in their own words, and which other words it has."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.kinship import DISPENSABLE, are_kin, telling_words
from nlg_recipes.languages.en.mentions import readings, words
from nlg_recipes.triples.facts import Fact

# These join or introduce facts, and state none.
_EMPTY = (DISPENSABLE | word_classes.PREPOSITIONS) | word_classes.word_set(
    """also both but which who whose whom where while when that there they them being having not can one well
    called named known include includes included including found situated lies given uses used she her his him"""
)
_KINDS = ("album", "film", "game", "novel", "painted", "series", "show", "signed", "song")
# Words of a predicate that no phrasing may drop, each with the ways to say it.
_QUALIFIERS = {
    "start": r"start|beg[aiu]n|bec[ao]me|commenc|since|from|debut|took office|enter",
    "end": r"end|until|to \d|finish|retire|cease|stop|left",
    "former": r"former|previous|once|used to|played",
    "per": r"per |\ban? (?:year|month|week|day|hour)|each |annual|yearly|monthly|daily|\w/\w",
}


def lost_qualifiers(fact: Fact, text: str) -> list[str]:
    """A band that became active in 2009 was not merely `active in 2009`."""
    own = (word for word in fact.triple.predicate.split() if word in _QUALIFIERS)
    ways = {word: re.compile(_QUALIFIERS[word], re.IGNORECASE) for word in own}
    return [word for word, way in ways.items() if way.search(fact.clause.words) and not way.search(text)]


def implies_kind(word: str) -> bool:
    return word.removesuffix(" by") in map(word_classes.verb_lemma, _KINDS)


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
    """The lemmas of the text's content words that are akin to none of the facts'.

    A `by` stays with its verb, since `preceded` and `preceded by` are opposites.
    """
    given = {word for fact in facts for word in _words_of(fact)}
    return sorted(
        {
            word_classes.verb_lemma(word) + " by" * (following == "by")
            for word, following in pairwise([*words(text), ""])
            if len(word) > 2 and word.isalpha() and word not in _EMPTY and word not in given
            if not any(are_kin(other, word) for other in given)
        }
    )


@lru_cache(maxsize=4096)
def _words_of(fact: Fact) -> frozenset[str]:
    spellings = (word for value in fact.triple[::2] for reading in readings(value) for word in reading)
    return frozenset([*words(" ".join([*fact.triple, fact.subject, fact.object, fact.clause.words])), *spellings])
