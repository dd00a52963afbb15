"""Choosing the clause for any predicate, by the shape of its words and the kind of its value."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.relations import HAPPENINGS, ONE_OF_MANY, VERBS
from nlg_recipes.languages.en.word_classes import DETERMINERS, MODALS, PREPOSITIONS, word_set
from nlg_recipes.triples.facts import Clause

Words = Sequence[str]

_BE = word_set("is are was were")
_DATE_WORDS = word_set("date year")
# A number for one of these is its name, and measures nothing.
_LABELS = word_set(
    """address category class code edition episode floor gate grade group ID identifier level line model name number
    page phase platform position rank ranking room round season seat stage status tier time track type version volume
    year zone"""
)
_CIRCUMSTANCES = word_set("allowed permitted prohibited banned accepted welcome available offered provided served")
_PREDICATIVE = word_set("based certified conditioned controlled enabled insured operated owned powered rated tested")


class Shape(NamedTuple):
    """What the choice of a clause needs to know of a value."""

    answer: bool | None = None  # for yes or no
    is_number: bool = False
    count: int | None = None  # a bare whole number: 1, or 2 for any other
    time: str | None = None  # a date's preposition
    is_future: bool = False


@lru_cache(maxsize=16384)
def clause_for(words: tuple[str, ...], shape: Shape) -> Clause:
    if shape.answer is not None:
        return _yes_or_no(words, shape.answer)
    if (known := VERBS.get(" ".join(words).replace(",", ""))) and not shape.is_number and not shape.time:
        return _verb(known)
    if shape.time and not shape.is_future and (happened := _happening(words)):
        return _verb(f"{happened} {shape.time} {{object}}")
    return _by_verb(words, shape) or _by_preposition(words, shape) or _by_noun(words, shape)


def asks_yes_or_no(words: Words) -> bool:
    """Whether `1` and `0` answer the predicate, as they do `isActive`, and count nothing, as they do `rooms`."""
    if words[-1] in PREPOSITIONS or words[0] in ("number", "total"):
        return False
    if words[0] in {*_BE, *MODALS, "has", "does"} or words[-1] == "flag" or tuple(words) == ("in", "stock"):
        return len(words) > 1
    if word.is_present_verb(words[0]) and len(words) > 1:
        return not word.is_noun(words[0]) or words[0] in ("supports", "offers", "needs", "uses")
    return word.is_adjective(words[-1]) or words[-1] in {*_CIRCUMSTANCES, *_PREDICATIVE, "required", "included"}


def head_noun(words: Words) -> str:
    return words[_qualifier_start(words, PREPOSITIONS) - 1]


def _verb(*parts: str) -> Clause:
    return Clause("verb", " ".join(filter(None, parts)))


def _happening(words: Words) -> str | None:
    """`was completed`, for `completion date`, `date of completion` or `year completed`."""
    rest = [part for part in words if part not in _DATE_WORDS and part != "of"]
    if len(rest) != 1 or (len(words) == 1 and words[0] != "inception"):
        return None
    return HAPPENINGS.get(rest[0]) or (_past(rest, of_event=True) if rest[0] in word.EVENTS else None)


def _past(words: Words, of_event: bool = False) -> str:
    """The words from a past form on, with the auxiliary that a passive needs."""
    verb = next(part for part in words if word.is_past(part))
    if verb in word.INTRANSITIVE and words[-1] != "by":
        return " ".join(words)
    return f"{'was' if of_event or verb in word.EVENTS or words[0] in ('last', 'first') else 'is'} {' '.join(words)}"


def _by_verb(words: Words, shape: Shape) -> Clause | None:
    """The clause of a predicate that begins with a verb, perhaps after adverbs."""
    start = next((place for place, part in enumerate(words) if not word.is_adverb(part)), 0)
    first, rest, text = words[start], words[start + 1 :], " ".join(words)
    before_preposition = bool(rest) and rest[0] in PREPOSITIONS
    if first in _BE and rest:
        if rest[0] in DETERMINERS or word.is_past(rest[0]) or rest[0].endswith("ing") or word.is_adverb(rest[0]):
            return _verb(_completed(words, shape))
        said = _by_preposition(rest, shape)
        return _verb(f"{first} {said.pattern[3:]}") if said and said.pattern[:3] == "is " else _by_noun(rest, shape)
    if first in ("has", "had") and rest:
        if rest[0] in {*PREPOSITIONS, "been"} or (
            word.is_past(rest[0]) and (len(rest) == 1 or rest[1] in PREPOSITIONS)
        ):
            return _verb(text, "{object}") if rest[0] == "to" else _verb(_completed(words, shape))
        if rest[-1] in PREPOSITIONS:
            return _verb(first, _indefinite(rest), "{object}")
        return _by_noun(rest[1:] if rest[0] in DETERMINERS and rest[1:] else rest, shape)
    if first in MODALS or first in ("does", "did", "has", "is"):
        return _verb(_completed(words, shape))
    counts = shape.is_number and word.is_noun(first) and (len(words) == 1 or before_preposition)
    if (
        word.is_present_verb(first)
        and (not counts or (first in ("seats", "sleeps", "measures") and shape.count is None))
    ) or (word.may_be_present_verb(first) and before_preposition and rest[0] not in ("of", "per") and not counts):
        is_noun = word.is_noun(first) and rest and (word.is_past(rest[-1]) or rest[-1] in ("count", "name", "date"))
        return None if is_noun else _verb(_completed(words, shape))
    if word.is_past(first):
        if before_preposition or (rest and rest[-1] in PREPOSITIONS and not word.is_noun(rest[0])):
            done = bool(shape.time) and not shape.is_future and words[-1] in ("on", "in", "at")
            return _verb(_completed(_past(words, done).split(), shape))
        if rest:
            return _verb(_completed(words, shape)) if first in word.TAKE_OBJECTS else None
        if shape.time:
            return _verb(_past(words, not shape.is_future), shape.time, "{object}")
        return _verb("is" if first in ("named", "called", "rated", "ranked", "served") else "", text, "{object}")
    if word.is_bare_verb(first) and rest and rest[-1] in PREPOSITIONS and not start:
        return _verb(word.plural(first), *rest, "{object}")
    return None


def _completed(words: Words, shape: Shape) -> str:
    """A verb's words with the object after them. A noun at their end says what the object is."""
    if words[-1] in PREPOSITIONS:
        *before, last = words
        last = shape.time if shape.time and last in ("on", "in", "at") else last
        if len(before) > 1 and last == "of" and before[-2] not in DETERMINERS and _is_count_noun(before[-1]):
            before[-1] = f"the {before[-1]}"
        return " ".join([*before, last, "{object}"])
    verb = max(place for place, part in enumerate(words) if not place or _leads_noun(words, place))
    lead, noun = words[: verb + 1], words[verb + 1 :]
    if not noun or (len(noun) == 1 and (word.is_adverb(words[0]) or words[verb] in {*MODALS, "not", "to"})):
        return " ".join([*words, *([shape.time] if shape.time else []), "{object}"])
    if shape.count and word.is_plural(noun[-1]):
        return " ".join([*lead, "{object}", *noun])
    if shape.is_number and noun[-1] not in _LABELS:
        return " ".join([*lead, _indefinite(noun), "of {object}"])
    return " ".join([*lead, *([] if lead[-1] in DETERMINERS else ["the"]), *noun, "{object}"])


