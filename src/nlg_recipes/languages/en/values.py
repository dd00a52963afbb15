"""Saying a value as a person would."""

import re
from datetime import date
from functools import cache

from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.predicates import Predicate, asks_yes_or_no, read_predicate
from nlg_recipes.languages.en.units import plural_label, say_unit
from nlg_recipes.languages.en.word_classes import PREPOSITIONS, is_known, is_noun, is_plural, singular, word_set
from nlg_recipes.triples.triple import Triple
from nlg_recipes.triples.values import Date, Value, read_value
from nlg_recipes.triples.wording import Pattern

_ANSWERS = {"yes": "yes", "no": "no"}
_FLAGS = {"1": "yes", "0": "no", "y": "yes", "n": "no", "t": "yes", "f": "no", "1.0": "yes", "0.0": "no"}
_ANSWERED = word_list("predicates.answered")
_LETTERED = word_list("predicates.lettered", "nouns.labels", "nouns.kinds") | PREPOSITIONS
_YEAR_WORDS = word_set("year date born died founded built established created inception completed minted")
_NAMING = word_set(
    "name title label description address street event product model type kind class category variant format work film"
)
_QUANTITY_WORDS = word_list("predicates.quantities")
_NOT_OF_A_YEAR = _QUANTITY_WORDS | word_set("per over on to last this next previous")
_SCALES = (" thousand", " million", " billion")
_SPAN_OF_YEARS = word_set("season period term year years")
_DURATION = re.compile(
    r"P(?=\d+[YMWD]T|T\d|\d+[YMW]\d|\d{1,2}[YD]$)(?:(?P<year>\d+)Y)?(?:(?P<month>\d+)M)?(?:(?P<week>\d+)W)?(?:(?P<day>\d+)D)?"
    r"(?:T(?=\d)(?:(?P<hour>\d+)H)?(?:(?P<minute>\d+)M)?(?:(?P<second>\d+(?:\.\d+)?)S)?)?"
)
_RANGE = re.compile(r"\d{1,3}(?:\.\d+)?[-–][1-9]\d*(?:\.\d+)?")
_DATE_IN_WORDS = re.compile(r"(?:c\.? ?|circa )?(?:\d{1,4} ?(?:BCE?|AD|CE)|AD \d{1,4}|(?:1\d|20)\d\ds?)")


@cache
def month_name(number: int) -> str:
    from babel.dates import get_month_names

    return str(get_month_names(locale="en")[number])


def read_object(triple: Triple, pattern: Pattern | None) -> tuple[Predicate, Value]:
    """A predicate and its value, each read in the light of the other: `0` can be no, and `weight_kg` has a unit.

    Args:
        triple: As its source spells it.
        pattern: A user's wording for the predicate, which has any unit in it already.
    """
    predicate = read_predicate(triple.predicate)
    value = read_value(triple.object, predicate.is_identifier)
    if triple.predicate.lower().rstrip(".") == "est" and re.fullmatch(r"1[5-9]\d\d|20\d\d", triple.object):
        return read_predicate("established"), value
    if not pattern and (value.kind == "number" or _RANGE.fullmatch(value.text)):
        measured = read_predicate(triple.predicate, of_number=True)
        if not value.unit or value.unit in _SCALES or measured.unit.strip().lower() in ("", value.unit.strip().lower()):
            predicate = measured
    if value.kind == "nothing" or (value.text == "None" and not is_plural(predicate.words[-1])):
        return predicate, Value("nothing", value.text)  # Python's None, where `allergens: None` is a fact
    if answer := _answer(value, predicate, "yes" in pattern if pattern else asks_yes_or_no(predicate.words)):
        return predicate, answer
    if predicate.unit:
        said = _in_unit(value, predicate.unit)
        return predicate, said if value.kind == "number" else Value("name", said.prefix + said.text + said.unit)
    if not predicate.is_identifier:
        value = _duration(value.text) or spaced_words(value)
    # A user's wording may set the value before a noun, and a name is said as it is given.
    if value.kind == "number" and value.text != "1" and not pattern and not _names_a_thing(predicate):
        value = value._replace(unit=plural_label(value.unit))
    return predicate, _years(value, predicate) or value


def _names_a_thing(predicate: Predicate) -> bool:
    return predicate.is_identifier or predicate.words[-1].lower() in _NAMING


def _in_unit(value: Value, unit: str) -> Value:
    name = unit.strip()
    if money := re.fullmatch(r"([A-Z]{0,2}[$£€¥₹])( \w+)?", name):
        prefix = value.prefix if value.prefix.strip("+-−") else value.prefix + money[1]
        return value._replace(prefix=prefix, unit=value.unit or money[2] or "")
    if value.unit in _SCALES:
        return value._replace(unit=value.unit + unit.removeprefix(value.unit))
    is_one = value.text == "1" and len(name) > 3 and is_plural(name)
    return value._replace(unit=f" {singular(name)}" if is_one else unit)


