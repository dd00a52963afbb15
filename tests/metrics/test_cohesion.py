"""Model-labelled trees, each word as FORM/UPOS/HEAD/RELATION."""

import pytest

from nlg_recipes.metrics.cohesion import count_devices, score_cohesion
from nlg_recipes.trees.tree import Node, Tree


def tree(text):
    words = (word.split("/") for word in text.split())
    return Tree(tuple(Node(f, upos, "_", "_", int(head), rel, 0, f, None) for f, upos, head, rel in words), "ud")


SENTENCES = {
    "Owls/NOUN/2/nsubj hoot/VERB/0/root ./PUNCT/2/punct": {},
    "Owls/NOUN/6/nsubj ,/PUNCT/3/punct bats/NOUN/1/conj and/CCONJ/5/cc moths/NOUN/1/conj fly/VERB/0/root": {
        "coordinated_nps": 1
    },
    "Owls/NOUN/2/nsubj hoot/VERB/0/root and/CCONJ/4/cc hunt/VERB/2/conj": {"coordinated_vps": 1},
    "Tove/PROPN/2/nsubj sails/VERB/0/root and/CCONJ/5/cc is/AUX/5/cop captain/NOUN/2/conj": {"coordinated_vps": 1},
    "Owls/NOUN/2/nsubj hoot/VERB/0/root and/CCONJ/6/cc mice/NOUN/6/nsubj:pass are/AUX/6/aux:pass caught/VERB/2/conj": {
        "coordinate_clauses": 1
    },
    "Owls/NOUN/4/nsubj that/PRON/3/nsubj hunt/VERB/1/acl:relcl eat/VERB/0/root": {"relative_clauses": 1},
    "Mice/NOUN/2/nsubj hide/VERB/0/root if/SCONJ/5/mark owls/NOUN/5/nsubj hunt/VERB/2/advcl": {
        "subordinate_clauses": 1
    },
    "Mice/NOUN/2/nsubj know/VERB/0/root owls/NOUN/4/nsubj hunt/VERB/2/ccomp": {"subordinate_clauses": 1},
    "Mice/NOUN/2/nsubj try/VERB/0/root to/PART/4/mark hide/VERB/2/xcomp": {},
    "old/ADJ/4/amod and/CCONJ/3/cc grey/ADJ/1/conj owls/NOUN/0/root": {},
}


@pytest.mark.parametrize(("text", "expected"), SENTENCES.items())
def test_each_device_is_counted(text, expected):
    assert count_devices(tree(text)) == expected


def test_sizes_are_per_text_and_devices_per_sentence():
    plain, nouns, verbs, *_ = map(tree, SENTENCES)
    scores = score_cohesion([[plain, nouns], [verbs, verbs]])
    assert list(scores.values()) == [7.5, 2, 0.25, 0.5, 0, 0, 0]
