"""A set of triples as a graph: an order that owes nothing to the input's, and groups that a model can take."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Any, TypeVar

from nlg_recipes.triples.triple import Plan, Triple

LARGEST_GROUP = 7  # as in WebNLG
_T = TypeVar("_T")


def node(value: str) -> str:
    return value.casefold()


def traversals(triples: Sequence[Triple], key: Callable[[Triple], Any] = tuple) -> list[list[tuple[int, int]]]:
    """Each connected part, largest first, as pairs of a triple's index and its depth.

    A part is walked depth first from the subject with most to say, and a subject's triples go by `key`.
    """
    order = sorted(range(len(triples)), key=lambda index: (key(triples[index]), triples[index]))
    about: dict[str, list[int]] = {}
    for index in order:
        about.setdefault(node(triples[index].subject), []).append(index)
    objects = {node(triple.object) for triple in triples if node(triple.object) != node(triple.subject)}
    roots = sorted(about, key=lambda subject: (subject in objects, -len(about[subject]), subject))
    part_of, parts = _parts(triples), dict[str, list[tuple[int, int]]]()
    for root in roots:
        stack = [(index, 0) for index in reversed(about.pop(root, []))]
        while stack:
            index, depth = stack.pop()
            parts.setdefault(part_of[root], []).append((index, depth))
            stack += [(below, depth + 1) for below in reversed(about.pop(node(triples[index].object), []))]
    return sorted(parts.values(), key=lambda part: -len(part))


def groups(triples: Sequence[Triple], key: Callable[[Triple], Any] = tuple) -> list[list[int]]:
    """The triples' indices in groups of at most LARGEST_GROUP, which keep a subject's triples together."""
    return [group for part in traversals(triples, key) for group in _cut([index for index, _ in part], triples)]


def connected(plan: Plan, triples: Sequence[Triple]) -> Plan:
    """The plan with each sentence cut into its connected parts. A writer would give them all one subject."""
    found: Plan = []
    for sentence in plan:
        part_of, parts = _parts([triples[index] for index in sentence]), dict[str, list[int]]()
        for index in sentence:
            parts.setdefault(part_of[node(triples[index].subject)], []).append(index)
        found += parts.values()
    return found


def in_even_pieces(items: list[_T], most: int) -> list[list[_T]]:
    count = ceil(len(items) / most)
    return [items[ceil(piece * len(items) / count) : ceil((piece + 1) * len(items) / count)] for piece in range(count)]


def _cut(part: list[int], triples: Sequence[Triple]) -> Iterator[list[int]]:
    if len(part) <= LARGEST_GROUP:
        yield part
        return
    sizes = Counter(node(triples[index].subject) for index in part)
    # A subject with a triple or two is an aside to the one that names it. One with more is a topic.
    topics: dict[str, list[int]] = {}
    topic_of: dict[str, str] = {}
    for index in part:
        subject, named = node(triples[index].subject), node(triples[index].object)
        topic = subject if sizes[subject] > 2 else topic_of.get(subject, subject)
        topic_of.setdefault(named, topic)
        topics.setdefault(topic, []).append(index)
    for indices in topics.values():
        yield from in_even_pieces(indices, LARGEST_GROUP)


def _parts(triples: Sequence[Triple]) -> dict[str, str]:
    """For each value, one that stands for all that are connected with it."""
    neighbours: dict[str, list[str]] = {}
    for triple in triples:
        neighbours.setdefault(node(triple.subject), []).append(node(triple.object))
        neighbours.setdefault(node(triple.object), []).append(node(triple.subject))
    found: dict[str, str] = {}
    for start in neighbours:
        stack = [start]
        while stack:
            if (value := stack.pop()) not in found:
                found[value] = start
                stack += neighbours[value]
    return found
