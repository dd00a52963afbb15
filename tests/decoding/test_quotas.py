import pytest
from transformers import AutoTokenizer

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.decoding.quotas import PROGRESS_GAIN, SURPLUS_COST, Quotas


@pytest.mark.parametrize(
    ("sentence", "gains", "surplus"),
    [
        ("the the", 0, 0),
        ("the Dogs", 1, 0),
        ("tea and Tea", 2, 0),
        ("tea tea tea", 2, 1),
        ("milk and dog", 1, 1),
    ],
)
def test_a_token_gains_as_often_as_the_tree_has_it_and_then_pays(tiny_bart, sentence, gains, surplus):
    codec = SubwordCodec(AutoTokenizer.from_pretrained(tiny_bart))
    quotas = Quotas([["dog", "dogs"], ["tea"], ["tea"]], ["the", "and"], codec)
    [ids] = codec.words([sentence])
    expected = pytest.approx(surplus * SURPLUS_COST - gains * PROGRESS_GAIN)
    assert quotas.costs(ids[:-1], ids[-1:]) == {ids[-1]: expected}
    assert quotas.costs(ids, [codec.end]) == {codec.end: expected}
