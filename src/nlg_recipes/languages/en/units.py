"""Saying the unit of a number."""

import re

from nlg_recipes.languages.en.word_classes import plural, singular, word_set

_UNIT = re.compile(
    r"(?i)met(?:re|er)|gram|lit(?:re|er)|mile|inch|foot|feet|yard|acre|hectare|tonne|ton$|pound|ounce|gallon|second|minute"
    r"|hour|day|week|month|year|kelvin|degree|watt|volt|ampere|hertz|joule|newton|pascal|byte|knot|calorie|horsepower"
    r"|dollar|euro|franc|kron[ae]|peso|rupee|yen|r[o]?uble|percent|^[a-z]{1,3}$"
)
_UNIT_NAMES = {"us": "US", "celsius": "Celsius", "fahrenheit": "Fahrenheit"}
_CURRENCIES = word_set("dollar franc krone krona peso rupee yen ruble rouble won real rand lira")
_INVARIABLE = word_set("feet hertz kilohertz megahertz gigahertz horsepower percent cent sterling renminbi million")
# Wikidata labels its units in the singular. The list is closed, because `4 star` and `10 stone` are right as they are.
_SINGULAR_LABEL = re.compile(
    r"(?P<before> (?:(?:square|cubic|nautical|metric|astronomical) |light[ -])?)"
    r"(?P<counted>(?:(?:nano|micro|milli|centi|kilo|mega|giga|tera)?"
    r"(?:met(?:re|er)|gram|lit(?:re|er)|watt|volt|ampere|joule|newton|pascal|byte|second|calorie|parsec)"
    r"|mile|inch|foot|yard|acre|hectare|tonne|ton|ounce|gallon|knot|minute|hour|day|week|month|year|degree"
    r"|(?<=astronomical )unit))"
    r"(?P<after>(?: per [a-z]+(?: [a-z]+)?| Celsius| Fahrenheit)?)"
)


def plural_label(unit: str) -> str:
    """`square kilometre` as it follows any number but 1."""
    label = _SINGULAR_LABEL.fullmatch(unit)
    return f"{label['before']}{plural(label['counted'])}{label['after']}" if label else unit


def say_unit(unit: str, is_one: bool) -> str:
    """A datatype's name in words: `(squareKilometre)` gives `square kilometres`."""
    name = re.fullmatch(r" \(([A-Za-z][A-Za-z ]*)\)", unit)
    if not name or not _UNIT.search(name[1]):  # a remark, as in `4 (good)`
        return unit
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[1]).split()
    if " " not in name[1] and not name[1].isupper():
        words = [_UNIT_NAMES.get(word.lower(), word.lower()) for word in words]
        if words[-1] in _CURRENCIES:
            words = [*(word[0].upper() + word[1:] for word in words[:-1]), words[-1]]
    if "per" in words[1:-1]:
        words[-1] = singular(words[-1])
    counted = words.index("per") - 1 if "per" in words[1:] else 0 if words[0] == "degree" else len(words) - 1
    if not is_one and len(words[counted]) > 3 and words[counted].islower() and words[counted] not in _INVARIABLE:
        words[counted] = plural(words[counted])
    return f" {' '.join(words)}"
