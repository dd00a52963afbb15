"""Predicates whose wording the lexicon has."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.participles import past
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import mapping, wordings
from nlg_recipes.languages.en.phrases import (
    Words,
    verb_clause,
)
from nlg_recipes.triples.facts import Clause

_NAMES = wordings("relations.names")
_NAMES_OF_PEOPLE = wordings("relations.names_of_people")
_NAMES_OF_PLACES = wordings("relations.names_of_places")
_CALLINGS = wordings("relations.callings")
_QUANTITIES = wordings("relations.quantities")
_COUNTS = wordings("relations.counts")
_DATES = wordings("relations.dates")
_HAPPENINGS = mapping("verbs.happenings")
_DATE_WORDS = word.word_set("date year")


def names_class(predicate: str) -> bool:
    return "{a}" in _NAMES.get(predicate, "")


def by_wording(words: Words, shape: Shape) -> Clause | None:
    text, is_name = " ".join(words).replace(",", ""), not shape.is_number and not shape.time
    tables = (
        (_DATES, shape.time),
        (_COUNTS, shape.amount),
        (_QUANTITIES, shape.has_unit),
        (_NAMES, is_name),
        (_NAMES_OF_PEOPLE, is_name and not shape.is_of_thing),
        (_CALLINGS, shape.is_calling and not shape.is_of_thing),
        (_NAMES_OF_PLACES, is_name and shape.subject == "place"),
    )
    wording = next((table[text] for table, applies in tables if applies and text in table), None)
    return verb_clause(wording.replace("{in}", shape.time or shape.place)) if wording else None


def by_happening(words: Words, shape: Shape) -> Clause | None:
    """`was completed`, for `completion date`, `date of completion` or `year completed`."""
    rest = [part for part in words if part not in _DATE_WORDS and part != "of"]
    if shape.time and [*words] == ["inception"]:  # a painting has one as a firm has, and was not founded
        return verb_clause("dates from", "{object}")
    names_date = len(rest) < len(words)
    if not (shape.time and shape.is_past and names_date and rest):
        return None
    if len(rest) == 1 and rest[0] in _HAPPENINGS:
        return verb_clause(_HAPPENINGS[rest[0]], shape.time, "{object}")
    is_verb = rest[-1] in word.EVENTS or (word.is_past(rest[-1]) and words[0] in _DATE_WORDS)  # not `estimated date`
    return verb_clause(past(rest, shape)) if is_verb and all(map(word.is_adverb, rest[:-1])) else None
