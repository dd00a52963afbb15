"""Sets of triples to text, by way of a plan."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TEXT_TASKS, TripleSettings
from nlg_recipes.engines.choice import EngineName, check_choices
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.pipelines.planner import Planner
from nlg_recipes.triples.alignment import align
from nlg_recipes.triples.graph import groups
from nlg_recipes.triples.mentions import missing_values
from nlg_recipes.triples.passage import Passage, paragraphs
from nlg_recipes.triples.plans import plan_fault
from nlg_recipes.triples.sets import TripleSets, chunks, plain_sets
from nlg_recipes.triples.triple import Plan, Triple

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Verbalization:
    text: str
    plan: Plan  # the one that the model was given, or for a model that takes none, the one found in its text
    missing: list[int]  # the triples with a value that the text lacks
    paragraphs: list[str]  # the same text, parted where its topic changes


class Verbalizer:
    """Turns sets of triples into text. Make one with `from_pretrained`."""

    engine: str | None = None  # the one that was chosen to run the model

    def __init__(self, write: Callable[[Sequence[Passage]], list[str]], planner: Callable[[], Planner] | None) -> None:
        """`planner` is loaded when first needed. A model that reads no plans has none."""
        self._write, self._planner = write, planner and cache(planner)

    @classmethod
    def from_pretrained(
        cls,
        model: PathLike = "realizer",
        *,
        planner: PathLike = "planner",
        beams: int | None = None,
        device: str | None = None,
        engine: EngineName = "auto",
    ) -> "Verbalizer":
        """Load a shipped checkpoint by name, a folder or a Hub id. `planner` is one too, or `counts`."""
        check_choices(beams, engine)
        folder = locate(model)
        settings = TripleSettings.load(folder, TEXT_TASKS)
        from nlg_recipes.decoding.text_decoder import TextDecoder
        from nlg_recipes.engines.loading import load_engine

        settings = replace(settings, beams=beams or settings.beams)
        chosen = load_engine(folder, settings, device, engine)
        load_planner = partial(Planner.from_pretrained, planner, device=device, engine=engine)
        verbalizer = cls(TextDecoder(chosen, settings), load_planner if settings.task == "realizer" else None)
        verbalizer.engine = chosen.name
        return verbalizer

    def __call__(self, triple_sets: TripleSets, plans: Iterable[Plan] | None = None) -> list[str]:
        """A text for each set, given as a list of (subject, predicate, object) or as `s | p | o` lines."""
        texts = []
        for number, own in enumerate(self.stream(triple_sets, plans), 1):
            if own.missing:
                logger.warning("text %d lacks a value of the triples %s", number, own.missing)
            texts.append(own.text)
        return texts

    def stream(self, triple_sets: TripleSets, plans: Iterable[Plan] | None = None) -> Iterator[Verbalization]:
        """Each set's text, in order and in constant memory. `plans` has one for each set."""
        if plans is not None and not self._planner:
            raise NlgError("this checkpoint writes straight from the triples, and cannot follow plans")
        given = enumerate(plans or (), 1)
        for sets in chunks(plain_sets(triple_sets)):
            if plans is not None:
                own = [_next_plan(given, len(triples)) for triples in sets]
            elif self._planner:
                own = [best for best, *_ in self._planner().plan_plain(sets)]
            else:
                own = list(map(groups, sets))
            yield from self._verbalize(sets, own)
        if next(given, None):
            raise NlgError("there are more plans than sets of triples")

    def _verbalize(self, sets: list[list[Triple]], plans: list[Plan]) -> Iterator[Verbalization]:
        layouts = [paragraphs(triples, plan) for triples, plan in zip(sets, plans, strict=True)]
        if not self._planner:  # each group is a passage, with no sentences marked
            layouts = [[[[group] for own in paragraph for group in own] for paragraph in layout] for layout in layouts]
        written = iter(self._write([passage for layout in layouts for paragraph in layout for passage in paragraph]))
        for triples, plan, layout in zip(sets, plans, layouts, strict=True):
            texts, incomplete = [], set()
            for paragraph in layout:
                pieces = [next(written) for _ in paragraph]
                texts.append(" ".join(filter(None, pieces)))
                for passage, piece in zip(paragraph, pieces, strict=True):
                    own = [triple for sentence in passage for triple in sentence]
                    lacking = missing_values(own, piece)
                    incomplete |= {triple for triple in own if lacking & {triple.subject, triple.object}}
            text, missing = " ".join(texts), [index for index, triple in enumerate(triples) if triple in incomplete]
            yield Verbalization(text, plan if self._planner else align(triples, text), missing, texts)


def _next_plan(plans: Iterator[tuple[int, Plan]], triples: int) -> Plan:
    number, plan = next(plans, (0, []))
    if not number:
        raise NlgError("there are fewer plans than sets of triples")
    if fault := plan_fault(plan, triples):
        raise NlgError(f"plan {number}: {fault}")
    return plan
