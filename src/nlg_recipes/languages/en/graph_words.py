"""The English words that reading a graph adds to it."""

import re
from collections.abc import Mapping

# The commonest codes of UN/CEFACT, which schema.org's `unitCode` takes.
_UNIT_CODES = {
    **{"KGM": "kg", "GRM": "g", "TNE": "t", "LBR": "lb", "ONZ": "oz", "LTR": "l", "MLT": "ml", "CEL": "°C"},
    **{"MTR": "m", "CMT": "cm", "MMT": "mm", "KMT": "km", "INH": "inches", "FOT": "ft", "MTK": "m²", "KMH": "km/h"},
    **{"WTT": "W", "KWT": "kW", "KWH": "kWh", "VLT": "V", "HUR": "hours", "MIN": "minutes", "DAY": "days"},
    **{"MON": "months", "ANN": "years"},
    # And those of QUDT.
    **{"KiloGM": "kg", "GM": "g", "MilliGM": "mg", "TONNE": "t", "LB": "lb", "L": "l", "MilliL": "ml"},
    **{"M": "m", "CentiM": "cm", "MilliM": "mm", "KiloM": "km", "M2": "m²", "KiloM2": "km²", "M3": "m³", "FT": "ft"},
    **{"KiloM-PER-HR": "km/h", "M-PER-SEC": "m/s", "KiloW": "kW", "KiloW-HR": "kWh", "DEG C": "°C", "DEG F": "°F"},
    **{"SEC": "seconds", "HR": "hours", "YR": "years", "PERCENT": "percent"},
}
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_VERB_PHRASE = re.compile(r"^(?:is|\w+[^sui\W]s|\w{2,}[^e\W]ed|made)\b|\b(?:as|at|by|for|from|in|of|on|to|with)$")


class EnglishGraphWords:
    """`GraphWords` says what each member is for."""

    code, is_a, other_name, member, thing = "en", "is a", "also known as", "item", "thing"
    unit_codes: Mapping[str, str] = _UNIT_CODES

    def role(self, predicate: str, kind: str) -> str | None:
        noun = predicate.removeprefix("has ")
        if noun.endswith("s") and kind.endswith(noun[:-1]):  # schema.org's "offers"
            return noun[:-1]
        return None if _VERB_PHRASE.search(noun) else noun

    def counted(self, noun: str, number: int, count: int) -> str:
        if number > len(_ORDINALS):
            return f"{noun} {number}"
        return f"{_ORDINALS[number - 1]} {noun}" if count > 1 else noun

    def owned(self, owner: str, role: str) -> str:
        return f"{owner}'s {role}"

    def unnamed(self, kind: str, number: int = 1, count: int = 1) -> str:
        return f"the {self.counted(f'unnamed {kind}', number, count)}"

    def empty_value(self, after_noun: bool) -> str:
        return "unnamed" if after_noun else "something"
