"""A predicate's name as English words: split, with its abbreviations spelled out and its unit set apart."""

import re
from functools import lru_cache
from typing import NamedTuple

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.asides import PERIOD, is_aside, parted, unbracketed
from nlg_recipes.languages.en.lexicon import mapping, word_list
from nlg_recipes.triples.values import read_value

_ABBREVIATIONS = mapping("predicates.abbreviations")
_UNITS = mapping("predicates.units")
_SPELLINGS = {name.lower(): name for name in word_list("predicates.proper")} | {
    name: name.upper() for name in word_list("predicates.acronyms")
}
_IDENTIFIERS = word_list("predicates.identifiers")
_KINDS_OF_FIGURE = word_list("predicates.kinds_of_figure")
_POSTPOSED = word_list("predicates.postposed")
_ANSWERED_PARTICIPLES = word_list("verbs.compounding") | mapping("verbs.policies").keys() | {"enabled"}
_FLAGS = word_list("predicates.flags")
_DURATIONS = word_list("nouns.durations")
_MEASURED = word.MEASURES | _DURATIONS | word_list("nouns.substances")
_PREFIXES = word.word_set("anti auto co multi non pre re self semi sub")
_SIDES = {"w": "width", "h": "height", "l": "length"}
_TIME_UNITS = word.word_set("seconds minutes hours days weeks months years")
_LIMITS = word.word_set("min minimum max maximum required")
_LASTING = word.word_set("experience service notice leave")
_DIMENSIONS = word.word_set("capacity height length weight volume distance depth width area duration yield")
_MONEY = word.word_set("budget cost debt funding gross income population price profit revenue turnover valuation value")
_TOTALLED = word_list("nouns.totalled")
_TEMPERATURES = word.word_set("temp temperature high low point setpoint")

_HUMP = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-z])(?=[A-Z][a-z]{2})|(?<=[A-Z][a-z])(?=[A-Z])|(?<=^a)(?=[A-Z])"
    r"|(?<=[A-Za-z][a-z])(?=\d)|(?<=[A-Z\d])(?=[A-Z][a-z]{2})|(?<=[A-Z]{2})(?=Of|In|To|By|At|On|Id)"
)
# Symbols that have humps of their own.
_SYMBOL = re.compile(
    r"((?i:hba1c|spo2|pm25|pm10|(?<![a-z])(?:[cn]o2|km2))|CO2|Km2|PhD|(?<![A-Za-z])(?:mAh|mmHg|RevPAR|kV|kDa|dB[Am]?|eV|pH))"
)
_HYPHENATED = re.compile(
    rf"\b(?:{'|'.join(sorted(word_list('predicates.hyphenated'), key=len, reverse=True))}"
    rf"|(?:{'|'.join(sorted(word_list('predicates.hyphenated_before_nouns')))})(?= \w)"
    r"|(?:sub|non|pre|co|self|anti|multi|re|semi|auto) (?!of\b|\w+ off\b)\w+|\w+ free(?= \w{4})|\w+ to \w+(?= ratio))"
    r"\b(?! (?:by|on|at|in|since|until)$)"
)
_EPONYMS = re.compile(rf"\b(?:{'|'.join(sorted(word_list('predicates.eponyms')))})\b")


class Predicate(NamedTuple):
    words: tuple[str, ...]  # in lower case, but for acronyms and names
    unit: str  # one that the name gives for a bare number, with its blank: `weight_kg`
    is_identifier: bool

    @property
    def text(self) -> str:
        return " ".join(self.words)


