"""Rules that hold a text to its facts: what it lacks, and what an edit of the draft has changed."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.attribution import misattributed
from nlg_recipes.languages.en.constructions import misbuilt, misjoined, parallel
from nlg_recipes.languages.en.draft import draft, possessive
from nlg_recipes.languages.en.kinship import DISPENSABLE, are_kin, telling_words
from nlg_recipes.languages.en.mentions import find_value, has_signs, is_mentioned, readings, words
from nlg_recipes.languages.en.referents import kind_of
from nlg_recipes.languages.en.respelling import respelled
from nlg_recipes.languages.en.rewording import keeps_words, lost_qualifiers
from nlg_recipes.languages.en.values import month_name
from nlg_recipes.languages.en.word_classes import PREPOSITIONS, word_set
from nlg_recipes.triples.facts import Fact, Passage, facts_of

_NEGATION = re.compile(r"\b(?:no|not|never|cannot|without|neither|nor|none|non)\b|n['’]t\b", re.IGNORECASE)
_NUMBER = re.compile(r"\S*\d\S*(?: (?:thousand|[mb]illion|trillion))?|\b(?:three|four|five|six|seven|eight|nine|ten)\b")
_GENDERED = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]ers?|[Hh]im)\b")
_MALE, _FEMALE = word_set("he his him"), word_set("she her hers")
_CURRENCY_NAMES = {"$": "dollar|USD", "£": "pound|GBP", "€": "eur", "¥": "yen", "%": "percent|per cent", "°": "degree"}


def lacks(fact: Fact, text: str) -> bool:
    if not _holds(fact.subject, text):
        return True
    value = fact.value
    if value.kind in ("yes", "no") or (fact.object in text and value.kind == "name"):
        return False
    if fact.object.lower() == "deceased" and "died" in words(text):
        return False
    if value.kind == "code":
        return not _is_verbatim(fact.object, text, re.IGNORECASE)
    if value.date:
        year, month, day, _ = value.date
        if (year <= 0) != bool(re.search(rf"\b{max(1, abs(year))} ?B\.?C", text, re.IGNORECASE)):
            return True
        if month and (month, day) != (1, 1) and not _has_month(month, text):  # databases write 1 January for a year
            return True
        return not _holds(f"{abs(year):04}-{month:02}-{day:02}" if day else fact.object.removesuffix(" BC"), text)
    if value.kind == "number":
        sign = "-" * bool(set(value.prefix) & set("-−"))
        scale = re.match(r" (?:thousand|[mb]illion|trillion)|", value.unit)
        return not _holds(f"{sign}{value.text}{scale[0] if scale else ''}", text)
    return not _holds(fact.object, text)


def changes(passage: Passage, text: str, familiar: Collection[str]) -> list[str]:
    facts, drafted = facts_of(passage), " ".join(draft(passage))
    found = [change for fact in facts for change in _lost(fact, text, fact.triple.predicate in familiar)]
    new = [fact for fact in facts if fact.triple.predicate not in familiar]
    found += [change for fact in new for change in misbuilt(fact, facts, drafted, text)]
    found += [change for fact in facts for change in misattributed(fact, facts, text)]
    found += _shortened(facts, text)
    return [*found, *_crossed(facts, text), *misjoined(facts, drafted, text), *_added(facts, drafted, text)]


def mended(text: str, facts: Sequence[Fact]) -> str:
    return without_guessed_gender(parallel(respelled(text, facts)), facts)


def without_guessed_gender(text: str, facts: Sequence[Fact]) -> str:
    if not _guesses_gender(text, facts):
        return text
    subjects = list(dict.fromkeys(fact.subject for fact in facts))
    people = [subject for subject in subjects if kind_of(subject, facts) == "person"] if subjects[1:] else subjects
    if len(people) != 1:
        return text

    def named(pronoun: re.Match[str]) -> str:
        owns = pronoun[0].lower() == "his" or (pronoun[0].lower() == "her" and re.match(r" \w", text[pronoun.end() :]))
        return possessive(people[0]) if owns else people[0]

    # A second verb can share the sentence's subject, which reads better than the name again.
    shared = rf"((?:^|\. )(?:{re.escape(people[0])}|He|She) (?:(?!\. | wh[a-z]+ | and ).)+ and) s?he "
    return _GENDERED.sub(named, re.sub(shared, r"\1 ", text))


def _guesses_gender(text: str, facts: Sequence[Fact]) -> bool:
    if not (pronouns := _GENDERED.findall(text)):
        return False
    given = {word for fact in facts if fact.value.kind != "number" for word in words(" ".join(fact.triple))}
    allowed = given | _MALE if "male" in given else given
    allowed = allowed | _FEMALE if "female" in given else allowed
    return not all(pronoun.lower() in allowed for pronoun in pronouns)


def _holds(value: str, text: str) -> bool:
    return is_mentioned(value, words(text)) and has_signs(value, text)


def _has_month(month: int, text: str) -> bool:
    in_digits = rf"\d ?[-/.] ?0?{month}\b|\b0?{month} ?[-/.] ?\d|\b{month:02} \d"
    return bool(re.search(rf"\b{month_name(month)[:3]}|{in_digits}", text, re.IGNORECASE))


def _is_verbatim(value: str, text: str, flags: int = 0) -> bool:
    return bool(re.search(rf"(?<![\w+<>=]){re.escape(value)}(?![\w+]|[.,-]\d)", text, flags))


def _lost(fact: Fact, text: str, is_familiar: bool) -> Iterator[str]:
    """Stricter than `lacks`, since a false alarm here costs only style."""
    value = fact.value
    if lacks(fact, text):
        yield f"lacks a value of {fact.triple.predicate}"
        return
    exact = [fact.subject] if value.kind in ("yes", "no", "date", "number") else [fact.subject, fact.object]
    for name in exact:
        # Under a familiar relation a long name may lose a word. Elsewhere every word of it counts.
        bare = re.sub(r" \(.*\)$", "", name)
        codes = [part for part in re.findall(r"[^\s,()]+", bare) if re.search(r"[A-Za-z]\S*\d|\d\S*[A-Z]|[_+]", part)]
        whole = not readings(bare) or find_value(bare, words(text))[0] == 1
        # Elsewhere an ending is a liberty, but Paula is not Paul, and the grade A is no article.
        codes += [bare] if not is_familiar and len(bare) == 1 else []
        needed = (part for part in words(re.sub(r" (?:language|music|people)$", "", bare)) if part != "the")
        whole &= is_familiar or name != fact.subject or all(part in words(text) for part in needed)
        if not (whole or is_familiar) or not all(_is_verbatim(code, text) for code in codes):
            yield f"changes {name}"
    if value.kind == "code" and not _is_verbatim(fact.object, text):
        yield f"changes {fact.object}"
    if value.kind == "number" and not _keeps_unit(fact, text, is_familiar):
        yield f"changes the unit of {fact.object}"
    if value.date and (value.date.time.split(" UTC")[0] not in text or not is_mentioned(fact.object, words(text))):
        yield f"changes {fact.object}"
    yield from (f"loses the {word} of {fact.triple.predicate}" for word in lost_qualifiers(fact, text))
    if fact.clause.is_users:
        chunks = (chunk.strip(" ,").casefold() for chunk in re.split(r"\{\w+\}", fact.clause.pattern))
        if not all(chunk in text.casefold() for chunk in chunks) or _is_turned(fact, text):
            yield f"departs from the wording of {fact.triple.predicate}"
    elif not is_familiar and not keeps_words(fact, text):
        yield f"loses words of {fact.triple.predicate}"
    elif _is_turned(fact, text):
        yield f"turns {fact.triple.predicate} round"


def _shortened(facts: Sequence[Fact], text: str) -> Iterator[str]:
    """A long name may lose a word, but not so that another value stands for it, as `Sarn` for `Sarn Airport`."""
    values = {value for fact in facts for value in (fact.subject, fact.object)}
    for subject in {fact.subject for fact in facts}:
        name = re.sub(r",.*| \(.*\)$", "", subject)
        is_whole = " ".join(words(name)) in " ".join(words(text))
        if not is_whole and any(name.startswith(f"{other} ") for other in values):
            yield f"shortens {subject}"


def _keeps_unit(fact: Fact, text: str, is_familiar: bool) -> bool:
    if _is_verbatim(fact.object, text):
        return True
    marks = re.findall(r"[^\w\s.,()/+−-]", fact.value.prefix + fact.value.unit)
    if not all(mark in text or re.search(_CURRENCY_NAMES.get(mark, r"\Z."), text) for mark in marks):
        return False
    unit = words(re.sub(r"[\d.,]", "", fact.object))
    if re.fullmatch(r" ?[A-Za-z]{1,3}", fact.value.unit):  # a symbol, whose case counts
        return bool(re.search(rf"\d[ -]?{fact.value.unit.strip()}\b", text))
    short = re.findall(r"\d ?(?:sq\.? ?)?([a-z]{1,3})\b", text)
    if is_familiar and unit and any(symbol[0] in {part[0] for part in unit} for symbol in short):
        return True  # `km/s` may stand for `kilometres per second`
    return all(any(are_kin(part, word) for word in words(text)) for part in unit)


def _is_turned(fact: Fact, text: str) -> bool:
    """Whether the subject and the object have changed places around the clause's own words, or its verb its voice."""
    form, pattern, _ = fact.clause
    if fact.value.kind not in ("name", "code") or "{object}" not in pattern + "{object}" * (form == "attribute"):
        return False
    subject, value = re.escape(fact.subject), re.escape(fact.object)
    if form == "attribute":
        name = re.escape(pattern)
        turned = rf"{name} of (?:the )?{value},? (?:is|was)|{subject} (?:is|was) (?:the|an?) {name} of (?:the )?{value}"
        return bool(re.search(rf"{turned}|{value}'s {name} (?:is|was) {subject}", text, re.IGNORECASE))
    parts = fact.clause.words.split()
    if (other := {"to": "from", "from": "to"}.get("".join(parts[-1:]))) and re.search(
        rf"{re.escape(parts[-2:][0])} {other} (?:the )?{value}", text
    ):
        return True
    telling = [part for part in parts if part not in DISPENSABLE and part not in PREPOSITIONS]
    if not telling:
        return False
    found = words(text)
    places = [place for place, word in enumerate(found) if are_kin(telling[0].lower(), word)]
    (_, subject_at), (_, object_at) = find_value(fact.subject, found), find_value(fact.object, found)
    between = [place for place in places if min(subject_at, object_at) < place < max(subject_at, object_at)]
    if len(places) != 1 or not between or (word_classes.is_noun(found[places[0]]) and found[places[0]] != telling[0]):
        return False
    swapped = (object_at < subject_at) != (form == "sentence" and pattern.find("{object}") < pattern.find("{subject}"))
    passive = "by" in found[places[0] + 1 : max(subject_at, object_at)][: None if "by" in parts else 2]
    return swapped != (passive != ("by" in parts))


