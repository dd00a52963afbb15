"""The differences between an output and its reference, each with a kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nlg_recipes.analysis.alignment import Link, align
from nlg_recipes.analysis.kinds import DESCRIPTIONS, Kind
from nlg_recipes.errors import InputError
from nlg_recipes.languages.en.variants import is_punctuation
from nlg_recipes.metrics.statistics import scored_tokens

# Aligning takes quadratic time or worse. The longest sentence of the four treebanks has 209 tokens.
MAX_TOKENS = 1000
_NOWHERE = range(0)


class Difference(NamedTuple):
    """The tokens concerned on each side. A word that moved and changed its form is in two differences."""

    kind: Kind
    hypothesis: range
    reference: range


@dataclass(frozen=True)
class Analysis:
    """One sentence, with its tokens as they were written."""

    id: str
    hypothesis: list[str]
    reference: list[str]
    differences: list[Difference]


def analyze_sentence(sent_id: str, hypothesis: str, reference: str) -> Analysis:
    """Compare two tokenized sentences. Case is ignored, as in the scores."""
    written, wanted = scored_tokens(hypothesis), scored_tokens(reference)
    if max(len(written), len(wanted)) > MAX_TOKENS:
        raise InputError(f"sentence {sent_id}", None, f"more than {MAX_TOKENS:,} tokens, too long to analyze")
    links = align(written, wanted)
    differences = [*_moves(links, written), *_variants(links)]
    for j in _unlinked([link.reference for link in links], len(wanted)):
        kind: Kind = "punctuation" if is_punctuation(wanted[j]) else "missing"
        differences.append(Difference(kind, _NOWHERE, range(j, j + 1)))
    for i in _unlinked([link.hypothesis for link in links], len(written)):
        kind = "punctuation" if is_punctuation(written[i]) else "added"
        differences.append(Difference(kind, range(i, i + 1), _NOWHERE))
    return Analysis(sent_id, hypothesis.split(), reference.split(), differences)


def count_kinds(analyses: Sequence[Analysis]) -> dict[Kind, dict[str, int]]:
    """For each kind, the number of its `differences` and of the `sentences` that have one."""
    counts = {kind: {"differences": 0, "sentences": 0} for kind in DESCRIPTIONS}
    for analysis in analyses:
        kinds = [difference.kind for difference in analysis.differences]
        for kind in set(kinds):
            counts[kind]["differences"] += kinds.count(kind)
            counts[kind]["sentences"] += 1
    return counts


def _unlinked(spans: list[range], length: int) -> list[int]:
    return sorted(set(range(length)).difference(*spans))


def _joined(links: list[Link]) -> list[Link]:
    """Links that follow one another on both sides, as one."""
    joined: list[Link] = []
    for link in links:
        if joined and _follows(joined[-1], link):
            last = joined.pop()
            here = range(last.hypothesis.start, link.hypothesis.stop)
            link = Link(here, range(last.reference.start, link.reference.stop), link.variant)
        joined.append(link)
    return joined


def _follows(first: Link, second: Link) -> bool:
    return (first.hypothesis.stop, first.reference.stop) == (second.hypothesis.start, second.reference.start)


def _variants(links: list[Link]) -> list[Difference]:
    # "ca n't" for "can not" is one contraction, though both of its tokens differ.
    contractions = _joined([link for link in links if link.variant == "contraction"])
    others = [link for link in links if link.variant != "contraction"]
    return [Difference(kind, here, there) for here, there, kind in contractions + others if kind]


def _moves(links: list[Link], tokens: list[str]) -> list[Difference]:
    phrases = _joined(links)
    words = [sum(not is_punctuation(tokens[i]) for i in phrase.hypothesis) for phrase in phrases]
    # Words outweigh any number of marks: a comma moves around a phrase, not the phrase around it.
    weights = [count * MAX_TOKENS + len(p.hypothesis) for count, p in zip(words, phrases, strict=True)]
    staying = _heaviest_chain([phrase.reference.start for phrase in phrases], weights)
    moved = [(phrase, words[index]) for index, phrase in enumerate(phrases) if index not in staying]
    worded = [phrase for phrase, count in moved if count]
    differences = [Difference("order", here, there) for here, there, _ in worded]
    for marks in (phrase for phrase, count in moved if not count and not phrase.variant):
        # The comma of ", of course" and "of course ," moves with its phrase, and is no error of its own.
        for index, (kind, here, there) in enumerate(differences):
            spans = _extended(here, marks.hypothesis), _extended(there, marks.reference)
            if kind == "order" and all(spans):
                differences[index] = Difference(kind, *spans)
                break
        else:
            differences.append(Difference("punctuation", marks.hypothesis, marks.reference))
    return differences


def _extended(span: range, neighbour: range) -> range:
    """The two as one span; empty unless they touch."""
    whole = range(min(span.start, neighbour.start), max(span.stop, neighbour.stop))
    return whole if len(whole) == len(span) + len(neighbour) else _NOWHERE


def _heaviest_chain(positions: list[int], weights: list[int]) -> set[int]:
    """The indices of the heaviest subsequence whose positions increase."""
    best: list[tuple[int, int]] = []  # for each end of a chain: its weight, and the index before (or -1)
    for position, weight in zip(positions, weights, strict=True):
        earlier = ((total, index) for index, (total, _) in enumerate(best) if positions[index] < position)
        total, previous = max(earlier, default=(0, -1))
        best.append((total + weight, previous))
    chain = set()
    index = max(range(len(best)), key=lambda end: best[end][0], default=-1)
    while index >= 0:
        chain.add(index)
        index = best[index][1]
    return chain
