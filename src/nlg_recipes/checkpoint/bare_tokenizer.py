"""The part of a transformers tokenizer that `SubwordCodec` uses. Importing transformers would take seconds."""

from collections.abc import Sequence
from typing import Any

from tokenizers import Tokenizer

_SPECIAL = ("eos_token_id", "pad_token_id", "unk_token_id")


class BareTokenizer:
    """Right for models that cut sources and targets alike, as BART and T5 do."""

    def __init__(self, backend: str, eos_token_id: int, pad_token_id: int, unk_token_id: int) -> None:
        self._backend = Tokenizer.from_str(backend)
        self._backend.no_padding()
        self._backend.no_truncation()
        self.eos_token_id, self.pad_token_id, self.unk_token_id = eos_token_id, pad_token_id, unk_token_id

    @staticmethod
    def arguments(tokenizer: Any) -> dict[str, Any]:
        """What makes the twin of a transformers tokenizer."""
        return {"backend": tokenizer.backend_tokenizer.to_str(), **{key: getattr(tokenizer, key) for key in _SPECIAL}}

    def __call__(
        self, text: Sequence[str] = (), text_target: Sequence[str] = (), add_special_tokens: bool = True, **_: Any
    ) -> dict[str, list[list[int]]]:
        encode = self._backend.encode
        return {"input_ids": [encode(line, add_special_tokens=add_special_tokens).ids for line in text or text_target]}

    def decode(self, ids: Sequence[int], skip_special_tokens: bool, **_: Any) -> str:
        return str(self._backend.decode(ids, skip_special_tokens))

    def convert_ids_to_tokens(self, token: int) -> str | None:
        name: str | None = self._backend.id_to_token(token)
        return name
