"""How often a deep sentence may use each token, so that a search sees a fault long before the sentence ends."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.trees.words import capitalize, spell

# These are in nats for a token, and were chosen on dev.
SURPLUS_COST = 2.0
# Every token lowers a score, so without this a hypothesis that has said less would always seem worth another look.
PROGRESS_GAIN = 0.3


class Quotas:
    """A tree's tokens gain up to their number in the tree, and any others pay, except those of function words.

    Args:
        words: For each node, the forms that it may take.
        function_words: What any sentence may use freely.
        codec: The model's.
    """

    def __init__(self, words: Iterable[Iterable[str]], function_words: Sequence[str], codec: SubwordCodec) -> None:
        self._uncased, self._quotas = codec.uncased, Counter[str]()
        self._free = {*_pieces(codec, tuple(function_words)), codec.uncased(codec.end)}
        for forms in words:
            self._quotas.update(_pieces(codec, tuple(sorted(forms))))

    def costs(self, ids: Sequence[int], options: Iterable[int]) -> dict[int, float]:
        """What a sentence pays in all if it goes on from these tokens with each option."""
        used, paid = dict[str, int](), 0.0
        for piece in map(self._uncased, ids):
            paid += self._price(piece, count := used.get(piece, 0))
            used[piece] = count + 1
        pieces = ((token, self._uncased(token)) for token in options)
        return {token: paid + self._price(piece, used.get(piece, 0)) for token, piece in pieces}

    def _price(self, piece: str, used: int) -> float:
        if piece in self._free:
            return 0.0
        return -PROGRESS_GAIN if used < self._quotas.get(piece, 0) else SURPLUS_COST


@lru_cache(maxsize=16384)
def _pieces(codec: SubwordCodec, forms: tuple[str, ...]) -> Counter[str]:
    """The most often that each token, in lower case, stands in one of the forms, however that is capitalized."""
    spelled, most = list(map(spell, forms)), Counter[str]()
    for ids in codec.words(list({*spelled, *map(capitalize, spelled), *map(str.upper, spelled)})):
        most |= Counter(map(codec.uncased, ids))
    return most
