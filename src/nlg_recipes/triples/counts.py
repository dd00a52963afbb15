"""The count-based planner. It orders triples by how often their like came first, and needs no model."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from typing import Any

from nlg_recipes.triples.graph import connected, node, traversals
from nlg_recipes.triples.triple import Plan, Triple

_PRIOR = 2.0  # how many observations a back-off is worth
_PLACE_WEIGHT = 4.0  # log-odds for the whole distance between a text's start and its end
# Log-odds for each sentence more. Without it the likeliest plan is one long sentence far more often than people's are.
_CUT_BONUS = 1.3
_SIDE_PRIOR, _SIDE_WEIGHT, _PAIR_PRIOR = 10.0, 0.5, 5.0  # for cuts, by the predicate on one side and by both

Tally = dict[str, list[float]]  # a sum and a count


@dataclass(frozen=True)
class Counts:
    """All triples here are plain, and a set of them is one group."""

    pairs: Tally  # whether the first of two predicates came first
    shapes: Tally  # the same, for two places in the graph
    places: Tally  # where in the text a predicate, or a word of one, stood: from -0.5 to 0.5
    cuts: Tally  # whether a sentence ended between two neighbours, by their link and their predicates
    sizes: dict[str, dict[str, int]]  # for a number of triples, how often each series of sentence lengths was used

    @classmethod
    def fit(cls, examples: Iterable[tuple[Sequence[Triple], Plan]]) -> "Counts":
        counts = cls({}, {}, {}, {}, {})
        for triples, plan in examples:
            order = [index for sentence in plan for index in sentence]
            if len(order) < 2:
                continue
            sizes, lengths = counts.sizes.setdefault(str(len(order)), {}), " ".join(str(len(part)) for part in plan)
            sizes[lengths] = sizes.get(lengths, 0) + 1
            shapes, lasts = _Shapes(triples), {sentence[-1] for sentence in plan}
            for place, index in enumerate(order):
                for key in _place_keys(triples[index]):
                    _add(counts.places, key, place / (len(order) - 1) - 0.5)
            for first, second in combinations(order, 2):
                for a, b, came_first in ((first, second, 1), (second, first, 0)):
                    _add(counts.shapes, shapes.key(a, b), came_first)
                    if triples[a].predicate < triples[b].predicate:
                        _add(counts.pairs, _pair_key(triples[a], triples[b]), came_first)
            for first, second in pairwise(order):
                for key in _cut_keys(triples[first], triples[second]):
                    _add(counts.cuts, key, first in lasts)
        return counts

    def __add__(self, other: "Counts") -> "Counts":
        """The counts of both sets of examples."""
        tallies = {name: dict(tally) for name, tally in vars(self).items() if name != "sizes"}
        for name, tally in tallies.items():
            for key, (total, count) in vars(other)[name].items():
                _add(tally, key, total, count)
        sizes = {
            size: dict(Counter(self.sizes.get(size)) + Counter(other.sizes.get(size)))
            for size in self.sizes | other.sizes
        }
        return Counts(**tallies, sizes=sizes)

    def to_json(self) -> dict[str, Any]:
        return vars(self)

    def knows_half(self, triples: Sequence[Triple]) -> bool:
        """Whether the training plans had at least half of the triples' predicates."""
        return 2 * sum(triple.predicate in self.places for triple in triples) >= len(triples)

    def place(self, triple: Triple) -> float:
        whole, *words = (self.places.get(key, (0, 0)) for key in _place_keys(triple))
        guess = sum(total / (count + 10 * _PRIOR) for total, count in words) / len(words)
        return (whole[0] + _PRIOR * guess) / (whole[1] + _PRIOR)

    def plan(self, triples: Sequence[Triple]) -> Plan:
        order = self.order(triples)
        odds = [self._cut_odds(triples[a], triples[b]) + _CUT_BONUS for a, b in pairwise(order)]
        # A size that training never had is cut into pairs.
        unseen = {" ".join(["2"] * (len(order) // 2) + ["1"] * (len(order) % 2)): 1}
        options = {}
        for lengths, count in self.sizes.get(str(len(order)), unseen).items():
            ends = tuple(accumulate(map(int, lengths.split())))
            options[ends] = math.log(count) + sum(odds[end - 1] for end in ends[:-1])
        ranked = sorted(sorted(options), key=lambda ends: -options[ends])
        plans = [[order[start:end] for start, end in pairwise((0, *ends))] for ends in ranked]
        return next((plan for plan in plans if connected(plan, triples) == plan), connected(plans[0], triples))

    def _cut_odds(self, first: Triple, second: Triple) -> float:
        link, *sides, pair = _cut_keys(first, second)
        usual = _share(self.cuts, link, 0.5)
        shifts = (_log_odds(_share(self.cuts, side, usual, _SIDE_PRIOR)) - _log_odds(usual) for side in sides)
        guess = _probability(_log_odds(usual) + _SIDE_WEIGHT * sum(shifts))
        return _log_odds(_share(self.cuts, pair, guess, _PAIR_PRIOR))

    def order(self, triples: Sequence[Triple]) -> list[int]:
        """The order that gets most pairs right, as far as moving one triple at a time finds it."""
        shapes, places = _Shapes(triples), list(map(self.place, triples))
        order = [index for part in traversals(triples, self.place) for index, _ in part]
        before: dict[tuple[int, int], float] = {}
        for pair in combinations(order, 2):
            a, b = sorted(pair, key=lambda index: triples[index].predicate)
            odds = _log_odds(_share(self.shapes, shapes.key(a, b), 0.5)) + _PLACE_WEIGHT * (places[b] - places[a])
            before[a, b] = _share(self.pairs, _pair_key(triples[a], triples[b]), _probability(odds))
            before[b, a] = 1 - before[a, b]
        for index in order * 2:
            now, others = order.index(index), [other for other in order if other != index]
            gains = list(accumulate((before[other, index] - 0.5 for other in others), initial=0.0))
            best = max(range(len(gains)), key=lambda place: (round(gains[place], 9), place == now))
            order = [*others[:best], index, *others[best:]]
        return order


class _Shapes:
    """Where two triples stand in their graph, which carries over to predicates that training never had."""

    def __init__(self, triples: Sequence[Triple]) -> None:
        self._triples = triples
        self._depths = {index: depth for part in traversals(triples) for index, depth in part}
        self._subjects = Counter(node(triple.subject) for triple in triples)

    def key(self, a: int, b: int) -> str:
        return f"{self._role(a)} {self._role(b)} {_link(self._triples[a], self._triples[b])}"

    def _role(self, index: int) -> str:
        triple = self._triples[index]
        below, beside = self._subjects[node(triple.object)], self._subjects[node(triple.subject)] - 1
        return f"{min(self._depths[index], 2)}{min(below, 2)}{min(beside, 2)}"


def _link(first: Triple, second: Triple) -> str:
    if node(first.subject) == node(second.subject):
        return "list" if first.predicate == second.predicate else "sibling"
    if node(first.object) == node(second.subject):
        return "down"
    if node(first.subject) == node(second.object):
        return "up"
    return "meet" if node(first.object) == node(second.object) else "none"


def _pair_key(first: Triple, second: Triple) -> str:
    return f"{first.predicate}\t{second.predicate}\t{_link(first, second)}"


def _cut_keys(first: Triple, second: Triple) -> list[str]:
    link = _link(first, second)
    return [link, f"{first.predicate}\t\t{link}", f"\t{second.predicate}\t{link}", _pair_key(first, second)]


def _place_keys(triple: Triple) -> list[str]:
    return [triple.predicate, *(f"\t{word}" for word in triple.predicate.split())]


def _add(tally: Tally, key: str, value: float, times: float = 1) -> None:
    total, count = tally.get(key, (0, 0))
    tally[key] = [round(total + value, 4), count + times]


def _share(tally: Tally, key: str, prior: float, worth: float = _PRIOR) -> float:
    total, count = tally.get(key, (0, 0))
    return (total + worth * prior) / (count + worth)


def _log_odds(share: float) -> float:
    return math.log(share / (1 - share))


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
