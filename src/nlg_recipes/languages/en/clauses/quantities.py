"""Predicates whose number counts or measures: `numberOfRooms`, `width`, `seatsWon`."""

import re
from datetime import date

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    follows_noun,
    head_noun,
    is_noun_phrase,
    qualifier,
    qualifier_start,
    verb_clause,
    with_articles,
)
from nlg_recipes.languages.en.word_classes import (
    AUXILIARIES,
    MEASURES,
    PARTICLES,
    PREPOSITIONS,
)
from nlg_recipes.triples.facts import Clause

_SUBSTANCES = word_list("nouns.substances")
_SUMS = word_list("nouns.sums")
_GAINS = word_list("verbs.gains")
_GAINS_OF_PEOPLE = word_list("verbs.gains_of_people")
_STATES = word_list("verbs.states_of_counts")
_UNITS = mapping("predicates.units")
_SAME_IN_THE_PLURAL = word.word_set("species staff aircraft spacecraft sheep fish deer cattle offspring")
_TOLLS = word.word_set("casualties deaths fatalities")
_PERIODS = word.word_set("hours days weeks months years")
_BOUNDS = {"maximum": "a maximum of", "minimum": "a minimum of", "average": "an average of", "total": "a total of"}
_DEMANDS = {"needed": "needs", "required": "requires", "allowed": "allows", "included": "includes"}
_SPANS = re.compile(r"(?:minute|hour|day|week|month|year)s? (?:overdue|past due|late|early|old)")
_INCOME = re.compile(r"(?:amount|total|funds|funding|money) (earned|raised|received|saved|won)")
_SUPERLATIVE = re.compile(r"last|first|next|best|\w+[^rvt]est|latest|fastest|nearest")
# `a price of $3 per kg` keeps its sense, where `a debt of 2 to equity` would not.
_DETACHABLE = (PREPOSITIONS - {"of", "to", "by", "as"}) | {"last", "this", "today", "excluding", "including"}
_MEASURE_ENDINGS = ("ity", "ance", "ence", "ness", "ency", "age")


def by_quantity(words: Words, shape: Shape) -> Clause | None:
    if shape.is_range and len(words) == 1 and word.is_plural(words[0]) and word.singular(words[0]) in word.PEOPLE:
        return Clause("attribute", f"number of {words[0]}")  # `players | 2-4`
    rules = (_by_count, _by_share, _by_amount, _by_measure)
    return next(filter(None, (rule(words, shape) for rule in rules)), None) if shape.is_number else None


def _has(words: Words) -> str:
    """`had`, for a figure of a period that is over."""
    *_, before, last = ["", *words]
    year = re.fullmatch(r"(?:FY)?(\d{4})", last)
    is_past_year = year and int(year[1]) < date.today().year and before != "since"
    is_last_period = before == "last" and len(words) > 2 and words[-3] not in PREPOSITIONS
    return "had" if is_past_year or is_last_period or last == "yesterday" else "has"


def _by_count(words: Words, shape: Shape) -> Clause | None:
    """`has 3 rooms`, `has a maximum of 5 lines`, `has won 23 seats`."""
    bound = _BOUNDS.get(words[0]) if len(words) > 1 else None
    if shape.has_unit or not (counted := _counted(words[1:] if bound else words)):
        return None
    end = qualifier_start(counted)
    end -= end > 1 and counted[end - 1] in PREPOSITIONS  # `votes for`
    noun, rest = _in_number(counted[end - 1], shape), counted[end:]
    if counted[0] == "times" and rest and word.is_past(rest[0]):
        return verb_clause("has" if rest[0] in word.INTRANSITIVE else "has been", *rest, "{object}", noun)
    verb = "is" if _SPANS.fullmatch(" ".join(counted)) else _has(words)
    if rest and rest[0] in _DEMANDS:
        verb, rest = _DEMANDS[rest[0]], rest[1:]
    elif rest and _is_gain(rest[0], shape):
        verb, rest = word.simple_past(rest[0]) if verb == "had" else f"has {rest[0]}", rest[1:]
    elif counted[-1] in _TOLLS or (len(rest) == 1 and _is_no_state(rest[0], counted[0])):
        return Clause("attribute", f"{words[0] + ' ' if bound else ''}number of {' '.join(counted)}")
    return verb_clause(verb, bound, "{object}", *counted[: end - 1], noun, qualifier(rest))


def _is_no_state(part: str, noun: str) -> bool:
    """A course `has 4 seats booked`, but no firm `has 4 units sold`, and no ticket `4 days open`."""
    return (word.is_past(part) and part not in _STATES) or (part in ("open", "sick", "idle") and noun in _PERIODS)


