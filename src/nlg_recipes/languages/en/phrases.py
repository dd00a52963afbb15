"""Noun and verb phrases from the words of a predicate."""

from collections.abc import Sequence

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.word_classes import DETERMINERS, PREPOSITIONS
from nlg_recipes.triples.facts import Clause

Words = Sequence[str]


def head_noun(words: Words) -> str:
    return words[qualifier_start(words, PREPOSITIONS) - 1]


def verb_clause(*parts: str) -> Clause:
    return Clause("verb", " ".join(filter(None, parts)))


def qualifier_start(words: Words, prepositions: frozenset[str]) -> int:
    """Where what follows the noun begins, as `after opening` does in `shelf life after opening`."""
    for place, part in enumerate(words[1:], 1):
        closes = place + 1 == len(words) or words[place + 1] in PREPOSITIONS
        follows = word.is_past(part) or part in ("remaining", "available", "left", "due", "overdue")
        closes = closes or (follows and words[place + 1] in ("first", "last", "this", "up", "out"))
        if (part in {*prepositions, "not"} and place + 1 < len(words)) or part.startswith("(") or (closes and follows):
            return place
    return len(words)


def is_count_noun(noun: str) -> bool:
    is_other = word.is_adjective(noun) or word.is_past(noun) or noun in PREPOSITIONS or noun == "part"
    return not (is_other or word.is_plural(noun) or noun.lower() in word.UNCOUNTABLE) and noun[-1:].islower()


def definite(words: Words) -> str:
    return " ".join(["the", *words] if word.is_noun(words[-1]) and is_count_noun(words[-1]) else words)


def indefinite(words: Words) -> str:
    noun, text = head_noun(words), " ".join(words)
    is_bare = word.is_plural(noun) or noun.lower() in word.UNCOUNTABLE or words[0] in DETERMINERS
    return text if is_bare else word.with_article(text)
