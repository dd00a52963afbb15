"""The checker's input, its transformers model and its CPU engine."""

import pytest
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from nlg_recipes.checkpoint.checker_codec import CheckerCodec, collate
from nlg_recipes.checkpoint.checker_model import CheckerModel
from nlg_recipes.checkpoint.settings import CheckerSettings
from nlg_recipes.engines.checker import load_checker_engine

TEXT = "The Harlow Bookcase is 80 cm wide, has five shelves and was designed in Porto by Inês Marlowe."
CLAUSES = ["Harlow Bookcase has a width of 80 cm.", "The designer of Harlow Bookcase is Ines Marlowe.", "It is red."]
PAIRS = [(TEXT, CLAUSES), ("Yes.", CLAUSES[:1]), (" ".join([TEXT] * 30), CLAUSES[1:])]


@pytest.fixture(scope="module")
def tokenizer(tiny_deberta):
    return AutoTokenizer.from_pretrained(tiny_deberta)


@pytest.fixture(scope="module")
def codec(tokenizer):
    return CheckerCodec(tokenizer.backend_tokenizer.to_str())


@pytest.fixture(scope="module")
def engines(tiny_checker):
    settings = CheckerSettings.load(tiny_checker)
    return [load_checker_engine(tiny_checker, settings, "cpu", name) for name in ("reference", "auto")]


def numbers(reading):
    return [*(share for verdict in reading.verdicts for share in verdict), *reading.word_odds]


def test_the_engine_gives_what_transformers_does(engines):
    reference, ours = engines
    assert ours.name == "fp32"
    for expected, found in zip(reference.read(PAIRS), ours.read(PAIRS), strict=True):
        assert numbers(found) == pytest.approx(numbers(expected), rel=1e-3, abs=1e-5)


def test_a_reading_owes_nothing_to_its_batch_or_to_the_order_of_its_clauses(engines):
    (alone,), (turned, _) = engines[1].read(PAIRS[:1]), engines[1].read([(TEXT, CLAUSES[::-1]), (TEXT * 2, CLAUSES)])
    assert numbers(turned._replace(verdicts=turned.verdicts[::-1])) == pytest.approx(numbers(alone), rel=1e-3)
    assert len(alone.word_odds) == len(TEXT.split())
    assert alone.verdicts[0] != pytest.approx(alone.verdicts[1], rel=1e-3)


def test_before_training_one_clause_gets_the_entailment_models_own_answer(tiny_deberta, tokenizer, codec):
    """Far enough apart for the logarithmic buckets. The two differ only in the [CLS] that the text attends to."""
    plain, ours = (kind.from_pretrained(tiny_deberta) for kind in (AutoModelForSequenceClassification, CheckerModel))
    for model in (plain, ours):  # with one layer, the clause's [CLS] reads exactly what the pair's does
        del model.deberta.encoder.layer[1:]
    with torch.no_grad():
        verdicts, _ = ours(**collate([codec.encode(TEXT, CLAUSES[:1])._asdict()]))
        expected = plain(**tokenizer(TEXT, CLAUSES[0], return_tensors="pt")).logits
    assert torch.allclose(verdicts, expected[:, [1, 2, 0]], atol=1e-4)


def test_tokens_are_marked_by_what_the_other_side_has_of_their_word(codec, tokenizer):
    encoded = codec.encode("Inês designed 1,200 chairs.", ["The designer is ines of 1200."])
    marks = dict(zip(tokenizer.convert_ids_to_tokens(encoded.input_ids), encoded.match_ids, strict=True))
    assert [marks[token] for token in ("▁chairs", "▁designed", "▁In", ".")] == [1, 2, 3, 0]
    assert [marks[token] for token in ("▁The", "▁designer", "▁1200")] == [4, 5, 6]