def _is_gain(verb: str, shape: Shape) -> bool:
    return not shape.is_of_record and (verb in _GAINS or (verb in _GAINS_OF_PEOPLE and not shape.is_of_thing))


def _counted(words: Words) -> Words | None:
    """What a number counts, in `number of rooms`, `room count`, `rooms` or `kcal per serving`."""
    if len(words) > 2 and words[0] in ("number", "count") and words[1] == "of":
        return words[2:]
    if len(words) > 1 and words[-1] == "count" and is_noun_phrase(words[:-1]):
        is_term = words[-2] in word.MASSES or words[-2] in ("head", "thread", "cell", "platelet")
        return None if is_term or not words[-2].islower() or word.may_be_adjective(words[-2]) else words[:-1]
    noun = words[0] if len(words) == 2 and words[1] in PREPOSITIONS else head_noun(words)
    is_unit = (
        noun == words[0]
        and (noun.lower() if "per" in words else noun) in _UNITS
        and len(noun) > 1
        and noun not in ("min", "percent")
    )
    is_counted = is_unit or noun in _SAME_IN_THE_PLURAL or (word.is_plural(noun) and noun not in _SUMS)
    return words if is_counted and not {*words} & AUXILIARIES else None


def _in_number(noun: str, shape: Shape) -> str:
    if noun in _UNITS and not word.is_plural(noun):
        return _UNITS[noun]
    if not noun.islower() or noun in word.MASSES or noun in _SAME_IN_THE_PLURAL:
        return noun
    return word.singular(noun) if shape.amount == 1 else word.plural(noun)


def _by_share(words: Words, shape: Shape) -> Clause | None:
    """What is said of some number of others: `eligible for free meals`, `seen within 4h`, `carried forward`."""
    describes = word.is_past(words[0]) or (word.is_adjective(words[0]) and words[0] not in MEASURES)
    has_particle = len(words) == 2 and (words[1] in PARTICLES or words[1] in ("forward", "over"))
    is_completed = len(words) > 2 and words[1] in PREPOSITIONS and words[-1] not in PREPOSITIONS
    is_alone = len(words) == 1 and word.is_past(words[0])
    if not describes or not (has_particle or is_completed or is_alone):
        return None
    noun = "percentage" if shape.is_percentage else "amount" if shape.has_unit else "number"
    return Clause("attribute", f"{noun} {with_articles(words)}")


def _by_amount(words: Words, shape: Shape) -> Clause | None:
    """`has €920 outstanding`, `has 11 g of protein`, `has raised £40`, `is 200 m from the beach`."""
    end = qualifier_start(words)
    if len(words) == 1 and follows_noun(words[0]) and not word.is_past(words[0]):
        return verb_clause("has {object}", *words)
    if not shape.has_unit or shape.is_percentage:
        return None
    if len(words) > 2 and words[0] == "distance" and words[1] in ("to", "from"):
        return verb_clause("is {object}", qualifier(["from", *words[2:]]))
    if income := _INCOME.fullmatch(" ".join(words)):
        return verb_clause("has", income[1], "{object}")
    if words[end - 1] in _SUBSTANCES and words[0] not in _BOUNDS:
        return verb_clause(_has(words), "{object} of", *words[:end], qualifier(words[end:]))
    return None


def _by_measure(words: Words, shape: Shape) -> Clause | None:
    """`has a width of 2 m`, `had a revenue of $4 million in 2023`."""
    end = qualifier_start(words)
    noun, rest, measure = words[end - 1], words[end:], " ".join(words[:end])
    is_unique = end > 1 and _SUPERLATIVE.fullmatch(words[0])  # `its last reading is`
    if is_unique or not _is_measure(noun, shape) or not is_noun_phrase(words) or (rest and rest[0] not in _DETACHABLE):
        return None
    measure = measure if word.is_plural(noun) else word.with_article(measure)
    return verb_clause(_has(words), measure, "of {object}", qualifier(rest))


def _is_measure(noun: str, shape: Shape) -> bool:
    if not shape.has_unit and (noun in word.LABELS or (shape.time and noun in word.OCCASIONS)):
        return False
    if word.is_plural(noun):
        return noun in _SUMS or word.singular(noun) in MEASURES
    is_acronym = noun.isupper() and noun.isalpha() and 1 < len(noun) < 7
    return noun in MEASURES or is_acronym or (noun.endswith(_MEASURE_ENDINGS) and noun not in word.MASSES)
