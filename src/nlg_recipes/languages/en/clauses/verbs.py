"""Predicates that begin with a verb in the present: `supplies`, `awaiting`, `storeBelow`."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.complements import completed
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    follows_noun,
    split_verb,
    verb_clause,
)
from nlg_recipes.languages.en.word_classes import (
    AUXILIARIES,
    MEASURES,
    PREPOSITIONS,
)
from nlg_recipes.triples.facts import Clause

_TAKE_NUMBERS = word_list("verbs.take_numbers")
_GERUND_NOUNS = word_list("nouns.gerunds")
_HELD = word_list("nouns.held")
# A word in -s before one of these is a noun: `stars count`.
_ABOUT_NOUNS = word.word_set("count name date total number type status rate score list")
_HOW = (PREPOSITIONS - {"of", "per"}) | {"away", "back"}
_COUNTED_PERIODS = word.word_set("day week month year season")


def by_present(words: Words, shape: Shape) -> Clause | None:
    first, rest = split_verb(words)
    if first == "do" and len(rest) > 1 and rest[0] == "not":
        return verb_clause("should not be", completed([word.participle(rest[1]), *rest[2:]], shape))
    if words[0] in ("first", "last", "next") and word.is_noun(first):  # `last orders at`
        return None
    return verb_clause(completed(words, shape)) if first in AUXILIARIES or _is_verb(first, rest, shape) else None


def _is_verb(first: str, rest: Words, shape: Shape) -> bool:
    """Whether a word in -s is a verb here, as in `works for`, and no plural, as in `years on lease`."""
    is_counted = shape.amount and not shape.time and (not rest or rest[0] in ("last", "this", "per", "today"))
    if not word.is_noun(first) and not is_counted:
        return word.is_present_verb(first)
    if not word.is_present_verb(first) and not word.may_be_present_verb(first):
        return False
    if not rest:
        return _is_verb_alone(first, shape)
    if _shows_noun(first, rest, shape):
        return False
    if shape.amount and rest[0] in PREPOSITIONS:
        return _takes_bare_number(rest, shape)
    return word.is_present_verb(first) or rest[0] in PREPOSITIONS or rest[-1] in PREPOSITIONS


def _is_verb_alone(verb: str, shape: Shape) -> bool:
    if shape.amount and not shape.time:
        return verb in _TAKE_NUMBERS
    names_times = word.singular(verb) in word.OCCASIONS or verb in word.TIMES
    says_when = shape.is_manner or (shape.is_date and not names_times)
    return word.is_present_verb(verb) or says_when or (shape.is_number and verb in _TAKE_NUMBERS)


def _shows_noun(first: str, rest: Words, shape: Shape) -> bool:
    """`uses per customer`, `tests passed`, `gates open`, `returns window`."""
    if rest[0] == "of":
        return first not in ("smells", "tastes", "dreams")
    has_own_verb = word.agrees(first, rest[0]) or follows_noun(rest[0]) or any(map(word.is_past, rest[-2:-1]))
    names_figures = word.singular(first) in MEASURES and not word.is_present_verb(first)  # `prices from`
    is_measure = shape.is_number and (rest[-1] in MEASURES or (names_figures and shape.has_unit and rest[0] == "from"))
    return has_own_verb or is_measure or rest[0] in ("per", "last", "this", "today") or rest[-1] in _ABOUT_NOUNS


def _takes_bare_number(rest: Words, shape: Shape) -> bool:
    """`scales up to`, `listens on port` and `ends in | 2030` do, where `votes for` and `days on market` count."""
    is_limit = len(rest) == 2 and rest[-1] == "to"
    is_label = rest[-1] in word.LABELS and rest[-1] not in _COUNTED_PERIODS
    return is_limit or is_label or (bool(shape.time) and rest[-1] in ("in", "since", "until", "from"))


def by_gerund(words: Words, shape: Shape) -> Clause | None:
    first, rest = split_verb(words)
    is_noun = first in _GERUND_NOUNS or word.is_listed_noun(first) or shape.is_of_thing or shape.is_number or shape.time
    is_verb = first in word.ONGOING or (first.endswith("ing") and word.verb_lemma(first) != first and not is_noun)
    if words[0] in ("first", "last", "next"):  # `last reading`
        return None
    is_ongoing = is_verb and (not rest or rest[-1] in PREPOSITIONS)
    is_counted = shape.is_number and not shape.has_unit
    return verb_clause("is", completed(words, shape)) if is_ongoing and not is_counted else None


def by_bare_verb(words: Words, shape: Shape) -> Clause | None:
    """`store below` tells what to do with the subject, and `compete in` what it does."""
    first, *rest = words
    if _is_instruction(first, rest, shape):
        return verb_clause("should be", completed([word.participle(first), *rest], shape))
    takes_object = rest[-1] in PREPOSITIONS if rest else not (shape.time or shape.amount or first in word.INSTRUCTIONS)
    if word.is_bare_verb(first) and takes_object and first not in MEASURES:
        return verb_clause(completed([word.third_person(first), *rest], shape))
    return None


def _is_instruction(verb: str, rest: Words, shape: Shape) -> bool:
    if not rest:
        return verb in word.INSTRUCTIONS and shape.is_manner and verb not in word.COUNTED
    is_noun = word.is_listed_noun(verb) or verb in _HELD or word.may_be_adjective(verb)
    may_be_passive = word.may_be_bare_verb(verb) and word.simple_past(verb) not in word.INTRANSITIVE
    is_verb = verb in word.INSTRUCTIONS or (may_be_passive and not is_noun and not shape.is_name)
    says_how = rest[0] in _HOW and (rest[-1] in PREPOSITIONS or rest[-1].endswith("ing"))
    names_someone = rest[0] in ("by", "from", "to", "for") and shape.is_name  # `review by | Ann`
    return is_verb and says_how and not names_someone
