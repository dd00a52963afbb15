"""Sets of triples to text: plan, draft, edit, check."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from nlg_recipes.checkpoint.locating import locate
from nlg_recipes.checkpoint.settings import TEXT_TASKS, TripleSettings
from nlg_recipes.engines.choice import EngineName, check_choices
from nlg_recipes.errors import NlgError
from nlg_recipes.files import PathLike
from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.fallback import IsFaithful, Step, Written, drafted, last_step
from nlg_recipes.pipelines.planner import COUNTS, Planner
from nlg_recipes.pipelines.writer import EditMode, Writer, check_edit_mode
from nlg_recipes.triples.alignment import align, best_sentences
from nlg_recipes.triples.facts import Fact, Passage, facts_of, read_facts
from nlg_recipes.triples.graph import groups
from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.passage import paragraphs
from nlg_recipes.triples.plans import plan_fault
from nlg_recipes.triples.sets import TripleSets, checked_sets, chunks
from nlg_recipes.triples.triple import Plan, Triple
from nlg_recipes.triples.verdicts import FactCheck
from nlg_recipes.triples.wording import Wording, load_wording

logger = logging.getLogger(__name__)

_MISSING = FactCheck("missing", None)


@dataclass(frozen=True)
class Verbalization:
    text: str
    plan: Plan  # the one that was followed, or for a model that takes none, the one found in its text
    missing: list[int]  # the triples that the text does not state, as it does not one with an empty value
    paragraphs: list[str]  # the same text, parted where its topic changes
    faithful: bool = False  # whether it states every triple that has a value, and no check has found more
    facts: list[FactCheck] = field(default_factory=list)  # a verdict for each triple
    step: Step | None = None  # the last fallback that any part of the text needed


class Verbalizer:
    """Turns sets of triples into text. Make one with `from_pretrained`."""

    engine: str | None = None  # the one that was chosen to run the model

    def __init__(
        self,
        language: TripleLanguage,
        writer: Writer | None,
        planner: Callable[[], Planner] | None,
        wording: Wording | None = None,
    ) -> None:
        """`planner` is loaded when first needed; a model that reads no plans has none. Without a writer, it drafts."""
        self._language, self._writer, self._planner = language, writer, planner and cache(planner)
        self._wording = wording

    @classmethod
    def from_pretrained(
        cls,
        model: PathLike = "editor",
        *,
        planner: PathLike = COUNTS,
        fast: bool = False,
        check: bool | PathLike = True,
        edit: EditMode = "auto",
        wording: PathLike | Mapping[str, Any] | Wording | None = None,
        beams: int | None = None,
        device: str | None = None,
        engine: EngineName = "auto",
    ) -> "Verbalizer":
        """Load a text model, with its planner and its checker.

        Args:
            model: A shipped name, a folder or a Hub id.
            planner: Likewise. `counts` is the shipped `planner` without its neural model.
            fast: Write the draft alone, planned by counts. Neither torch nor any weights are loaded.
            check: Whether the shipped checker reads every text, or the name of another checker.
            edit: `correct` only mends the draft's grammar, which is safest. `rewrite` lets the model reword it. `auto`
                rewrites lone facts and what the model knows the predicates of, and corrects the rest.
            wording: Your own patterns for some predicates: a YAML file, or a dict of the same shape.
            beams: The width of the search; by default the checkpoint's.
            device: As torch names it; by default a GPU if there is one.
            engine: What runs the models; by default the fastest that can.
        """
        check_choices(beams, engine)
        language, patterns = triple_language(), load_wording(wording)
        load_planner = partial(Planner.from_pretrained, planner, fast=fast, device=device, engine=engine)
        if fast:
            return cls(language, None, load_planner, wording=patterns)
        folder = locate(model)
        settings = TripleSettings.load(folder, TEXT_TASKS)
        if patterns and settings.task != "editor":
            raise NlgError(f"{model} reads bare triples, and cannot follow a wording; an editor can")
        check_edit_mode(edit, settings)
        from nlg_recipes.engines.loading import load_engine

        chosen = load_engine(folder, settings, device, engine)
        is_faithful = _load_check("checker" if check is True else check, device, engine) if check else None
        writer = Writer(chosen, replace(settings, beams=beams or settings.beams), language, is_faithful, edit)
        verbalizer = cls(language, writer, load_planner if writer.follows_plans else None, patterns)
        verbalizer.engine = chosen.name
        return verbalizer

    def __call__(self, triple_sets: TripleSets, plans: Iterable[Plan] | None = None) -> list[str]:
        """A text for each set. A triple that its text does not state is logged as a warning.

        Args:
            triple_sets: Each a list of (subject, predicate, object), `s | p | o` lines, or an entry of `read_entries`.
            plans: One for each set, to follow in place of the planner's.
        """
        texts = []
        for number, (triples, written) in enumerate(self._paired(triple_sets, plans), 1):
            for warning in warnings(str(number), triples, written):
                logger.warning("%s", warning)
            texts.append(written.text)
        return texts

    def stream(self, triple_sets: TripleSets, plans: Iterable[Plan] | None = None) -> Iterator[Verbalization]:
        """As a call, but each text comes with its plan and its verdicts, and memory stays constant."""
        return (written for _, written in self._paired(triple_sets, plans))

    def _paired(
        self, triple_sets: TripleSets, plans: Iterable[Plan] | None
    ) -> Iterator[tuple[list[Triple], Verbalization]]:
        if plans is not None and not self._planner:
            raise NlgError("this checkpoint writes straight from the triples, and cannot follow plans")
        given = enumerate(plans or (), 1)
        for sets in chunks(checked_sets(triple_sets, self._language.graph_words)):
            plain = [[triple.plain() for triple in triples] for triples in sets]
            if plans is not None:
                chosen = [_next_plan(given, len(triples)) for triples in sets]
            elif self._planner:
                chosen = [best for best, *_ in self._planner().plan_plain(plain)]
            else:
                chosen = list(map(groups, plain))
            yield from zip(sets, self._verbalize(sets, chosen), strict=True)
        if next(given, None):
            raise NlgError("there are more plans than sets of triples")

    def _verbalize(self, sets: list[list[Triple]], plans: list[Plan]) -> Iterator[Verbalization]:
        read = [read_facts(triples, self._language, self._wording) for triples in sets]
        layouts = [paragraphs(facts, plan) for facts, plan in zip(read, plans, strict=True)]
        if not self._planner:  # each group is a passage, with no sentences marked
            layouts = [[[[group] for passage in part for group in passage] for part in layout] for layout in layouts]
        written = iter(self._write([passage for layout in layouts for paragraph in layout for passage in paragraph]))
        for triples, facts, plan, layout in zip(sets, read, plans, layouts, strict=True):
            pieces = [[(passage, next(written)) for passage in paragraph] for paragraph in layout]
            texts = [" ".join(piece.text for _, piece in paragraph if piece.text) for paragraph in pieces]
            flat, text = [pair for paragraph in pieces for pair in paragraph], " ".join(texts)
            found = {fact.claim: check for passage, piece in flat for fact, check in self._verdicts(passage, piece)}
            checks = [found[fact.claim] if fact else _MISSING for fact in facts]
            missing = [index for index, check in enumerate(checks) if check.verdict != "stated"]
            plan = plan if self._planner else align(triples, text, self._language)
            faithful, step = not any(facts[index] for index in missing), last_step([piece.step for _, piece in flat])
            yield Verbalization(text, plan, missing, texts, faithful, checks, step)

    def _write(self, passages: list[Passage]) -> list[Written]:
        return self._writer(passages) if self._writer else [drafted(passage, self._language) for passage in passages]

    def _verdicts(self, passage: Passage, written: Written) -> Iterator[tuple[Fact, FactCheck]]:
        """A text has passed its checks or is the draft, unless its model is no editor and the check is off."""
        facts, lacking = facts_of(passage), set[str]()
        triples = [fact.triple for fact in facts]
        if self._writer and not self._writer.is_checked:
            lacking = self._language.missing_values(triples, written.text)
        sentences = self._language.sentences(written.text, facts) if len(facts) > 1 else [written.text]
        if len(sentences) == len(passage):
            places = [place for place, planned in enumerate(passage) for _ in planned]
        else:
            places = best_sentences(triples, sentences or [""], self._language)
        for fact, place in zip(facts, places, strict=True):
            is_lacking = lacking & {fact.triple.subject, fact.triple.object}
            yield fact, _MISSING if is_lacking else FactCheck("stated", sentences[place])


def warnings(name: str, triples: Sequence[Triple], written: Verbalization) -> Iterator[str]:
    """A line for each triple that the text of this name does not state."""
    for index in written.missing:
        is_empty = triple_language().fact(triples[index]) is None
        fault = "leaves out the empty" if is_empty else "lacks a value of"
        yield f"text {name} {fault} triple {index}: {' | '.join(triples[index])}"


def _load_check(model: PathLike, device: str | None, engine: EngineName) -> IsFaithful:
    from nlg_recipes.pipelines.checker import Checker

    checker = Checker.from_pretrained(model, device=device, engine=engine)
    return lambda pairs: [check.faithful for check in checker.judge(pairs)]


def _next_plan(plans: Iterator[tuple[int, Plan]], triples: int) -> Plan:
    number, plan = next(plans, (0, []))
    if not number:
        raise NlgError("there are fewer plans than sets of triples")
    if fault := plan_fault(plan, triples):
        raise NlgError(f"plan {number}: {fault}")
    return plan
