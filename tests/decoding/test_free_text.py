import pytest
from forest import ENGLISH
from transformers import AutoTokenizer

from nlg_recipes import Node, Tree
from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.decoding.beam import Hypothesis
from nlg_recipes.decoding.free_text import FreeText
from nlg_recipes.trees.sentence import join_parts
from nlg_recipes.trees.tree import Token


@pytest.fixture
def choose(tiny_bart, linearizers):
    """The sentence chosen for a list of lemmas, among sentences with their scores."""
    codec, linearizer = SubwordCodec(AutoTokenizer.from_pretrained(tiny_bart)), linearizers["deep", "nested"]

    def run(lemmas, scores):
        nodes = [Node(lemma, "X", "_", "_", int(i > 0), "LIST" if i else "ROOT", i) for i, lemma in enumerate(lemmas)]
        reader = FreeText(linearizer.draft(Tree(tuple(nodes), "deep")), linearizer, codec)
        spelled = codec.targets([" ".join(map(linearizer.spell, text.split())) for text in scores])
        found = [Hypothesis(s, s, tuple(ids), None) for s, ids in zip(scores.values(), spelled, strict=True)]
        return " ".join(token.form for token in reader.ranked(found)[0].tokens)

    return run


def test_a_complete_sentence_beats_a_likelier_one(choose):
    assert choose(["tea", "milk"], {"tea .": -1, "tea or milk .": -9}) == "tea or milk ."


def test_of_complete_sentences_the_likeliest_wins(choose):
    assert choose(["tea", "milk"], {"tea or milk .": -1, "milk or tea .": -2}) == "tea or milk ."


def test_saying_a_clause_again_is_no_way_to_gain_a_word(choose):
    lemmas, short = ["keeper", "pour", "green", "water", "milk"], "keeper pour green water ."
    assert choose(lemmas, {short: -1, "keeper pour green water , keeper pour green milk .": -9}) == short
    assert choose(lemmas, {short: -1, "keeper pour green water , pour milk .": -9}) != short


def test_a_loop_of_marks_loses_though_it_has_every_word(choose):
    assert choose(["tea", "milk"], {f"tea {'- ' * 30}milk": -1, "tea .": -2}) == "tea ."


def test_escaped_and_shortened_words_are_restored(choose):
    first, second = (f"https://example.org/{'a' * 30}/{page}" for page in (1, 2))
    sentence = f"{first} [ {second} ] </s> *"
    assert choose([first, second, "</s>"], {sentence: 0}) == sentence


def test_only_names_keep_a_capital_where_parts_meet():
    name = Node("Oslo", "PROPN", "_", "_", 0, "root")
    parts = [[Token("We", None)], [Token("In", None)], [Token("Oslo", name)], [Token("I", None)]]
    assert [token.form for token in join_parts(parts, ENGLISH)] == ["We", "in", "Oslo", "I"]
