"""Contractions and spacing, counted from how a treebank's text writes its words."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from nlg_recipes.trees.tree import Token

_MOST_JOINED = 4  # words in a contraction
_WRITTEN_WORD = re.compile(r"[^\s.,;:!?()\[\]\"«»“”'’-]+['’]?")
_QUOTES = ('"', "'")

Piece = tuple[Sequence[Token], str]  # one word or a contraction's several, and how that is written


def learn_writing(sentences: Iterable[tuple[Sequence[Token], str]]) -> dict[str, Any]:
    """`contractions` and `spaces`, from each sentence's tokens and its natural text."""
    aligned = [(tokens, found) for tokens, text in sentences if (found := _align(tokens, text))]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    gaps: dict[str, Counter[bool]] = defaultdict(Counter)
    examples = []
    for _, pieces in aligned:
        for (words, written), _ in pieces:
            if len(words) > 1:
                spellings[_key(words)][written.lower()] += 1
        contexts = _gap_contexts([piece for piece, _ in pieces])
        examples += [(keys, spaced) for keys, (_, spaced) in zip(contexts, pieces[1:], strict=True)]
    runs = Counter(
        key
        for tokens, _ in aligned
        for start in range(len(tokens))
        for size in range(2, min(_MOST_JOINED, len(tokens) - start) + 1)
        if (key := _key(tokens[start : start + size])) in spellings
    )
    usual = {key: seen.most_common(1)[0] for key, seen in spellings.items() if 2 * seen.total() > runs[key]}
    # One that is seen once, and does not even begin like its words, is a slip in the treebank.
    contractions = {key: written for key, (written, count) in usual.items() if count > 1 or written[0] == key[0]}
    # From the vaguest context to the most exact, a rule is kept where it mends more gaps than it spoils.
    spaces: dict[str, bool] = {}
    for level in reversed(range(len(examples[0][0]) if examples else 0)):
        gaps.clear()
        mistakes: Counter[str] = Counter()
        for keys, spaced in examples:
            gaps[keys[level]][spaced] += 1
            mistakes[keys[level]] += _is_spaced(keys[level + 1 :], spaces) != spaced
        for key, seen in gaps.items():
            if min(seen[True], seen[False]) + (level < 3) < mistakes[key]:
                spaces[key] = seen[True] >= seen[False]
    return {"contractions": contractions, "spaces": spaces}


def natural_text(tokens: Sequence[Token], contractions: dict[str, str], spaces: dict[str, bool]) -> str:
    pieces: list[Piece] = []
    start = 0
    while start < len(tokens):
        runs = (tokens[start : start + size] for size in range(_MOST_JOINED, 1, -1))
        words = next((run for run in runs if _key(run) in contractions), tokens[start : start + 1])
        written = contractions[_key(words)] if len(words) > 1 else words[0].form
        pieces.append((words, written[0].upper() + written[1:] if words[0].form[0].isupper() else written))
        start += len(words)
    gaps = ["", *(" " * _is_spaced(keys, spaces) for keys in _gap_contexts(pieces))]
    return "".join(gap + written for gap, (_, written) in zip(gaps, pieces, strict=False))


def _key(words: Sequence[Token]) -> str:
    """The parts of speech tell an article that contracts from a pronoun that does not."""
    return " ".join(f"{form.lower()}/{node.upos if node else '_'}" for form, node in words)


def _is_spaced(keys: Sequence[str], spaces: dict[str, bool]) -> bool:
    return next((spaces[key] for key in keys if key in spaces), True)


def _gap_contexts(pieces: Sequence[Piece]) -> Iterator[tuple[str, ...]]:
    """For each gap between pieces, what is on its two sides, from the most exact description to the vaguest."""
    sides, open_quotes = [], set[str]()
    for words, written in pieces:
        form, node = written.lower(), words[-1].node
        if form in _QUOTES:
            open_quotes ^= {form}
            form += "(" if form in open_quotes else ")"
        sides.append((form, node.upos + node.features.get("VerbForm", "") if node else "_"))
    for (left, left_tag), (right, right_tag) in pairwise(sides):
        end, start = ("a" if c.isalpha() else "0" if c.isdigit() else c for c in (left[-1], right[0]))
        yield (
            f"a {left} {right}",
            f"b {left_tag} {right}",
            f"c {left} {right_tag}",
            f"d {left}",
            f"e {right}",
            f"f {end} {start}",
            f"g {end}",
            f"h {start}",
            "i",
        )


def _align(tokens: Sequence[Token], text: str) -> list[tuple[Piece, bool]]:
    """The text's pieces, each with whether a space is before it; nothing if the tokens do not spell the text.

    A dataset keeps no multiword tokens, so they are found again: as few words as can be are taken for contracted.
    """
    queue: list[tuple[int, int, int, int, int]] = [(0, 0, 0, 0, 0)]
    came_from: dict[tuple[int, int], tuple[int, int]] = {}
    text = " ".join(text.split())
    while queue and len(came_from) < 50 * len(tokens):
        cost, index, place, *before = heapq.heappop(queue)
        if (index, place) in came_from:
            continue
        came_from[index, place] = (before[0], before[1])
        if (index, place) == (len(tokens), len(text)):
            pieces = []
            while index:
                first, start = came_from[index, place]
                pieces.append(((tokens[first:index], text[start:place].lstrip()), text[start] == " "))
                index, place = first, start
            return pieces[::-1]
        start = place + text.startswith(" ", place)
        if index < len(tokens) and text.startswith(tokens[index].form, start):
            heapq.heappush(queue, (cost, index + 1, start + len(tokens[index].form), index, place))
        if not (start and text[start - 1].isalpha()) and (word := _WRITTEN_WORD.match(text, start)):
            for size in range(2, min(_MOST_JOINED, len(tokens) - index) + 1):
                heapq.heappush(queue, (cost + size, index + size, word.end(), index, place))
    return []
