"""Writing passages by correcting their drafts sentence by sentence, and keeping the corrections that pass the check."""

from collections.abc import Callable, Sequence
from itertools import compress, islice
from typing import TYPE_CHECKING

from nlg_recipes.pipelines.fallback import IsFaithful, Step, Written
from nlg_recipes.triples.facts import Fact, Passage, facts_of
from nlg_recipes.triples.language import TripleLanguage

if TYPE_CHECKING:
    from nlg_recipes.decoding.copy_editor import CopyEdit

CopyEditing = Callable[[Sequence[tuple[Sequence[Fact], str]]], list["CopyEdit"]]


def write_copy_edited(
    passages: Sequence[Passage], copy_edit: CopyEditing, is_faithful: IsFaithful | None, language: TripleLanguage
) -> list[Written]:
    """Each passage's draft with those of the editor's corrections that the checker passes."""
    drafts = [language.draft(passage) for passage in passages]
    sentences = [
        pair for passage, draft in zip(passages, drafts, strict=True) for pair in zip(passage, draft, strict=True)
    ]
    found = iter(copy_edit(sentences))
    edits = [list(islice(found, len(draft))) for draft in drafts]
    texts = [[edit.text for edit in passage_edits] for passage_edits in edits]
    refused = _refused(passages, drafts, texts, is_faithful) if is_faithful else set()

    written = []
    for number, (draft, passage_edits) in enumerate(zip(drafts, edits, strict=True)):
        ranks = [None if (number, place) in refused else edit.rank for place, edit in enumerate(passage_edits)]
        kept = [old if rank is None else new for old, new, rank in zip(draft, texts[number], ranks, strict=True)]
        text = " ".join(language.with_same_articles(facts_of(passages[number]), draft, kept))
        written.append(Written(text, _step(ranks)))
    return written


def _refused(
    passages: Sequence[Passage], drafts: list[list[str]], texts: list[list[str]], is_faithful: IsFaithful
) -> set[tuple[int, int]]:
    """The passage and the place of each correction that the checker fails.

    A passage is read whole, so that a pronoun has something to refer to. Only if it fails with several corrections is
    each of them read alone in the draft.
    """

    def fails(probes: list[tuple[int, list[str]]]) -> list[bool]:
        pairs = [(facts_of(passages[number]), " ".join(sentences)) for number, sentences in probes]
        return [not passed for passed in is_faithful(pairs)] if pairs else []

    changed = {
        number: places
        for number, (draft, text) in enumerate(zip(drafts, texts, strict=True))
        if (places := [place for place, sentence in enumerate(text) if sentence != draft[place]])
    }
    failed = list(compress(changed, fails([(number, texts[number]) for number in changed])))
    lone = {(number, changed[number][0]) for number in failed if len(changed[number]) == 1}
    doubted = [(number, place) for number in failed if len(changed[number]) > 1 for place in changed[number]]
    alone = [(n, [*drafts[n][:place], texts[n][place], *drafts[n][place + 1 :]]) for n, place in doubted]
    return lone | set(compress(doubted, fails(alone)))


def _step(ranks: Sequence[int | None]) -> Step:
    if None in ranks:
        return "sentences" if any(rank is not None for rank in ranks) else "draft"
    return "candidate" if any(ranks) else "model"
