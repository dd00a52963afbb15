"""The T5 engine against the reference."""

import pytest
import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.checkpoint.weights import load_base
from nlg_recipes.decoding.beam import beam_search
from nlg_recipes.engines.reference import ReferenceEngine
from nlg_recipes.engines.t5 import T5Engine
from nlg_recipes.machine import has_int8
from nlg_recipes.training.lora import add_adapter

TEXTS = ["owls hoot", "a", "the old ferry left the island at dawn " * 3, "two herons", "rain fell on the lighthouse"]
LIMITS = [3, 24, 5, 9, 2]
FLAN = {"is_gated_act": True, "dense_act_fn": "gelu_new", "scale_decoder_outputs": False}


@pytest.mark.parametrize("changes", [{}, FLAN], ids=["t5", "flan with an adapter"])
def test_it_finds_what_the_reference_finds(tiny_t5, changes):
    config = AutoConfig.from_pretrained(tiny_t5)
    near = {"relative_attention_max_distance": 12, "relative_attention_num_buckets": 8}  # so that texts outrun it
    config.update({"num_layers": 2, "num_decoder_layers": 2, **near, **changes})
    model = AutoModelForSeq2SeqLM.from_config(config)
    model = (add_adapter(model, 2, 4) if changes else model).eval()
    torch.manual_seed(0)
    for parameter in model.parameters():  # larger weights, so that the output depends on the source
        parameter.data.normal_(std=0.5)
    codec = SubwordCodec(AutoTokenizer.from_pretrained(tiny_t5))
    sources, engines = (
        codec.sources(TEXTS),
        (
            T5Engine(T5Engine.convert(model, codec, int8=False, function_words=["the"]), codec),
            ReferenceEngine(model, codec),
        ),
    )
    ours, theirs = (beam_search(engine, sources, sources, LIMITS, 3) for engine in engines)
    for found, expected in zip(ours, theirs, strict=True):
        assert [h.tokens for h in found] == [h.tokens for h in expected]
        assert [h.score for h in found] == pytest.approx([h.score for h in expected], abs=1e-3)


@pytest.mark.skipif(not has_int8("cpu"), reason="int8 needs an x86 CPU with AVX2")
def test_in_int8_a_real_model_writes_the_same():
    model, tokenizer = load_base("google-t5/t5-small", None, torch.float32)
    codec = SubwordCodec(tokenizer)
    sources = codec.sources(["translate English to German: The house is small."])
    engines = (
        T5Engine(T5Engine.convert(model, codec, int8=True, function_words=["the"]), codec),
        ReferenceEngine(model, codec),
    )
    ours, theirs = (beam_search(engine, sources, sources, [20], 2)[0][0] for engine in engines)
    assert (ours.tokens, ours.score) == (theirs.tokens, pytest.approx(theirs.score, abs=0.3))
