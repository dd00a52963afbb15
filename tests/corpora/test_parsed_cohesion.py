"""Cohesion from raw text, through a real Stanza pipeline."""

import json

import pytest

from nlg_recipes.corpora.parsing import Parser
from nlg_recipes.errors import NlgError

TEXTS = ["The otter painted two kettles. The heron painted two violins.", "The badger painted two baskets."]


def test_the_command_and_the_module_agree_and_name_the_parser(nlg, tiny_parser):
    from nlg_recipes.metrics.planning_metrics import Cohesion

    scores = Cohesion().compute(predictions=TEXTS, parser=tiny_parser)
    assert (scores["sentences"], scores["coordinated_nps"]) == (1.5, 0)
    assert scores["words"] in (7.5, 8)  # so small a tokenizer may cut one word in two
    assert "local model" in scores["parser"]
    done = nlg("score", "cohesion", "-", "--parser", tiny_parser, "--json", stdin="\n".join(TEXTS))
    assert json.loads(done.stdout) == {**scores, "texts": 2}


def test_a_sentence_too_long_to_parse_is_refused(tiny_parser):
    with pytest.raises(NlgError, match="text 2 has a sentence of over 2,000"):
        Parser(tiny_parser).parse_texts(["Short.", "word " * 500])
