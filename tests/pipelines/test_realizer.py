"""With models that have learnt nothing, so that only the decoder can be making the output right."""

import logging
import random
from dataclasses import replace

import pytest
from forest import AWKWARD, EXAMPLES, long_tree, ud, ud_trees
from hypothesis import given, settings

from nlg_recipes import NlgError, Node, Realizer, Tree, read_trees
from nlg_recipes.checkpoint.settings import TreeSettings
from nlg_recipes.decoding import tree_decoder as decoder
from nlg_recipes.decoding.agenda import Hypothesis
from nlg_recipes.trees.shallow import to_shallow


@pytest.fixture(scope="module", params=["bart", "t5", "indexed", "fast"])
def realizer(request, tiny_run, tiny_t5):
    changes = {"t5": {"model": str(tiny_t5)}, "indexed": {"input_format": "indexed", "lora_rank": 0}}
    return Realizer.from_pretrained(tiny_run(**changes.get(request.param, {})), fast=request.param == "fast")


@pytest.fixture(scope="module")
def lexicon(tiny_run):
    return TreeSettings.load(tiny_run()).linearizer.lexicon


def can_be_matched(words, options):
    """Whether each word can be given a node of its own that has it among its forms."""
    if not words:
        return not options
    fitting = {frozenset(forms): index for index, forms in enumerate(options) if words[0].lower() in forms}
    return any(can_be_matched(words[1:], options[:i] + options[i + 1 :]) for i in fitting.values())


@settings(max_examples=15)
@given(ud_trees(most=8))
def test_every_node_is_written_once_however_the_tree_is_numbered(realizer, lexicon, tree):
    (sentence,) = realizer.stream(tree)
    nodes = to_shallow(lexicon.language.as_ud(tree)).nodes  # a mark `-LSB-` is a bracket
    assert can_be_matched(sentence.tokens, [{form.lower() for form in lexicon.forms(node)} for node in nodes])
    assert sentence.missing == []
    assert realizer(to_shallow(tree).without_answers().shuffled(random.Random(1))) == [sentence.text]


def test_awkward_words_come_out_as_they_went_in(realizer):
    dependents = [Node(word, "SYM", "_", "_", 1, "flat", lin) for lin, word in enumerate(AWKWARD, 1)]
    (sentence,) = realizer.stream(Tree((Node("Zed", "X", "_", "_", 0, "root"), *dependents), "shallow"))
    assert len(sentence.tokens) == 1 + len(AWKWARD)
    assert all(
        ours in (word, word[0].upper() + word[1:]) for ours, word in zip(sentence.tokens[1:], AWKWARD, strict=True)
    )


@pytest.mark.parametrize("shape", ["chain", "star", "bush"])
def test_a_tree_past_the_window_is_realized_in_parts(realizer, shape):
    (sentence,) = realizer(long_tree(1100, shape) if shape != "bush" else long_tree(130, shape), tokens=True)
    assert sorted(sentence.lower().split()) == sorted(f"w{i}" for i in range(1100 if shape != "bush" else 130))


def test_trees_may_be_given_as_text(realizer):
    text = (EXAMPLES / "shallow.conllu").read_text()
    expected = realizer(read_trees(EXAMPLES / "shallow.conllu"))
    assert len(expected) == 4
    assert realizer(text) == realizer(text.strip().split("\n\n")) == expected
    assert realizer([]) == []


def test_a_tree_of_the_other_track_is_refused(realizer):
    with pytest.raises(NlgError, match="a deep tree needs a deep checkpoint"):
        realizer(read_trees(EXAMPLES / "deep.conllu"))


@pytest.mark.parametrize("heads", [(), (0, 0), (2, 1), (0, 3, 2), (0, 5), (0, -1)])
def test_a_tree_made_in_python_is_checked(realizer, heads):
    with pytest.raises(NlgError, match="not a tree"):
        realizer(Tree(tuple(Node("owl", "NOUN", "_", "_", head, "dep") for head in heads), "shallow"))


def says_again(times):
    """A search whose every sentence is one wrong word, so many times."""

    def search(engine, sources, *_, **__):
        [word] = engine.codec.words(["again"])
        return [[Hypothesis(0.0, 0.0, (*word,) * times, None)] for _ in sources]

    return search


def test_a_word_that_deep_output_lacks_is_reported(tiny_run, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("nlg_recipes"), "propagate", True)
    realizer = Realizer.from_pretrained(tiny_run(configs=["deep-sample"]))
    monkeypatch.setattr(decoder, "beam_search", says_again(1))
    monkeypatch.setattr(decoder, "_MOST_MENDED", 0)
    tree = replace(long_tree(1, "star"), kind="deep")
    assert [sentence.missing for sentence in realizer.stream(tree)] == [["w0"]]
    realizer(tree)
    assert "sentence 1 lacks: w0" in caplog.text


def test_a_deep_sentence_that_loops_gives_way_to_its_draft(tiny_run, monkeypatch):
    folder, trees = tiny_run(configs=["deep-sample"]), list(read_trees(EXAMPLES / "deep.conllu"))
    monkeypatch.setattr(decoder, "beam_search", says_again(200))
    assert Realizer.from_pretrained(folder)(trees) == Realizer.from_pretrained(folder, fast=True)(trees)


@pytest.mark.parametrize("size", [5, 50])
def test_alternatives_are_other_orders_of_the_same_words(realizer, size):
    tree = long_tree(size, "bush")
    (plain,), (sentence,) = realizer.stream(tree), realizer.stream(tree, alternatives=3)
    assert (sentence.text, plain.alternatives) == (plain.text, ())
    orders = [other.text.lower().split() for other in (sentence, *sentence.alternatives)]
    assert 3 <= len({tuple(order) for order in orders}) == len(orders) <= 4  # the search may find fewer than asked
    assert all(sorted(order) == sorted(orders[0]) for order in orders)
    scores = [other.score for other in sentence.alternatives]
    assert scores == sorted(scores, reverse=True)
    assert max(sentence.score, *scores) < 0


def test_an_unknown_label_gets_one_warning(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("nlg_recipes"), "propagate", True)
    realizer, odd = Realizer.from_pretrained(fast=True), ud("owls/NOUN/_/2/subject hoot/VRB/_/0/root")
    realizer(read_trees(EXAMPLES / "ud.conllu"))
    assert caplog.messages == []
    realizer([odd, odd])
    assert [message.split("'")[1] for message in caplog.messages] == ["subject", "VRB"]
