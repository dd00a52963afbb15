"""Token ids for a model's sources and targets, the same in training and in decoding."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any


class SubwordCodec:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        probe, word = self.targets(["a"])[0], self.words(["a"])[0]
        # What a target opens with, such as BART's <s>.
        self.prefix: list[int] = probe[: probe.index(word[0])]
        self.end: int = tokenizer.eos_token_id
        self.pad: int = tokenizer.pad_token_id
        self._uncased: dict[int, str] = {}
        self.can_write = lru_cache(maxsize=65536)(self._can_write)

    # A leading space gives the first word the tokens that it has anywhere else.
    def sources(self, texts: Sequence[str]) -> list[list[int]]:
        return self._ids(text=[f" {text}" for text in texts])

    def targets(self, texts: Sequence[str]) -> list[list[int]]:
        return self._ids(text_target=[f" {text}" for text in texts])

    def words(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's ids within a target. Every word has some, and none of them ends the sentence."""
        ids = self._ids(text_target=[f" {word}" for word in words], add_special_tokens=False)
        end, unknown = self.tokenizer.eos_token_id, self.tokenizer.unk_token_id
        return [[i for i in word if i != end] or [unknown] for word in ids]

    def text(self, ids: Sequence[int]) -> str:
        return str(self.tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False))

    def _can_write(self, word: str) -> bool:
        """Whether a word comes back from its ids as it is."""
        return self.text(self.words([word])[0]).strip() == word

    def uncased(self, token: int) -> str:
        if token not in self._uncased:
            self._uncased[token] = (self.tokenizer.convert_ids_to_tokens(token) or "").lower()
        return self._uncased[token]

    def _ids(self, **inputs: Any) -> list[list[int]]:
        return list(self.tokenizer(**inputs, return_attention_mask=False, verbose=False)["input_ids"])
