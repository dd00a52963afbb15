"""Joining texts that were written apart, as the draft would join their facts."""

import re
from collections.abc import Sequence

from nlg_recipes.languages.en.draft import draft
from nlg_recipes.languages.en.referents import kind_of, suggests_person
from nlg_recipes.triples.facts import Fact

_VERB = r"(?:is|was|are|were|has|had|have|won|wrote|took|fought|[a-z]{2,}(?:s|ed))"


def with_pronoun(before: Sequence[Fact], previous: str, facts: Sequence[Fact], text: str) -> str:
    name = rf"(?:The )?{re.escape(facts[0].subject)}"
    # The draft knows when `it` is safe, but only if the sentence before opens with the subject, as its own does.
    if not re.match(rf"(?:{name}|Its?) ", previous) or not draft([before, facts])[1].startswith(("It ", "Its ")):
        return text
    opening = re.match(rf"{name} (?=([a-z]+) )", text)
    is_verb = opening and (opening[1] in ("is", "was", "has", "had") or f" {opening[1]} " in draft([facts])[0])
    return f"It {text[opening.end() :]}" if opening and is_verb and opening[1].endswith(("s", "d")) else text


def continued(first: str, before: Sequence[Fact], second: str, facts: Sequence[Fact], context: Sequence[Fact]) -> str:
    values = [value for fact in context for value in (fact.subject, fact.object)]
    if re.search(r"\. Its? ", second):  # in one sentence with another subject, the pronoun could be either
        return f"{first} {second}"
    start = first if any(first.endswith(value) for value in values) else first.removesuffix(".")
    subject = facts[0].subject
    name = rf"(?i:(?:the )?{re.escape(subject)}|{re.escape(re.sub(r' [(].*[)]$', '', subject))})"
    leading = [fact for fact in before if fact.object.lower() == subject.lower()]
    # After a list, or after `New York` for York, a relative pronoun could mean more than the subject.
    is_alone = len(leading) == 1 and sum(fact.clause == leading[0].clause for fact in before) == 1
    is_inside = any(value != subject and value.endswith(f" {subject}") for value in values)
    kind = kind_of(subject, context) or ("thing" if suggests_person(subject) is False else None)
    relative = _relative(second, name, kind, len(facts))
    if relative and is_alone and not is_inside and re.search(rf" {name}$", start):
        return f"{start}, {relative}"
    is_name = any(second.startswith(value) for value in values) or not re.match(r"(?:The|An?|In|On|There) ", second)
    link = "; " if ", and " in first + second else ", and "
    return start + link + (second if is_name else second[0].lower() + second[1:])


def _relative(text: str, name: str, kind: str | None, facts: int) -> str | None:
    """The text as a relative clause, if it opens with the name or with one attribute of it."""
    if kind and (said := re.fullmatch(rf"{name} ({_VERB} .*)", text)) and not re.search(r" its? ", said[1]):
        return f"{'who' if kind == 'person' else 'which'} {said[1]}"
    owned = re.fullmatch(rf"(?:The ([a-z -]+) of {name}|{name}'s? ([a-z -]+?)) ((?:is|was|are|were) .*)", text)
    return f"whose {owned[1] or owned[2]} {owned[3]}" if owned and facts == 1 else None
