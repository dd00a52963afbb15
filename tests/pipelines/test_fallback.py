"""The order of the fallbacks, with a decoder whose candidates are given."""

import pytest

from nlg_recipes.decoding.text_decoder import Candidate
from nlg_recipes.languages import triple_language
from nlg_recipes.pipelines.fallback import write_checked
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()
A, B, C = read_facts(
    [Triple("Ola", "knows", "A"), Triple("Ola", "manages", "B"), Triple("Ola", "trusts", "C")], ENGLISH
)


class Decoder:
    """Two candidates for each passage, whose sentences are named after their objects and their rank."""

    def __call__(self, passages):
        return [[self.judged(self.name(passage, rank), passage, rank) for rank in range(2)] for passage in passages]

    def name(self, passage, rank):
        return " ".join(f"{''.join(fact.object for fact in sentence)}{rank}." for sentence in passage)

    def judged(self, text, passage, rank=0):
        return Candidate(text, frozenset(), 0, 0, rank)


@pytest.mark.parametrize(
    ("passing", "text", "step"),
    [
        (["AB0. C0.", "AB1. C1."], "AB0. C0.", "model"),
        (["AB1. C1.", "AB0."], "AB1. C1.", "candidate"),
        (["AB1.", "Ola knows A and manages B. C0."], "AB1. C0.", "sentences"),
        (["A0.", "B0.", "C1."], "A0. B0. C1.", "facts"),
        (["A0.", "C0."], "Ola knows A and manages B. C0.", "draft"),
        ([], "Ola knows A and manages B. Ola trusts C.", "draft"),
    ],
)
def test_a_text_falls_back_no_further_than_it_must(passing, text, step):
    def is_faithful(pairs):
        return [candidate in passing for _, candidate in pairs]

    assert write_checked([[[A, B], [C]]], Decoder(), is_faithful, ENGLISH) == [(text, step)]
