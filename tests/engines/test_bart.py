"""The BART engine against the reference."""

import pytest
import torch
from forest import ENGLISH

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.checkpoint.weights import load_base
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.engines.bart import BartEngine
from nlg_recipes.engines.reference import ReferenceEngine
from nlg_recipes.engines.vocabulary import common_tokens
from nlg_recipes.training.lora import add_adapter

TEXTS = ["owls hoot", "a", "the old ferry left the island at dawn", "two herons", "rain fell on the lighthouse"]
LIMITS = [3, 24, 5, 9, 2]


@pytest.fixture(params=["plain", "adapter"])
def parts(request, tiny_bart):
    model, tokenizer = load_base(str(tiny_bart), None, torch.float32)
    model = add_adapter(model, 2, 4) if request.param == "adapter" else model
    torch.manual_seed(0)
    for parameter in model.parameters():  # larger weights, so that the output depends on the source
        parameter.data.normal_(std=0.5)
    codec = SubwordCodec(tokenizer)
    return model.eval(), codec, codec.sources(TEXTS)


def test_with_the_whole_vocabulary_it_finds_what_the_reference_finds(parts):
    model, codec, sources = parts
    whole = [range(model.config.vocab_size)] * len(sources)
    engines = (
        BartEngine(BartEngine.convert(model, codec, int8=False, function_words=["the"]), codec),
        ReferenceEngine(model, codec),
    )
    ours, theirs = (beam_search(engine, sources, whole, LIMITS, 3) for engine in engines)
    for found, expected in zip(ours, theirs, strict=True):
        assert [h.tokens for h in found] == [h.tokens for h in expected]
        assert [h.score for h in found] == pytest.approx([h.score for h in expected], abs=1e-3)


def test_a_sentence_has_its_own_vocabulary_whatever_else_is_in_the_batch(parts):
    model, codec, sources = parts
    engine = BartEngine(BartEngine.convert(model, codec, int8=False, function_words=ENGLISH.function_words), codec)
    common = set(common_tokens(codec, model.config.vocab_size, ENGLISH.function_words))
    vocabularies = [range(10_000 * n, 10_000 * n + 9_000 - n) for n in range(len(sources))]
    together = beam_search(engine, sources, vocabularies, LIMITS, 3)
    for source, vocabulary, limit, found in zip(sources, vocabularies, LIMITS, together, strict=True):
        [alone] = beam_search(engine, [source], [vocabulary], [limit], 3)
        assert [h.tokens for h in found] == [h.tokens for h in alone]
        assert all(token in common or token in vocabulary for h in found for token in h.tokens)
    assert any(token not in common for found in together for token in found[0].tokens)
