"""Choosing the clause for any predicate, by the shape of its words and the kind of its value."""

import re
from functools import lru_cache
from typing import NamedTuple

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.answers import yes_or_no
from nlg_recipes.languages.en.phrases import (
    Words,
    definite,
    head_noun,
    indefinite,
    is_count_noun,
    qualifier_start,
    verb_clause,
)
from nlg_recipes.languages.en.relations import HAPPENINGS, INSTRUCTIONS, ONE_OF_MANY, PASSIVES, VERBS
from nlg_recipes.languages.en.word_classes import BE, DETERMINERS, MODALS, PREPOSITIONS, word_set
from nlg_recipes.triples.facts import Clause

_DATE_WORDS = word_set("date year")
# A number for one of these is its name, and measures nothing.
_LABELS = word_set(
    """address category class code edition episode floor gate grade group ID identifier level line model name number
    page phase platform port position priority rank ranking room round season seat stage status tier time track type
    version volume year zone"""
)
_MOMENTS = word_set("arrival completion date deadline debut end expiry launch opening release start vintage year")


class Shape(NamedTuple):
    """What the choice of a clause needs to know of a value."""

    answer: bool | None = None  # for yes or no
    is_number: bool = False
    amount: int | None = None  # a bare whole number: 1, or 2 for any other
    time: str | None = None  # a date's preposition
    is_future: bool = False
    is_year: bool = False  # a bare number that could be one
    is_manner: bool = False  # an adverb, such as `annually`


@lru_cache(maxsize=16384)
def clause_for(words: tuple[str, ...], shape: Shape) -> Clause:
    if shape.answer is not None:
        return yes_or_no(words, shape.answer)
    if (known := VERBS.get(" ".join(words).replace(",", ""))) and not shape.is_number and not shape.time:
        return verb_clause(known)
    if shape.time and not shape.is_future and (happened := _happening(words)):
        return verb_clause(f"{happened} {shape.time} {{object}}")
    return _by_verb(words, shape) or _by_preposition(words, shape) or _by_noun(words, shape)


def _happening(words: Words) -> str | None:
    """`was completed`, for `completion date`, `date of completion` or `year completed`."""
    rest = [part for part in words if part not in _DATE_WORDS and part != "of"]
    if len(rest) != 1 or (len(words) == 1 and words[0] != "inception"):
        return None
    is_verb = rest[0] in word.EVENTS or (word.is_past(rest[0]) and words[0] in _DATE_WORDS)  # not `estimated date`
    return HAPPENINGS.get(rest[0]) or (_past(rest, of_event=True) if is_verb else None)


def _past(words: Words, of_event: bool = False) -> str:
    """The words from a past form on, with the auxiliary that a passive needs."""
    verb = next((part for part in words if word.is_past(part)), words[0])
    if verb in word.INTRANSITIVE and words[-1] != "by":
        return " ".join(words)
    return f"{'was' if of_event or verb in word.EVENTS or words[0] in ('last', 'first') else 'is'} {' '.join(words)}"


def _by_verb(words: Words, shape: Shape) -> Clause | None:
    """The clause of a predicate that begins with a verb, perhaps after adverbs."""
    start = next((place for place, part in enumerate(words) if not word.is_adverb(part)), 0)
    first, rest = words[start], words[start + 1 :]
    if first in BE and rest:
        return _by_be(words, rest, shape)
    if first in ("has", "had") and rest:
        return _by_have(words, rest, shape)
    if first in MODALS or first in ("does", "did", "has", "is") or _is_present(first, rest, shape):
        return verb_clause(_completed(words, shape))
    if word.is_past(first):
        return _by_past(words, first, rest, shape)
    how = rest and rest[0] in ("by", "at", "within", "before", "every", "below") and {*rest[1:2]} <= PREPOSITIONS
    if how and first in INSTRUCTIONS:
        return verb_clause("should be", INSTRUCTIONS[first].replace("-", " "), rest[0], "{object}", *rest[1:])
    if word.is_bare_verb(first) and not start and (rest[-1] in PREPOSITIONS if rest else not shape.is_number):
        return verb_clause(word.plural(first), *rest, "{object}")
    return None


