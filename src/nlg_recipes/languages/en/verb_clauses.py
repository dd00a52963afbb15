"""The clause of a predicate that has a verb: `supplies`, `foundedBy`, `storeBelow`, `warrantyExpires`."""

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import (
    Words,
    follows_noun,
    head_noun,
    indefinite,
    is_noun_phrase,
    owned_clause,
    verb_clause,
    with_articles,
)
from nlg_recipes.languages.en.shapes import Shape
from nlg_recipes.languages.en.word_classes import AUXILIARIES, BE, DETERMINERS, MODALS, PARTICLES, PREPOSITIONS
from nlg_recipes.triples.facts import Clause

TAKE_OBJECTS = word_list("verbs.take_objects")
ACHIEVEMENTS = word_list("verbs.achievements")
PRESENT_PASSIVES = word_list("verbs.present_passives")
_PAST_PASSIVES = word_list("verbs.past_passives")
_ACTIVES = word_list("verbs.actives")
_PASSIVE_ALONE = mapping("verbs.passive_alone")
_WITH_PARTICLES = word_list("verbs.with_particles")
_TAKE_NUMBERS = word_list("verbs.take_numbers")
_AFTER_NOUNS = word_list("verbs.after_nouns")
_INSTRUCTIONS = word_list("verbs.instructions")
_ONGOING = word_list("verbs.ongoing")
_MEANS = word_list("nouns.means")
_OCCASIONS = word_list("nouns.occasions")
_TIME_NOUNS = word_list("nouns.times")
# A plural before one of these is a noun: `stars count`, `tests passed`.
_ABOUT_NOUNS = word.word_set("count name date total number type status rate score list")
_SO_FAR = ("so far", "to date", "today", "this week", "this month", "this year", "this season")
_TAKE_ADJECTIVES = word.word_set("declared made reported found pronounced certified presumed marked ruled went")
_STATES = word.word_set("due valid available effective open ready payable overdue")


def by_verb(words: Words, shape: Shape) -> Clause | None:
    """The clause of a predicate that begins with a verb, perhaps after adverbs."""
    start = next((place for place, part in enumerate(words) if not word.is_adverb(part)), 0)
    first, rest = words[start], words[start + 1 :]
    if tuple(words[:2]) == ("do", "not") and rest[1:]:
        return verb_clause("should not be", completed([word.participle(rest[1]), *rest[2:]], shape))
    if first in AUXILIARIES or _is_present(first, rest, shape):
        return verb_clause(completed(words, shape))
    if word.is_past(first) or (
        first in ("left", "cast", "shot") and rest and (rest[0] in PREPOSITIONS or shape.is_date)
    ):
        return _by_past(words, first, rest, shape)
    if first in _ONGOING and (not rest or rest[-1] in PREPOSITIONS) and not shape.is_number:
        return verb_clause("is", completed(words, shape))
    if first in _INSTRUCTIONS and (_says_how(rest, shape) if rest else shape.is_manner and first != "review"):
        return verb_clause("should be", completed([word.participle(first), *rest], shape))
    if word.is_bare_verb(first) and not start and (rest[-1] in PREPOSITIONS if rest else shape.is_name):
        return verb_clause(completed([word.third_person(first), *rest], shape))
    return None


def _is_present(first: str, rest: Words, shape: Shape) -> bool:
    """Whether a word in -s is a verb here, as in `works for`, and no plural, as in `years on lease`."""
    if not word.is_present_verb(first) and not word.may_be_present_verb(first):
        return False
    if not word.is_noun(first):
        return not first.endswith("ings")
    if not rest:
        return _is_present_alone(first, shape)
    if rest[0] == "of":
        return first in ("smells", "tastes", "dreams")
    if rest[0] == "per" or follows_noun(rest[0]) or rest[-1] in _ABOUT_NOUNS or _is_said_of(first, rest[0]):
        return False
    if shape.amount and rest[0] in PREPOSITIONS:  # `votes for` and `days on market` count
        is_limit = rest[-1] == "to" and len(rest) == 2
        return (
            is_limit
            or rest[-1] in word.LABELS - {"day", "week", "month", "year", "season"}
            or (bool(shape.time) and rest[-1] in ("in", "since", "until", "from"))
        )
    if shape.is_number and rest[-1] not in PREPOSITIONS and rest[-1] in word.MEASURES:  # `returns window`
        return False
    return word.is_present_verb(first) or rest[0] in PREPOSITIONS or rest[-1] in PREPOSITIONS


def _is_present_alone(verb: str, shape: Shape) -> bool:
    if shape.amount and not shape.time:
        return verb in _TAKE_NUMBERS
    says_when = shape.is_manner or (shape.is_date and word.singular(verb) not in _OCCASIONS | _TIME_NOUNS)
    return word.is_present_verb(verb) or says_when or (shape.is_number and verb in _TAKE_NUMBERS)


