"""Sets of triples to plans."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TripleSettings
from nlg_recipes.engines.choice import EngineName, check_choices
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.languages import triple_language
from nlg_recipes.triples.counts import Counts
from nlg_recipes.triples.graph import connected, groups
from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.outline import Outline
from nlg_recipes.triples.sets import TripleSets, chunks, plain_sets
from nlg_recipes.triples.topical import topical_plan
from nlg_recipes.triples.triple import Plan, Triple

COUNTS = "counts"  # the name of the shipped planner without its neural model


def checkpoint_of(model: PathLike) -> PathLike:
    return "planner" if model == COUNTS else model


class Planner:
    """Orders triples and groups them into sentences. Make one with `from_pretrained`."""

    engine: str | None = None  # the one that was chosen to run the model
    by_topic = True  # whether predicates that training never had are planned by what their words are about

    def __init__(self, counts: Counts, search: Callable[[Sequence[Outline]], list[list[Plan]]] | None = None) -> None:
        self._counts, self._search = counts, search

    @classmethod
    def from_pretrained(
        cls, model: PathLike = COUNTS, *, fast: bool = False, device: str | None = None, engine: EngineName = "auto"
    ) -> "Planner":
        """Load a planner.

        Args:
            model: `counts` for the shipped planner with `fast`, `planner` for its neural model, a folder or a Hub id.
            fast: Plan by the checkpoint's counts alone. Neither torch nor any weights are loaded.
            device: As torch names it; by default a GPU if there is one.
            engine: What runs the model; by default the fastest that can.
        """
        check_choices(None, engine)
        fast = fast or model == COUNTS
        folder = locate(checkpoint_of(model), weights=not fast)
        settings = TripleSettings.load(folder, ["planner"])
        assert settings.counts
        if fast:
            return cls(settings.counts)
        from nlg_recipes.decoding.plan_search import PlanSearch
        from nlg_recipes.engines.loading import load_engine

        chosen = load_engine(folder, settings, device, engine)
        planner = cls(settings.counts, PlanSearch(chosen, settings.beams))
        planner.engine = chosen.name
        return planner

    def __call__(self, triple_sets: TripleSets) -> list[Plan]:
        """A plan for each set: its sentences, each a list of the triples' places in the set.

        Args:
            triple_sets: Each a list of (subject, predicate, object), `s | p | o` lines, or an entry of `read_entries`.
        """
        return [plans[0] for plans in self.stream(triple_sets)]

    def stream(self, triple_sets: TripleSets, alternatives: int = 1) -> Iterator[list[Plan]]:
        """For each set its plans, best first, in constant memory.

        Args:
            triple_sets: As for a call.
            alternatives: The most plans for one set.
        """
        if alternatives < 1:
            raise NlgError(f"alternatives must be at least 1, not {alternatives}")
        for chunk in chunks(plain_sets(triple_sets, triple_language().graph_words)):
            yield from self.plan_plain(chunk, alternatives)

    def plan_plain(self, sets: Sequence[Sequence[Triple]], alternatives: int = 1) -> Iterator[list[Plan]]:
        """The same for triples in plain words."""
        language = triple_language()
        parted = [self._groups(triples) for triples in sets]
        outlines = [[self._outline(group) for group in set_groups] for set_groups in parted]
        asked = [o for of_set in outlines for o in of_set if o and self._search and len(o.labels) > 1]
        found = dict(zip(asked, self._search(asked), strict=True)) if self._search else {}
        for triples, set_groups, of_set in zip(sets, parted, outlines, strict=True):
            ranked = [
                _told(found.get(o, [o.draft]) if o else [topical_plan(group, language.topic)], group, language)
                for group, o in zip(set_groups, of_set, strict=True)
            ]
            yield [_numbered(plan, triples) for plan in islice(_variants(ranked), alternatives)]

    def _outline(self, group: list[Triple]) -> Outline | None:
        """None for a group that is planned by topic, since what was learnt says little of it."""
        return Outline(group, self._counts) if not self.by_topic or self._counts.knows_half(group) else None

    def _groups(self, triples: Sequence[Triple]) -> list[list[Triple]]:
        distinct = sorted(set(triples))
        return [[distinct[index] for index in group] for group in groups(distinct, self._counts.place)]


_Sentences = list[list[Triple]]


def _told(plans: list[Plan], group: list[Triple], language: TripleLanguage) -> list[_Sentences]:
    """The plans whose sentences are connected. The draft's are, and it is always among them."""
    kept = (plan for plan in plans if connected(plan, group) == plan)
    return [_classes_first([[group[index] for index in sentence] for sentence in plan], language) for plan in kept]


def _classes_first(plan: _Sentences, language: TripleLanguage) -> _Sentences:
    """What a thing is opens its first sentence. WebNLG has no such triples, so the planner has not learnt that."""
    for triple in [triple for sentence in plan for triple in sentence if language.names_class(triple.predicate)][::-1]:
        first = next(sentence for sentence in plan if any(other.subject == triple.subject for other in sentence))
        next(sentence for sentence in plan if triple in sentence).remove(triple)
        first.insert(next((i for i, other in enumerate(first) if other.subject == triple.subject), 0), triple)
    return [sentence for sentence in plan if sentence]


def _variants(ranked: list[list[_Sentences]]) -> Iterator[_Sentences]:
    """The best plan, then those with another plan for one group, then ever more small edits of all these."""
    best = [plans[0] for plans in ranked]
    places = sorted((rank, group) for group, plans in enumerate(ranked) for rank in range(1, len(plans)))
    changed = ([*best[:group], ranked[group][rank], *best[group + 1 :]] for rank, group in places)
    found: list[_Sentences] = []
    seen = set()
    edited = (edit for plan in found for edit in _edits(plan))  # `found` grows while this runs
    for plan in chain(([sentence for part in parts for sentence in part] for parts in chain([best], changed)), edited):
        if (key := tuple(map(tuple, plan))) not in seen:
            seen.add(key)
            found.append(plan)
            yield plan


def _edits(plan: _Sentences) -> Iterator[_Sentences]:
    """The plan with one sentence break more or less, or with two neighbours changing places."""
    order, ends = [triple for sentence in plan for triple in sentence], set(accumulate(map(len, plan)))

    def cut(triples: list[Triple], places: Iterable[int]) -> _Sentences:
        return [triples[start:end] for start, end in pairwise([0, *sorted(places)])]

    for place in range(1, len(order)):
        yield cut(order, ends ^ {place})
    for place in range(1, len(order)):
        yield cut([*order[: place - 1], order[place], order[place - 1], *order[place + 1 :]], ends)


def _numbered(plan: _Sentences, triples: Sequence[Triple]) -> Plan:
    """A repeated triple stands next to its twin."""
    places: dict[Triple, list[int]] = {}
    for index, triple in enumerate(triples):
        places.setdefault(triple, []).append(index)
    return [[index for triple in sentence for index in places[triple]] for sentence in plan]
