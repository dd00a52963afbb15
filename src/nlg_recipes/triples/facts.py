"""A fact: a triple that has been read, with the words that a language says it in."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from nlg_recipes.triples.triple import Triple
from nlg_recipes.triples.values import Value
from nlg_recipes.triples.wording import Wording

if TYPE_CHECKING:
    from nlg_recipes.triples.language import TripleLanguage


class Clause(NamedTuple):
    """How a predicate is said, in a form that can be joined with others.

    form         pattern
    verb         what follows the subject: `was born in {object}`
    attribute    what the subject has one of: `width`
    sentence     all of it: `{object} is a parent of {subject}`
    """

    form: Literal["verb", "attribute", "sentence"]
    pattern: str
    is_users: bool = False  # a user's own wording, which a model may not change

    @property
    def words(self) -> str:
        return " ".join(re.sub(r"\{(subject|object|a)\}", " ", self.pattern).split())


class Fact(NamedTuple):
    triple: Triple  # in plain words, as a planner reads it
    subject: str  # as a text says it, like the object
    object: str
    value: Value  # the object's
    clause: Clause
    leads_on: bool = False  # the object is the subject of another fact in the same text

    @property
    def claim(self) -> tuple[str, Clause, str]:
        """The same for all spellings of a fact."""
        return self.subject, self.clause, self.object


Passage = Sequence[Sequence[Fact]]  # the few sentences of a plan that a model writes at once


def read_facts(
    triples: Iterable[Triple], language: "TripleLanguage", wording: Wording | None = None
) -> list[Fact | None]:
    """Each triple as a fact, or None where its value is empty.

    Args:
        triples: As their source spells them.
        language: Says their values and predicates.
        wording: A user's own patterns for some predicates.
    """
    return [language.fact(triple, wording.pattern(triple.predicate) if wording else None) for triple in triples]


def facts_of(passage: Passage) -> list[Fact]:
    return [fact for sentence in passage for fact in sentence]
