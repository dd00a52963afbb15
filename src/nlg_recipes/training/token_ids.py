"""Examples as the trainer takes them."""

from collections.abc import Sequence

import datasets

from nlg_recipes.checkpoint.subword_codec import SubwordCodec

_IDS = datasets.List(datasets.Value("int32"))
FEATURES = datasets.Features({"input_ids": _IDS, "labels": _IDS})


def token_ids(
    sources: Sequence[str], targets: Sequence[str], codec: SubwordCodec, longest: int
) -> dict[str, list[list[int]]]:
    """The columns of the examples that have at most `longest` tokens on each side."""
    pairs = zip(codec.sources(sources), codec.targets(targets), strict=True) if sources else ()
    fitting = [pair for pair in pairs if max(map(len, pair)) <= longest]
    return {"input_ids": [source for source, _ in fitting], "labels": [target for _, target in fitting]}
