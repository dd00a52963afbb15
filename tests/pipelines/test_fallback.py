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


def write(passage, passing, decoder=Decoder):
    return write_checked([passage], decoder(), lambda pairs: [text in passing for _, text in pairs], ENGLISH)[0]


def test_a_sentence_is_halved_before_it_is_taken_apart():
    assert write([[A, B, C]], ["AB0.", "A0.", "B0.", "C0."]) == ("AB0. C0.", "facts")
    assert write([[A, B, C]], ["AB0."]) == ("AB0. Ola trusts C.", "draft")


def test_a_sentence_is_cut_where_its_subject_changes():
    others = read_facts([Triple("A", "owns", "D"), Triple("A", "sells", "E")], ENGLISH)
    assert write([[A, *others]], ["A0.", "AD0.", "DE0.", "E0."]).text == "A0. DE0."


class Drafter(Decoder):
    def name(self, passage, rank):
        return " ".join(ENGLISH.draft(passage))


@pytest.mark.parametrize(("subject", "again"), [("Kettle 9", "It"), ("Ola Brekke", "Ola Brekke")])
def test_only_a_thing_is_it_in_parts_that_were_written_alone(subject, again):
    facts = read_facts([Triple(subject, "weight", "2 kg"), Triple(subject, "age", "3 years")], ENGLISH)
    assert (
        write([facts], list(map(ENGLISH.clause, facts)), Drafter).text
        == f"{subject} weighs 2 kg. {again} is 3 years old."
    )
