"""Writing passages so that each passes its checks, falling back in steps where the model's text does not."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from nlg_recipes.triples.facts import Fact, Passage, facts_of
from nlg_recipes.triples.language import TripleLanguage

if TYPE_CHECKING:
    from nlg_recipes.decoding.text_decoder import Candidate, TextDecoder

# From the model's best text to the last resort. `sentences` are the plan's, each written alone.
Step = Literal["model", "candidate", "sentences", "facts", "draft"]
IsFaithful = Callable[[Sequence[tuple[Sequence[Fact], str]]], list[bool]]

_MOST_CHECKED = 2  # candidates of a passage; a third is seldom right where two are wrong


class Written(NamedTuple):
    text: str
    step: Step


def last_step(steps: Sequence[Step]) -> Step:
    return max(steps, key=get_args(Step).index, default="draft")


def drafted(passage: Passage, language: TripleLanguage) -> Written:
    return Written(" ".join(language.draft(passage)), "draft")


def write_checked(
    passages: Sequence[Passage], decode: "TextDecoder", is_faithful: IsFaithful | None, language: TripleLanguage
) -> list[Written]:
    """A text for each passage that the rules and the checker pass, or else its draft, which needs no check."""
    texts: dict[int, Written] = {}
    waiting = {place: _sound(found, passages[place]) for place, found in enumerate(decode(passages))}
    for attempt in range(_MOST_CHECKED):
        offered = {place: found[attempt] for place, found in waiting.items() if found[attempt:] and place not in texts}
        pairs = [(facts_of(passages[place]), candidate.text) for place, candidate in offered.items()]
        passed = is_faithful(pairs) if is_faithful and pairs else [True] * len(pairs)
        for (place, candidate), passes in zip(offered.items(), passed, strict=True):
            if passes:
                texts[place] = Written(candidate.text, "candidate" if candidate.rank else "model")

    parts = {place: _smaller(passage) for place, passage in enumerate(passages) if place not in texts}
    smaller = [part for group in parts.values() for part in group]
    rewritten = iter(write_checked(smaller, decode, is_faithful, language) if smaller else ())
    for place, group in parts.items():
        pieces = [next(rewritten) for _ in group]
        step = last_step([*(piece.step for piece in pieces), "sentences" if len(passages[place]) > 1 else "facts"])
        # Where one fact of a sentence needs the draft, the draft of the whole sentence reads better than its parts.
        if not pieces or (step == "draft" and len(passages[place]) == 1):
            texts[place] = drafted(passages[place], language)
        else:
            texts[place] = Written(" ".join(piece.text for piece in pieces), step)
    return [texts[place] for place in range(len(passages))]


def write_unchecked(passages: Sequence[Passage], decode: "TextDecoder") -> list[Written]:
    """The model's own text with fewest faults, and never the draft. This is how the papers' systems are compared."""
    best = [candidates[0] for candidates in decode(passages)]
    texts = [Written(candidate.text, "candidate" if candidate.rank else "model") for candidate in best]
    parts = {place: group for place, passage in enumerate(passages) if len(group := _easier(passage, best[place])) > 1}
    smaller = [part for group in parts.values() for part in group]
    rewritten = iter(write_unchecked(smaller, decode) if smaller else ())
    for place, group in parts.items():
        joined = decode.judged(" ".join(next(rewritten).text for _ in group), passages[place])
        if joined.faults < best[place].faults:
            texts[place] = Written(joined.text, "sentences" if len(passages[place]) > 1 else "facts")
    return texts


def _sound(candidates: Sequence["Candidate"], passage: Passage) -> list["Candidate"]:
    """Those that the rules pass. One planned sentence may come out as two, but several must be the plan's."""
    whole = (
        candidate for candidate in candidates if candidate.text and not candidate.lacking and not candidate.changes
    )
    return [candidate for candidate in whole if not candidate.misplaced or len(passage) == 1]


def _smaller(passage: Passage) -> list[Passage]:
    if len(passage) > 1:
        return [[sentence] for sentence in passage]
    return [[[fact]] for fact in passage[0]] if len(passage[0]) > 1 else []


def _easier(passage: Passage, text: "Candidate") -> list[Passage]:
    """The parts to write a faulty passage in. A planned sentence is halved only to save a value."""
    if len(passage) > 1:
        return _smaller(passage) if any(text.faults) else []
    half = (len(passage[0]) + 1) // 2
    return [[part] for part in (passage[0][:half], passage[0][half:]) if part and text.lacking]