def _by_be(words: Words, rest: Words, shape: Shape) -> Clause:
    be, second = words[-len(rest) - 1], rest[0]
    if second in DETERMINERS or word.is_past(second) or second.endswith("ing") or word.is_adverb(second):
        return verb_clause(_completed(words, shape))
    said = _by_preposition(rest, shape)
    if said and said.pattern.startswith("is "):
        return verb_clause(be, said.pattern.removeprefix("is "))
    return verb_clause(be, indefinite(rest), "{object}") if rest[-1] in PREPOSITIONS else _by_noun(rest, shape)


def _by_have(words: Words, rest: Words, shape: Shape) -> Clause:
    if rest[0] == "to":  # `has to its north`
        return verb_clause("has {object}", *rest) if "its" in rest else verb_clause(*words, "{object}")
    is_perfect = rest[0] == "been" or (word.is_past(rest[0]) and (len(rest) == 1 or rest[1] in PREPOSITIONS))
    if is_perfect or rest[0] in PREPOSITIONS:
        return verb_clause(_completed(words, shape))
    if rest[-1] in PREPOSITIONS:
        return verb_clause("has", indefinite(rest), "{object}")
    return _by_noun(rest[1:] if rest[0] in DETERMINERS and rest[1:] else rest, shape)


def _is_present(first: str, rest: Words, shape: Shape) -> bool:
    """Whether a word in -s is a verb here, as in `works for`, and no plural, as in `years on lease`."""
    before_preposition = bool(rest) and rest[0] in PREPOSITIONS
    if word.is_noun(first):
        counts = shape.amount and (before_preposition or not rest) and first not in ("serves", "sleeps", "holds")
        if counts or (
            rest and (word.is_past(rest[-1]) or rest[-1] in ("count", "name", "date", "left", "remaining", "available"))
        ):
            return False
    may_be = word.may_be_present_verb(first) and before_preposition and rest[0] not in ("of", "per")
    return may_be or word.is_present_verb(first)


def _by_past(words: Words, verb: str, rest: Words, shape: Shape) -> Clause | None:
    if rest and (rest[0] in PREPOSITIONS or (rest[-1] in PREPOSITIONS and not word.is_noun(rest[0]))):
        happened = bool(shape.time) and not shape.is_future and words[-1] in ("on", "in", "at")
        said = _past(words, happened)
        lasts = words[-1] in ("until", "within", "through", "every") or (shape.is_future and words[-1] != "by")
        said = re.sub("^was ", "is ", said) if lasts else said
        return verb_clause(_completed(said.split(), shape))
    if rest:
        return verb_clause(_completed(words, shape)) if verb in word.TAKE_OBJECTS else None
    if shape.time:
        return verb_clause(_past(words, not shape.is_future), shape.time, "{object}")
    if shape.is_manner:
        return verb_clause("is", *words, "{object}")
    # Alone, a past form is active, as `influenced` is, unless the subject can only undergo it.
    return verb_clause(PASSIVES[verb].format(" ".join(words)) if verb in PASSIVES else " ".join(words), "{object}")


