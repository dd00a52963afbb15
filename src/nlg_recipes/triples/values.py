"""Reading a value once into what it is: a name, a number, a date, yes or no, a code, or nothing."""

import html
import re
import unicodedata
from calendar import monthrange
from contextlib import suppress
from decimal import Decimal
from typing import Literal, NamedTuple
from urllib.parse import unquote

from nlg_recipes.triples.triple import ADDRESS

Kind = Literal["name", "number", "date", "yes", "no", "code", "nothing"]

_LITERAL = re.compile(r'"(.*)"(?:@[A-Za-z]{2,3}(?:-\w+)*|\^\^(\S+)| ?(\(.*\)))?', re.DOTALL)
_BARE_LITERAL = re.compile(r"(.*?)(?:@en(?:-\w+)*|\^\^(<\S+>|\w+:\S+))", re.DOTALL)
_BACKSLASH = re.compile(r'\\(?:u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|U(000(?!0[dD][89a-fA-F])[0-9a-fA-F]{5})|")')
_ENTITY = re.compile(r"&(?:\w+|#\d+|#x[0-9a-fA-F]+);")
# Only what an address must escape: letters outside ASCII, blanks and punctuation. `10%50` is no escape.
_PERCENT_ESCAPE = re.compile(r"(?:%[C-F][0-9A-F](?:%[89AB][0-9A-F])+|(?<=[^\d\s])%2[0-9A-F])+", re.IGNORECASE)
_NOTHING = re.compile(
    r"|null|NULL|Null|nil|NaN|nan|NaT|<NA>|[Nn]/[Aa]|#N/A|undefined|0000-00-00(?:[T ][0:]+Z?)?|-|--|–|—|\?"
)
_TRUTH: dict[str, Kind] = {"true": "yes", "false": "no"}
_DATE = re.compile(
    r"(?P<year>[+-]?\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?"
    r"(?:[T ](?P<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?(?P<zone>Z|[+-]\d\d:\d\d)?"
)
_CURRENCY = r"(?:[A-Z]{0,3}[$£€¥₹₩₽]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|CNY|INR|SEK|NOK|DKK|PLN|BRL|ZAR) ?)"
_NUMBER = re.compile(
    rf"(?P<prefix>[+\-−]?{_CURRENCY}?[+\-−]?)(?P<digits>(?:0|[1-9]\d{{0,2}}(?:,\d{{3}})+|[1-9]\d*)(?:\.\d+)?)"
    r"(?P<exponent>(?:(?<=\.\d)|(?<=\.\d\d)|(?<=\d{3}))[eE]\d\d?|[eE][+-]\d\d?)?"
    r"(?P<unit> ?[%‰°℃$£€].*| \(\D.*\)|[a-zµ]{1,4}[²³23]?| [a-zµ].*| [A-Z][A-Za-z]{0,3})?"
)
# One word with a digit or a sign in it, or anything that holds a sign which prose does not.
_CODE = re.compile(r"\S*[\d+#@_\\]\S*|\S*-|\W+|.*[<>=≤≥±{}\[\]*|^~].*|\.\S+")
# An encyclopedia's `Port_Amsel` or `ALV_X-1`, but no programmer's `ola_77`, `SKU_12` or `MAX_SIZE`.
_NAME_WITH_UNDERSCORES = re.compile(
    r"(?=.*[^\W\d_]{3})(?=.*[a-z])(?!.*[<>=])(?:.*[A-Z].*|.*[^\x00-\x7f].*)|(?=.*[A-Z])(?!.*[<>=/]).*[-(.,'&].*"
)
_PLAIN_TYPES = re.compile(r"(?i).*(int|integer|long|short|byte|decimal|double|float|string|literal|number|date.*)")
_SPELLED_EXPONENTS = range(-6, 16)  # beyond these a person would keep the exponent too


class Date(NamedTuple):
    year: int  # negative before the common era
    month: int = 0  # 0 where it is not given, as for the day
    day: int = 0
    time: str = ""  # with its zone; empty at midnight, which databases write for a day alone


class Value(NamedTuple):
    kind: Kind
    text: str  # without quotes, escapes or type; of a number, its digits alone
    prefix: str = ""  # a number's sign and currency
    unit: str = ""  # what follows a number, with its blank; a name in brackets is a datatype's
    date: Date | None = None


