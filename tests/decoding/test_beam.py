import pytest
import torch

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.checkpoint.weights import load_base
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.engines.reference import ReferenceEngine


@pytest.fixture(scope="module", params=["tiny_bart", "tiny_t5"])
def parts(request):
    model, tokenizer = load_base(str(request.getfixturevalue(request.param)), None, torch.float32)
    torch.manual_seed(0)
    for parameter in model.parameters():  # larger weights, so that the output depends on the source
        parameter.data.normal_(std=0.5)
    codec = SubwordCodec(tokenizer)
    return model.eval(), codec, codec.sources(["owls hoot", "a", "the old ferry left the island at dawn"])


def search(model, codec, sources, *arguments, **options):
    return beam_search(ReferenceEngine(model, codec), sources, sources, *arguments, **options)


def at_the_end(codec, cost):
    return lambda tokens, options: {token: cost(tokens) * (token == codec.end) for token in options}


def test_scores_are_the_models_own_whatever_else_is_in_the_batch(parts):
    model, codec, sources = parts
    found = search(model, codec, sources, limits=[3, 7, 5], beams=3)
    assert [len(hypotheses[0].tokens) for hypotheses in found] == [3, 7, 5]
    for source, hypotheses in zip(sources, found, strict=True):
        assert [h.score for h in hypotheses] == sorted((h.score for h in hypotheses), reverse=True)
        for hypothesis in hypotheses:
            labels = torch.tensor([[*codec.prefix, *hypothesis.tokens, codec.end]])
            logits = model(input_ids=torch.tensor([source]), labels=labels).logits
            expected = logits.log_softmax(-1).gather(2, labels[..., None])[0, len(codec.prefix) :].sum()
            assert hypothesis.log_probability == pytest.approx(expected.item(), abs=1e-3)


def test_an_end_cost_changes_the_winner(parts):
    model, codec, sources = parts
    first, second, *_ = search(model, codec, sources[:1], [3], 3)[0]
    costs = [at_the_end(codec, lambda tokens: 5.0 * (tokens == first.tokens))]
    assert search(model, codec, sources[:1], [3], 3, costs=costs)[0][0].tokens == second.tokens


def test_no_cost_keeps_a_model_from_ending_where_it_wants_to(tiny_bart):
    model, tokenizer = load_base(str(tiny_bart), None, torch.float32)
    codec = SubwordCodec(tokenizer)
    model.final_logits_bias[0, codec.end] = 3
    costs = [at_the_end(codec, lambda tokens: 100.0 * (len(tokens) < 3))]
    (found,) = search(model.eval(), codec, codec.sources(["owls hoot"]), [9], 3, costs=costs, reward=20.0)
    assert [hypothesis.tokens for hypothesis in found] == [()]


def test_giving_up_behind_a_finished_hypothesis_keeps_the_winner(parts):
    model, codec, sources = parts
    whole = search(model, codec, sources, limits=[3, 7, 5], beams=4)
    short = search(model, codec, sources, limits=[3, 7, 5], beams=4, is_acceptable=lambda *_: True)
    assert [hypotheses[0] for hypotheses in short] == [hypotheses[0] for hypotheses in whole]
    assert sum(map(len, short)) < sum(map(len, whole))
