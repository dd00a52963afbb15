"""A table's cells: typed values as text, decimal commas, the order of dates, and the unit that a heading gives them."""

import datetime
import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

_CURRENCY_SIGNS = "$€£¥₹₩₽₺"
_CURRENCIES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|RMB|INR|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|KRW|SGD|HKD|TRY"
_SYMBOLS = (
    "[kmµμn]?g|mcg|[kcmµμn]?m|[mcdh]?l|lbs?|oz|t|in|ft|yd|mi|ha|cc|gal|[mµμn]?s|secs?|mins?|fl\\.? ?oz|h|hrs?|d|yrs?|mo"
    "|[kmg]?wh?|[km]?v|m?ah?|[kmg]?hz|[kmgt]i?b|[kmg]bps|k?cal|[km]?j|[khm]?pa|m?bar|psi|mmhg|hp|nm|n|db|lm|lx"
    "|mph|kph|kmh|rpm|bpm|dpi|ppi|px|mp|fps|ppm|mpg|m?mol|iu|°[cf]?|k|sq\\.? ?(?:ft|m|km|mi)"
)
_WORDS = (
    "(?:square |cubic )?(?:kilo|centi|milli|micro|mega|giga)?"
    "(?:gram|met(?:er|re)|lit(?:er|re)|watt|volt|byte|second|minute|hour|day|week|month|year|ton(?:ne)?|pound|ounce"
    "|mile|yard|acre|hectare|gallon|knot|calorie|degree|dollar|euro|pixel)s?|inch(?:es)?|feet|percent|pcs"
)
_MEASURE = f"(?:{_SYMBOLS}|{_WORDS})[²³23]?"
_MONEY = f"(?:[{_CURRENCY_SIGNS}]|{_CURRENCIES})"
_SCALE = "(?:thousand|million|billion)"
_UNIT = re.compile(
    rf"(?:%|{_MONEY}|{_MEASURE})(?:(?: ?/ ?| per )(?:100 ?)?[^\W\d]+[²³23]?)?|(?:{_MONEY} )?{_SCALE}s?(?: {_MONEY})?",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"(.+?)\s*[(\[（](?:in )?([^()\[\]）]+)[)\]）]")
# Without brackets only a unit that is no word counts, since "Check in" and "Vitamin A" have none.
_SUFFIXED = re.compile(
    rf"(.+?)(?:[ _]in|,| /)?[ _](kg|mg|[kcm]m|ml|lbs|kwh?|mah|[mg]hz|[mgt]b|kcal|mph|rpm|%|(?!try|cad){_MONEY})",
    re.IGNORECASE,
)
_SHORT_SCALE = re.compile(rf"({_MONEY}) ?(k|m|mn|bn?)|(k|m|mn|bn) ?({_MONEY})", re.IGNORECASE)  # $M, k€
_SCALE_WORDS = {"k": "thousand", "m": "million", "b": "billion"}
# Only units that mean the same in capitals: MW and mW do not.
_SMALL_UNIT = re.compile(rf"KG|[CK]M|MM|ML|LBS?|OZ|FT|KM/H|MPH|KCAL|MINS?|(?i:{_WORDS})")
_WITH_OWN_UNIT = re.compile(rf"-?{_MONEY} ?-?\d[\d.,]*|-?\d[\d.,]* ?(?:{_MONEY}|{_MEASURE})")
_FAILED = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|\\N")
_GUARDED = re.compile(r"""="([^"]*)"|'([=+\-@].*[^'])""")
_AMOUNT = re.compile(r"[-+−~<>≤≥]? ?\d[\d.,' ]*(?:[eE][-+]?\d+)?(?: ?(?:[-–x×]|to) ?\d[\d.,]*)*|\.\d+")
_NUMBER = re.compile(
    rf"((?:[-+−]? ?{_MONEY} ?)?[-+−]?)(\d[\d.,' ]*\d)( ?(?:%|{_MONEY}|[^\W\d][^\s\d]{{0,11}}|°[CF]?))?"
)
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_WRITTEN_WITH = {
    ",": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+),\d+|[1-9]\d{0,2}(?:\.\d{3}){2}"),
    ".": re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)\.\d+|[1-9]\d{0,2}(?:,\d{3}){2,}"),
}
_LIST = re.compile(r"\d+(?:,\d+){2,}")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2([12]\d{3})(?:,? (\d\d?:\d\d(?::\d\d)?)(?: ?([AaPp])[Mm])?)?")
_YEAR_FIRST = re.compile(r"([12]\d{3})/(\d\d?)/(\d\d?)")