def _leads_noun(words: Words, place: int) -> bool:
    part, before = words[place], words[place - 1]
    is_verb = before in {*MODALS, *_BE, "not", "be", "been"} or (place == 1 and word.is_adverb(before))
    return is_verb or (part in PREPOSITIONS and part != "of") or part in DETERMINERS


def _by_preposition(words: Words, shape: Shape) -> Clause | None:
    """The clause of a predicate with no verb at its start, and a preposition at either end."""
    text, last = " ".join(words), words[-1]
    if words[0] in PREPOSITIONS and (len(words) == 1 or not shape.is_number):
        return _verb("is", _completed(words, shape))
    if len(words) == 1 and word.is_adjective(last) and shape.time:
        return _verb("is", last, shape.time, "{object}")
    if len(words) > 2 and words[1] in PREPOSITIONS and (word.is_adjective(words[0]) or words[0] in word.ROLES):
        if words[0] in word.ROLES and (words[0] in ("type", "kind", "version") or shape.is_number):
            return None
        lead = words[0] if words[0] == "part" or words[0] not in word.ROLES else word.with_article(words[0])
        return _verb("is", _completed([lead, *words[1:]], shape))
    if last not in PREPOSITIONS or len(words) == 1:
        return None
    before = words[-2]
    if word.is_adjective(before) or before == "part" or (len(words) == 2 and before.endswith("ing")):
        if len(words) > 2 and before in ("due", "valid", "available") and word.is_noun(words[-3]):
            return Clause("sentence", f"the {' '.join(words[:-2])} of {{subject}} is {_completed(words[-2:], shape)}")
        return _verb("is", _completed(words, shape))
    if word.is_past(before) or word.is_present_verb(before):
        if len(words) == 2 or (before in word.INTRANSITIVE and last != "by"):
            return _verb(_past(words), "{object}") if len(words) == 2 and word.is_past(before) else None
        said = _past(words[-2:]) if word.is_past(before) else " ".join(words[-2:])
        if word.is_plural(words[-3]):
            said = re.sub("^is ", "are ", re.sub("^was ", "were ", said))
        return Clause("sentence", f"the {' '.join(words[:-2])} of {{subject}} {_completed(said.split(), shape)}")
    if before in word.ROLES or (last in ("to", "for") and before.endswith(("er", "or"))):
        return _verb("is", word.with_article(text), "{object}")
    return _verb("is the", text, "{object}") if last == "of" else _verb("has", _indefinite(words), "{object}")


