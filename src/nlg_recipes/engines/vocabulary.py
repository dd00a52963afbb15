"""The tokens that any sentence may need, whatever its tree holds."""

from collections.abc import Sequence

from nlg_recipes.checkpoint.subword_codec import SubwordCodec

_COMMONEST = 3072


def common_tokens(codec: SubwordCodec, size: int, function_words: Sequence[str]) -> list[int]:
    """The start of a byte-pair vocabulary of `size` tokens, which is in order of frequency, and the function words."""
    ids = codec.words([*function_words, *map(str.capitalize, function_words)])
    return sorted({*range(min(_COMMONEST, size)), codec.end, *(token for word in ids for token in word)})