@lru_cache(maxsize=16384)
def read_predicate(field: str, of_number: bool = False) -> Predicate:
    """The words of a predicate.

    Args:
        field: The predicate as its source spells it.
        of_number: Whether the value is a number, to which a unit in the name then goes.
    """
    name = read_value(field, is_identifier=True).text.rstrip("?:") or field
    # Of DBpedia's `associatedBand/associatedMusicalArtist`, either half says it.
    name = name.rpartition("/")[2] if re.fullmatch(r"[a-z]+[A-Z]\w+/[a-z]+[A-Z]\w+", name) else name
    name = name if " " in field.strip() else name.replace(" ", "_")  # `lengthOfStay_days` is no running words
    words, unit = unbracketed(_words(name), of_number)
    if of_number:
        words, unit = (words, unit) if unit else _without_unit(words)
        is_side = len(words) == 1 and unit.strip() in ("mm", "cm", "m", "inches", "ft")
        words = [_SIDES.get(words[0], words[0])] if is_side else _as_quantity(words)
    # An aside stays one word, so that no rule can put a value inside it or take half of it.
    words = [part.replace(" ", "\0") for part in words]
    if words[-1] == "no" and len(words) > 1:
        words[-1] = "number"
    text = " ".join(_ABBREVIATIONS.get(part) or _ABBREVIATIONS.get(part.rstrip("."), part) for part in words).replace(
        "per minimum", "per minute"
    )
    text = re.sub(r"\bab(?= test)", "A/B", re.sub(r"\bled(?= (?:light|display|screen|indicator|lamp))", "LED", text))
    text = re.sub(r"^((?:last|this|next) (?:year|season|month|week))'s (.+)", r"\2 \1", text)
    text = _EPONYMS.sub(lambda term: term[0].capitalize(), text)
    text = _HYPHENATED.sub(lambda compound: compound[0].replace(" ", "-"), text)
    text = re.sub(
        r"^(father|mother|spouse|husband|wife) (?=(?:\w+ )?(?:name|occupation|age|birthplace)$)", r"\1's ", text
    )
    words = [part.replace("\0", " ") for part in _with_period(_with_span(text).split())]
    last = words[-1].lower()
    is_identifier = last in _IDENTIFIERS and not (last == "login" and words[0] in ("first", "last", "latest"))
    return Predicate(tuple(words), unit, is_identifier or (last == "number" and len(words) > 1))


def asks_yes_or_no(words: tuple[str, ...]) -> bool:
    """Whether `1` and `0` answer the predicate, as they do `isActive`, and count nothing, as they do `rooms`."""
    if words[-1] in word.PREPOSITIONS or words[0] in ("number", "total"):
        return False
    is_automatic = len(words) == 1 and words[0].startswith("auto-")
    if " ".join(words) in _FLAGS or is_automatic or (words[:2] == ("do", "not") and len(words) > 2):
        return True
    if words[0] in {*word.BE, *word.MODALS, "has", "does"} or words[-1] == "flag" or words == ("in", "stock"):
        return len(words) > 1
    if word.is_present_verb(words[0]) and len(words) > 1:
        return not word.is_noun(words[0]) or words[0] in ("supports", "offers", "needs", "uses")
    is_counted = len(words) > 1 and word.is_plural(words[-2]) and words[-1] not in ("allowed", "permitted", "accepted")
    is_quality = word.is_adjective(words[-1]) and words[-1] not in word.MEASURES
    return (is_quality or words[-1] in _ANSWERED_PARTICIPLES) and not is_counted


def _words(name: str) -> list[str]:
    parts, words = parted(name), list[str]()
    for place, part in enumerate(parts):
        words += [part] if place % 2 else _cased(_split(part), " ".join(parts[::2]).strip()) if part else []
    if len(words) > 1 and words[-2].lower().rstrip(".") in ("sq", "cu", "fl") and words[-1].lower() in _UNITS:
        measure = "area" if words[-2].lower().startswith("sq") else "volume"
        if words[-3:-2] != ["per"]:
            return [*([part for part in words[:-2] if part != "in"] or [measure]), f"({' '.join(words[-2:])})"]
    if words and (rate := re.fullmatch(r"([a-z]{3,})/(hour|day|night|wk|week|month|year|seat|unit|user)", words[-1])):
        is_rate = rate[1] not in _UNITS and rate[1] not in word.TIMES  # `cost/seat`, but `month/year`
        words = [*words[:-1], rate[1], "per", rate[2]] if is_rate else words
    return ["pages"] if words == ["pp"] else words or ["value"]


