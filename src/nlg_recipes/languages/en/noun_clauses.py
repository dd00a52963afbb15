"""The clause of a predicate that is a noun phrase: `width`, `numberOfRooms`, `sequelTo`."""

import re
from datetime import date

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    follows_noun,
    head_noun,
    indefinite,
    is_noun_phrase,
    qualified,
    qualifier,
    qualifier_start,
    verb_clause,
    with_articles,
)
from nlg_recipes.languages.en.shapes import Shape
from nlg_recipes.languages.en.word_classes import MEASURES, PREPOSITIONS
from nlg_recipes.triples.facts import Clause

_ONE_OF_MANY = word_list("predicates.one_of_many")
_SUBSTANCES = word_list("nouns.substances")
_OCCASIONS = word_list("nouns.occasions")
_SUMS = word_list("nouns.sums")
_HELD = word_list("nouns.held")
_GAINS = word_list("verbs.gains")
_UNITS = mapping("predicates.units")
_BOUNDS = {"maximum": "a maximum of", "minimum": "a minimum of", "average": "an average of", "total": "a total of"}
_DEMANDS = {"needed": "needs", "required": "requires", "allowed": "allows", "included": "includes"}
_SPANS = word.word_set("minute hour day week month year")
_MEASURE_ENDINGS = ("ity", "ance", "ence", "ness", "ency", "age")


def by_noun(words: Words, shape: Shape) -> Clause:
    text = " ".join(words)
    if shape.is_number and (said := _by_count(words, shape) or _by_share(words, shape) or _by_measure(words, shape)):
        return said
    if text in _ONE_OF_MANY and shape.is_name:
        return Clause("sentence", f"{{object}} is {word.with_article(text)} of {{subject}}")
    if words[-1] == "because" and word.is_past(words[0]):
        return Clause("attribute", f"reason for being {' '.join(words[:-1])}")
    if is_noun_phrase(words):
        return Clause("attribute", qualified(words))
    # No rule reads these words, so they are quoted as the name of a field, which cannot be false.
    return Clause("attribute", f'"{text}" {"figure" if shape.is_number else "entry"}')


def _has(words: Words) -> str:
    """`had`, for a figure of a period that is over."""
    year = re.fullmatch(r"(?:FY)?(\d{4})", words[-1])
    is_over = (year and int(year[1]) < date.today().year and words[-2:][0] != "since") or words[-1] == "yesterday"
    return "had" if is_over or (len(words) > 2 and words[-2] == "last" and words[-3] not in PREPOSITIONS) else "has"


def _by_count(words: Words, shape: Shape) -> Clause | None:
    """`has 3 rooms`, `has a maximum of 5 lines`, `won 23 seats`."""
    bound = _BOUNDS.get(words[0]) if len(words) > 1 else None
    counted = None if shape.has_unit else _counted(words[1:] if bound else words)
    if not counted:
        return None
    end = qualifier_start(counted)
    end -= end > 1 and counted[end - 1] in PREPOSITIONS  # `votes for`
    noun, rest = counted[end - 1], counted[end:]
    noun = _UNITS.get(noun, noun) if len(noun) < 5 else noun
    if noun.islower() and noun not in word.MASSES and (noun not in _UNITS or word.is_plural(noun)):
        noun = word.singular(noun) if shape.amount == 1 else word.plural(noun)
    if counted[0] == "times" and rest and word.is_past(rest[0]):
        return verb_clause("has" if rest[0] in word.INTRANSITIVE else "has been", *rest, "{object}", noun)
    verb = _has(words)
    if noun.removesuffix("s") in _SPANS and " ".join(rest) in ("overdue", "past due", "late", "early", "old"):
        verb = "is"
    if rest and rest[0] in _DEMANDS:
        verb, rest = _DEMANDS[rest[0]], rest[1:]
    elif rest and rest[0] in _GAINS:
        verb, rest = word.simple_past(rest[0]) if verb == "had" else f"has {rest[0]}", rest[1:]
    return verb_clause(verb, bound, "{object}", *counted[: end - 1], noun, qualifier(rest))


def _counted(words: Words) -> Words | None:
    """What a number counts, in `number of rooms`, `room count` or `rooms`."""
    if len(words) > 2 and words[0] in ("number", "count") and words[1] == "of":
        return words[2:]
    if len(words) > 1 and words[-1] == "count" and is_noun_phrase(words[:-1]) and word.is_noun(words[-2]):
        return None if words[-2] in {*word.MASSES, "head", "thread", "cell", "blood"} else words[:-1]
    noun = words[0] if len(words) == 2 and words[1] in PREPOSITIONS else head_noun(words)
    is_counted = (word.is_plural(noun) and noun not in _SUMS) or _is_unit(noun, words)
    return words if is_counted and not {*words} & word.AUXILIARIES else None