def _by_noun(words: Words, shape: Shape) -> Clause:
    text = " ".join(words)
    if shape.count and (counted := _counted(words)):
        end = _qualifier_start(counted, PREPOSITIONS)
        noun = word.singular(counted[end - 1]) if shape.count == 1 else word.plural(counted[end - 1])
        return _verb("has {object}", *counted[: end - 1], noun, *counted[end:])
    end = _qualifier_start(words, PREPOSITIONS - {"of", "per"})
    noun = head_noun(words)
    is_measure = noun not in _LABELS or (noun in ("time", "level", "volume") and not shape.count)
    if shape.is_number and is_measure and not word.is_past(words[-1]) and not (shape.time and "year" in words):
        return _verb("has", _indefinite(words[:end]), "of {object}", *words[end:])
    if text in ONE_OF_MANY:
        return Clause("sentence", f"{{object}} is {word.with_article(text)} of {{subject}}")
    if len(words) > 1 and words[-1] == "due" and shape.time:
        return Clause("sentence", f"the {' '.join(words[:-1])} of {{subject}} is due {shape.time} {{object}}")
    return Clause("attribute", text)


def _counted(words: Words) -> Words | None:
    """What a whole number counts, in `number of rooms`, `room count` or `rooms`."""
    if len(words) > 2 and tuple(words[:2]) in (("number", "of"), ("count", "of")):
        return words[2:]
    if len(words) == 2 and words[-1] == "count" and words[0] not in (*word.UNCOUNTABLE, "head", "stock", "thread"):
        return words[:-1]
    sums = ("sales", "earnings", "assets", "costs", "damages", "savings", "expenses", "fees", "funds", "proceeds")
    is_bound = words[0] in ("maximum", "minimum", "average", "total")
    return words if word.is_plural(head_noun(words)) and head_noun(words) not in sums and not is_bound else None


def _qualifier_start(words: Words, prepositions: frozenset[str]) -> int:
    """Where what follows the noun begins, as `after opening` does in `shelf life after opening`."""
    for place, part in enumerate(words[1:], 1):
        closes = place + 1 == len(words) or words[place + 1] in PREPOSITIONS
        follows = word.is_past(part) or part in ("remaining", "available", "left", "due")
        if part in prepositions or part.startswith("(") or (closes and follows):
            return place
    return len(words)


def _is_count_noun(noun: str) -> bool:
    is_other = word.is_adjective(noun) or word.is_past(noun) or noun in PREPOSITIONS or noun == "part"
    return not (is_other or word.is_plural(noun) or noun.lower() in word.UNCOUNTABLE) and noun[-1:].islower()


