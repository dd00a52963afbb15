"""Labelled examples for a checker: a right text whose triples are changed by rule, or a wrong one by its difference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en.checking import split_text
from nlg_recipes.languages.en.near_relations import LOOSE, OPPOSITES, QUALIFIERS, UNITS
from nlg_recipes.triples.facts import Fact
from nlg_recipes.triples.overlap import FactKeys, Overlap, word_keys
from nlg_recipes.triples.triple import Triple

SUPPORTED, UNKNOWN = 0, -1  # a word's label; from 1, the number of a group of words that holds an unsupported claim
_Change = tuple[Triple, str] | None  # with its verdict; None where the kind of fault does not suit the fact


@dataclass(frozen=True)
class Example:
    triples: list[Triple]
    words: list[str]
    verdicts: list[str]  # `unstated` where either `missing` or `contradicted` would do
    support: list[int]

    @classmethod
    def right(cls, triples: Sequence[Sequence[str]], text: str) -> "Example":
        """A text that states its triples. Those with an empty value are left out."""
        kept = [Triple(*triple) for triple in triples if triple_language().fact(Triple(*triple))]
        return cls(kept, text.split(), ["stated"] * len(kept), [SUPPORTED] * len(text.split()))

    @property
    def faithful(self) -> bool:
        return set(self.verdicts) == {"stated"} and max(self.support) <= SUPPORTED


def difference(right: Sequence[str], wrong: Sequence[str]) -> tuple[int, int, list[str]]:
    """The span of the right text's words that the wrong text replaces, and its words for them."""
    most = min(len(right), len(wrong))
    start = next((place for place in range(most) if right[place] != wrong[place]), most)
    tail = next((back for back in range(most - start) if right[-1 - back] != wrong[-1 - back]), most - start)
    return start, len(right) - tail, list(wrong[start : len(wrong) - tail])