def _is_said_of(noun: str, verb: str) -> bool:
    """Whether a verb of the small class that follows nouns agrees with this one: `trial ends`, `gates open`."""
    if word.is_plural(noun):
        return verb in _AFTER_NOUNS
    return word.may_be_present_verb(verb) and word.verb_lemma(verb) in _AFTER_NOUNS


def _says_how(rest: Words, shape: Shape) -> bool:
    """`store below` tells what to do with the subject, where `order of` and `review by | Ann` name something."""
    if rest[0] not in PREPOSITIONS or rest[0] in ("of", "per") or (len(rest) > 1 and not _is_circumstance(rest)):
        return False
    return rest[0] not in ("by", "from", "to", "for") or not shape.is_name


def _is_circumstance(rest: Words) -> bool:
    return rest[-1] in PREPOSITIONS or rest[-1].endswith("ing")


def _by_past(words: Words, verb: str, rest: Words, shape: Shape) -> Clause | None:
    if not rest:
        return _by_past_alone(words, verb, shape)
    if shape.is_number and " ".join(rest) in _SO_FAR:
        return verb_clause("has" if not word.is_simple_past(verb) else None, verb, "{object}", *rest)
    if len(rest) == 1 and word.is_manner(rest[0]) and verb in _PASSIVE_ALONE and len(words) == 2:  # `ranked nationally`
        return verb_clause(_PASSIVE_ALONE[verb], "{object}", *rest)
    if shape.is_number and not shape.time and rest[-1] in PARTICLES | {"forward"}:  # `carried forward`
        return None
    is_open = rest[-1] in PREPOSITIONS
    if rest[0] in PREPOSITIONS and shape.is_number and not is_open and not shape.time and rest[-1] not in word.LABELS:
        return None  # `seen within 4h` is said of a number of others
    if rest[0] in PREPOSITIONS or rest[0] in PARTICLES or (is_open and not word.needs_article(rest[-2])):
        return verb_clause(past(words, shape))
    if shape.time and len(rest) == 1 and word.may_be_adjective(rest[0]) and verb in _TAKE_ADJECTIVES:
        return verb_clause(_auxiliary(words, shape), *words, shape.time, "{object}")
    noun = head_noun(rest)
    is_dated = shape.time and noun not in _TIME_NOUNS | _OCCASIONS and not word.is_plural(noun)
    is_active = verb in TAKE_OBJECTS or word.is_simple_past(verb) or (is_dated and verb in ACHIEVEMENTS)
    is_measure = shape.is_number and not shape.time and (noun in word.MEASURES or word.is_plural(noun))
    return verb_clause(completed(words, shape)) if is_active and not is_measure and noun not in _TIME_NOUNS else None


def _by_past_alone(words: Words, verb: str, shape: Shape) -> Clause | None:
    if shape.time or shape.is_manner:
        return verb_clause(past(words, shape))
    if verb in _PASSIVE_ALONE:
        auxiliary, _, *preposition = _PASSIVE_ALONE[verb].split()
        return verb_clause(auxiliary, *words, *preposition, "{object}")
    is_active = word.is_simple_past(verb) or word.simple_past(verb) == verb or verb.endswith("ed")
    return verb_clause(*words, "{object}") if is_active else None


def past(words: Words, shape: Shape, is_plural: bool = False) -> str:
    """The words from a past form on, with the auxiliary that a passive needs."""
    auxiliary = _auxiliary(words, shape)
    auxiliary = {"is": "are", "was": "were", "has been": "have been"}.get(auxiliary, "") if is_plural else auxiliary
    return f"{auxiliary} {completed(words, shape)}".strip()


def _auxiliary(words: Words, shape: Shape) -> str:
    place = next((place for place, part in enumerate(words) if not word.is_adverb(part)), 0)
    verb, phrase, last = words[place], " ".join(words[place : place + 2]), words[-1]
    is_passive = last == "by" or phrase in _PAST_PASSIVES or (phrase in PRESENT_PASSIVES and phrase != verb)
    if word.is_simple_past(verb) or phrase in _ACTIVES or (verb in word.INTRANSITIVE and not is_passive):
        return "has" if last == "since" else ""
    if last == "since":
        return "has been"
    if words[0] in ("last", "first", "formerly", "previously", "originally", "once"):
        return "was"
    if shape.is_manner or last in ("within", "every", "per"):
        return "was" if shape.is_past and not shape.time else "is"
    if shape.time and last not in ("until", "through", "for", "to", "by"):
        return "was" if shape.is_past or (shape.time == "at" and verb in word.EVENTS - {"closed", "served"}) else "is"
    if last in ("until", "through") and shape.time:
        return "was" if shape.is_past else "is"
    is_event = (
        phrase in _PAST_PASSIVES
        or verb in ("left", "cast", "shot")
        or (verb in word.EVENTS and phrase not in PRESENT_PASSIVES)
    )
    return "was" if is_event else "is"