def _indefinite(words: Words) -> str:
    noun, text = head_noun(words), " ".join(words)
    is_bare = word.is_plural(noun) or noun.lower() in word.UNCOUNTABLE or words[0] in DETERMINERS
    return text if is_bare else word.with_article(text)


def _yes_or_no(words: Words, answer: bool) -> Clause:
    words = words[:-1] if words[-1] == "flag" and len(words) > 1 else words
    if words[0] in ("no", "not", "non") and len(words) > 1:
        words, answer = words[1:], not answer
    first, rest, last, no = words[0], words[1:], words[-1], "" if answer else "not"
    if first in _BE and rest:
        is_noun = word.is_noun(rest[-1]) and _is_count_noun(rest[-1]) and not set(rest) & {*PREPOSITIONS, *DETERMINERS}
        is_noun &= not (rest[0].endswith("ing") and not word.is_noun(rest[0]))
        return _verb(first, no, word.with_article(" ".join(rest)) if is_noun else " ".join(rest))
    if first in MODALS and rest:
        return _verb("cannot" if first == "can" and no else f"{first} {no}".strip(), *rest)
    if first == "has" and rest:
        if rest[0] == "been" or (word.is_past(rest[0]) and (len(rest) == 1 or rest[0] in word.TAKE_OBJECTS)):
            return _verb("has", no, *rest)
        return _has(rest, answer)
    if first == "does" and rest:
        return _verb("does", "not" if (rest[0] == "not") == answer else "", *rest[rest[0] == "not" :])
    has_own_verb = len(words) > 1 and (word.is_past(last) or last in _CIRCUMSTANCES or last in ("needed", "necessary"))
    is_verb = word.is_present_verb(first) or (word.may_be_present_verb(first) and rest and rest[0] in PREPOSITIONS)
    if (is_verb and not (has_own_verb and word.is_noun(first))) or (word.is_bare_verb(first) and rest):
        lemma, what = word.verb_lemma(first), " ".join(rest).replace("walk ins", "walk-ins")
        needs_article = rest and word.is_noun(last) and _is_count_noun(last) and not set(rest) & PREPOSITIONS
        what = _indefinite(rest) if needs_article and not last.endswith("ing") and lemma != "contain" else what
        return _verb((first if is_verb else word.plural(first)) if answer else f"does not {lemma}", what)
    if word.is_past(first) and rest and (first in word.TAKE_OBJECTS or first in word.INTRANSITIVE):
        return _verb(first if answer else f"did not {word.verb_lemma(first)}", *rest)
    if has_own_verb and last not in _PREDICATIVE and not word.is_adverb(first) and not set(words) & PREPOSITIONS:
        past = last in word.EVENTS or last in ("met", "lost", "detected", "reached", "passed", "injured", "exceeded")
        be = (("is", "are"), ("was", "were"))[past][word.is_plural(words[-2])]
        topic = " ".join(words[:-1])
        topic = f"the {topic}" if past and _is_count_noun(words[-2]) else topic
        topic = _indefinite(words[:-1]) if not past and word.is_noun(words[-2]) and topic[-3:] != "ing" else topic
        place = "at" if last in _CIRCUMSTANCES - {"available", "offered", "provided"} else "for"
        place = "with" if last == "included" else place
        return Clause("sentence", " ".join(filter(None, [topic, be, no, last, place, "{subject}"])))
    describes = word.is_adjective(last) or word.is_past(last) or first in PREPOSITIONS or last in ("only", "time")
    if describes or (len(words) > 1 and words[1] in PREPOSITIONS and (word.is_adjective(first) or word.is_past(first))):
        return _verb("was" if len(words) == 1 and last in word.EVENTS and last != "verified" else "is", no, *words)
    return _verb("is", no, word.with_article(" ".join(words))) if last in word.ROLES else _has(words, answer)


def _has(words: Words, answer: bool) -> Clause:
    bare = words[1:] if words[0] in DETERMINERS and len(words) > 1 else words
    is_mass = bare[-1].endswith("ing") or not bare[-1].islower()
    return _verb("has", (" ".join(words) if is_mass else _indefinite(words)) if answer else f"no {' '.join(bare)}")
