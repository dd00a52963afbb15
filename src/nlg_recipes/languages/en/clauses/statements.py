"""Predicates that are a noun and what is said of it: `warrantyExpires`, `seedsDispersedBy`, `reportDue`."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.complements import completed
from nlg_recipes.languages.en.clauses.participles import auxiliary, past
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    is_noun_phrase,
    owned_clause,
    split_verb,
    verb_clause,
)
from nlg_recipes.languages.en.word_classes import (
    AUXILIARIES,
    PARTICLES,
    PREPOSITIONS,
)
from nlg_recipes.triples.facts import Clause

_STATES = word.word_set("due valid available effective open ready payable overdue")
_AFTER_MEANS = word_list("verbs.compounding", "verbs.after_means")
_DATED_ONCE = word_list("verbs.dated_once")


def by_inner_verb(words: Words, shape: Shape) -> Clause | None:
    if len(words) > 2 and _says_how(words[0], words[1]) and words[-1] in PREPOSITIONS:
        return verb_clause(auxiliary(words[1:], shape), words[0], completed(words[1:], shape))  # `cross examined by`
    for place in range(1, len(words)):
        noun, rest = words[:place], words[place:]
        is_noun = is_noun_phrase(noun) and not word.is_adjective(noun[-1]) and not {*noun} & PREPOSITIONS
        if is_noun and (said := _said_of(noun[-1], rest, shape._replace(subject="thing"))):
            return owned_clause(noun, said)
    return None


def _says_how(noun: str, verb: str) -> bool:
    """`peer reviewed` is one verb, where in `rate fixed` and `tax paid` the noun undergoes it."""
    return noun in word.MEANS and word.is_past(verb) and verb in _AFTER_MEANS


def _said_of(noun: str, words: Words, shape: Shape) -> str | None:
    verb, rest = split_verb(words)
    leads_to_object = _leads_to_object(noun, verb, rest, shape)
    if word.is_past(verb) and leads_to_object:
        return past(words, shape, word.is_plural(noun))
    if word.agrees(noun, verb):
        return completed(words, shape) if leads_to_object or verb == "faces" else None
    if verb in _STATES and leads_to_object:
        return f"{word.be(False, word.is_plural(noun))} {completed(words, shape)}"
    is_counted = shape.is_number and not shape.has_unit  # `average assists per game`
    has_preposition = bool(rest) and leads_to_object and rest[0] != "of"
    is_present = word.is_present_verb(verb) and not is_counted and (has_preposition or not word.is_noun(verb))
    return completed(words, shape) if word.is_noun(noun) and (is_present or (verb in AUXILIARIES and rest)) else None


def _leads_to_object(noun: str, verb: str, rest: Words, shape: Shape) -> bool:
    """Whether the object completes the verb. In `units sold | 1984` it counts the noun, but not in `vines planted`."""
    if rest and rest[-1] in PREPOSITIONS and rest[-1] not in PARTICLES:
        return not shape.amount or bool(shape.time)
    is_dated = shape.is_date or (bool(shape.time) and (not word.is_plural(noun) or verb in _DATED_ONCE))
    return (not rest or rest[-1] in PARTICLES) and (is_dated or shape.is_manner)
