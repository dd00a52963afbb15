"""The conversion against real corpora."""

import runpy
from itertools import islice
from pathlib import Path

import pytest

from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.tree import Node, Tree

BENCHMARK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "deep_conversion.py"))


def test_f1_counts_repeats_and_lin():
    def tree(*ranks):
        names = (Node("Bo", "PROPN", "_", "Number=Sing", 1, "NAME", lin) for lin in ranks)
        return Tree((Node("Al", "PROPN", "_", "_", 0, "ROOT"), *names), "deep")

    pairs = [(tree(-1), tree(1, 2))]
    assert BENCHMARK["f1"](pairs, BENCHMARK["arcs"]) == pytest.approx(2 * 2 / (2 + 3))
    assert BENCHMARK["f1"](pairs, BENCHMARK["features"]) == pytest.approx(2 * 1 / (2 + 4))


@pytest.mark.parametrize("treebank", BENCHMARK["TREEBANKS"])
def test_official_dev_inputs_are_reproduced(corpora, treebank):
    pairs = BENCHMARK["dev_pairs"](corpora, treebank)
    for items, least in ("arcs", 0.985), ("arcs_with_a3_as_a2", 0.998), ("features", 0.998):
        assert BENCHMARK["f1"](pairs, BENCHMARK[items]) >= least, items


def test_a_later_release_gives_only_official_labels(corpora):
    def labels(trees):
        return {label for tree in trees for node in tree.nodes for label in (node.deprel, *node.feats.split("|"))}

    official = labels(read_trees(corpora / "sr20" / "T2-dev" / "en_ewt-ud-dev_DEEP.conllu"))
    later = labels(map(to_deep, islice(read_trees(corpora / "amalgum" / "whow.conllu.gz"), 1000)))
    assert later - official <= {"Number=-", "Person=-"}
