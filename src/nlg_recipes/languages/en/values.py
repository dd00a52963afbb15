"""Saying a value as a person would."""

import re
from datetime import date
from functools import cache

from nlg_recipes.languages.en.predicates import Predicate
from nlg_recipes.languages.en.word_classes import PREPOSITIONS, is_known, is_noun, is_plural, plural, word_set
from nlg_recipes.triples.values import Date, Value

_ANSWERS = {"yes": "yes", "no": "no"}
_FLAGS = {"1": "yes", "0": "no", "y": "yes", "n": "no", "t": "yes", "f": "no", "1.0": "yes", "0.0": "no"}
_ANSWERED = word_set(
    "answer class country decision formula gender grade initial language level locale nationality reply response sex "
    "size symbol type value vote"
)
_YEAR_WORDS = word_set("year date born died founded built established created inception completed minted")
# Only what is counted or measured gets commas, since a number of an unknown kind may be an identifier.
_QUANTITY_WORDS = word_set(
    """amount area assets attendance balance budget capacity cost count debt distance downloads employees enrollment
    enrolment fee followers funding gross income length mass members mileage number population price profit quantity
    rent revenue salary sales size students subscribers total turnover value views visitors volume votes weight worth"""
)
_SPAN_OF_YEARS = word_set("season period term year years")
_DURATION = re.compile(
    r"P(?=\d+[YMWD]T|T\d|\d+[YMW]\d|\d{1,2}[YD]$)(?:(?P<year>\d+)Y)?(?:(?P<month>\d+)M)?(?:(?P<week>\d+)W)?(?:(?P<day>\d+)D)?"
    r"(?:T(?=\d)(?:(?P<hour>\d+)H)?(?:(?P<minute>\d+)M)?(?:(?P<second>\d+(?:\.\d+)?)S)?)?"
)
_DATE_IN_WORDS = re.compile(r"(?:c\.? ?|circa )?(?:\d{1,4} ?(?:BCE?|AD|CE)|AD \d{1,4}|(?:1\d|20)\d\ds?)")


@cache
def month_name(number: int) -> str:
    from babel.dates import get_month_names

    return str(get_month_names(locale="en")[number])


def reread(value: Value, predicate: Predicate, asks_yes_or_no: bool) -> Value:
    """What a value turns out to be, given its predicate: `0` can be no, and `-384` a year."""
    if value.kind == "nothing":
        return value
    lower, words = value.text.lower(), set(predicate.words)
    is_bare = not value.prefix and not value.unit
    if answer := _ANSWERS.get(lower) or (asks_yes_or_no and is_bare and _FLAGS.get(lower)):
        # A vote can be no, a grade F, and Norway's code is NO.
        is_the_value = predicate.words[-1].lower() in _ANSWERED or (predicate.is_identifier and not asks_yes_or_no)
        return value if is_the_value else Value("yes" if answer == "yes" else "no", value.text)
    if value.text == "None" and not is_plural(predicate.words[-1]):  # Python's, where `allergens: None` is a fact
        return Value("nothing", value.text)
    if not predicate.is_identifier and (spaced := spaced_words(value)) != value:
        return spaced
    if not predicate.is_identifier and (duration := _duration(value.text)):
        return duration
    if (
        value.date and not value.date.day and words & _SPAN_OF_YEARS and value.date.month == (value.date.year + 1) % 100
    ):  # the season 2011-12
        return Value("code", value.text)
    year = re.fullmatch(r"-?\d{1,4}", value.prefix + value.text) if not value.unit else None
    if (
        year
        and words & _YEAR_WORDS
        and not words & {"per", "over", "on", "to", "last", "this", "next", "previous", *_QUANTITY_WORDS}
        and not predicate.unit
    ):
        ends_in_date = predicate.words[-1] in _YEAR_WORDS or predicate.words[0] in ("year", "date")
        if ends_in_date and (int(year[0]) < 0 or int(year[0]) > (99 if words & {"year", "date"} else 999)):
            return Value("date", year[0], date=Date(int(year[0])))
    return value._replace(unit=predicate.unit) if value.kind == "number" and predicate.unit else value


def spaced_words(value: Value) -> Value:
    """`in_progress` is two words and `AZAL_PFK` a name, where `j_smith` and `MAX_SIZE` are codes."""
    parts = value.text.split("_")
    if value.kind != "code" or len(parts) == 1 or not all(part.isalpha() and len(part) > 1 for part in parts):
        return value
    known = [part.lower() in PREPOSITIONS or is_known(part.lower()) for part in parts]
    is_words = all(known) if value.text.islower() else not any(known)
    return Value("name", " ".join(parts)) if is_words else value


def _duration(text: str) -> Value | None:
    """ISO 8601's `PT1H30M` is 1 hour 30 minutes."""
    if not (match := _DURATION.fullmatch(text)):
        return None
    amounts = [(amount, unit) for unit, amount in match.groupdict().items() if amount and float(amount)]
    said = " ".join(f"{amount} {unit}{'s' * (amount != '1')}" for amount, unit in amounts) or "0 seconds"
    digits, _, unit = said.partition(" ")
    return Value("number", digits, unit=f" {unit}")


