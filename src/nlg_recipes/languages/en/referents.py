"""Whether a subject is a person or a thing, which decides between `who`, `it` and saying its name again."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import head_noun
from nlg_recipes.triples.facts import Fact

Kind = Literal["person", "place", "thing"]

_TITLES = word_list("nouns.titles")
_SURNAMES = word_list("nouns.surnames")
_GIVEN_NAMES = word_list("nouns.given_names")
_PLACE_PREFIXES = word_list("nouns.place_prefixes")
_BUSINESSES = word_list("nouns.businesses")
_MASCOTS = word_list("nouns.mascots")
_CALLINGS = word_list("nouns.callings_in_brackets")
_PAIRS = word_list("nouns.pairs")
_ACTORS = word_list("nouns.businesses", "nouns.bodies", "nouns.people")
_THINGS = (word.COUNTED | word.MASSES | _BUSINESSES) - word.PEOPLE
_PERSONAL = word_list("predicates.personal")
_IMPERSONAL = word_list("predicates.impersonal")
_SHARED = word_list("predicates.shared")
_AGENTS = word_list("predicates.agents")
_SITES = word.word_set("ground venue stadium arena location site address campus headquarters origin destination")
_TRADE_ENDINGS = ("logics", "onics", "otics", "ytics", "amics", "istics", "eutics", " Joinery", " Energy", " Life")
_OF_GROUPS = word.word_set("formed disbanded singer vocalist drummer guitarist bassist frontman coach league stadium")
# A digit, an article, an acronym, a hump, a small preposition, or what makers put after a product's name.
_THINGS_NAME = re.compile(
    r"\d|^The |&|^[A-Z]{3,}\b|^[A-Z]\w{2,}[a-z][A-Z]| (?:to|for|in|at|on|with|vs?\.?) "
    r"| (?:Pro|Plus|Max|Mini|Lite|Ultra|(?![IVX]+$)[A-Z]{2,})$"
)
_PERSONS_NAME = re.compile(
    r"[^\W\d_a-z][^\W\d_]+(?: (?:[A-Z]\.|van|von|de|da|del|[^\W\d_a-z](?:[^\W\d_]|['’-])+)){1,3}"
)


def name_head(name: str) -> str:
    """The noun that says what a name names: `invoice` in `Invoice 2291`, `desk` in `Oakhurst Desk (large)`."""
    words = re.sub(r" \(.*\)$", "", name).rstrip(".").split() or [name]
    while len(words) > 1 and is_label(words[-1]):
        words.pop()
    return head_noun(words).lower()


def is_label(part: str) -> bool:
    """Whether a word only numbers or letters a thing: `2291`, `B`, `HD-7`, `IV`."""
    return bool(re.search(r"\d|^[A-Zb-h]$|^[IVX]+$|^No\.$", part))


@lru_cache(maxsize=16384)
def kind_of_name(name: str) -> Kind | None:
    """What a name alone shows. Its sound is never evidence."""
    words, head = name.split(), name_head(name)
    if (remark := re.search(r"[ (](\w+)\)$", name)) and remark[1] in _CALLINGS:
        return "person"
    noun = word.singular(head) if word.is_known(head) else head
    has_persons_form = bool(_PERSONS_NAME.fullmatch(name)) and not _opens_with_common_word(words[0])
    if (
        has_persons_form
        and len(words) == 2
        and (head in _SURNAMES or (head in word.MASSES and head not in _BUSINESSES))
    ):
        return "person" if words[0] in _TITLES else None
    if len(words) == 3 and words[0].lower() in word.PEOPLE and name.istitle() and not word.is_known(head):
        return "person" if _PERSONS_NAME.fullmatch(name) else "thing"  # `Volunteer Kit Harlow`
    if noun in word.PEOPLE:  # a `Data Analyst` may be a vacancy, and an `Ian Baker` is no baker
        return "person" if is_label(words[-1]) and len(words) == 2 else None
    if len(words) > 1 and (noun in word.PLACES or words[0] in _PLACE_PREFIXES or re.fullmatch(r"\D+, \D+", name)):
        return None if "," in name and re.search(r"\b(?:Jr|Sr|Earl|Duke|Baron)\b", name) else "place"
    if (noun in _THINGS or head in _THINGS) and (len(words) > 1 or name.islower()):
        return "thing"
    if words[0].rstrip(".") in _TITLES and len(words) > 1 and not words[-1].islower():  # not `Emperor penguin`
        return "person"
    is_common = word.is_known(words[-1]) or (len(words) > 1 and _opens_with_common_word(words[0]))
    return "thing" if is_common or _THINGS_NAME.search(name) else None


def suggests_person(name: str) -> bool | None:
    """True for a name in the form of a person's, False for a thing's, and None where it shows neither."""
    if kind := kind_of_name(name):
        return kind == "person"
    return bool(_PERSONS_NAME.fullmatch(name)) or None


def can_act(name: str) -> bool:
    """Whether the name may be a person's or an organisation's, as that of an order or a bridge is not."""
    head = name_head(name)
    return kind_of_name(name) in ("person", None) or head in _ACTORS or is_team(name) or not word.is_known(head)


def _opens_with_common_word(first: str) -> bool:
    return word.is_known(first.lower()) and first.lower() not in _GIVEN_NAMES and first not in _TITLES


def kind_of(subject: str, facts: Sequence[Fact]) -> str | None:
    """`person`, `thing`, or None where neither its name nor the facts tell."""
    about = [fact for fact in facts if fact.subject == subject]
    classes = {name_head(fact.object) for fact in about if "{a}" in fact.clause.pattern}
    by_name, has_persons_form = kind_of_name(subject), bool(_PERSONS_NAME.fullmatch(subject))
    if by_name == "person" or classes & word.PEOPLE:
        return "person"
    is_personal = any(_PERSONAL & {*fact.triple.predicate.split()} for fact in about)
    if (classes & _THINGS and not is_personal) or (by_name and not has_persons_form):
        return "thing"
    if is_personal and not _is_named_as_thing(subject):
        return "person"
    if by_name or any(_is_impersonal(fact, has_persons_form) for fact in about):
        return "thing"
    flags = {
        fact.clause.pattern.split()[-1] for fact in about if re.fullmatch(r"is (not )?an? [\w -]+", fact.clause.pattern)
    }
    if has_persons_form and flags & word.PEOPLE:  # `is a loyalty member`
        return "person"
    naming = [fact for fact in facts if fact.object == subject]
    if has_persons_form and any(_AGENTS & {*fact.triple.predicate.split()[-2:]} for fact in naming):
        return "person"
    return "thing" if any(map(_names_place, naming)) or subject.endswith(_TRADE_ENDINGS) else None


def _names_place(fact: Fact) -> bool:
    """Whether the object is somewhere to be, as after `born in`, `takes place at` or `home ground`."""
    pattern = fact.clause.pattern
    is_site = fact.clause.form == "attribute" and pattern.split()[-1] in _SITES
    return is_site or pattern.endswith((" in {object}", " at {object}"))


def has_died(subject: str, facts: Sequence[Fact]) -> bool:
    told = (fact.clause.pattern for fact in facts if fact.subject == subject and fact.value.kind != "no")
    return any(pattern.startswith(("died ", "cause of death")) for pattern in told)


def _is_named_as_thing(name: str) -> bool:
    return name_head(name) in _THINGS and name_head(name) not in _SURNAMES


def _is_impersonal(fact: Fact, has_persons_form: bool) -> bool:
    """People found things and are not founded, so of a verb only the passive counts."""
    words = fact.triple.predicate.split()
    is_passive = fact.clause.pattern.startswith(("is ", "was "))
    if any(part in _IMPERSONAL and word.is_past(part) for part in words):
        return is_passive
    # A person has no `area`, but may have a `practice area` or be the `owner of` something.
    telling = {*words[:1]} - _SHARED if has_persons_form else {*words}
    return bool(_IMPERSONAL & telling) and words[-1] not in word.PREPOSITIONS


def is_common_phrase(name: str) -> bool:
    """Whether a subject's noun is a common one: `Zippa microwave`, `Bust of a child`."""
    words = name.split()
    noun = head_noun(words)
    return noun.islower() or (noun == words[0] and len(words) > 1 and name[1:].islower() and "(" not in name)