def _completed(words: Words, shape: Shape) -> str:
    """A verb's words with the object after them. A noun at their end says what the object is."""
    if words[-1] in PREPOSITIONS:
        *before, last = words
        last = shape.time if shape.time and last in ("on", "in", "at") else last
        if len(before) == 2 and last in ("of", "with") and before[0] not in DETERMINERS and is_count_noun(before[1]):
            before[1] = f"the {before[1]}" if last == "of" else word.with_article(before[1])
        return " ".join([*before, last, "{object}"])
    verb = max(place for place in range(len(words)) if not place or _leads_noun(words, place))
    lead, noun = words[: verb + 1], words[verb + 1 :]
    if not noun or (len(noun) == 1 and (word.is_adverb(words[0]) or words[verb] in {*MODALS, "not", "to"})):
        return " ".join([*words, *([shape.time] if shape.time else []), "{object}"])
    if shape.amount and word.is_plural(noun[-1]):
        return " ".join([*lead, "{object}", *noun])
    if shape.is_number and noun[-1] not in _LABELS:
        return " ".join([*lead, indefinite(noun), "of {object}"])
    return " ".join([*lead, *([] if lead[-1] in DETERMINERS else ["the"]), *noun, "{object}"])


def _leads_noun(words: Words, place: int) -> bool:
    part, before = words[place], words[place - 1]
    is_verb = before in {*MODALS, *BE, "not", "be", "been"} or (place == 1 and word.is_adverb(before))
    # The `of` in `part of series` leads to the noun. That in `has language of work` is inside it.
    governs = part != "of" or before.split()[-1] in word.ROLES or word.is_past(before) or word.is_adjective(before)
    return is_verb or (part in PREPOSITIONS and governs) or part in DETERMINERS


def _by_preposition(words: Words, shape: Shape) -> Clause | None:
    """The clause of a predicate with no verb at its start, and a preposition at either end."""
    text, last = " ".join(words), words[-1]
    names_a_kind = words[0] in ("from", "to", "before", "after", "during", "per", "on") and word.is_noun(last)
    if words[0] in PREPOSITIONS and last != "since" and (last in PREPOSITIONS or not (shape.is_number or names_a_kind)):
        return verb_clause("is", _completed(words, shape))
    if len(words) == 1 and word.is_adjective(last) and shape.time:
        return verb_clause("is", last, shape.time, "{object}")
    if len(words) > 2 and words[1] in PREPOSITIONS and (word.is_adjective(words[0]) or words[0] in word.ROLES):
        if words[0] in word.ROLES and (words[0] in ("type", "kind", "version") or shape.is_number):
            return None
        lead = words[0] if words[0] == "part" or words[0] not in word.ROLES else word.with_article(words[0])
        return verb_clause("is", _completed([lead, *words[1:]], shape))
    if len(words) == 2 and word.is_present_verb(last) and not word.is_noun(last):  # `legislation amends`
        return verb_clause(last, "{object}")
    if text == "best before":
        return verb_clause("is best before {object}")
    if last == "since" and len(words) > 1:
        is_role = len(words) == 2 and words[0] in word.ROLES
        return verb_clause("has been", word.with_article(text) if is_role else text, "{object}")
    if len(words) > 1 and last in ("starts", "ends", "begins", "opens", "closes", "expires") and shape.time:
        return Clause("sentence", f"the {' '.join(words[:-1])} of {{subject}} {last} {shape.time} {{object}}")
    if last not in PREPOSITIONS or len(words) == 1:
        return None
    before = words[-2]
    if word.is_adjective(before) or before == "part" or (len(words) == 2 and before.endswith("ing")):
        if before in ("subject", "next") and last == "of":
            return verb_clause("is the", text, "{object}")
        if len(words) > 2 and before in ("due", "valid", "available") and word.is_noun(words[-3]):
            said = f"{'are' if word.is_plural(words[-3]) else 'is'} {_completed(words[-2:], shape)}"
            return Clause("sentence", f"the {' '.join(words[:-2])} of {{subject}} {said}")
        return verb_clause("is", _completed(words, shape))
    if last in ("up", "out", "off", "down") and shape.is_number:  # `volunteers signed up`
        return None
    if word.is_past(before) or word.is_present_verb(before):
        if len(words) == 2 or (before in word.INTRANSITIVE and last != "by"):
            return verb_clause(_past(words), "{object}") if len(words) == 2 and word.is_past(before) else None
        said = _past(words[-2:]) if word.is_past(before) else " ".join(words[-2:])
        if word.is_plural(words[-3]):
            said = re.sub("^is ", "are ", re.sub("^was ", "were ", said))
        return Clause("sentence", f"the {' '.join(words[:-2])} of {{subject}} {_completed(said.split(), shape)}")
    if last in ("before", "after") and shape.is_number:  # `pressure before`, beside `pressure after`
        return verb_clause("has", indefinite(words[:-1]), "of {object}", last)
    if before in word.ROLES or (last in ("to", "for") and before.endswith(("er", "or"))):
        return verb_clause("is", word.with_article(text), "{object}")
    return (
        verb_clause("is the", text, "{object}") if last == "of" else verb_clause("has", indefinite(words), "{object}")
    )


