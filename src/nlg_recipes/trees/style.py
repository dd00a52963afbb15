"""Guessing which treebank's conventions a tree follows.

Treebanks attach punctuation and spell words differently, and their tags give them away.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from nlg_recipes.trees.tree import Tree


@dataclass(frozen=True)
class Styles:
    """A naive Bayes classifier over tags."""

    names: list[str]
    log_likelihoods: dict[str, list[float]]

    @classmethod
    def fit(cls, trees: Iterable[tuple[str, Tree]]) -> "Styles":
        counts: dict[str, Counter[str]] = {}
        for name, tree in trees:
            counts.setdefault(name, Counter()).update(_evidence(tree))
        overall = sum(counts.values(), Counter())
        totals = [count.total() for count in counts.values()]
        # Smoothing by a share of the overall rate keeps an unseen tag from favouring a small treebank.
        table = {
            tags: [
                round(math.log(0.99 * count[tags] / total + 0.01 * seen / sum(totals)), 2)
                for count, total in zip(counts.values(), totals, strict=True)
            ]
            for tags, seen in sorted(overall.items())
            if seen >= (5 if " " in tags else 15) and len(counts) > 1
        }
        return cls(list(counts), table)

    def guess(self, tree: Tree) -> int:
        """The index of the likeliest style; the first one without evidence."""
        if tree.style and tree.style in self.names:
            return self.names.index(tree.style)
        rows = [row for key in _evidence(tree) if (row := self.log_likelihoods.get(key))]
        scores = [math.fsum(column) for column in zip(*rows, strict=True)]
        return scores.index(max(scores)) if scores else 0


def _evidence(tree: Tree) -> list[str]:
    tags = [f"{node.upos} {node.xpos} {node.feats}" for node in tree.nodes]
    # A deep tree has few tags left, so its lemmas count too.
    return tags + [node.lemma for node in tree.nodes] if tree.kind == "deep" else tags
