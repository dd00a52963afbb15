"""Trees for the tests: written in a line, or drawn at random."""

import random
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from nlg_recipes import Realizer
from nlg_recipes.languages import tree_language
from nlg_recipes.trees.tree import Node, Tree

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
ENGLISH = tree_language("en")

AWKWARD = ["_", "#", "|", "*", "[", "]", "{", ":", "</s>", "<s>", "<mask>", "<extra_id_0>", "-LSB-", "subject"]
AWKWARD += ["Łódź", "東京", "🙂", "ß", "ice cream", "iPhone", "x" * 70, "https://example.org/" + "a/" * 30]
WORDS = ["the", "the", "a", "apt", "dog", "dog", "be", "see", "old", "not", "and", ",", ".", '"', "zorblat"]
TAGS = [
    ("NOUN", "NN", "Number=Sing"),
    ("NOUN", "NNS", "Number=Plur"),
    ("PROPN", "_", "_"),
    ("VERB", "VBD", "Mood=Ind|Tense=Past|VerbForm=Fin"),
    ("VERB", "_", "_"),
    ("ADJ", "JJS", "Degree=Sup"),
    ("DET", "DT", "Definite=Def|PronType=Art"),
    ("PUNCT", ",", "_"),
    ("X", "_", "Novel=Yes"),
]
RELATIONS = ["nsubj", "obj", "obl:unmarked", "det", "amod", "case", "punct", "punct", "conj", "flat", "compound"]


def ud(words):
    """A UD tree from `form[=lemma]/UPOS/XPOS/head/relation[/features]` for each word."""
    nodes = []
    for place, word in enumerate(words.split(), 1):
        spelling, upos, xpos, head, relation, *feats = word.split("/")
        form, _, lemma = spelling.partition("=")
        nodes.append(Node(lemma or form, upos, xpos, "".join(feats) or "_", int(head), relation, 0, form, place))
    return Tree(tuple(nodes), "ud")


_UPOS = {
    "NN": "NOUN",
    "NNP": "PROPN",
    "PRP": "PRON",
    "WP": "PRON",
    "EX": "PRON",
    "JJ": "ADJ",
    "RB": "ADV",
    "VB": "VERB",
}
_UPOS |= {"DT": "DET", "IN": "ADP", "CC": "CCONJ", "CD": "NUM", "MD": "AUX", "TO": "PART", "POS": "PART", ".": "PUNCT"}


def tagged(words):
    """As `ud`, from `form[=lemma]/XPOS/head/relation[/features]`. The UPOS follows from the Penn tag."""
    spelled = []
    for word in words.split():
        spelling, xpos, head, relation, *feats = word.split("/")
        upos = "AUX" if relation.startswith(("aux", "cop")) and xpos != "TO" else _UPOS.get(xpos[:3]) or _UPOS[xpos[:2]]
        spelled.append("/".join([spelling, upos, xpos, head, relation, *feats]))
    return ud(" ".join(spelled))


@cache
def drafting(track="shallow"):
    """The shipped checkpoint, without its neural model."""
    return Realizer.from_pretrained(track, fast=True)


@st.composite
def ud_trees(draw, most=12, words=WORDS + AWKWARD):
    """Any UD tree, projective or not."""
    nodes = []
    for index in range(draw(st.integers(1, most))):
        lemma, tags = draw(st.sampled_from(words)), draw(st.sampled_from(TAGS))
        head, relation = (draw(st.integers(1, index)), draw(st.sampled_from(RELATIONS))) if index else (0, "root")
        nodes.append(Node(lemma, *tags, head, relation, 0, lemma))
    tree = Tree(tuple(nodes), "ud").shuffled(random.Random(draw(st.integers(0, 999))))
    return Tree(tuple(node._replace(original_id=place) for place, node in enumerate(tree.nodes, 1)), "ud")


def long_tree(size, shape):
    """A chain, a star or a bushy tree of distinct words."""
    head = {"chain": lambda i: i, "star": lambda i: 1, "bush": lambda i: (i + 2) // 3}[shape]
    nodes = [Node(f"w{i}", "NOUN", "NN", "_", head(i) if i else 0, "nmod" if i else "root") for i in range(size)]
    return Tree(tuple(nodes), "shallow")


def unordered(tree):
    """A value that two trees share if they are equal up to a shuffle."""
    below = {}
    for index in reversed(tree.top_down):
        node = tree.nodes[index]
        below[index] = (*node[:4], node.deprel, node.lin, sorted(below[child] for child in tree.children[index]))
    return below[tree.root]


def obeys_lin(tree, order):
    place = {index: position for position, index in enumerate(order)}
    for head, children in enumerate(tree.children):
        ranked = sorted([(0, head)] + [(tree.nodes[child].lin, child) for child in children if tree.nodes[child].lin])
        if [place[index] for _, index in ranked] != sorted(place[index] for _, index in ranked):
            return False
    return True