def read_value(field: str, is_identifier: bool = False) -> Value:
    """The value of a triple's subject or object.

    Args:
        field: The value as its source spells it, with any quotes, language tag or datatype.
        is_identifier: Whether its predicate names an identifier, whose digits and underscores must stay.
    """
    text, datatype = _literal(field.strip())
    if datatype == "string":
        return Value("code" if _CODE.fullmatch(text) else "name" if text else "nothing", text)
    if not ADDRESS.fullmatch(text):
        text = _unescaped(text)
    if _NOTHING.fullmatch(text):
        return Value("nothing", text)
    if kind := _TRUTH.get({"1": "true", "0": "false"}.get(text, text) if datatype == "boolean" else text.lower()):
        return Value(kind, text)
    if ADDRESS.fullmatch(text) or (is_identifier and " " not in text and not _is_spaced_name(text)):
        return Value("code", text)
    if date := _date(text, datatype):
        return Value("date", text, date=date)
    if number := _number(text, datatype):
        return number
    if "_" in text.strip("_") and (_is_spaced_name(text) if " " in text else _NAME_WITH_UNDERSCORES.fullmatch(text)):
        text = " ".join(text.replace("_", " ").split())
    return Value("code" if _CODE.fullmatch(text) else "name", text)


def _is_spaced_name(text: str) -> bool:
    return bool(re.search(r"[A-Z][^\W\dA-Z_]+_[A-Za-z(]", text))


def _literal(field: str) -> tuple[str, str]:
    """The text of an RDF literal, and the last part of its datatype's name."""
    datatype = ""
    if quoted := _LITERAL.fullmatch(field):
        field, datatype = f"{quoted[1]} {quoted[3] or ''}", quoted[2] or ""
    elif bare := _BARE_LITERAL.fullmatch(field):
        field, datatype = bare[1], bare[2] or ""
    return field.strip(), re.split("[#/:]", datatype.strip("<>"))[-1]


def _unescaped(text: str) -> str:
    text = _BACKSLASH.sub(lambda match: chr(int(match[1] or match[2] or "22", 16)), text)
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    with suppress(UnicodeDecodeError):
        text = _PERCENT_ESCAPE.sub(lambda match: unquote(match[0], errors="strict"), text)
    text = re.sub(r"^''(.*?)(?:'')?$", r"\1", text).replace("\x00", "")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _date(text: str, datatype: str) -> Date | None:
    if datatype == "gYear" and (year_alone := re.fullmatch(r"([+-]?\d{1,9})(?:Z|[+-]\d\d:\d\d)?", text)):
        return Date(int(year_alone[1]))
    if not (match := _DATE.fullmatch(text)):
        return None
    year, month, day = int(match["year"]), int(match["month"]), int(match["day"] or 0)
    if month > 12 or day > (monthrange(2000 + year % 400, month)[1] if month else 0) or not (month or match["day"]):
        return None
    time = match["time"] or ""
    if not time.strip("0:."):
        return Date(year, month, day)
    zone = {None: "", "Z": " UTC", "+00:00": " UTC"}.get(match["zone"], f" UTC{match['zone']}")
    return Date(year, month, day, re.sub(r"(?<=:\d\d):00(\.0+)?$", "", time) + zone)


def _number(text: str, datatype: str) -> Value | None:
    if datatype in ("double", "float") and re.fullmatch(r"[+-]?\d+(\.\d+)?[eE]\d\d?", text):
        text = re.sub("[eE]", "e+", text)
    if not (match := _NUMBER.fullmatch(text)):
        return None
    digits, unit = match["digits"], match["unit"] or ""
    if exponent := match["exponent"]:
        if int(exponent[1:]) not in _SPELLED_EXPONENTS or not ("." in digits or exponent[1] in "+-"):
            return Value("code", text)
        digits = f"{Decimal(digits.replace(',', '') + exponent):,f}"
    if datatype and not unit and not _PLAIN_TYPES.fullmatch(datatype):
        unit = f" ({datatype})"
    return Value("number", digits, match["prefix"], unit)
