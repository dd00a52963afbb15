"""Choosing the clause for any predicate, by its words and the shape of its value.

Each rule takes both, and gives a clause or None. The first rule that gives one wins.
"""

from functools import lru_cache

from nlg_recipes.languages.en.clauses import (
    descriptions,
    known,
    nouns,
    participles,
    quantities,
    statements,
    subjects,
    terse,
    verbs,
)
from nlg_recipes.languages.en.clauses.answers import yes_or_no
from nlg_recipes.languages.en.clauses.shapes import Shape, shape_of
from nlg_recipes.languages.en.phrases import verb_clause
from nlg_recipes.languages.en.predicates import Predicate
from nlg_recipes.languages.en.referents import can_act, suggests_person
from nlg_recipes.languages.en.word_classes import word_set
from nlg_recipes.triples.facts import Clause
from nlg_recipes.triples.values import Value

_RULES = (
    known.by_wording,  # birthPlace
    known.by_happening,  # completionDate
    terse.by_headless,  # 0-100 km/h
    descriptions.by_be,  # isPartOf
    nouns.by_have,  # hasLicence
    descriptions.by_degree,  # furnished
    verbs.by_present,  # supplies
    participles.by_past,  # foundedBy
    verbs.by_gerund,  # awaiting
    verbs.by_bare_verb,  # storeBelow
    descriptions.by_quality,  # upstreamOf
    statements.by_inner_verb,  # warrantyExpires
    descriptions.by_relation,  # sequelTo
    quantities.by_quantity,  # numberOfRooms, width
)
_NOT_KNOWN = word_set("unknown none tbd tba unspecified")


def clause_of(subject: str, predicate: Predicate, value: Value) -> tuple[Clause, Value] | None:
    """A fact's clause, and its value as the clause takes it. None if the value says nothing."""
    if value.kind in ("yes", "no"):
        return yes_or_no(
            subjects.as_asked(subject, predicate.words), value.kind == "yes", suggests_person(subject), can_act(subject)
        ), value
    if special := subjects.by_subject(subject, predicate.words, value):
        return special, value
    shape, lower = shape_of(value, subject), value.text.lower()
    clause = terse.by_entry(subject, predicate.words, value, shape) or _clause_for(predicate.words, shape)
    if lower == "none" and clause.form == "attribute":
        return verb_clause("has no", clause.pattern), Value("no", value.text)
    if lower in _NOT_KNOWN and clause.form != "attribute":  # or someone `died on unknown`
        return None
    if value.unit.strip().lower() == predicate.text:  # `calories: 240 calories`
        return verb_clause("has {object}"), value
    if predicate.words[-1] in lower.split():  # or it `is part of the war War of the Straits`
        return clause._replace(
            pattern=clause.pattern.replace(f" the {predicate.words[-1]} {{object}}", " {object}")
        ), value
    return clause, value


@lru_cache(maxsize=16384)
def _clause_for(words: tuple[str, ...], shape: Shape) -> Clause:
    return next(filter(None, (rule(words, shape) for rule in _RULES)), None) or nouns.by_noun(words, shape)


def users_clause(pattern: str) -> Clause:
    rest = pattern.removeprefix("{subject} ")
    return Clause("sentence", pattern, True) if "{subject}" in rest else Clause("verb", rest, True)