def _by_noun(words: Words, shape: Shape) -> Clause:
    text = " ".join(words)
    if text == "age" and shape.amount:
        return verb_clause("is aged {object}")
    was_done = shape.is_year and word.is_past(words[-1])  # `vines planted: 1984` counts no vines
    if shape.amount and not was_done and (counted := _counted(words)):
        end = qualifier_start(counted, PREPOSITIONS)
        noun = word.singular(counted[end - 1]) if shape.amount == 1 else word.plural(counted[end - 1])
        return verb_clause("has {object}", *counted[: end - 1], noun, *counted[end:])
    if shape.is_number and not shape.amount and len(words) == 2 and words[0] in ("percent", "percentage"):
        return (
            verb_clause("is {object}", words[1])
            if words[1] in ("complete", "full", "done")
            else Clause("attribute", text)
        )
    end = qualifier_start(words, PREPOSITIONS - {"of", "per"})
    noun = head_noun(words)
    is_when = shape.is_year and (noun in _MOMENTS or word.is_past(words[0]) or words[0] in ("first", "last"))
    is_measure = noun not in _LABELS or (noun in ("time", "level", "volume") and not shape.amount)
    is_measure &= (words[0] not in PREPOSITIONS and not words[-1].isdigit()) or "in" in words
    if shape.is_number and not shape.amount and end == 1 < len(words) and words[1] == "to":  # `distance to beach`
        return verb_clause("has", indefinite(words[:1]), "of {object} to", definite(words[2:]))
    if shape.is_number and is_measure and not word.is_past(words[-1]) and not is_when:
        return verb_clause("has", indefinite(words[:end]), "of {object}", _qualifier(words[end:]))
    if text in ONE_OF_MANY:
        return Clause("sentence", f"{{object}} is {word.with_article(text)} of {{subject}}")
    if len(words) > 1 and words[-1] == "due" and shape.time:
        return Clause("sentence", f"the {' '.join(words[:-1])} of {{subject}} is due {shape.time} {{object}}")
    return Clause("attribute", text)


def _qualifier(words: Words) -> str:
    """`from the odometer`, but `after opening` and `in 2023`."""
    return f"{words[0]} the {words[1]}" if len(words) == 2 and word.needs_article(words[1]) else " ".join(words)


def _counted(words: Words) -> Words | None:
    """What a whole number counts, in `number of rooms`, `room count` or `rooms`."""
    words = words[1:] if tuple(words[:3]) == ("total", "number", "of") else words
    if len(words) > 2 and tuple(words[:2]) in (("number", "of"), ("count", "of")):
        return words[2:]
    if len(words) == 2 and words[-1] == "count" and words[0] not in (*word.UNCOUNTABLE, "head", "stock", "thread"):
        return words[:-1]
    sums = ("sales", "earnings", "assets", "costs", "damages", "savings", "expenses", "fees", "funds", "proceeds")
    is_bound = words[0] in ("maximum", "minimum", "average", "total")
    return words if word.is_plural(head_noun(words)) and head_noun(words) not in sums and not is_bound else None
