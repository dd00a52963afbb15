"""Cutting a passage into parts of one subject each, and joining their texts by rule.

A model that reads several subjects at once gives the facts of one to another, and no check catches them all.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from nlg_recipes.triples.facts import Fact, Passage, facts_of
from nlg_recipes.triples.language import TripleLanguage


class Part(NamedTuple):
    passage: list[list[Fact]]
    goes_on: bool  # whether it continues the sentence before it


def subject_parts(passage: Passage, familiar: Collection[str]) -> list[Part]:
    """A subject's successive sentences stay together, if all or none of them have only `familiar` predicates."""

    def kind(facts: Sequence[Fact]) -> tuple[str, bool]:
        return facts[0].subject, all(fact.triple.predicate in familiar for fact in facts)

    parts: list[Part] = []
    for sentence in passage:
        subjects = list(dict.fromkeys(fact.subject for fact in sentence))
        for place, subject in enumerate(subjects):
            own = [fact for fact in sentence if fact.subject == subject]
            # The fact that leads to the next subject comes last, where a relative clause can follow it.
            own.sort(key=lambda fact: fact.object in subjects[place + 1 : place + 2])
            # After a relative clause, an `it` would be taken for the main clause's subject.
            if not place and parts and not parts[-1].goes_on and kind(parts[-1].passage[0]) == kind(own):
                parts[-1].passage.append(own)
            else:
                parts.append(Part([own], goes_on=place > 0))
    return parts


def joined(parts: Sequence[Part], texts: Sequence[str], language: TripleLanguage) -> str:
    """The parts' texts in the sentences of the passage that they were cut from."""
    facts, text = [fact for part in parts for fact in facts_of(part.passage)], texts[0]
    for before, part, following in zip(parts, parts[1:], texts[1:], strict=False):
        if part.goes_on:
            text = language.continued(text, before.passage[-1], following, part.passage[0], facts)
        elif not before.goes_on and before.passage[0][0].subject == part.passage[0][0].subject:
            previous = language.sentences(text, facts)[-1]
            text = f"{text} {language.with_pronoun(before.passage[-1], previous, part.passage[0], following)}"
        else:
            text = f"{text} {following}"
    return text