def _split(name: str) -> list[str]:
    if re.fullmatch(r"(?=.*[A-Z]\d).{,6}|[A-Z][a-z][A-Z]{1,2}", name):  # a symbol, such as `B12` or `RoE`
        return [name]
    if " " in name:  # running words keep their humps, but for those of `maxSpeed (mph)`
        spaced = re.sub(r"^[a-z]{3,}[A-Z][a-z]{2}\w*", lambda first: _HUMP.sub(" ", first[0]).lower(), name)
        return spaced.replace("_", " ").split() or [name]
    parts = _SYMBOL.split(name.replace("_", " "))
    pieces = " ".join(part if place % 2 else _HUMP.sub(" ", part) for place, part in enumerate(parts)).split()
    if len(pieces) == 1 and pieces[0].count("-") > 1:
        pieces = pieces[0].replace("-", " ").split()
    return pieces or [name]


def _cased(pieces: list[str], name: str) -> list[str]:
    # In running words a capital marks a name. In camelCase, Title Case or ALL CAPS it marks nothing.
    capitals_tell = " " in name and any(piece.islower() and piece.isalpha() and len(piece) > 3 for piece in pieces)

    def cased(place: int, piece: str) -> str:
        lower = piece.lower()
        if lower in _SPELLINGS:
            return _SPELLINGS[lower]
        if piece.isupper() and len(piece) > 1:
            is_shouted = name.isupper() and (word.is_known(lower) or len(piece) > 5 or lower in _ABBREVIATIONS)
            return lower if is_shouted or lower in word.PREPOSITIONS or lower in ("is", "has") else piece
        if place and pieces[place - 1].lower() in ("vitamin", "hepatitis", "type", "class") and len(piece) == 1:
            return piece.upper()
        if re.fullmatch("[b-df-hj-np-tv-xz]{2,4}", piece) and piece not in _ABBREVIATIONS and piece not in _UNITS:
            return piece if piece == "nb" else piece.upper()
        opening = lower.partition("-")[0]
        is_ordinary = word.is_known(lower) or lower in _ABBREVIATIONS
        if "-" in piece and len(opening) > 1 and opening not in _SPELLINGS:  # `Check-in`, but `X-ray`
            is_ordinary |= word.is_known(opening) or opening in word.PREPOSITIONS | _PREFIXES
        is_name = capitals_tell and (place > 0 or not is_ordinary)
        is_plain = piece.istitle() or piece.islower() or (is_ordinary and piece[1:].islower())
        return lower if is_plain and not is_name else piece

    return [cased(place, piece) for place, piece in enumerate(pieces)]


def _without_unit(words: list[str]) -> tuple[list[str], str]:
    """`weight` and ` kg`, for `weight kg`, `weight in kg` or `weight (kg)`."""
    if len(words) > 2 and words[0] in _LIMITS and words[1] in _TIME_UNITS and words[-1] in _LASTING:
        return [words[0], words[-1]], f" {words[1]}"  # `min years experience`
    if len(words) > 1 and words[-2] in _DIMENSIONS and word.is_plural(words[-1]) and words[-1] not in _UNITS:
        return words[:-1], f" {words[-1]}"  # `capacity pallets`
    for place in range(1, len(words)):
        unit, rest = _unit_at(words, place)
        if unit and (not rest or rest[0] in word.PREPOSITIONS - {"of"} or PERIOD.fullmatch(" ".join(rest))):
            is_due = place > 1 and word.is_present_verb(words[place - 2])  # `expires in days`
            start = place - (words[place - 1] == "in" and place > 1 and not is_due)
            is_share = unit == "%" and words[start - 1] not in _MEASURED and start == place  # `free throw pct`
            is_share &= not (is_aside(words[place]) and words[start - 1].isupper())  # `ABV (%)`
            return [*words[:start], *["percentage"] * is_share, *rest], unit if unit == "%" else f" {unit}"
    return words, ""


