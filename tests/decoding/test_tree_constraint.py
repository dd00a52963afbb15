import pytest
from forest import obeys_lin, ud, ud_trees
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.decoding.tree_constraint import JUMP_COST, TreeConstraint
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.words import spell


@pytest.fixture(scope="module", params=["tiny_bart", "tiny_t5"])
def codec(request):
    return SubwordCodec(AutoTokenizer.from_pretrained(request.getfixturevalue(request.param)))


def constrain(tree, codec):
    forms = [[node.lemma, node.lemma + "s"] for node in tree.nodes]
    options = [list(zip(pair, codec.words([spell(form) for form in pair]), strict=True)) for pair in forms]
    return TreeConstraint(tree, options, codec.end)


def cost(tree, codec, sentence):
    """What the constraint charges for a sentence; None if it forbids it."""
    constraint = constrain(tree, codec)
    state = constraint.start()
    for token in codec.targets([sentence])[0][len(codec.prefix) : -1]:
        if token not in constraint.options(state):
            return None
        state = constraint.advance(state, token)
    return constraint.options(state).get(codec.end)


@given(ud_trees(most=20), st.randoms(use_true_random=False))
def test_any_allowed_path_writes_every_node_once(codec, tree, rng):
    tree = to_shallow(tree)
    constraint = constrain(tree, codec)
    state = constraint.start()
    while (token := rng.choice(sorted(constraint.options(state)))) != codec.end:
        state = constraint.advance(state, token)
    words = constraint.words(state)
    assert sorted(index for index, _ in words) == list(range(len(tree)))
    assert all(form in (tree.nodes[index].lemma, tree.nodes[index].lemma + "s") for index, form in words)
    assert obeys_lin(tree, [index for index, _ in words])


@given(ud_trees(most=4))
def test_the_true_sentence_is_allowed(codec, tree):
    assert cost(to_shallow(tree), codec, " ".join(map(spell, tree.tokens))) is not None


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("the dog see the cat .", 0),
        ("the cats see the dog .", 0),
        ("see dog the the cat .", 0),
        ("the the dog see cat .", JUMP_COST),
        ("the see dog the cat .", JUMP_COST),
        (". the dog see the cat", None),
        ("the dog see the cat", None),
        ("the dog see the dog .", None),
        ("the dog see a cat .", None),
    ],
)
def test_what_an_order_costs(codec, sentence, expected):
    words = "the/DET/_/2/det dog/X/_/3/nsubj see/X/_/0/root the/DET/_/5/det cat/X/_/3/obj ./PUNCT/_/3/punct"
    assert cost(to_shallow(ud(words)), codec, sentence) == expected
