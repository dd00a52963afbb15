"""What the choice of a clause needs to know of a fact's value and subject. Few shapes recur, so clauses are cached."""

import re
from typing import NamedTuple

from nlg_recipes.languages.en import values
from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.phrases import head_noun
from nlg_recipes.languages.en.referents import Kind, can_act, kind_of_name, name_head, suggests_person
from nlg_recipes.triples.values import Value

_VENUES = word_list("nouns.venues")
_RECORDS = word_list("nouns.records")
_DEGREES = word_list("adjectives.degrees")
_SURFACES = word_list("nouns.surfaces")
# A range, a tolerance or a rate, which are read as codes or names: `3-5 days`, `±3%`, `31p per kWh`.
_QUANTITY = re.compile(
    r"[±~]?[$£€]?\d[\d.,]*(?:(?:[-–]| to )[$£€]?\d[\d.,]*)?(?:%|p? ?per .*| [^\W\dA-Z].*| ?°.| \w+/.*)"
)
_DURATION = re.compile(r"\d ?(?:second|sec|minute|min|hour|h|day|night|week|month|year)s?\b")
_HOW_OFTEN = re.compile(r"(?:once|twice|every|\w+ times)\b")
_GONE_BY = re.compile(
    r"once|twice|\w+ times|yesterday|last (?:night|week|month|year|spring|summer|autumn|winter)|.* ago"
)


class Shape(NamedTuple):
    is_number: bool = False
    has_unit: bool = False  # or a currency
    is_percentage: bool = False
    is_range: bool = False  # of bare numbers: `2-4`
    is_duration: bool = False
    amount: int | None = None  # a bare whole number: 1, or 2 for any other
    time: str | None = None  # a date's or an hour's preposition
    is_past: bool = False  # a date that has gone by
    is_manner: bool = False  # how or how often: `annually`, `twice a week`
    is_degree: bool = False  # `partly`, `never`
    is_proper: bool = False  # a name or a code, and no common phrase
    is_calling: bool = False  # a common noun for a person: `botanist`
    place: str = "in"  # the preposition, should the value be a place
    subject: Kind | None = None
    can_act: bool = False  # the subject may be a person or an organisation
    is_of_record: bool = False  # the subject is a report or the like

    def preposition(self, given: str) -> str:
        """The predicate's preposition, as a date needs it: `founded on` takes `in` before a year."""
        is_duration = given == "in" and self.time == "at"  # `finished in 3:12:40`
        return self.time if self.time and given in ("on", "in", "at") and not is_duration else given

    @property
    def is_of_thing(self) -> bool:
        return self.subject in ("place", "thing")

    @property
    def is_name(self) -> bool:
        return self.is_proper and not self.is_number and not self.time

    @property
    def is_date(self) -> bool:
        """Whether the value is a time and nothing else. A bare 1984 may be a count."""
        return bool(self.time) and not self.is_number


def shape_of(value: Value, subject: str) -> Shape:
    time = values.time_preposition(value)
    is_quantity = value.kind != "number" and not time and bool(_QUANTITY.fullmatch(value.text))
    is_number = is_quantity or (value.kind == "number" and not (time and value.unit))
    is_scaled = value.unit.strip() in ("thousand", "million", "billion")
    has_unit = is_quantity or bool((value.unit and not is_scaled) or value.prefix.strip("+-−"))
    is_count = is_number and not has_unit and not value.prefix and (is_scaled or "." not in value.text)
    words, is_gone_by = value.text.split() or [""], bool(_GONE_BY.fullmatch(value.text))
    return Shape(
        is_number=is_number,
        has_unit=has_unit,
        is_percentage=value.unit.strip() == "%",
        is_range=bool(re.fullmatch(r"\d+(?:[-–]| to )\d+", value.text)),
        is_duration=bool(_DURATION.search(value.text + value.unit)),
        amount=(1 if value.text + value.unit == "1" else 2) if is_count else None,
        time=time,
        is_past=values.is_past(value) if time else is_gone_by,
        is_manner=is_gone_by or word.is_manner(words[-1]) or bool(_HOW_OFTEN.match(value.text)),
        is_degree=value.text in _DEGREES,
        is_proper=not value.text.islower() or value.kind == "code",
        is_calling=words[-1] in word.PEOPLE or (words[-1].islower() and words[-1].endswith(word.PERSON_ENDINGS)),
        place=_place_preposition(words),
        subject="person" if suggests_person(subject) else kind_of_name(subject),
        can_act=can_act(subject),
        is_of_record=name_head(subject) in _RECORDS,
    )


def _place_preposition(words: list[str]) -> str:
    """`at Dock 5` and `at 12 Mill Road`, `on Mill Road`, `in Leeds`."""
    words = " ".join(words).partition(",")[0].lower().split() or [""]
    noun = words[-2] if len(words) > 1 and (len(words[-1]) == 1 or not words[-1].isalpha()) else head_noun(words)
    is_address = len(words) > 2 and words[0].isdigit()
    return "at" if noun in _VENUES or is_address else "on" if noun in _SURFACES and len(words) > 1 else "in"
