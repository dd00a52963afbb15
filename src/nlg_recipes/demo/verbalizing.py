"""The tab "Facts to text"."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nlg_recipes import Verbalization, Verbalizer
from nlg_recipes.demo.inputs import Facts
from nlg_recipes.demo.models import Model, Models
from nlg_recipes.demo.plan_moves import rearranged
from nlg_recipes.demo.session import Session, render
from nlg_recipes.triples.formats.table import Row, Table
from nlg_recipes.triples.formats.table_output import write_table
from nlg_recipes.triples.triple import Entry, Plan

_SETS_ON_A_PAGE = 5
_SUGGESTED_PLANS = 12
_BATCH, _DRAFT_BATCH = 4, 50  # sets between two reports of progress
_UNWRITTEN = Verbalization("", [], [], [])


@dataclass
class FactSet:
    entry: Entry
    chosen_plan: Plan | None = None  # the visitor's; without one, the planner decides
    suggestions: int = 0  # how many other plans the visitor has asked for
    # By the plan that was asked for. A text that arrives after the plan has changed again is thus kept, but not shown.
    texts: dict[str, Verbalization] = field(default_factory=dict)

    @property
    def written(self) -> Verbalization | None:
        return self.texts.get(repr(self.chosen_plan))


class VerbalizingSession(Session):
    """Sets of facts, of which one is open: its plan is shown, and its text is written before the others."""

    template = "verbalizing.html"

    def __init__(self, models: Models, *fields: Any) -> None:
        self._models = models
        self.sets = [FactSet(entry) for entry in Facts(*fields).read()]
        self.opened, self.is_stopped = 0, False

    @property
    def model(self) -> Model[Verbalizer]:
        return self._models.verbalizer

    @property
    def has_work(self) -> bool:
        return bool(self._next_batch())

    def work(self) -> None:
        with self.model.use() as verbalizer:
            if batch := self._next_batch():
                plan = batch[0].chosen_plan
                texts = verbalizer.stream([facts.entry for facts in batch], [plan] if plan else None)
                for facts, text in zip(batch, texts, strict=True):
                    facts.texts[repr(plan)] = text

    def act(self, action: str, **details: Any) -> None:
        facts = self.sets[self.opened]
        match action:
            case "move":
                facts.chosen_plan = rearranged(self._draft(facts).plan, **details)
            case "suggest":
                facts.chosen_plan = self._another_plan(facts)
            case "reset":
                facts.chosen_plan, facts.suggestions = None, 0
            case "open":
                self.opened = details["number"] % len(self.sets)
            case "turn":
                self.opened = min(max(self.opened + details["pages"] * _SETS_ON_A_PAGE, 0), len(self.sets) - 1)
            case "pause":
                self.is_stopped = not self.is_stopped

    def render(self) -> str:
        facts, start = self.sets[self.opened], self.opened - self.opened % _SETS_ON_A_PAGE
        listed = range(start, min(start + _SETS_ON_A_PAGE, len(self.sets)))
        return render(self.template, session=self, facts=facts, draft=self._draft(facts), listed=listed)

    def download(self, suffix: str) -> str:
        """All texts, in input order. A set that is not written yet has an empty one, as with `--skip-invalid`."""
        results = [(facts.entry, facts.written or _UNWRITTEN) for facts in self.sets]
        if suffix == "txt":
            return "".join(f"{written.text}\n" for _, written in results)
        if suffix == "jsonl":
            records = ({"id": entry.id, **asdict(written)} for entry, written in results)
            return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records)
        rows = ((Row(0, [entry.id, entry.triples[0].subject]), written.text) for entry, written in results)
        with TemporaryDirectory() as folder:
            path = Path(folder, "texts.csv")
            write_table(str(path), Table("texts", ["id", "subject"], iter(())), "text", rows)
            return path.read_text(encoding="utf-8")

    def _next_batch(self) -> list[FactSet]:
        """The open set alone, or one with a plan of the visitor's, or else the next few that the planner plans."""
        opened = self.sets[self.opened]
        if not opened.written:
            return [opened]
        waiting = [] if self.is_stopped else [facts for facts in self.sets if not facts.written]
        planned = [facts for facts in waiting if facts.chosen_plan]
        return planned[:1] or waiting[: _BATCH if self.model.is_neural else _DRAFT_BATCH]

    def _draft(self, facts: FactSet) -> Verbalization:
        """It follows the text's plan. Until there is a text, the planner's counts stand in for its model."""
        plan = facts.written.plan if facts.written else facts.chosen_plan
        with self._models.drafter.use() as drafter:
            return next(drafter.stream([facts.entry], [plan] if plan else None))

    def _another_plan(self, facts: FactSet) -> Plan:
        shown = self._draft(facts).plan
        with self._models.planner.use() as planner:
            plans = next(planner.stream([facts.entry], _SUGGESTED_PLANS))
        facts.suggestions += 1
        start = facts.suggestions % len(plans)
        return next((plan for plan in plans[start:] + plans[:start] if plan != shown), shown)
