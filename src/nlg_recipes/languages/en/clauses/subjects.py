"""Predicates whose wording depends on what the subject's name says that it is."""

import re

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.articles import is_countable_class
from nlg_recipes.languages.en.clauses.participles import past
from nlg_recipes.languages.en.clauses.shapes import shape_of
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.languages.en.phrases import Words, is_noun_phrase, split_verb, verb_clause
from nlg_recipes.languages.en.referents import name_head, suggests_person
from nlg_recipes.languages.en.values import time_preposition
from nlg_recipes.triples.facts import Clause
from nlg_recipes.triples.values import Value

# The names of these show what they are without the noun itself.
_NAMED_LIKE = {
    "property": re.compile(r"\d{1,3}[A-Za-z]? [A-Z]|(?:Flat|Apartment|Villa) |.* (?:Cottage|House)$"),
    "vessel": re.compile(r"(?:MV|MS|SS|RV|HMS|USS) "),
}
_STAYS = ("admission", "stay", "visit", "encounter", "episode")
_PATIENTS_DATES = {
    "admitted": "admission",
    "admission": "admission",
    "discharged": "discharge",
    "discharge": "discharge",
}
_EITHER_VOICE = mapping("verbs.either_voice")
_FIRMS = word_list("nouns.firms")
_ACTIVES_OF_FIRMS = word_list("verbs.actives_of_firms")
_DISASTERS = word_list("nouns.disasters")
_HAPPENINGS = _DISASTERS | word_list("nouns.happenings")
_ENROLMENTS = word.word_set("account booking card membership pass subscription")
_INSURANCES = word.word_set("cover insurance policy warranty")
_PERILS = word.word_set("breakdown damage fire flood flooding subsidence theft vandalism")
_CREATURES = word.word_set("animal bird fish patient pet plant specimen tree")
_ILLNESSES = word_list("nouns.illnesses")


def by_subject(subject: str, words: Words, value: Value) -> Clause | None:
    said = _of_trader(subject, words, value) or _of_illness(subject, words) or _of_event(subject, words, value)
    return (
        said
        or _by_date(subject, words, value)
        or _of_creature(subject, words, value)
        or _by_type(subject, words, value)
    )


def as_asked(subject: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """What a flag asks of its subject. A policy with `accidental damage` covers it, and has suffered none."""
    is_insurance = not {name_head(subject), subject.split()[0].lower()}.isdisjoint(_INSURANCES)
    is_peril = words[-1] in _PERILS and is_noun_phrase(words) and not word.may_be_present_verb(words[0])
    return (*words, "covered") if is_insurance and is_peril and words[0] not in ("cover", "no", "non") else words


def _of_trader(subject: str, words: Words, value: Value) -> Clause | None:
    if words == ("paid", "by") and value.text.islower() and suggests_person(subject):
        return Clause("attribute", "payment method")  # a customer pays by cheque, and an employee is paid so
    is_active = " ".join(words) in _ACTIVES_OF_FIRMS and name_head(subject) in _FIRMS
    return verb_clause(*words, "{object}") if is_active else None


def _of_event(subject: str, words: Words, value: Value) -> Clause | None:
    """What a report says of its accident, a ticket of its fine, and a battle of its war."""
    head, first = name_head(subject), subject.split()[0].lower()
    is_report = head in ("report", "record", "form") and first in ("accident", "incident", "injury")
    if is_report and len(words) == 2 and words[0] in ("occurred", "happened", "caused", "witnessed"):
        said = past(words, shape_of(value, subject))
        return Clause("sentence", f"the {first} in {{subject}} {said}") if words[1] in word.PREPOSITIONS else None
    if words == ("fined",) and head in ("citation", "ticket", "case", "violation", "notice", "offence", "offense"):
        return Clause("attribute", "fine")
    if words == ("location",) and (head in _HAPPENINGS or first in _HAPPENINGS):  # these are not `located`
        return Clause("attribute", "location")
    if words == ("benefits",) and (head in _HAPPENINGS or head in ("auction", "fundraiser", "gala", "raffle", "run")):
        return verb_clause("benefits {object}")
    if head in _ENROLMENTS and words in (("member",), ("joined",), ("joined", "on")):  # it is a person who joins
        return Clause("attribute", "member" if words == ("member",) else "joining date")
    if words == ("conflict",) and head in ("battle", "siege", "raid", "campaign", "operation", "invasion"):
        return verb_clause("was part of {object}")
    return None


def _by_date(subject: str, words: Words, value: Value) -> Clause | None:
    """A participle with a date, where the subject does not undergo it."""
    head, (verb, rest), time = name_head(subject), split_verb(words), time_preposition(value)
    if not time or not {*rest} <= {"on", "at", "in", "date"}:
        return None
    if head in _STAYS and value.date and verb in _PATIENTS_DATES:
        return Clause("attribute", f"{_PATIENTS_DATES[verb]} date")  # it is the patient who `was admitted`
    if verb in ("struck", "hit", "formed") and _DISASTERS & {head, subject.split()[0].lower()}:
        return verb_clause(verb, time, "{object}")
    if verb in _EITHER_VOICE and time != "at" and suggests_person(subject):
        return Clause("attribute", " ".join([*words[: words.index(verb)], _EITHER_VOICE[verb], "date"]))
    return None


def _of_illness(subject: str, words: Words) -> Clause | None:
    is_general = words[0] in ("diagnosed", "treated", "caused", "detected", "confirmed", "triggered", "cured")
    if not is_general or name_head(subject) not in _ILLNESSES or words[1:] not in (("by",), ("with",), ("via",)):
        return None
    return verb_clause("is", words[0], "by" if words[0] == "diagnosed" else words[1], "{object}")


def _of_creature(subject: str, words: Words, value: Value) -> Clause | None:
    """A pet `is a dog` and `is a carnivore`, where a sample or a sighting only has a species."""
    if value.kind != "name" or not re.fullmatch(r"[a-z]+(?:[ -][a-z]+){0,2}", value.text):
        return None
    if words == ("diet",) and value.text.endswith("vore"):
        return verb_clause("is {a}")
    if words == ("class",) and value.text in ("mammal", "bird", "reptile", "amphibian", "fish", "insect"):
        return verb_clause("is {a}")
    is_creature = name_head(subject) in _CREATURES or re.fullmatch(r"[A-Z][a-z]+", subject)
    is_one = not word.is_plural(value.text.split()[-1]) and not word.is_adjective(value.text.split()[-1])
    is_species = words in (("species",), ("animal",), ("animal", "type"), ("pet", "type"))
    return verb_clause("is {a}") if is_species and is_creature and is_one else None


def _by_type(subject: str, words: Words, value: Value) -> Clause | None:
    """An account's `account type` is what it is, where an order's `payment type` is not."""
    head, noun = name_head(subject), " ".join(words[:-1])
    if words[-1] not in ("type", "kind") or value.kind != "name" or not is_countable_class(value.text):
        return None
    is_named_so = bool(noun in _NAMED_LIKE and _NAMED_LIKE[noun].match(subject))
    # Nothing in `Tate Modern` says that it is something else, but `Policy 3 | type | car` is no car.
    is_bare_name = not re.search(r"\d", subject) and (" " not in subject or not word.needs_article(head))
    is_place = head in word.PLACES and value.text.split()[-1] in word.PLACES
    is_named_so = is_named_so or (
        not noun and (is_place or (is_bare_name and not subject.isupper() and head not in word.MASSES))
    )
    return verb_clause("is {a}") if is_named_so or (noun in ("", head) and value.text.endswith(f" {head}")) else None