def _crossed(facts: Sequence[Fact], text: str) -> Iterator[str]:
    """Facts that have changed values or answers with each other, as in a width and a depth that are swapped."""
    found = words(text)

    def place(wanted: Collection[str], match: Callable[[str, str], bool] = str.__eq__) -> int | None:
        places = [at for at, word in enumerate(found) if any(match(part, word) for part in wanted)]
        return places[0] if places and places[-1] - places[0] < len(wanted) + 1 else None

    def apart(first: str, second: str, match: Callable[[str, str], bool] = str.__eq__) -> bool | None:
        """Whether the words of the first alone stand before those of the second alone; None if that is unclear."""
        mine, theirs = set(words(first)) - DISPENSABLE, set(words(second)) - DISPENSABLE
        here, there = place(mine - theirs, match), place(theirs - mine, match)
        return None if here is None or there is None or here == there else here < there

    for first, second in combinations(facts, 2):
        is_parallel = first.subject != second.subject and first.triple.predicate == second.triple.predicate
        if first.value.kind != second.value.kind or not (is_parallel or first.subject == second.subject):
            continue
        labels = (
            apart(first.subject, second.subject)
            if is_parallel
            else apart(first.clause.words, second.clause.words, are_kin)
        )
        if {labels, apart(first.object, second.object)} == {True, False}:
            yield f"swaps the values of {first.triple.predicate} and {second.triple.predicate}"
    for fact in (fact for fact in facts if fact.value.kind in ("yes", "no")):
        telling = telling_words(fact.clause.words)
        clauses = [
            part
            for part in re.split(r"[,;.] | and | but ", text)
            if telling and all(_has_kin(word, part) for word in telling)
        ]
        if len(clauses) == 1 and bool(_NEGATION.search(clauses[0])) != bool(_NEGATION.search(fact.clause.pattern)):
            yield f"changes the answer of {fact.triple.predicate}"


