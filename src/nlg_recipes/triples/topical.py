"""Planning by topic, for predicates that no training plan had: subject by subject, with related facts together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from nlg_recipes.triples.graph import node, traversals
from nlg_recipes.triples.triple import Plan, Triple

_BEST_LENGTH = 2.4  # predicates in a sentence
_PARTING_COST = 2.0  # of a full stop inside a topic, beside the squares of the sentences' distances from that length
_LONGEST_ASIDE = 2  # triples about a value that may follow it in its own sentence


class Topic(NamedTuple):
    rank: float  # among the topics of a text
    place: int  # within the topic


_NO_TOPIC = Topic(6.5, 0)  # in the middle: after what a thing is, and before its figures and dates


def topical_plan(triples: Sequence[Triple], topic_of: Callable[[str], Topic | None]) -> Plan:
    """A plan for one group of plain triples. `topic_of` takes a predicate."""
    about: dict[str, list[int]] = {}
    for index in (index for part in traversals(triples) for index, _ in part):
        about.setdefault(node(triples[index].subject), []).append(index)
    topics = [topic_of(triple.predicate) or _NO_TOPIC for triple in triples]

    def sentences(subject: str) -> Iterator[list[int]]:
        told = sorted(about.pop(subject, []), key=lambda index: (topics[index], triples[index]))
        lists = [list(run) for _, run in groupby(told, key=lambda index: triples[index].predicate)]
        # A fact whose value has facts of its own comes last, and leads on to them.
        leading = [run for run in lists if any(node(triples[index].object) in about for index in run)]
        yield from _cut([run for run in lists if run not in leading], topics)
        for run in leading:
            values = [value for index in run if (value := node(triples[index].object)) in about]
            if len(values) == 1 and len(about[values[0]]) <= _LONGEST_ASIDE:
                first, *others = sentences(values[0])
                yield from [[*run, *first], *others]
            else:
                yield run
                for value in values:
                    yield from sentences(value)

    return [sentence for subject in list(about) for sentence in sentences(subject)]


def _cut(lists: list[list[int]], topics: Sequence[Topic]) -> Plan:
    """One subject's predicates in sentences. A group has at most seven, so every way is tried."""
    ranks = [topics[run[0]].rank for run in lists]

    def cost(ends: Sequence[int]) -> float:
        parted = sum(ranks[end - 1] == ranks[end] != _NO_TOPIC.rank for end in ends[1:-1])
        return sum((end - start - _BEST_LENGTH) ** 2 for start, end in pairwise(ends)) + _PARTING_COST * parted

    if not lists:
        return []
    stops = product((False, True), repeat=len(lists) - 1)
    best = min(([0, *(place for place, stop in enumerate(way, 1) if stop), len(lists)] for way in stops), key=cost)
    return [[index for run in lists[start:end] for index in run] for start, end in pairwise(best)]