def is_plural(subject: str, facts: Sequence[Fact]) -> bool:
    """`The Marlow Tides` are several where the facts show a band or a team, and one where it may be a title."""
    told = {part for fact in facts if fact.subject == subject for part in fact.clause.pattern.split()}
    is_group = subject.startswith("The ") and word.is_plural(name_head(subject)) and bool(told & _OF_GROUPS)
    return (
        is_group
        or is_team(subject)
        or is_pair(subject)
        or subject.endswith((" Alps", " Mountains"))
        or is_plural_name(subject)
    )


def is_pair(name: str) -> bool:
    """`Corvin X2 Headphones`, but not `Orme Shoes`, which may be a shop."""
    words = name.split()
    return len(words) > 2 and words[-1].istitle() and words[-1].lower() in _PAIRS and not {*words} & {"&", "in", "The"}


def is_team(name: str) -> bool:
    """`Redwater Herons`, but not `Paper Tigers` or `Running with Wolves`, which may be titles."""
    *place, last = name.split() or [name]
    is_placed = 0 < len(place) < 3 and name.istitle() and not all(word.is_known(part.lower()) for part in place)
    return is_placed and last.lower() in _MASCOTS and place[0] != "The"


@lru_cache(maxsize=16384)
def is_plural_name(name: str) -> bool:
    """`Hard drives` and `Glucerin tablets`, but not `Dunlow Mills`."""
    words = name.split()
    noun = head_noun(words).lower()
    is_noun = word.is_noun(noun) or len(words) > 1
    return is_common_phrase(name) and is_noun and word.is_plural(noun) and not is_label(words[-1])