class Typed(str):
    """The text of a value that had a type, such as a number, so that no decimal mark is to be guessed in it."""


def cell_text(value: Any, whole: bool = False) -> str:
    """A Python value as a table would show it. None, NaN and their kin in pandas are empty.

    Args:
        value: A text, number, truth value or date, of Python, NumPy or pandas.
        whole: Whether its column holds whole numbers, which pandas makes floats as soon as one is missing.
    """
    if isinstance(value, str):
        return value
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if type(value).__name__ in ("bool", "bool_"):
        return "true" if value else "false"
    if isinstance(value, Real | Decimal) and not isinstance(value, Integral):
        if math.isnan(value):
            return ""
        if whole and is_whole(value):
            return Typed(math.floor(value))
        # Fifteen digits hide the noise of binary arithmetic, as in 0.1 + 0.2.
        shown = repr(float(f"{value:.15g}")) if isinstance(value, float) else str(value)
        return Typed(format(Decimal(shown), "f") if re.search(r"e[-+][01]\d$", shown) else shown)
    if isinstance(value, datetime.datetime):
        if value.time() == datetime.time():
            return value.date().isoformat()
        return value.isoformat(timespec="seconds")
    if isinstance(value, datetime.time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, datetime.timedelta):
        if value.days and not value.seconds:
            return f"{value.days} day{'s' * (abs(value.days) != 1)}"
        hours, seconds = divmod(round(abs(value.total_seconds())), 3600)
        return f"{'-' * (value.total_seconds() < 0)}{hours}:{seconds // 60:02}:{seconds % 60:02}"
    return Typed(value)


def is_whole(value: Any) -> bool:
    return math.isfinite(value) and abs(value) < 2**53 and value == int(value)


def unguarded(cell: str) -> str:
    """A cell without what keeps a spreadsheet from computing it. A failed formula and SQL's `\\N` are empty."""
    if cell[:1] not in "#\\='":
        return cell
    if match := _GUARDED.fullmatch(cell):
        return match[2] or match[1]
    return "" if _FAILED.fullmatch(cell) else cell


def split_unit(heading: str) -> tuple[str, str]:
    """`Weight (kg)` as `Weight` and `kg`. What is no known unit, as in `Population (2020)`, stays in the heading."""
    match = _BRACKETED.fullmatch(heading) or _SUFFIXED.fullmatch(heading)
    if not match or heading.endswith(f"{match[1][-1]}(s)"):
        return heading, ""
    unit = match[2].strip()
    if short := _SHORT_SCALE.fullmatch(unit):
        return match[1], f"{(short[1] or short[4]).upper()} {_SCALE_WORDS[(short[2] or short[3])[0].lower()]}"
    if not _UNIT.fullmatch(unit):
        return heading, ""
    if _SMALL_UNIT.fullmatch(unit):
        return match[1], unit.lower()
    return match[1], unit.upper() if re.fullmatch(_CURRENCIES, unit.upper()) else unit


def with_unit(value: str, unit: str) -> str | None:
    """The value in its heading's unit, or None if it cannot take the unit and would mislead without it."""
    if not _AMOUNT.fullmatch(value):
        has_own = _WITH_OWN_UNIT.fullmatch(value) and not re.search(f"/| per |{_SCALE}", unit, re.IGNORECASE)
        stated = has_own or unit.casefold() in value.casefold() or not re.search(r"\d", value)
        return value if stated else None
    if scaled := re.fullmatch(rf"(?:({_MONEY}) )?({_SCALE})s?(?: ({_MONEY}))?", unit, re.IGNORECASE):
        value, unit = f"{value} {scaled[2].lower()}", scaled[1] or scaled[3] or ""
    if unit and unit[0] in _CURRENCY_SIGNS:
        sign = value[0] if value[0] in "-+−" else ""
        return f"{sign}{unit[0]}{value.removeprefix(sign)}{unit[1:]}"
    return f"{value}{unit}" if unit in ("%", "°", "") else f"{value} {unit}"