class Faults:
    """Changes the triples of right examples, so that their texts no longer fit them.

    Args:
        pool: Triples of the same corpus, which lend their predicates and values.
        rng: The source of every choice.
    """

    def __init__(self, pool: Sequence[Triple], rng: Random) -> None:
        self._rng = rng
        self._by_kind: dict[str, list[Triple]] = {}
        self._by_predicate: dict[str, list[Triple]] = {}
        self._by_subject: dict[str, list[Triple]] = {}
        for triple in pool:
            if fact := triple_language().fact(triple):
                self._by_kind.setdefault(fact.value.kind, []).append(triple)
                self._by_subject.setdefault(triple.subject, []).append(triple)
                self._by_predicate.setdefault(triple.predicate, []).append(triple)

    def added(self, example: Example) -> Example:
        """Often with one more triple, which the text does not state. The words' labels stay right."""
        rng, model = self._rng, self._rng.choice(example.triples)
        fact = _fact(model)
        found = (
            self._omitted(example) or self._turned(model, fact, example) or self._other_subject(model, fact, example)
        )
        found = found or (self._other_predicate(model, fact, example) if rng.random() < 0.4 else None)
        if (
            not found
            and rng.random() < 0.3
            and (other := self._unsaid(rng.choice(self._by_kind[fact.value.kind]), example))
        ):
            found = other._replace(subject=model.subject), "missing"
        if not found or found[0] in example.triples:
            return example
        return replace(example, triples=[*example.triples, found[0]], verdicts=[*example.verdicts, found[1]])

    def changed(self, example: Example, share: float) -> Example:
        """With about this share of the triples changed or dropped, and at least one where that can be done."""
        rng, facts = self._rng, list(map(_fact, example.triples))
        kinds = (
            *(self._turned, self._other_predicate, self._other_subject, self._other_value),
            *(self._swapped_value, self._opposite, self._qualified, self._negated),
        )
        triples, verdicts = list(example.triples), list(example.verdicts)
        count = max(1, sum(rng.random() < share for _ in facts))
        chosen, claims = rng.sample(range(len(facts)), count), {}
        for place in chosen:
            if verdicts.count("dropped") < len(facts) - 1 and rng.random() < 0.3:
                verdicts[place], claims[place] = "dropped", True
                continue
            for kind in rng.sample(kinds, len(kinds)):
                if (found := kind(triples[place], facts[place], example)) and found[0] not in example.triples + triples:
                    triples[place], verdicts[place] = found
                    claims[place] = kind != self._qualified  # a text may say less than a fact and still be true
                    break
        kept = [place for place, verdict in enumerate(verdicts) if verdict != "dropped"]
        support = _support(example.words, facts, claims)
        return Example([triples[place] for place in kept], example.words, [verdicts[place] for place in kept], support)

    def _omitted(self, example: Example) -> _Change:
        """A true fact about one of the set's entities, with a value that the text lacks."""
        names = sorted({name for triple in example.triples for name in (triple.subject, triple.object)})
        said = word_keys(" ".join(example.words))
        known = [other for name in names for other in self._by_subject.get(name, ()) if other.object not in names]
        absent = [other for other in known if len((keys := FactKeys.of(_fact(other)).value) & said) < len(keys) / 2]
        return (self._rng.choice(absent), "missing") if absent else None

    def _turned(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        alike = fact.value.kind == "name" and fact.subject[0].isupper() == fact.object[0].isupper()
        if not alike or LOOSE.search(fact.triple.predicate):
            return None
        return Triple(triple.object, triple.predicate, triple.subject), "contradicted"

    def _other_predicate(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        other = self._unsaid(self._rng.choice(self._by_kind[fact.value.kind]), example)
        return (triple._replace(predicate=other.predicate), "unstated") if other else None

    def _other_subject(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        names = {other.subject for other in example.triples}
        if len(names) == 1 and self._rng.random() < 0.3:
            names = {other.object for other in example.triples if _fact(other).value.kind == "name"}
        names = {name for name in names - {triple.subject, triple.object} if name[0].isupper()}
        if not names or LOOSE.search(fact.triple.predicate):
            return None
        return triple._replace(subject=self._rng.choice(sorted(names))), "unstated"

    def _other_value(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        rng, value = self._rng, triple.object
        if fact.value.kind in ("yes", "no") or rng.random() < 0.4:  # the easiest fault, and one that suits most facts
            return None
        units = [part for part in re.findall(r"[$£€]|[^\s\d]+$", value) if part in UNITS]
        if fact.value.kind == "number" and units and rng.random() < 0.5:
            value = value.replace(units[0], UNITS[units[0]])
        elif fact.value.kind == "number" and value.startswith("-"):
            value = value[1:]
        elif fact.value.kind != "name" and (digit := re.search("[1-8]", value[3:] if fact.value.date else value)):
            place = digit.start() + 3 * bool(fact.value.date)
            value = f"{value[:place]}{int(value[place]) + 1}{value[place + 1 :]}"
        else:
            peers = [other for other in self._by_predicate.get(triple.predicate, ()) if other.object != value]
            value = rng.choice(peers or self._by_kind[fact.value.kind]).object
            if word_keys(value) <= word_keys(" ".join(example.words)):
                return None
        return triple._replace(object=value), _replacing(triple, example)

    def _swapped_value(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        values = [
            other.object
            for other in example.triples
            if _fact(other).value.kind == fact.value.kind and other.object not in (triple.subject, triple.object)
        ]
        if not values or fact.value.kind in ("yes", "no") or LOOSE.search(fact.triple.predicate):
            return None
        return triple._replace(object=self._rng.choice(values)), _replacing(triple, example)

    def _opposite(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        words = fact.triple.predicate.split()
        if not (word := next((word for word in words if word in OPPOSITES), None)):
            return None
        return triple._replace(predicate=" ".join(OPPOSITES[w] if w == word else w for w in words)), "unstated"

    def _qualified(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        if fact.clause.form != "attribute" or fact.value.kind not in QUALIFIERS or self._rng.random() < 0.5:
            return None
        qualifier = self._rng.choice(QUALIFIERS[fact.value.kind])
        if word_keys(qualifier) & word_keys(" ".join([*example.words, fact.clause.pattern])):
            return None
        return triple._replace(predicate=f"{qualifier} {fact.triple.predicate}"), "unstated"

    def _negated(self, triple: Triple, fact: Fact, example: Example) -> _Change:
        answer = {"yes": "false", "no": "true"}.get(fact.value.kind)
        return (triple._replace(object=answer), "contradicted") if answer else None

    def _unsaid(self, triple: Triple, example: Example) -> Triple | None:
        """The triple, unless the text may have its relation."""
        predicate, said = (
            _fact(triple).triple.predicate,
            " ".join([*example.words, *(t.predicate for t in example.triples)]),
        )
        return (
            None if LOOSE.search(predicate) or {k for k in word_keys(predicate) if k[4:]} & word_keys(said) else triple
        )


def _fact(triple: Triple) -> Fact:
    fact = triple_language().fact(triple)
    assert fact
    return fact


def _replacing(triple: Triple, example: Example) -> str:
    """The verdict on another value. Where a predicate has several, one more contradicts nothing."""
    return "unstated" if sum(other[:2] == triple[:2] for other in example.triples) > 1 else "contradicted"


def _support(words: list[str], facts: list[Fact], claims: dict[int, bool]) -> list[int]:
    """The words' labels once some facts are gone. `claims` says for each whether its words now claim too much."""
    sentences, keys = split_text(" ".join(words), facts), list(map(FactKeys.of, facts))
    sentence_of = [place for place, sentence in enumerate(sentences) for _ in sentence.split()]
    remaining = {key for place, fact in enumerate(keys) if place not in claims for side in fact for key in side}
    bearing, support = Overlap(facts, sentences).bearing, [SUPPORTED] * len(words)
    each = list(map(word_keys, words))
    for group, (fact, claims_more) in enumerate(claims.items(), 1):
        inside = [place for place, sentence in enumerate(sentence_of) if sentence == bearing[fact]]
        mentions = [place for place in inside if {key for key in each[place] if key[-1] != "-"} & keys[fact].value]
        # A paraphrase may say the relation anywhere, in words that no other fact accounts for.
        unexplained = [place for place in inside if len(words[place]) > 3 and not each[place] & remaining]
        near = [place for place in inside if any(-3 <= place - mention <= 1 for mention in mentions)]
        for place in {*unexplained, *near} if mentions else range(len(words)):
            if support[place] == SUPPORTED or place in mentions:
                support[place] = group if claims_more and mentions else UNKNOWN
    return support
