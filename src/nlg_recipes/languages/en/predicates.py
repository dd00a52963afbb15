"""A predicate's name as English words: split, with its abbreviations spelled out and its unit set apart."""

import re
from functools import lru_cache
from typing import NamedTuple

from nlg_recipes.languages.en.word_classes import is_known, word_set
from nlg_recipes.triples.values import read_value

_HUMP = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-z])(?=[A-Z][a-z]{2})|(?<=[A-Z][a-z])(?=[A-Z])|(?<=^a)(?=[A-Z])"
    r"|(?<=[a-z]{2})(?=\d)|(?<=[A-Z\d])(?=[A-Z][a-z]{2})|(?<=[A-Z]{2})(?=Of|In|To)"
)
_SPELLED_OUT = """max:maximum min:minimum avg:average qty:quantity amt:amount pct:percentage temp:temperature
    dept:department addr:address desc:description est:estimated dob:date_of_birth yoy:year-on-year ytd:year-to-date
    prep:preparation lat:latitude lon:longitude lng:longitude tel:telephone org:organization mgr:manager ref:reference
    vs:versus approx:approximate wifi:Wi-Fi ph:pH e-mail:email num:number nr:number no.:number january:January
    february:February april:April june:June july:July august:August september:September october:October
    november:November december:December"""
_ABBREVIATIONS = dict(pair.replace("_", " ").split(":") for pair in _SPELLED_OUT.split())
_ACRONYMS = word_set(
    """abv api asin bmi ceo cfo co2 cpc cpu ctr cto doi ean ebitda epc eps eta gdp gpa gps gpu gtin hq hr http iata iban
    icao id imdb ip isbn isin issn lccn mpn msrp nasa oclc os ram roi sku sla sms ssl upc uri url usb utc utm uv vat vin
    vip"""
)
_UNITS = {
    **{unit: f" {unit}" for unit in word_set("mm cm m km kg g mg ml ft lb lbs oz mph rpm ms ppm kcal sqft sqm ha")},
    **{unit.lower(): f" {unit}" for unit in word_set("kW kWh MW GB MB TB GHz MHz Hz mAh Mbps USD EUR GBP CHF dB kPa")},
    **{unit: f" {unit}" for unit in word_set("metres meters feet miles kilometres kilometers grams litres inches")},
    **{unit: f" {unit}" for unit in word_set("seconds minutes hours days weeks months years tonnes acres knots")},
    **{"min": " minutes", "mins": " minutes", "sec": " seconds", "hrs": " hours", "kmh": " km/h", "kph": " km/h"},
    **{"pct": "%", "percent": "%", "%": "%", "c": " °C", "celsius": " °C", "metre": " metres", "m2": " m²", "l": " l"},
}
# A unit of time after these is what is counted: `opening hours`, `sick days`.
_MEASURED = word_set(
    "age delay duration interval length life period runtime time timeout tenure term "
    " wait warranty latency in cook prep walk drive"
)
_TIME_UNITS = word_set("seconds minutes hours days weeks months years")
# What camelCase and snake_case cannot hyphenate.
_COMPOUNDS = re.compile(
    r"\b(?:(?:check|sign|walk|log|add|buy|opt|plug) (?:ins?|ons?)|built in(?= )|(?:check|opt) out"
    r"|drop off|^no (?:shows?|votes?)|off peak"
    r"|(?:pick|hook|start|back|set|follow|warm|top|sign) up|(?:voice|take|lay|roll) over|half life|(?:full|part) time"
    r"|on (?:site|call|time)|(?:sub|non|pre|co) (?!of)\w+|^in (?:store|app|house)|\w+ free(?= ))\b(?! (?:by|on|at|in)$)"
)
_IDENTIFIERS = word_set(
    """id identifier code username handle login sku isbn issn doi version zip postcode phone telephone fax pin hash
    checksum key slug filename path email url tag ean gtin upc iban vin reference extension"""
)


