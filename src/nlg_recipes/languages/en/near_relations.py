"""English relations that lie close to each other, for making a checker's wrong examples by rule."""

import re

# With these, a fact that is turned round or given to a neighbouring subject may well stay true.
LOOSE = re.compile(
    r"\b(with|spouse|married|partner\w*|sibling|sister|brother|twin\w*|related|relative|associated|affiliat\w+|border\w*"
    r"|adjacent|near\w*|neighbou?r\w*|opposite|opponent|rival|equivalent|same|similar|different|synonym|alias|known|name"
    r"|nickname|connect\w*|link\w*|friend|colleague|co\w+or|country|locat\w+|city|state|region|part|variation\w*|title)\b"
)


def _both_ways(pairs: str) -> dict[str, str]:
    return {word: other for pair in pairs.split(",") for word, other in (pair.split(), pair.split()[::-1])}


OPPOSITES = _both_ways(
    """min max, minimum maximum, first last, start end, starts ends, before after, birth death, born died,
    opened closed, opens closes, opening closing, upstream downstream, north south, east west, highest lowest,
    previous next, predecessor successor, preceded succeeded, buyer seller, lender borrower, landlord tenant,
    sender recipient, origin destination, departure arrival, departs arrives, parent child, width height,
    length depth, annual monthly, daily weekly, gross net, input output, import export, winner loser,
    includes excludes, allowed required, average total, home away, from until, employer employee, teacher student,
    author editor, director producer, owner operator, current former, upper lower, inner outer"""
)
UNITS = _both_ways(
    """kg lb, g mg, km miles, cm mm, m ft, ml l, °C °F, GB MB, kW MW, $ £, € $, days weeks, hours minutes,
    months years, million billion"""
)
# Words that make an attribute another one, by the kind of its value.
QUALIFIERS = {
    "number": ("maximum", "minimum", "average", "annual", "previous", "planned", "estimated", "daily", "initial"),
    "name": ("former", "deputy", "first", "proposed", "backup", "original"),
}