class DecimalMarks:
    """Rewrites numbers that have a decimal comma. `1,250` goes by the other numbers of its column, or of its table."""

    def __init__(self, sample: Iterable[tuple[str, str]], given: str | None, semicolons: bool) -> None:
        """
        Args:
            sample: The first cells of the table, each with its column.
            given: The decimal mark, if the user named it.
            semicolons: Whether semicolons part the cells, as they do where the decimal mark is a comma.
        """
        self._given, self._semicolons = given, semicolons
        self._marks: dict[str, set[str]] = {}
        self._lists: set[str] = set()
        for column, cell in sample:
            if match := self._number(cell):
                if mark := _decimal_mark(match[2]):
                    self._marks.setdefault(column, set()).add(mark)
                elif _LIST.fullmatch(cell):
                    self._lists.add(column)
        self._all = {mark for column, marks in self._marks.items() if column not in self._lists for mark in marks}

    def plain(self, column: str, cell: str) -> str:
        """The cell with a decimal point. Raises ValueError where it could be either of two numbers."""
        if not (match := self._number(cell)) or column in self._lists or self._given == ".":
            return cell
        before, digits, after = match.groups("")
        if _EITHER_MARK.fullmatch(digits):
            marks: Sequence[str] = self._given or list(self._marks.get(column) or self._all)
            if len(marks) > 1 or (not marks and self._semicolons):
                low, high = digits.replace(",", "."), re.sub("[.,]", "", digits)
                raise ValueError(f"{cell!r} in {column!r} may be {low} or {high}; give --decimal , or --decimal .")
            if "," not in marks:
                return cell
        elif _decimal_mark(digits) != ",":
            return cell
        return before + re.sub("[.' ]", "", digits).replace(",", ".") + after

    @staticmethod
    def _number(cell: str) -> re.Match[str] | None:
        if isinstance(cell, Typed) or len(cell) > 40 or not ("," in cell or "." in cell):
            return None
        return _NUMBER.fullmatch(" ".join(cell.split()))


def _decimal_mark(digits: str) -> str | None:
    if _EITHER_MARK.fullmatch(digits):
        return None
    return next((mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(digits)), None)


class DateOrders:
    """Rewrites `18/03/2024` in ISO's order, in a column whose dates show whether the day or the month is first.

    Attributes:
        doubtful: An example from each column that does not show it, and whose dates stay as they are written.
    """

    def __init__(self, sample: Iterable[tuple[str, str]]) -> None:
        orders: dict[str, set[bool]] = {}
        examples: dict[str, str] = {}
        for column, cell in sample:
            if match := _YEAR_LAST.fullmatch(cell):
                examples.setdefault(column, cell)
                first, second = int(match[1]), int(match[3])
                # No country that writes 02.05.2024 puts the month first.
                if max(first, second) > 12 or (match[2] == "." and match.end(4) == 10):
                    orders.setdefault(column, set()).add(second <= 12)
        self._day_first = {column: found.pop() for column, found in orders.items() if len(found) == 1}
        self.doubtful = {column: cell for column, cell in examples.items() if column not in self._day_first}

    def plain(self, column: str, cell: str) -> str:
        time, half = None, None
        if column in self._day_first and (match := _YEAR_LAST.fullmatch(cell)):
            parts = match.group(4, 3, 1) if self._day_first[column] else match.group(4, 1, 3)
            time, half = match.group(5, 6)
        elif match := _YEAR_FIRST.fullmatch(cell):
            parts = match.groups()
        else:
            return cell
        with suppress(ValueError):
            year, month, day = map(int, parts)
            hour, minute, second = map(int, f"{time or 0}:0:0".split(":")[:3])
            hour = hour % 12 + 12 * (half in "Pp") if half else hour
            return cell_text(datetime.datetime(year, month, day, hour, minute, second))
        return cell