def _is_unit(noun: str, words: Words) -> bool:
    """`kcal per serving` counts, where `max rpm` is said better as a measure."""
    return noun == words[0] and noun.lower() in _UNITS and len(noun) > 1 and noun.lower() not in ("min", "percent")


def _by_share(words: Words, shape: Shape) -> Clause | None:
    """What is said of some number of others: `eligible for free meals`, `seen within 4h`."""
    describes = word.is_past(words[0]) or (word.is_adjective(words[0]) and words[0] not in MEASURES)
    has_particle = len(words) == 2 and words[1] in word.PARTICLES | {"forward"}
    is_completed = len(words) > 2 and words[1] in PREPOSITIONS and words[-1] not in PREPOSITIONS
    if not describes or not (has_particle or is_completed):
        return None
    noun = "percentage" if shape.is_percentage else "amount" if shape.has_unit else "number"
    return Clause("attribute", f"{noun} {with_articles(words)}")


def _by_measure(words: Words, shape: Shape) -> Clause | None:
    """`has a width of 2 m`, `has 11 g of protein`, `is 200 m from the beach`."""
    end = qualifier_start(words)
    noun, rest = words[end - 1], words[end:]
    if words[0] == "distance" and len(words) > 2 and words[1] in ("to", "from") and shape.has_unit:
        return verb_clause("is {object}", qualifier(["from", *words[2:]]))
    if len(words) == 1 and follows_noun(noun) and not word.is_past(noun):
        return verb_clause("has {object}", noun)
    if noun in _SUBSTANCES and shape.has_unit and not shape.is_percentage and words[0] not in _BOUNDS:
        return verb_clause(_has(words), "{object} of", *words[:end], qualifier(rest))
    if (
        rest
        and rest[0] in ("earned", "raised", "received", "saved", "won")
        and shape.has_unit
        and noun in ("amount", "total", "funds", "hours")
    ):
        return verb_clause("has", rest[0], "{object}", qualifier(rest[1:]))
    # `a price of $3 per kg` keeps its sense, where `a debt of 2 to equity` would not.
    is_detachable = not rest or rest[0] in PREPOSITIONS - {"of", "to", "by", "as"} or rest[0] in ("last", "this")
    is_detachable |= bool(rest) and rest[0] in ("excluding", "including", "today")
    if not _is_measure(noun, shape) or not is_detachable or not is_noun_phrase(words):
        return None
    measure = (str if word.is_plural(noun) else word.with_article)(" ".join(words[:end]))
    is_superlative = words[0] in ("last", "first", "next", "best") or re.search(r"(?<!r|v|t)est$", words[0])
    if is_superlative and end > 1:
        return None
    return verb_clause(_has(words), measure, "of {object}", qualifier(rest))


def _is_measure(noun: str, shape: Shape) -> bool:
    if not shape.has_unit and (noun in word.LABELS or (shape.time and noun in _OCCASIONS)):
        return False
    if word.is_plural(noun):
        return noun in _SUMS or word.singular(noun) in MEASURES
    is_acronym = noun.isupper() and noun.isalpha() and 1 < len(noun) < 7
    return noun in MEASURES or is_acronym or (noun.endswith(_MEASURE_ENDINGS) and noun not in word.MASSES)


def by_final_preposition(words: Words, shape: Shape) -> Clause | None:
    """`is the capital of`, `is a sequel to`, `has a partnership with`."""
    *phrase, last = words
    if last not in PREPOSITIONS or not phrase or not is_noun_phrase(phrase):
        return None
    noun, text = head_noun(phrase), " ".join(words)
    preposition = shape.time if shape.time and last in ("on", "in", "at") else last
    if last == "since":
        is_role = noun in word.ROLES or noun in word.PEOPLE
        return verb_clause("has been" if is_role else "has had", indefinite(phrase), "since {object}")
    if shape.is_number and not shape.time and (last in ("before", "after") or word.is_plural(noun)):
        return verb_clause("has", indefinite(phrase), "of {object}", last) if noun in MEASURES else None
    if last == "of":
        return verb_clause("is", word.with_article(text) if noun in word.ROLES else f"the {text}", "{object}")
    is_related = noun in word.ROLES or noun in word.PEOPLE or (last in ("for", "to") and not _is_held(noun))
    if is_related and not shape.is_number and not shape.time and not word.is_plural(noun):
        return verb_clause("is", indefinite(phrase), last, "{object}")
    return verb_clause("has", indefinite(phrase), preposition, "{object}")


def _is_held(noun: str) -> bool:
    """Whether `permit for` is something that the subject has, as `vaccine for` is not."""
    return noun in MEASURES or noun in word.MASSES or noun in _HELD or noun.endswith(("ion", "ing", "ity", "ment"))