def _has_kin(wanted: str, text: str) -> bool:
    return any(are_kin(wanted, word) for word in words(text))


def _added(facts: Sequence[Fact], drafted: str, text: str) -> Iterator[str]:
    given = {*words(drafted), *(word for fact in facts for word in words(" ".join(fact.triple)))}
    given |= {word for fact in facts for value in fact.triple[::2] for reading in readings(value) for word in reading}
    for mark, name in _CURRENCY_NAMES.items():
        if mark in text and mark not in drafted and not re.search(name, drafted, re.IGNORECASE):
            yield f"adds {mark}"
    rest = text
    for value in sorted({value for fact in facts for value in (fact.subject, fact.object)}, key=len, reverse=True):
        rest = rest.replace(value, "it") if re.search(r"[^\W\d]{3}", value) else rest
    numbers = words(" ".join(_NUMBER.findall(rest)))
    names = words(" ".join(re.findall(r"(?<=[\w,] )(?:[A-Z]\w+ ?)+", rest)))
    for word in {*(number for number in numbers if number[0].isdecimal()), *names} - given - DISPENSABLE:
        if not any(are_kin(other, word) for other in given):
            yield f"adds {word}"
    # A year that is said once more dates another fact: born in 1952, and `graduated in 1952`.
    for year in {str(fact.value.date.year) for fact in facts if fact.value.date}:
        if words(text).count(year) > max(1, words(drafted).count(year)):
            yield f"repeats {year}"
    # So does a predicate's word say one thing more: `a law student, whose notable student is Ola`.
    for word, uses in Counter(word for fact in facts for word in {*telling_words(fact.triple.predicate)}).items():
        if words(text).count(word) > max(uses, words(drafted).count(word)) and words(rest).count(word) > uses:
            yield f"repeats {word}"
    if len(_NEGATION.findall(text)) != len(_NEGATION.findall(drafted)):
        yield "changes a negation"
    if (set(words(text)) - set(words(drafted))) & {"yes", "true", "false"}:
        yield "says yes or no as a word"
    if _guesses_gender(text, facts):
        yield "guesses a gender"
    for name in (re.escape(subject) for subject in {fact.subject for fact in facts}):
        # What a guessed pronoun becomes in `Ola Brekke began her career`.
        clumsy = rf"{name}(?!')(?:(?!\. ).)* (?!and |but |while )[a-z]+ {name}'"
        if re.search(clumsy, text) and not re.search(clumsy, drafted):
            yield "has a name in the place of a pronoun"
