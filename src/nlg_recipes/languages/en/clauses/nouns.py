"""Predicates that name something of the subject's: `guarantor`, `hasLicence`."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.complements import completed
from nlg_recipes.languages.en.clauses.quantities import by_quantity
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    is_noun_phrase,
    qualified,
    verb_clause,
)
from nlg_recipes.languages.en.word_classes import (
    DETERMINERS,
    PREPOSITIONS,
)
from nlg_recipes.triples.facts import Clause

_ONE_OF_MANY = word_list("predicates.one_of_many")


def by_have(words: Words, shape: Shape) -> Clause | None:
    have, *rest = words
    if have not in ("has", "had") or not rest:
        return None
    if rest[0] == "to" and "its" in rest:  # `has to its north`
        return verb_clause(have, "{object}", *rest)
    is_perfect = rest[0] == "been" or (word.is_past(rest[0]) and (len(rest) == 1 or rest[1] in PREPOSITIONS))
    if is_perfect or rest[0] in PREPOSITIONS or rest[-1] in PREPOSITIONS:
        return verb_clause(completed(words, shape))
    noun = rest[1:] if rest[0] in DETERMINERS and rest[1:] else rest
    return by_quantity(noun, shape) or by_noun(noun, shape)


def by_noun(words: Words, shape: Shape) -> Clause:
    text = " ".join(words)
    if text in _ONE_OF_MANY and shape.is_name:
        return Clause("sentence", f"{{object}} is {word.with_article(text)} of {{subject}}")
    if words[-1] == "because" and word.is_past(words[0]):
        return Clause("attribute", f"reason for being {' '.join(words[:-1])}")
    if is_noun_phrase(words):
        return Clause("attribute", qualified(words))
    # No rule reads these words, so they are quoted as the name of a field, which cannot be false.
    return Clause("attribute", f'"{text}" {"figure" if shape.is_number else "entry"}')
