"""What today's parsers give. The trees are model-written and model-labelled."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from forest import ENGLISH, EXAMPLES, drafting, tagged, ud_trees
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes import read_trees
from nlg_recipes.languages.en.spacy_labels import from_spacy_labels
from nlg_recipes.trees.formats.reader import parse_trees
from nlg_recipes.trees.formats.writer import format_tree
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Node

SPACY_LABELS = ["prep", "pobj", "pcomp", "attr", "acomp", "conj", "cc", "punct", "expl", "agent", "dobj", "nmod"]
SPACY_LABELS += ["ccomp", "nsubj", "quantmod", "advmod", "amod"]


@pytest.mark.parametrize(
    ("words", "arcs"),
    [
        (
            "it/PRP/3/nsubjpass was=be/VBD/3/auxpass built=build/VBN/0/ROOT by/IN/3/agent Ann/NNP/4/pobj",
            "3 nsubj:pass, 3 aux:pass, 0 root, 5 case, 3 obl",
        ),
        (
            "sit/VB/0/ROOT at/IN/1/prep tables=table/NNS/2/pobj of/IN/3/prep oak/NN/4/pobj",
            "0 root, 3 case, 1 obl, 5 case, 3 nmod",
        ),
        ("Ann/NNP/2/nsubj is=be/VBZ/0/ROOT not/RB/2/neg old/JJ/2/acomp", "4 nsubj, 4 cop, 4 advmod, 0 root"),
        ("Ann/NNP/2/nsubj is=be/VBZ/0/ROOT in/IN/2/prep Oslo/NNP/3/pobj", "4 nsubj, 4 cop, 4 case, 0 root"),
        ("there/EX/2/expl is=be/VBZ/0/ROOT tea/NN/2/attr", "2 expl, 0 root, 2 nsubj"),
        (
            "tea/NN/0/ROOT ,/./1/punct milk/NN/1/conj or/CC/3/cc rum/NN/3/conj ././1/punct",
            "0 root, 3 punct, 1 conj, 5 cc, 1 conj, 1 punct",
        ),
        ("win/VB/0/ROOT by/IN/1/prep trying=try/VBG/2/pcomp", "0 root, 3 mark, 1 advcl"),
        ("go/VB/0/ROOT because/IN/1/prep of/IN/2/pcomp rain/NN/2/pobj", "0 root, 4 case, 2 fixed, 1 obl"),
        ("come/VB/0/ROOT from/IN/1/prep under/IN/2/prep ice/NN/3/pobj", "0 root, 4 case, 4 case, 1 obl"),
        (
            "try/VB/0/ROOT to/TO/3/aux give/VB/1/xcomp Bo/NNP/3/dative tea/NN/3/dobj",
            "0 root, 3 mark, 1 xcomp, 3 iobj, 3 obj",
        ),
        ("Ann/NNP/2/nsubj drinks=drink/VBZ/0/ROOT tea/NN/2/obj", "2 nsubj, 0 root, 2 obj"),
    ],
)
def test_spacy_labels_become_ud(words, arcs):
    assert ", ".join(f"{node.head} {node.deprel}" for node in ENGLISH.as_ud(tagged(words)).nodes) == arcs


SPACY_PARSES = list(read_trees(Path(__file__).with_name("spacy_parses.conllu")))


@pytest.mark.parametrize("tree", SPACY_PARSES, ids=lambda tree: tree.text)
def test_what_a_spacy_model_parsed_reads_as_it_was_written(tree):
    assert drafting()(tree) == [tree.text]


def test_a_spacy_command_is_an_imperative():
    (come,) = (tree for tree in SPACY_PARSES if tree.text.startswith("Come"))
    assert ENGLISH.as_ud(come).nodes[0].feats == "Mood=Imp|VerbForm=Fin"


@given(ud_trees(words=["be", "up", "to", "as", "well", "-", '"', "(", ")"]), st.data())
def test_whatever_the_labels_the_result_is_a_tree(tree, data):
    labels = st.sampled_from(SPACY_LABELS)
    tags = st.sampled_from([("SYM", "$"), ("NUM", "CD"), ("VERB", "VB"), ("ADP", "IN")])
    nodes = tuple(
        Node(node.lemma, *data.draw(tags), "_", node.head, data.draw(labels), *node[6:]) for node in tree.nodes
    )
    converted = from_spacy_labels(replace(tree, nodes=nodes))
    assert converted.is_well_formed()
    assert converted.tokens == tree.tokens


@pytest.mark.parametrize("track", ["shallow", "deep"])
def test_a_tree_without_lemmas_gives_the_same_sentence(track):
    trees = list(read_trees(EXAMPLES / "ud.conllu"))
    bare = [replace(tree, nodes=tuple(node._replace(lemma="_") for node in tree.nodes)) for tree in trees]
    assert drafting(track)(bare) == drafting(track)(trees)


@pytest.mark.parametrize(
    "word",
    [
        "children/NNS",
        "loaves/NNS",
        "cacti/NNS",
        "was/VBD",
        "am/VBP",
        "learnt/VBD",
        "warmer/JJR",
        "zorbled/VBN",
        "him/PRP",
    ],
)
def test_a_form_is_not_inflected_again(word):
    form, xpos = word.split("/")
    assert drafting()(tagged(f"{form}=_/{xpos}/0/root")) == [form.capitalize()]


def test_ud_with_neither_lemmas_nor_text_is_told_by_its_forms():
    words = [("Geese", "NOUN", "NNS", 2, "nsubj"), ("ate", "VERB", "VBD", 0, "root"), (".", "PUNCT", ".", 2, "punct")]
    text = "".join("{}\t{}\t_\t{}\t{}\t_\t{}\t{}\t_\t_\n".format(n, *word) for n, word in enumerate(words, 1))
    assert drafting()(text) == ["Geese ate."]


def test_penn_brackets():
    tree = tagged("tea/NN/0/root -LRB-=-lrb-/./3/punct green/JJ/1/appos -RRB-/./3/punct")
    assert drafting()(tree) == drafting()(to_shallow(tree)) == ["Tea (green)"]


NEWER = tagged(
    "United=Unite/NNP/2/amod/Tense=Past|VerbForm=Part Nations=Nation/NNPS/3/compound/Number=Plur "
    "MRIs=MRI/NNS/4/nsubj/Number=Plur came=come/VBD/0/root/Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin "
    "today/NN/4/obl:unmarked/Number=Sing"
)
NEWER = replace(NEWER, nodes=(NEWER.nodes[0]._replace(upos="VERB"), *NEWER.nodes[1:]))


def test_a_newer_release_is_read_as_the_checkpoint_learnt():
    united, nations, mris, came, today = ENGLISH.as_learnt(NEWER, {"obl:tmod"}).nodes
    assert (united.lemma, united.upos, united.deprel, nations.lemma) == ("United", "PROPN", "compound", "Nations")
    assert (mris.lemma, came.feats, today.deprel) == ("MRI", "Mood=Ind|Tense=Past|VerbForm=Fin", "obl:tmod")


@pytest.mark.parametrize("seed", range(3))
def test_a_shallow_tree_of_a_newer_release_is_too(seed):
    text = format_tree(to_shallow(NEWER).without_answers().shuffled(random.Random(seed)))
    assert drafting()([NEWER, *parse_trees(text)]) == ["United Nations MRIs came today"] * 2


@pytest.mark.parametrize("relations", [{"obl:unmarked", "obl:tmod"}, {"obl:arg"}])
def test_a_checkpoint_that_learnt_other_conventions_gets_them_as_they_are(relations):
    assert ENGLISH.as_learnt(NEWER, relations).nodes[3:] == NEWER.nodes[3:]


def test_the_official_inputs_stay_as_they_are(corpora):
    for path in corpora.glob("sr20/T1-dev/*.conllu"):
        for tree in read_trees(path):
            assert ENGLISH.as_learnt(ENGLISH.as_ud(tree), {"obl:tmod"}) == tree


def test_a_newer_tree_is_punctuated_as_gum_is():
    words = "they/PRP/2/nsubj/Case=Nom sang=sing/VBD/0/root/Mood=Ind|{}Tense=Past|VerbForm=Fin ././2/punct"
    newer = tagged(words.format("Number=Plur|Person=3|"))
    assert drafting().linearize(newer)[0].split()[0] == "B"
    assert ENGLISH.as_learnt(tagged(words.format("")), {"obl:tmod"}).style is None