def _answer(value: Value, predicate: Predicate, is_question: bool) -> Value | None:
    lower, is_bare = value.text.lower(), not value.prefix and not value.unit
    last = predicate.words[-1].lower()
    is_flag = (is_question and is_bare) or (lower in ("y", "n") and last not in _LETTERED)
    if not (answer := _ANSWERS.get(lower) or (is_flag and _FLAGS.get(lower))):
        return None
    is_quality = lower in _ANSWERS and predicate.words[0] in ("first", "life", "full", "entry")  # `first class`
    is_the_value = (last in _ANSWERED and not is_quality) or (predicate.is_identifier and not is_question)
    return value if is_the_value else Value("yes" if answer == "yes" else "no", value.text)


def _years(value: Value, predicate: Predicate) -> Value | None:
    """The year that `-384` is under `birthYear`, or the span that `2011-12` is under `season`."""
    words, when = set(predicate.words), value.date
    if when and not when.day and words & _SPAN_OF_YEARS and when.month == (when.year + 1) % 100:
        return Value("code", value.text)
    year = None if value.unit else re.fullmatch(r"-?\d{1,4}", value.prefix + value.text)
    is_date = predicate.words[-1] in _YEAR_WORDS or predicate.words[0] in ("year", "date")
    if not year or not is_date or words & _NOT_OF_A_YEAR:
        return None
    is_year = int(year[0]) < 0 or int(year[0]) > (99 if words & {"year", "date"} else 999)
    return Value("date", year[0], date=Date(int(year[0]))) if is_year else None


def say_subject(field: str) -> str:
    subject = spaced_words(read_value(field))
    return say(subject) if subject.date and subject.date.day else subject.prefix + subject.text + subject.unit or field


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
    return f"{value.prefix}{whole}{point}{fraction}{say_unit(value.unit, value.text == '1')}"


def _counts(predicate: Predicate) -> bool:
    return any(part in _QUANTITY_WORDS or (is_plural(part) and is_noun(part)) for part in predicate.words)


def time_preposition(value: Value) -> str | None:
    """`on` for a day, `in` for a month or a year, `at` for an hour; None for a value that is no time."""
    text = value.text + value.unit
    if value.date:
        return "on" if value.date.day else "in"
    if re.fullmatch(r"\d\d?:\d\d(:\d\d)?( ?[A-Za-z]{2,4})?|\d\d? ?[ap]m", text):
        return "at"
    if re.fullmatch(r"\d\d?[/.]\d\d?[/.]\d{2,4}|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|week)days?|weekends", text):
        return "on"
    if month := _with_month().fullmatch(re.sub(r"^(?:early|mid|late)[ -]", "", text)):
        return "on" if month[1] or month[2] else "in"
    if re.fullmatch(r"(?:Q[1-4]|[Ss]pring|[Ss]ummer|[Aa]utumn|[Ww]inter|early|late) \d{4}", text):
        return "in"
    return "in" if not value.prefix and _DATE_IN_WORDS.fullmatch(text) else None


@cache
def _with_month() -> re.Pattern[str]:
    months = "|".join(f"{month_name(number)}|{month_name(number)[:3]}" for number in range(1, 13))
    return re.compile(rf"(\d\d?(?:st|nd|rd|th)? )?(?:{months})( \d\d?(?:st|nd|rd|th)?)?(?:,? \d{{4}})?")


def is_past(value: Value) -> bool:
    """Whether a date has surely gone by, so that a clause can say that it `was`."""
    when = value.date or _written_date(value.text + value.unit)
    return when is not None and (when.year, when.month or 12, when.day or 31) < date.today().timetuple()[:3]


def is_future(value: Value) -> bool:
    """Whether a date may be yet to come. `Mondays` come again."""
    is_dated = bool(value.date or _written_date(value.text + value.unit))
    return value.text.endswith("days") or (is_dated and not is_past(value))


def _written_date(text: str) -> Date | None:
    """As much as is sure of a date such as `3 May 2026` or `520 BC`."""
    if re.search("BC|AD|CE", text):
        return Date(1)
    if not (years := re.findall(r"\b[12]\d{3}(?!\d)", text)):
        return None
    month = next((number for number in range(1, 13) if month_name(number)[:3] in text), 0)
    day = re.search(r"\b\d\d?(?!\d)", text)
    return Date(max(map(int, years)), month, int(day[0]) if day and month else 0)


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
