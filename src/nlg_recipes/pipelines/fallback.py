"""Writing passages so that each passes its checks, falling back in steps where the model's text does not."""

from collections.abc import Callable, Sequence
from itertools import compress, islice, pairwise, repeat
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from nlg_recipes.triples.facts import Fact, Passage, facts_of
from nlg_recipes.triples.language import TripleLanguage

if TYPE_CHECKING:
    from nlg_recipes.decoding.text_decoder import Candidate, TextDecoder

# From the model's best text to the last resort. With `sentences`, each of the plan's is taken or written alone.
Step = Literal["model", "candidate", "sentences", "facts", "draft"]
IsFaithful = Callable[[Sequence[tuple[Sequence[Fact], str]]], list[bool]]

_MOST_CHECKED = 2  # candidates of a passage; each costs a pass of the checker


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
    found = decode(passages)
    offers = [_sound(candidates, passage)[:_MOST_CHECKED] for candidates, passage in zip(found, passages, strict=True)]
    accepted = _first_faithful(passages, [[candidate.text for candidate in offer] for offer in offers], is_faithful)
    failed = [place for place, choice in enumerate(accepted) if choice is None]
    several = [place for place in failed if len(passages[place]) > 1]
    kept = _good_sentences([passages[i] for i in several], [found[i] for i in several], decode, is_faithful, language)

    # Each failed passage as its parts, with the text of those that need no second try.
    good = dict(zip(several, kept, strict=True))
    pieces_of = {
        place: list(zip(_smaller(passages[place]), good.get(place, repeat(None)), strict=False)) for place in failed
    }
    again = [part for pieces in pieces_of.values() for part, text in pieces if text is None]
    rewritten = iter(write_checked(again, decode, is_faithful, language) if again else ())

    texts = []
    for place, (passage, offer, choice) in enumerate(zip(passages, offers, accepted, strict=True)):
        if choice is not None:
            texts.append(Written(offer[choice].text, "candidate" if offer[choice].rank else "model"))
            continue
        pieces = [next(rewritten) if text is None else Written(text, "model") for _, text in pieces_of[place]]
        step = last_step([*(piece.step for piece in pieces), "sentences" if len(passage) > 1 else "facts"])
        parts = [part for part, _ in pieces_of[place]]
        # A sentence's draft reads better than its parts, unless one of them is a rewrite that joins facts.
        is_joined = (len(part[0]) > 1 and piece.step != "draft" for part, piece in zip(parts, pieces, strict=True))
        if not pieces or (step == "draft" and len(passage) == 1 and not any(is_joined)):
            texts.append(drafted(passage, language))
        else:
            texts.append(Written(_joined(parts, [piece.text for piece in pieces], language), step))
    return texts


def _joined(parts: Sequence[Passage], texts: Sequence[str], language: TripleLanguage) -> str:
    """The texts of parts that have one planned sentence each. Written alone, each names its subject again."""
    joined = [texts[0]]
    for (before, part), text in zip(pairwise(map(facts_of, parts)), texts[1:], strict=True):
        joined.append(language.with_pronoun(before, language.sentences(joined[-1], before)[-1], part, text))
    return " ".join(joined)


def _first_faithful(
    passages: Sequence[Passage], offers: Sequence[Sequence[str]], is_faithful: IsFaithful | None
) -> list[int | None]:
    """For each passage, the place of the first of its texts that the checker passes. Each round is one batch."""
    chosen: list[int | None] = [None] * len(passages)
    for attempt in range(max(map(len, offers), default=0)):
        asked = [place for place, offer in enumerate(offers) if chosen[place] is None and offer[attempt:]]
        pairs = [(facts_of(passages[place]), offers[place][attempt]) for place in asked]
        passed = is_faithful(pairs) if is_faithful and pairs else [True] * len(pairs)
        for place in compress(asked, passed):
            chosen[place] = attempt
    return chosen


def _good_sentences(
    passages: Sequence[Passage],
    found: Sequence[Sequence["Candidate"]],
    decode: "TextDecoder",
    is_faithful: IsFaithful | None,
    language: TripleLanguage,
) -> list[list[str | None]]:
    """The sentences of each failed passage's best text that are right, and None for the others.

    A sentence is checked after the draft of the one before it, so that a pronoun has something to refer to. That
    costs far less than writing it again.
    """
    probes: list[tuple[Passage, str, list[str]]] = []
    for passage, (best, *_) in zip(passages, found, strict=True):
        sentences = language.sentences(best.text, facts_of(passage))
        for place, sentence in enumerate(sentences if len(sentences) == len(passage) else [""] * len(passage)):
            start = max(0, place - 1)
            context, text = passage[start : place + 1], " ".join([*language.draft(passage[start:place]), sentence])
            is_sound = sentence and not any(decode.judged(text, context).faults)
            probes.append((context, sentence, [text] if is_sound else []))
    passed = _first_faithful([context for context, *_ in probes], [offer for *_, offer in probes], is_faithful)
    kept = (None if choice is None else sentence for (_, sentence, _), choice in zip(probes, passed, strict=True))
    return [list(islice(kept, len(passage))) for passage in passages]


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
    """A passage's sentences, or a sentence's two halves. It is cut where its subject changes, if it does."""
    if len(passage) > 1:
        return [[sentence] for sentence in passage]
    facts = passage[0]
    cuts = range(len(facts) - 1, 0, -1)
    cut = min(cuts, key=lambda at: (facts[at - 1].subject == facts[at].subject, abs(2 * at - len(facts))), default=0)
    return [[facts[:cut]], [facts[cut:]]] if cut else []


def _easier(passage: Passage, text: "Candidate") -> list[Passage]:
    """The parts to write a faulty passage in. A planned sentence is halved only to save a value."""
    if len(passage) > 1:
        return _smaller(passage) if any(text.faults) else []
    half = (len(passage[0]) + 1) // 2
    return [[part] for part in (passage[0][:half], passage[0][half:]) if part and text.lacking]
