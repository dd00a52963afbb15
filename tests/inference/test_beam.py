import pytest
import torch

from nlg_recipes.hub.encoding import Encoder
from nlg_recipes.hub.weights import load_base
from nlg_recipes.inference.beam import beam_search
from nlg_recipes.inference.reference import ReferenceEngine


@pytest.fixture(scope="module", params=["tiny_bart", "tiny_t5"])
def parts(request):
    model, tokenizer = load_base(str(request.getfixturevalue(request.param)), None, torch.float32)
    torch.manual_seed(0)
    for parameter in model.parameters():  # larger weights, so that the output depends on the source
        parameter.data.normal_(std=0.5)
    encoder = Encoder(tokenizer)
    return model.eval(), encoder, encoder.sources(["owls hoot", "a", "the old ferry left the island at dawn"])


def search(model, encoder, sources, *arguments, **options):
    return beam_search(ReferenceEngine(model, encoder), sources, sources, *arguments, **options)


def test_scores_are_the_models_own_whatever_else_is_in_the_batch(parts):
    model, encoder, sources = parts
    found = search(model, encoder, sources, limits=[3, 7, 5], beams=3)
    assert [len(hypotheses[0].tokens) for hypotheses in found] == [3, 7, 5]
    for source, hypotheses in zip(sources, found, strict=True):
        assert [h.score for h in hypotheses] == sorted((h.score for h in hypotheses), reverse=True)
        for hypothesis in hypotheses:
            labels = torch.tensor([[*encoder.prefix, *hypothesis.tokens, encoder.end]])
            logits = model(input_ids=torch.tensor([source]), labels=labels).logits
            own = logits.log_softmax(-1).gather(2, labels[..., None])[0, len(encoder.prefix) :].sum()
            assert hypothesis.log_probability == pytest.approx(own.item(), abs=1e-3)


def test_an_end_cost_changes_the_winner(parts):
    model, encoder, sources = parts
    first, second, *_ = search(model, encoder, sources[:1], [3], 3)[0]
    costs = [lambda tokens: 5.0 * (tokens == first.tokens)]
    assert search(model, encoder, sources[:1], [3], 3, end_costs=costs)[0][0].tokens == second.tokens


def test_no_cost_keeps_a_model_from_ending_where_it_wants_to(tiny_bart):
    model, tokenizer = load_base(str(tiny_bart), None, torch.float32)
    encoder = Encoder(tokenizer)
    model.final_logits_bias[0, encoder.end] = 3
    costs = [lambda tokens: 100.0 * (len(tokens) < 3)]
    (found,) = search(model.eval(), encoder, encoder.sources(["owls hoot"]), [9], 3, end_costs=costs, reward=20.0)
    assert [hypothesis.tokens for hypothesis in found] == [()]


def test_giving_up_behind_a_finished_hypothesis_keeps_the_winner(parts):
    model, encoder, sources = parts
    whole = search(model, encoder, sources, limits=[3, 7, 5], beams=4)
    short = search(model, encoder, sources, limits=[3, 7, 5], beams=4, will_do=lambda *_: True)
    assert [own[0] for own in short] == [own[0] for own in whole]
    assert sum(map(len, short)) < sum(map(len, whole))
