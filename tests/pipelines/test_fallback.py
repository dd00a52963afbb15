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


def decode(passages):
    """Two candidates for each passage, named after its objects."""
    names = ["".join(fact.object for sentence in passage for fact in sentence) for passage in passages]
    return [[Candidate(f"{name}{rank}", frozenset(), 0, 0, rank) for rank in range(2)] for name in names]


@pytest.mark.parametrize(
    ("passing", "text", "step"),
    [
        ("ABC0 ABC1", "ABC0", "model"),
        ("ABC1 AB0 C0", "ABC1", "candidate"),
        ("AB1 C0 A0 B0", "AB1 C0", "sentences"),
        ("A0 B0 C0", "A0 B0 C0", "facts"),
        ("A0 C0", "Ola knows A and manages B. C0", "draft"),
        ("", "Ola knows A and manages B. Ola trusts C.", "draft"),
    ],
)
def test_a_text_falls_back_no_further_than_it_must(passing, text, step):
    def is_faithful(pairs):
        return [candidate in passing.split() for _, candidate in pairs]

    assert write_checked([[[A, B], [C]]], decode, is_faithful, ENGLISH) == [(text, step)]