class Predicate(NamedTuple):
    words: tuple[str, ...]  # in lower case, but for acronyms and names
    unit: str  # one that the name gives for a bare number, with its blank: `weight_kg`
    is_identifier: bool

    @property
    def text(self) -> str:
        return " ".join(self.words)


@lru_cache(maxsize=16384)
def read_predicate(field: str, of_number: bool = False) -> Predicate:
    """`of_number` says that the value is a bare number, to which a unit in the name then goes."""
    name = read_value(field, is_identifier=True).text.rstrip("?:") or field
    # Of DBpedia's `associatedBand/associatedMusicalArtist`, either half says it.
    name = name.rpartition("/")[2] if re.fullmatch(r"[a-z]+[A-Z]\w+/[a-z]+[A-Z]\w+", name) else name
    pieces = _HUMP.sub(" ", name.replace("_", " ")).split() if " " not in name else name.replace("_", " ").split()
    if len(pieces) == 1 and pieces[0].count("-") > 1:
        pieces = pieces[0].replace("-", " ").split()
    is_symbol = len(name) < 7 and re.search(r"[A-Z]\d", name)  # HbA1c
    pieces = [name] if is_symbol else pieces or [name]
    # In running words a capital marks a name. In camelCase, Title Case or ALL CAPS it marks nothing.
    capitals_tell = " " in name and any(piece.islower() and len(piece) > 3 for piece in pieces)
    words = [
        _cased(piece, capitals_tell and (place > 0 or not is_known(piece.lower())), name)
        for place, piece in enumerate(pieces)
    ]
    unit = ""
    if of_number and len(words) > 1 and (last := words[-1].lower().strip("()[]")) in _UNITS:
        counted = last in _TIME_UNITS and words[-2] not in _MEASURED and words[-1] == last
        # `wait_min` is in minutes and `temp_c` in degrees, but not `salary_min` or `hepatitis_c`.
        counted |= last == "min" and words[-2] not in _MEASURED
        counted |= last == "c" and not {"temp", "temperature", "high", "low", "point"} & set(words)
        if not counted and words[-2] not in ("per", "of", "vitamin", "to") and not words[-2].isdigit():
            unit, words = _UNITS[last], words[: -2 if words[-2] == "in" and len(words) > 2 else -1]
    if (words[0] in ("num", "nb", "n", "#") or words[:2] == ["no", "of"]) and len(words) > 1 and of_number:
        words = ["number", "of", *words[1 + (words[1] == "of") :]] if words[1:] != ["of"] else words
    elif words[-1] == "no" and len(words) > 1:
        words[-1] = "number"
    if words[-1] in ("max", "min", "avg", "total") and len(words) > 1 and words[-2] not in ("per", "in"):
        words = ["total", *words[:-1]] if words[-1] == "total" else [words[-1], *words[:-1]]
    text = " ".join(_ABBREVIATIONS.get(word, word) for word in words).replace("per minimum", "per minute")
    text = re.sub(r"\b(?:in )?(?:fy|FY) ?(\d\d(?:\d\d)?)$", r"in FY\1", text)
    text = re.sub(
        r"(?<!\bin)(?<!\bof)(?<!\bfor)(?<!since) ((?:[qQ][1-4] )?(?:19|20)\d\d)$", lambda m: f" in {m[1].upper()}", text
    )
    text = _COMPOUNDS.sub(lambda compound: compound[0].replace(" ", "-"), text)
    last = text.split()[-1].lower()
    return Predicate(tuple(text.split()), unit, last in _IDENTIFIERS or (last == "number" and len(words) > 1))


def _cased(word: str, keep: bool, name: str) -> str:
    lower = word.lower()
    if lower in _ACRONYMS:
        return word.upper()
    if word.isupper() and len(word) > 1:
        shouted = name.isupper() and (is_known(lower) or len(word) > 5 or lower in _ABBREVIATIONS)
        return lower if shouted or lower in ("of", "by", "in", "is", "to", "at", "on", "for", "has") else word
    return word if keep or not (word.istitle() or word.islower()) else lower
