"""Predicates that begin with a past form: whether it is active or passive, and over or lasting."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.clauses.complements import completed
from nlg_recipes.languages.en.clauses.shapes import Shape
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    head_noun,
    qualifier,
    split_verb,
    verb_clause,
)
from nlg_recipes.languages.en.word_classes import (
    MEASURES,
    PARTICLES,
    PREPOSITIONS,
)
from nlg_recipes.triples.facts import Clause

TAKE_OBJECTS = word_list("verbs.take_objects")
ACHIEVEMENTS = word_list("verbs.achievements")
PRESENT_PASSIVES = word_list("verbs.present_passives")
UNDERGONE = word_list("verbs.undergone")
DONE_BY_PEOPLE = word_list("verbs.done_by_people")
_CHANGES = word_list("verbs.changes")
_PAST_PASSIVES = word_list("verbs.past_passives")
_ACTIVES = word_list("verbs.actives")
_ACTIVES_OF_PEOPLE = word_list("verbs.actives_of_people")
_PASSIVE_ALONE = mapping("verbs.passive_alone")
_TAKE_ADJECTIVES = word_list("verbs.take_adjectives")
_DOINGS = word_list("verbs.doings")
_GIVEN_OR_GOT = word_list("verbs.given_or_got")
_TOOK_COUNTS = word_list("verbs.gains", "verbs.gains_of_people") | {
    "employed",
    "seated",
    "finished",
    "placed",
    "killed",
}
_MOSTLY_NOUNS = word.word_set("left cast shot lent")
_SO_FAR = ("so far", "to date", "today", "this week", "this month", "this year", "this season")
_ONCE = word.word_set("last first formerly previously originally once")


def by_past(words: Words, shape: Shape) -> Clause | None:
    if words[0] == "being" and len(words) > 1 and word.is_past(words[1]):
        return verb_clause("is being", completed(words[1:], shape))
    verb, rest = split_verb(words)
    is_verb_here = verb in _MOSTLY_NOUNS and bool(rest) and (rest[0] in PREPOSITIONS or shape.is_date)
    if not word.is_past(verb) and not is_verb_here:
        return None
    if not rest:
        return _alone(words, verb, shape)
    if shape.is_number and " ".join(rest) in _SO_FAR:
        return verb_clause(None if word.is_simple_past(verb) else "has", verb, "{object}", *rest)
    says_where = word.is_manner(rest[0]) or (rest[0] == "in" and len(rest) > 1 and shape.is_number and not shape.time)
    if says_where and words[0] in ("ranked", "rated", "seeded"):  # `ranked nationally`
        return verb_clause("is", verb, "{object}", qualifier(rest))
    if _describes_number(rest, shape):
        return None
    if len(rest) == 1 and rest[0] in PARTICLES and shape.is_name:  # `knocked out` takes an object as a verb alone does
        return verb_clause(*words, "{object}") if shape.can_act else None
    says_how_often = shape.is_manner and all(map(word.is_manner, rest))  # `taken once | daily`
    if rest[0] in PREPOSITIONS or says_how_often or (rest[-1] in PREPOSITIONS and _is_adverbial(rest[-2])):
        return verb_clause(past(words, shape))
    if shape.time and verb in _TAKE_ADJECTIVES and len(rest) == 1 and word.may_be_adjective(rest[0]):
        return verb_clause(auxiliary(words, shape), *words, shape.time, "{object}")
    return verb_clause(completed(words, shape)) if _takes_object(verb, rest, shape) else None


def _alone(words: Words, verb: str, shape: Shape) -> Clause | None:
    """Alone, a past form is active, as `influenced` is, unless the subject can only undergo it."""
    if shape.time or shape.is_manner:
        return verb_clause(past(words, shape))
    if verb in _PASSIVE_ALONE:
        be, _, *preposition = _PASSIVE_ALONE[verb].split()
        return verb_clause(be, *words, *preposition, "{object}")
    if shape.is_number and (verb.startswith("un") or not (shape.has_unit or verb in _TOOK_COUNTS)):
        return None
    has_active_form = word.simple_past(verb) == verb or verb.endswith("ed")
    is_doer = verb in _DOINGS or (shape.can_act and verb not in _GIVEN_OR_GOT)
    return verb_clause(*words, "{object}") if word.is_simple_past(verb) or (has_active_form and is_doer) else None


def _describes_number(rest: Words, shape: Shape) -> bool:
    """`carried forward` and `seen within 4h` are said of an amount, and not of the subject."""
    is_complete = rest[0] in PREPOSITIONS and rest[-1] not in PREPOSITIONS and rest[-1] not in word.LABELS
    return shape.is_number and not shape.time and (is_complete or rest[-1] in PARTICLES or _is_carried(rest, shape))


def _is_carried(rest: Words, shape: Shape) -> bool:
    return rest[-1] == "forward" or (rest[-1] == "over" and bool(shape.amount))


def _is_adverbial(part: str) -> bool:
    """`tested positive for` has a passive's shape, where `exceeded target by` has an object."""
    return not word.is_noun(part) or word.may_be_adjective(part) or part == "prisoner"


