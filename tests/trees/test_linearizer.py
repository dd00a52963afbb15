import json
from dataclasses import replace

import pytest
from forest import ENGLISH, EXAMPLES, long_tree, obeys_lin, ud, ud_trees
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.draft_fitting import fit_drafters
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.indexed import indexed
from nlg_recipes.trees.linearizer import Linearizer
from nlg_recipes.trees.parts import split
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.style import Styles

GOATS = ud(
    "The=the/DET/DT/2/det/Definite=Def|PronType=Art goats=goat/NOUN/NNS/3/nsubj/Number=Plur "
    "ate=eat/VERB/VBD/0/root/Mood=Ind|Tense=Past|VerbForm=Fin an=a/DET/DT/5/det/Definite=Ind|PronType=Art "
    "onion/NOUN/NN/3/obj/Number=Sing ./PUNCT/./3/punct"
)


def source(linearizer, tree):
    return linearizer.source(linearizer.draft(tree))


def test_indexed_is_the_papers_format():
    assert indexed(to_shallow(GOATS).reordered([4, 2, 5, 0, 1, 3])) == (
        "1 : onion Sing : 2 <obj> # 2 : eat Ind Past Fin : ROOT <root> # 3 : . : 2 <punct> # "
        "4 : the Def Art : 5 <det> # 5 : goat Plur : 2 <nsubj> # 6 : a Ind Art : 1 <det>"
    )


def test_nested_is_a_bracketed_draft(linearizers):
    assert source(linearizers["shallow", "nested"], GOATS) == "A [ subject the goats ] * ate [ object an onion ] ."
    _, _, although, _ = read_trees(EXAMPLES / "deep.conllu")
    assert source(linearizers["deep", "nested"], GOATS) == "A the goats * ate an onion ."
    assert "[ object to * sell [ object " in source(linearizers["deep", "nested"], although)


def test_deep_complements_are_not_numbered(linearizers):
    tree = to_deep(GOATS)
    third = replace(tree, nodes=tuple(node._replace(deprel=node.deprel.replace("A2", "A3")) for node in tree.nodes))
    assert linearizers["deep", "nested"].draft(third) == linearizers["deep", "nested"].draft(tree)


@pytest.mark.parametrize("name", ["nested", "indexed"])
@pytest.mark.parametrize(("track", "convert"), [("shallow", to_shallow), ("deep", to_deep)])
@given(ud_trees(), st.randoms(use_true_random=False))
def test_no_input_shows_the_order_the_forms_or_the_ids(linearizers, name, track, convert, tree, rng):
    linearizer, task = linearizers[track, name], convert(tree)
    lies = tuple(node._replace(form="leak", original_id=rng.randint(1, 9)) for node in task.nodes)
    others = [task.shuffled(rng), task.without_answers().shuffled(rng), replace(task, nodes=lies).shuffled(rng)]
    assert {source(linearizer, other) for other in others} == {source(linearizer, tree)}


@given(ud_trees())
def test_a_word_never_passes_for_structure(linearizers, tree):
    draft = linearizers["shallow", "nested"].draft(tree)
    words = linearizers["shallow", "nested"].source(draft).split()
    phrases = sum(len(family) > 1 for family in draft.families[1:])
    assert words.count("[") == words.count("]") == phrases
    assert words.count("*") == sum(family[-1] != head for head, family in enumerate(draft.families))
    flat = source(linearizers["shallow", "indexed"], tree).split()
    assert (flat.count("#"), flat.count(":")) == (len(tree) - 1, 2 * len(tree))
    assert not any(token in " ".join(words + flat) for token in ("<s>", "</s>", "<mask>", "<extra_id_0>"))


@given(ud_trees(most=45))
def test_a_draft_has_every_node_once_and_obeys_lin(linearizers, tree):
    draft = linearizers["shallow", "nested"].draft(tree)
    assert sorted(draft.words()) == list(range(len(tree)))
    assert obeys_lin(draft.tree, draft.words())


@pytest.mark.parametrize("shape", ["chain", "star"])
@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_ten_thousand_nodes(linearizers, shape, track):
    words = source(linearizers[track, "nested"], replace(long_tree(10_000, shape), kind=track)).split()
    assert sum(word.startswith("w") for word in words) == 10_000


@given(ud_trees(most=30), st.integers(1, 10))
def test_parts_are_small_and_follow_the_draft(linearizers, tree, most):
    numbered = replace(tree, nodes=tuple(node._replace(form=str(i)) for i, node in enumerate(tree.nodes)))
    draft = linearizers["shallow", "nested"].draft(numbered)
    order = [draft.tree.nodes[index].form for index in draft.words()]
    for part in split(draft, most):
        assert len(part) == len(part.top_down) <= most
        assert set(part.tokens) == set(order[: len(part)])
        del order[: len(part)]
    assert order == []


def test_the_draft_learns_order_and_a_fold_does_not_see_its_trees(linearizers):
    usual = to_shallow(ud("red/ADJ/JJ/2/amod door/NOUN/NN/0/root"))
    inverted = to_shallow(ud("heir/NOUN/NN/0/root apparent/ADJ/JJ/1/amod"))
    trees = [(number, usual if number % 2 else inverted, 0) for number in range(80)]
    whole, without_inverted, without_usual = fit_drafters(trees, ENGLISH, folds=2)
    assert (whole(usual, 0)[1], whole(inverted, 0)[0]) == ([0, 1], [0, 1])
    assert (without_usual(usual, 0)[1], without_inverted(inverted, 0)[0]) == ([1, 0], [1, 0])


def test_a_style_is_guessed_from_the_tags():
    penn, other = ud("owl/NOUN/NN/0/root"), ud("owl/NOUN/SG-NOM/0/root")
    styles = Styles.fit([("penn", penn), ("other", other)] * 5)
    assert [styles.guess(tree) for tree in (penn, other, ud("owl/NOUN/_/0/root"))] == [0, 1, 0]


def test_a_nested_target_has_only_forms_that_decoding_can_write(linearizers):
    tree = ud("teh=the/DET/DT/2/det GOATS=goat/NOUN/NNS/0/root/Number=Plur")
    nested, flat = linearizers["shallow", "nested"], linearizers["shallow", "indexed"]
    assert nested.target(nested.draft(tree), tree.tokens) == "The Goats"
    assert flat.target(flat.draft(tree), tree.tokens) == "teh GOATS"


def test_a_linearizer_survives_json(linearizers):
    for linearizer in linearizers.values():
        stored = Linearizer.from_json(json.loads(json.dumps(linearizer.to_json())), ENGLISH)
        for tree in read_trees(EXAMPLES / "ud.conllu"):
            assert stored.draft(tree) == linearizer.draft(tree)
