"""Choosing how freely a model may treat each passage, and having it written so."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from nlg_recipes.checkpoint.settings import PLANNED_TASKS, TripleSettings
from nlg_recipes.errors import NlgError
from nlg_recipes.pipelines.by_subject import Part, joined, subject_parts
from nlg_recipes.pipelines.copy_editing import write_copy_edited
from nlg_recipes.pipelines.fallback import IsFaithful, Written, drafted, last_step, write_checked, write_unchecked
from nlg_recipes.triples.facts import Passage, facts_of
from nlg_recipes.triples.language import TripleLanguage

if TYPE_CHECKING:
    from nlg_recipes.engines.interface import Engine

EditMode = Literal["auto", "correct", "rewrite"]

_CUT_SHARE = 0.5  # of a passage's predicates that must be familiar for any part of it to be rewritten


class _Job(NamedTuple):
    passage: Passage
    may_rewrite: bool


def check_edit_mode(edit: str, settings: TripleSettings) -> None:
    if edit not in get_args(EditMode):
        raise NlgError(f"edit is one of {', '.join(get_args(EditMode))}, and not {edit!r}")
    if edit == "correct" and not settings.copy_edits:
        raise NlgError("this checkpoint can only rewrite: it has learnt from no corrected drafts")


class Writer:
    """A text model with its checks."""

    def __init__(
        self,
        engine: "Engine",
        settings: TripleSettings,
        language: TripleLanguage,
        is_faithful: IsFaithful | None = None,
        edit: EditMode = "auto",
    ) -> None:
        from nlg_recipes.decoding.copy_editor import CopyEditor
        from nlg_recipes.decoding.text_decoder import TextDecoder

        self._decoder, self._copy_editor = (
            TextDecoder(engine, settings, language),
            CopyEditor(engine, settings, language),
        )
        self._language, self._is_faithful, self._familiar = language, is_faithful, frozenset(settings.familiar)
        self._edit = edit if settings.copy_edits else "rewrite"
        self.follows_plans = settings.task in PLANNED_TASKS
        self.is_checked = bool(is_faithful) or settings.task == "editor"

    def __call__(self, passages: Sequence[Passage]) -> list[Written]:
        if not self.is_checked:
            return write_unchecked(passages, self._decoder)
        cuts = [subject_parts(passage, self._familiar) if self._is_cut(passage) else [] for passage in passages]
        jobs: list[_Job] = []
        for whole, parts in zip(passages, cuts, strict=True):
            pieces: list[Passage] = [part.passage for part in parts] or [whole]
            jobs += (_Job(piece, self._may_rewrite(piece, is_part=bool(parts))) for piece in pieces)
        found = iter(self._edited(jobs))
        return [self._joined(parts, found) if parts else next(found) for parts in cuts]

    def _joined(self, parts: Sequence[Part], found: Iterator[Written]) -> Written:
        texts, steps = zip(*islice(found, len(parts)), strict=True)
        return Written(joined(parts, texts, self._language), last_step(steps))

    def _is_cut(self, passage: Passage) -> bool:
        """Only a model that knows every predicate of a passage keeps its subjects apart."""
        return self._edit == "auto" and _CUT_SHARE <= self._familiar_share(passage) < 1

    def _edited(self, jobs: Sequence[_Job]) -> list[Written]:
        """A passage is rewritten if it may be, and else its draft is corrected."""
        passages, free = [job.passage for job in jobs], [place for place, job in enumerate(jobs) if job.may_rewrite]
        rewritten = write_checked([passages[place] for place in free], self._decoder, self._is_faithful, self._language)
        texts = dict(zip(free, rewritten, strict=True))
        if self._edit != "rewrite":
            # A passage of which no rewrite has passed is left with its draft, which may still need correcting.
            rest = [
                place
                for place, passage in enumerate(passages)
                if place not in texts or texts[place] == drafted(passage, self._language)
            ]
            corrected = write_copy_edited(
                [passages[place] for place in rest], self._copy_editor, self._is_faithful, self._language
            )
            for place, written in zip(rest, corrected, strict=True):
                texts[place] = Written(written.text, "draft") if place in texts else written
        return [texts[place] for place in range(len(passages))]

    def _may_rewrite(self, passage: Passage, is_part: bool) -> bool:
        """A model that fuses facts of a new kind ties some to the wrong noun, and no check catches them all."""
        if self._edit != "auto":
            return self._edit == "rewrite"
        return (len(facts_of(passage)) == 1 and not is_part) or self._familiar_share(passage) == 1

    def _familiar_share(self, passage: Passage) -> float:
        return fmean(fact.triple.predicate in self._familiar for fact in facts_of(passage))