def _takes_object(verb: str, rest: Words, shape: Shape) -> bool:
    """`won award` and `signed contract | 2020` have one, where `estimated cost` is a noun phrase."""
    noun = head_noun(rest)
    is_dated = bool(shape.time) and (noun not in word.OCCASIONS or verb == "made") and not word.is_plural(noun)
    is_achieved = verb in ACHIEVEMENTS and (is_dated or rest[-1] in PREPOSITIONS)
    is_measure = shape.is_number and not shape.time and (noun in MEASURES or word.is_plural(noun))
    is_transitive = verb in TAKE_OBJECTS or word.is_simple_past(verb) or is_achieved
    return is_transitive and not is_measure and noun not in word.TIMES


def past(words: Words, shape: Shape, is_plural: bool = False) -> str:
    """The words from a past form on, with the auxiliary that a passive needs."""
    said = f"{auxiliary(words, shape)} {completed(words, shape)}".strip()
    return word.plural_verb(said) if is_plural else said


def auxiliary(words: Words, shape: Shape) -> str:
    is_active = _is_active(words, shape)
    if words[-1] == "since":
        return "has" if is_active else "has been"
    return "" if is_active else "was" if words[0] in _ONCE or _is_over(words, shape) else "is"


def _is_active(words: Words, shape: Shape) -> bool:
    verb, rest = split_verb(words)
    phrase = " ".join([verb, *rest[:1]])
    is_listed_passive = phrase in _PAST_PASSIVES or (bool(rest) and phrase in PRESENT_PASSIVES)
    is_undergone = verb in UNDERGONE and shape.is_of_thing and bool(shape.time)  # a summons `was served on` a day
    is_passive = words[-1] == "by" or is_listed_passive or is_undergone
    is_persons = phrase in _ACTIVES_OF_PEOPLE or (verb in DONE_BY_PEOPLE and words[-1] != "by")
    is_listed_active = phrase in _ACTIVES or (is_persons and shape.subject == "person")
    if (
        len(rest) == 2
        and rest[0] in PARTICLES
        and rest[1] in ("by", "to")
        and _is_handed(words, shape)
        and not (shape.is_number or shape.time)
    ):
        is_listed_active = False  # a guest `checked out`, but a book `was checked out by` someone
    is_listed_active |= verb in _CHANGES and shape.is_number and not shape.time and words[-1] in ("by", "to", "from")
    is_listed_active |= verb == "left" and words[-1] in ("on", "left", "for") and shape.can_act
    return word.is_simple_past(verb) or is_listed_active or (verb in word.INTRANSITIVE and not is_passive)


def _is_handed(words: Words, shape: Shape) -> bool:
    """A laptop is `checked out to` someone, where a tenant `moved out to` somewhere."""
    return words[-1] == "by" or not shape.can_act


def _is_over(words: Words, shape: Shape) -> bool:
    """A date tells whether a passive is past. Without one the verb does: `was founded by`, but `is owned by`."""
    verb, rest = split_verb(words)
    phrase, last = " ".join([verb, *rest[:1]]), words[-1]
    if last in ("within", "every", "per"):
        return False
    if shape.is_manner or (shape.time and last in ("until", "through")):
        return shape.is_past
    if shape.time and last not in ("for", "to", "by"):
        return shape.is_past or (shape.time == "at" and verb in word.EVENTS - {"closed", "served"})
    return phrase in _PAST_PASSIVES or verb in _MOSTLY_NOUNS or (verb in word.EVENTS and phrase not in PRESENT_PASSIVES)