def say(value: Value, predicate: Predicate | None = None) -> str:
    if value.date:
        return _date(value.date)
    if value.kind != "number":
        return value.text
    whole, point, fraction = value.text.partition(".")
    is_long = whole.isdecimal() and 4 < len(whole) < 30 and not (predicate and predicate.is_identifier)
    if is_long and (value.unit or value.prefix.strip("+-−") or (predicate and _counts(predicate))):
        whole = f"{int(whole):,}"
    return f"{value.prefix}{whole}{point}{fraction}{_unit(value.unit, value.text == '1')}"


def _counts(predicate: Predicate) -> bool:
    return any(part in _QUANTITY_WORDS or (is_plural(part) and is_noun(part)) for part in predicate.words)


def time_preposition(value: Value) -> str | None:
    """`on` for a day, `in` for a month or a year, `at` for an hour; None for a value that is no time."""
    text = value.text + value.unit
    if value.date:
        return "on" if value.date.day else "in"
    if re.fullmatch(r"\d\d?:\d\d(:\d\d)?( ?[A-Za-z]{2,4})?|\d\d? ?[ap]m", text):
        return "at"
    if re.fullmatch(r"\d\d?[/.]\d\d?[/.]\d{2,4}|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?", text):
        return "on"
    months = "|".join(f"{month_name(number)}|{month_name(number)[:3]}" for number in range(1, 13)) if text[:1] else ""
    if month := re.fullmatch(rf"(\d\d?(?:st|nd|rd|th)? )?(?:{months})( \d\d?(?:st|nd|rd|th)?)?(?:,? \d{{4}})?", text):
        return "on" if month[1] or month[2] else "in"
    return "in" if not value.prefix and _DATE_IN_WORDS.fullmatch(text) else None


def is_future(value: Value) -> bool:
    """Whether a date may be yet to come, so that no clause can say that it `was`."""
    if value.text.endswith("days"):  # `Mondays` come again
        return True
    if value.date:
        return (value.date.year, value.date.month or 12, value.date.day or 31) >= date.today().timetuple()[:3]
    return any(int(year) >= date.today().year for year in re.findall(r"\b2\d{3}\b(?! ?BC)", value.text + value.unit))


def source_date(value: str) -> str:
    """An ISO date as `May 2, 1894`, which is how the models that read bare triples were shown it."""
    try:
        day = date.fromisoformat(value) if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else None
    except ValueError:
        return value
    return f"{month_name(day.month)} {day.day}, {day.year}" if day else value


def _date(when: Date) -> str:
    # The year is said as written. ISO 8601 has a year 0, but Wikidata and DBpedia write 384 BC as -384.
    year = str(when.year) if when.year > 0 else f"{max(1, -when.year)} BC"
    parts = [str(when.day or ""), month_name(when.month) if when.month else "", year, when.time and f"at {when.time}"]
    return " ".join(filter(None, parts))


def _unit(unit: str, is_one: bool) -> str:
    """A datatype's name in words: `(squareKilometre)` gives `square kilometres`."""
    name = re.fullmatch(r" \(([A-Za-z][A-Za-z ]*)\)", unit)
    if not name or not _UNIT.search(name[1]):  # a remark, as in `4 (good)`
        return unit
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[1]).split()
    if " " not in name[1] and not name[1].isupper():
        words = [_UNIT_NAMES.get(word.lower(), word.lower()) for word in words]
        if words[-1] in _CURRENCIES:
            words = [*(word[0].upper() + word[1:] for word in words[:-1]), words[-1]]
    counted = words.index("per") - 1 if "per" in words[1:] else 0 if words[0] == "degree" else len(words) - 1
    if not is_one and len(words[counted]) > 3 and words[counted].islower() and words[counted] not in _INVARIABLE:
        words[counted] = plural(words[counted])
    return f" {' '.join(words)}"


_UNIT = re.compile(
    r"(?i)met(?:re|er)|gram|lit(?:re|er)|mile|inch|foot|feet|yard|acre|hectare|tonne|ton$|pound|ounce|gallon|second|minute"
    r"|hour|day|week|month|year|kelvin|degree|watt|volt|ampere|hertz|joule|newton|pascal|byte|knot|calorie|horsepower"
    r"|dollar|euro|franc|kron[ae]|peso|rupee|yen|r[o]?uble|percent|^[a-z]{1,3}$"
)
_UNIT_NAMES = {"us": "US", "celsius": "Celsius", "fahrenheit": "Fahrenheit"}
_CURRENCIES = word_set("dollar franc krone krona peso rupee yen ruble rouble won real rand lira")
_INVARIABLE = word_set("feet hertz kilohertz megahertz gigahertz horsepower percent cent sterling renminbi million")
