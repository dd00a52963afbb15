"""A checker's input: a text and the clauses of its facts in one sequence, the same in training and in checking.

    [CLS] text [SEP]   [CLS] clause 1 [SEP]   [CLS] clause 2 [SEP] ...

An entailment model has learned to read one hypothesis straight after its premise. So every clause is given the
positions that follow the text, sees no other clause, and has a [CLS] of its own at position 0, from which its verdict
is read. The text sees all clauses, so that its tokens can tell whether anything supports them.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from nlg_recipes.triples.overlap import WORD, word_keys

# A token's match id says what the other side has of its word: nothing, its beginning or all of it. That spares a
# small model from learning to compare spellings. 0 is for tokens that are no part of a word.
MATCH_IDS = 7
_TEXT_MATCHES, _CLAUSE_MATCHES = (1, 2, 3), (4, 5, 6)
_PADDING = {"input_ids": 0, "match_ids": 0, "segment_ids": -1}


class Encoded(NamedTuple):
    input_ids: list[int]
    match_ids: list[int]
    segment_ids: list[int]  # 0 for the text, and from 1 for the clauses
    word_ids: list[int]  # for each token of the text after its [CLS], the place of its word in `text.split(" ")`


class CheckerCodec:
    def __init__(self, backend: str) -> None:
        """`backend` is the tokenizer as JSON."""
        self._tokenizer = Tokenizer.from_str(backend)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def encode(self, text: str, clauses: Sequence[str]) -> Encoded:
        input_ids, match_ids, offsets = self._segment(text, word_keys(" ".join(clauses)), _TEXT_MATCHES)
        spaces = [space.start() for space in re.finditer(" ", text)]
        encoded = Encoded(input_ids, match_ids, [0] * len(input_ids), [bisect_left(spaces, end) for _, end in offsets])
        in_text = word_keys(text)
        for number, clause in enumerate(clauses, 1):
            input_ids, match_ids, _ = self._segment(clause, in_text, _CLAUSE_MATCHES)
            encoded.input_ids.extend(input_ids)
            encoded.match_ids.extend(match_ids)
            encoded.segment_ids.extend([number] * len(input_ids))
        return encoded

    def _segment(
        self, text: str, other_side: set[str], matches: Sequence[int]
    ) -> tuple[list[int], list[int], list[tuple[int, int]]]:
        by_character = [0] * len(text)
        for word in WORD.finditer(text):
            by_character[word.start() : word.end()] = [matches[min(2, len(word_keys(word[0]) & other_side))]] * len(
                word[0]
            )
        encoding = self._tokenizer.encode(text)
        offsets = encoding.offsets[1:-1]
        return encoding.ids, [0, *(max(by_character[start:end], default=0) for start, end in offsets), 0], offsets


def collate(examples: Sequence[dict[str, list[int]]], **padding: int) -> dict[str, torch.Tensor]:
    """The model's inputs, each of shape (examples, tokens). `padding` names further columns and their fillers."""
    return {
        name: pad_sequence([torch.tensor(example[name]) for example in examples], True, filler)
        for name, filler in (_PADDING | padding).items()
    }


class Layout(NamedTuple):
    visible: torch.Tensor  # (examples, 1, queries, keys)
    distances: torch.Tensor  # (examples, 1, queries, keys): the query's position less the key's, in DeBERTa's buckets
    reach: int  # more than any of the distances
    openings: torch.Tensor  # (examples, tokens): true at each clause's [CLS]


def layout(segment_ids: torch.Tensor, buckets: int, farthest: int) -> Layout:
    """Who attends to whom, and at what distance.

    Args:
        segment_ids: Of shape (examples, tokens), with -1 for padding.
        buckets: The model's `position_buckets`. Distances of up to half as many tokens are exact.
        farthest: The distance that falls in the last bucket.
    """
    places, in_text = torch.arange(segment_ids.shape[1], device=segment_ids.device), segment_ids == 0
    first = segment_ids.diff(prepend=segment_ids[:, :1] - 1) != 0
    inner = ~first & (segment_ids >= 0)
    after_text = in_text.sum(1, keepdim=True) - 1 + places - (places * first).cummax(1).values
    positions = torch.where(in_text, places, after_text) * inner
    shared = (in_text[:, :, None] | in_text[:, None]) & inner[:, None]
    visible = (segment_ids[:, :, None] == segment_ids[:, None]) | shared

    distances, exact = positions[:, :, None] - positions[:, None], buckets // 2
    if positions.max() > exact:
        spread = torch.tensor((farthest - 1) / exact).log()
        far = ((distances.abs().clamp_min(exact) / exact).log() / spread * (exact - 1)).ceil().long() + exact
        distances = torch.where(distances.abs() > exact, far.clamp_max(buckets - 1) * distances.sign(), distances)
    return Layout(visible[:, None], distances[:, None], int(distances.max()) + 1, first & (segment_ids > 0))