def _unit_at(words: list[str], place: int) -> tuple[str, list[str]]:
    """The unit that starts at this place, if any does, and the words after it."""
    key, before, rest = words[place].lower().strip("()[]"), words[place - 1], words[place + 1 :]
    is_bracketed = is_aside(words[place])
    if key not in _UNITS or before in ("per", "of", "to", "vitamin") or before.isdigit():
        return "", []
    if not is_bracketed and not _is_unit(key, words[:place], rest):
        return "", []
    if key == "m" and (word.is_plural(before) or before in _MONEY):
        return "million", rest
    divisor = "".join(rest[rest[:1] == ["per"] :]).lower()
    if divisor in _UNITS and (len(divisor) < 3 or divisor == "min") and _UNITS[key].islower():  # `g per km`, `mm s`
        return f"{_UNITS[key]}/{_UNITS[divisor] if divisor in ('m2', 'm3', 'dl') else divisor}", []
    return _UNITS[key], rest


def _is_unit(key: str, before: list[str], rest: list[str]) -> bool:
    """`wait min` is in minutes and `temp c` in degrees, but not `salary min`, `sick days` or `hepatitis c`."""
    if key in ("c", "f"):
        return bool(_TEMPERATURES & {*before})
    if key == "min":
        return bool(_DURATIONS & {*before} - {"age", "in", "limit"}) or before[-1] == "in"
    if _UNITS[key] in _TIME_UNITS:
        is_symbol = key not in _TIME_UNITS and word.is_noun(before[-1]) and not rest
        return before[-1] in _DURATIONS or is_symbol
    if key in ("in", "t", "w", "v", "bar"):
        return before[-1] in _MEASURED and (not rest or (key == "t" and rest[-1] == "ha"))
    return not word.is_adjective(before[-1]) or before[-1] in _MEASURED


def _as_quantity(words: list[str]) -> list[str]:
    """`number of rooms` for `num rooms`, and `total area` for `area total`."""
    counted = words[1 + (words[1:2] == ["of"]) :]
    if counted and (words[0] in ("num", "nb", "n", "#", "nr", "no.") or words[:2] == ["no", "of"]):
        return ["number", "of", *counted]
    if len(words) == 2 and words[0] in _TIME_UNITS and words[1] in _LASTING:
        return [words[0], "of", words[1]]
    if len(words) > 2 and words[-1] in _TIME_UNITS and words[-2] in ("remaining", "left", "taken", "used"):
        return [*words[:-2], words[-1], words[-2]]
    is_postposed = words[-1] in _POSTPOSED and len(words) > 1 and not {*words[:-1]} & word.PREPOSITIONS
    is_kind = len(words) == 2 and words[0] in word.MEASURES and words[1] in _KINDS_OF_FIGURE  # `price_adult`
    if is_kind or (len(words) == 2 and words[1] == "times" and words[0] in word.EVENTS):  # `amended times`
        return words[::-1]
    is_postposed = is_postposed and not (words[-1] == "total" and words[-2] in _TOTALLED)
    if is_postposed and not word.may_be_adjective(words[-2]) and not word.is_past(words[0]):
        return [words[-1], *words[:-1]]
    return words


def _with_span(text: str) -> str:
    """`5-year return` for `return 5y`, and `views last 30 days` for `views last 30d`."""
    if not (span := re.fullmatch(r"(.*\w) (\d+)(h|d|w|y|yr)", text)):
        return text
    words, count, unit = span[1], span[2], {"h": "hour", "d": "day", "w": "week"}.get(span[3], "year")
    is_object = words.split()[-1] in word.PREPOSITIONS | {"last", "open", "operates"}
    return f"{words} {count} {unit}{'s' * (count != '1')}" if is_object else f"{count}-{unit} {words}"


def _with_period(words: list[str]) -> list[str]:
    """`revenue in 2023`, for `revenue 2023`."""
    words = [part.upper() if re.fullmatch(r"q[1-4]", part) else part for part in words]
    for start in range(max(1, len(words) - 2), len(words)):
        if PERIOD.fullmatch(period := " ".join(words[start:])):
            said = period.title() if period.isalpha() else period.upper().replace("FY ", "FY")
            return [*words[:start], *(["in"] * (words[start - 1] not in word.PREPOSITIONS)), *said.split()]
    return words