def completed(words: Words, shape: Shape) -> str:
    """A verb's words with the object after them. A noun at their end says what the object is."""
    last = words[-1]
    if shape.time and len(words) > 1 and (last in PARTICLES or " ".join(words[-2:]) in _WITH_PARTICLES):
        return f"{with_articles(words)} {shape.time} {{object}}"
    if last in ("if", "when", "unless"):
        return " ".join([*words, "{object}"])
    if last in PREPOSITIONS and len(words) > 1:
        preposition = shape.time if shape.time and last in ("on", "in", "at") else last
        return f"{with_articles(words).removesuffix(last)}{preposition} {{object}}"
    end = max(place for place in range(len(words)) if not place or _leads_noun(words, place)) + 1
    lead, noun = words[:end], words[end:]
    if noun and not shape.is_manner and not word.is_manner(last):
        return _with_noun(lead, noun, shape)
    return " ".join(filter(None, [with_articles(words), last not in PREPOSITIONS and shape.time, "{object}"]))


def _with_noun(lead: Words, noun: Words, shape: Shape) -> str:
    """`uses the cartridge TN-48`, `listens on port 443`, `adds 60 cards`, `left office in 2020`."""
    verb, last = with_articles(lead), noun[-1]
    if shape.amount and word.is_plural(last):
        return " ".join([verb, "{object}", *noun])
    if shape.time and last in _TIME_NOUNS:
        return completed([*lead, *noun[:-1]], shape)
    if shape.is_date or (shape.time and last not in word.LABELS | word.MEASURES):
        return f"{with_articles([*lead, *noun])} {shape.time} {{object}}"
    if last in word.LABELS and (shape.is_number or last in ("version", "release")) and not shape.has_unit:
        return " ".join([verb, *noun, "{object}"])
    if shape.is_number and last in word.MEASURES:
        return f"{verb} {indefinite(noun)} of {{object}}"
    if shape.is_number:
        return " ".join([verb, "{object}", *(["of"] * shape.has_unit), *noun])
    return " ".join([verb, *([] if lead[-1] in DETERMINERS else ["the"]), *noun, "{object}"])


def _leads_noun(words: Words, place: int) -> bool:
    part, before = words[place], words[place - 1]
    is_verb = before in {*MODALS, *BE, "not", "be", "been"} or (place == 1 and word.is_adverb(before))
    is_infinitive = before == "to" and word.is_bare_verb(part)
    # The `of` in `part of series` leads to the noun. That in `has language of work` is inside it.
    governs = part != "of" or before.split()[-1] in word.ROLES or word.is_past(before) or word.is_adjective(before)
    return is_verb or is_infinitive or (part in PREPOSITIONS and governs) or part in DETERMINERS


def by_inner_verb(words: Words, shape: Shape) -> Clause | None:
    """The clause of a noun and what is said of it: `warranty expires`, `seeds dispersed by`, `report due`."""
    for place in range(1, len(words)):
        noun, rest = words[:place], words[place:]
        if place == 1 and noun[0] in _MEANS and word.is_past(rest[0]) and rest[-1] in PREPOSITIONS:
            return verb_clause(_auxiliary(rest, shape), noun[0], completed(rest, shape))  # `cross examined by`
        is_noun = is_noun_phrase(noun) and not word.is_adjective(noun[-1]) and not {*noun} & PREPOSITIONS
        if is_noun and (said := _said_of(noun[-1], rest, shape)):
            return owned_clause(noun, said)
    return None


def _said_of(noun: str, rest: Words, shape: Shape) -> str | None:
    verb = rest[1] if word.is_adverb(rest[0]) and len(rest) > 1 else rest[0]
    is_last = verb == rest[-1] or rest[-1] in PARTICLES
    # A bare year may be what happened to a plural, as in `vines planted`, unless the plural is counted.
    is_dated = shape.is_date or (shape.time and (not word.is_plural(noun) or verb in ("planted", "built", "replaced")))
    is_open = rest[-1] in PREPOSITIONS and len(rest) > 1 and not (shape.amount and not shape.time)
    is_completed = is_open or (is_last and (is_dated or shape.is_manner))
    if verb in AUXILIARIES and len(rest) > 1 and word.is_noun(noun):
        return completed(rest, shape)
    if word.is_past(verb) and is_completed:
        return past(rest, shape, word.is_plural(noun))
    if verb in _STATES and is_completed and not _is_said_of(noun, verb):
        return f"{'are' if word.is_plural(noun) else 'is'} {completed(rest, shape)}"
    is_verb = word.is_present_verb(verb) and (not word.is_noun(verb) or (is_open and rest[1] != "of"))
    if (_is_said_of(noun, verb) and (is_completed or verb == "faces")) or (
        is_verb and not shape.amount and word.is_noun(noun)
    ):
        return completed(rest, shape)
    return None
