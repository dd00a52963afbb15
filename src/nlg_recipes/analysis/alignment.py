"""Linking an output's tokens to its reference's, wherever they stand and however they are spelled."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from nlg_recipes.analysis.kinds import Kind
from nlg_recipes.languages.en.variants import Reading, is_punctuation, readings

# Tokens on each side of a variant: "will" and "'ll", "can't" and "can not", "e-mail" and "e - mail".
_SHAPES = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))


class Link(NamedTuple):
    hypothesis: range
    reference: range
    variant: Kind | None = None  # None for the very same tokens


def align(hypothesis: list[str], reference: list[str]) -> list[Link]:
    """Links in the output's order. No token is in two, and the surest are made first."""
    aligner = _Aligner(hypothesis, reference)
    gaps = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, hypothesis, reference, autojunk=False).get_opcodes():
        if tag == "equal":
            aligner.add(Link(range(i, i_end), range(j, j_end)))
        elif tag == "replace":
            gaps.append((range(i, i_end), range(j, j_end)))
    aligner.link_runs(shortest=2)
    # "is" where "are" belongs is an inflection, even if the sentence lacks an "is" elsewhere.
    for gap in gaps:
        aligner.link_variants(*gap, marks=False)
    aligner.link_runs(shortest=1)
    aligner.link_variants(range(len(hypothesis)), range(len(reference)), marks=False)
    # Any mark is a variant of any other, so only those in the same place are linked.
    for gap in gaps:
        aligner.link_variants(*gap, marks=True)
    return sorted(aligner.links, key=lambda link: link.hypothesis.start)


class _Aligner:
    def __init__(self, hypothesis: list[str], reference: list[str]) -> None:
        # A linked token is blanked, with a different blank on each side so that blanks never match.
        self.hypothesis: list[str | int] = list(hypothesis)
        self.reference: list[str | int] = list(reference)
        self.links: list[Link] = []

    def add(self, link: Link) -> None:
        self.links.append(link)
        for i in link.hypothesis:
            self.hypothesis[i] = 0
        for j in link.reference:
            self.reference[j] = 1

    def link_runs(self, shortest: int) -> None:
        """Link equal runs of free tokens, longest first."""
        while True:
            matcher = SequenceMatcher(None, self.hypothesis, self.reference, autojunk=False)
            i, j, size = matcher.find_longest_match()
            if size < shortest:
                return
            self.add(Link(range(i, i + size), range(j, j + size)))

    def link_variants(self, here: range, there: range, marks: bool) -> None:
        """Link the free words, or else the free punctuation marks, of two stretches."""
        for size, reference_size in _SHAPES:
            places: dict[Reading, list[range]] = defaultdict(list)
            for place, tokens in _free_spans(self.reference, there, reference_size):
                for reading in readings(tokens):
                    places[reading].append(place)
            for span, tokens in _free_spans(self.hypothesis, here, size):
                if is_punctuation("".join(tokens)) != marks:
                    continue
                candidates = (
                    Link(span, place, reading[0])
                    for reading in readings(tokens)
                    for place in places[reading]
                    if all(isinstance(self.reference[j], str) for j in place)
                )
                if link := next(candidates, None):
                    self.add(link)


def _free_spans(tokens: list[str | int], within: range, size: int) -> Iterator[tuple[range, tuple[str, ...]]]:
    for start in range(within.start, within.stop - size + 1):
        free = tuple(token for token in tokens[start : start + size] if isinstance(token, str))
        if len(free) == size:
            yield range(start, start + size), free
