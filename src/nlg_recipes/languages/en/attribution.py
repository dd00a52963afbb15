"""Which of a passage's subjects a text gives a fact to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.patterns import any_of

_PRONOUN = re.compile(r"(?:It|Its) ")
_RELATIVE = re.compile(r",? (?:which|who|whose) ")
_ABBREVIATIONS = {"United States": ("US", "U.S.", "USA"), "United Kingdom": ("UK", "U.K.")}


def misattributed(fact: Fact, facts: Sequence[Fact], text: str) -> Iterator[str]:
    """A fact that `it`, `which` or `and` gives to another of the passage's subjects."""
    subjects = tuple(sorted({other.subject for other in facts}, key=lambda subject: (-len(subject), subject)))
    if len(subjects) < 2 or sum(other.object == fact.object for other in facts) > 1:
        return
    text = _with_whole_names(text, subjects, tuple(other.object for other in facts))
    value = re.escape(fact.object)
    if fact.value.date and fact.value.date.day:
        value += rf"|[A-Z][a-z]+\.? {fact.value.date.day}(?:st|nd|rd|th)?,? {fact.value.date.year}"
    mentions = [match.start() for match in re.finditer(rf"(?<!\w)(?:{value})(?!\w)", text)]
    name, topic, start = re.compile("|".join(map(re.escape, subjects))), None, 0
    if len(mentions) != 1:
        return
    for sentence in re.split(r"(?<=[.!?] )(?=It\b|Its\b|The\b|" + name.pattern + ")", text):
        named = list(name.finditer(sentence))
        if not _PRONOUN.match(sentence):
            topic = named[0][0] if named and len(sentence[: named[0].start()].split()) < 6 else None
        if (place := mentions[0] - start) < len(sentence):
            break
        start += len(sentence)
    before = [match for match in named if match.end() <= place]
    # The subject may follow its value, or hold it, as `Dunlow, Texas` holds the state that it is part of.
    if topic is None or any(match[0] == fact.subject and match.end() > place for match in named):
        return
    owners = {topic, *(match[0] for match in before)}
    if (before and before[-1] is not named[0]) or (before and _PRONOUN.match(sentence)):
        between = sentence[before[-1].end() : place]
        if _RELATIVE.match(between) and " and " not in between and between.count(",") < 2:
            owners = {before[-1][0]}
        elif re.match(r",? and (?:is|was|has|its?) ", between) and not _RELATIVE.search(sentence[:place]):
            owners = {topic}
    if fact.subject not in owners:
        yield f"gives {fact.triple.predicate} to another subject"


@lru_cache(maxsize=256)
def _with_whole_names(text: str, subjects: tuple[str, ...], objects: tuple[str, ...]) -> str:
    """The text with each subject spelled as the facts have it, in whatever case or short form the text has it."""
    short = [(form, subject) for subject in subjects for form in _short_forms(subject)]
    uses = Counter(form.lower() for form, _ in short)
    spellings: dict[str, str | None] = {form.lower(): subject for form, subject in short if uses[form.lower()] == 1}
    # An object stays as it is, so that no short form is found inside it.
    spellings |= dict.fromkeys(map(str.lower, objects)) | {subject.lower(): subject for subject in subjects}

    def whole(match: re.Match[str]) -> str:
        is_word = len(match[0]) < 3 and match[0].islower()  # `a` is not the team A, and `us` no country
        return match[0] if is_word else spellings.get(match[0].lower()) or match[0]

    return re.sub(any_of(spellings), whole, text, flags=re.IGNORECASE)


def _short_forms(name: str) -> set[str]:
    """Without a remark in brackets, a region, the full stops of initials, or the `language` of `English language`."""
    bare = re.sub(r" \(.*\)$", "", name)
    forms = {bare, bare.partition(", ")[0], bare.replace(".", ""), re.sub(r" (?:language|music|people)$", "", bare)}
    return {*forms, *_ABBREVIATIONS.get(name, ())} - {name, ""}
