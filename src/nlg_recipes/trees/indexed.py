"""The `indexed` input format of Farahnak and Kosseim's figure 2, kept as published for replication."""

from collections.abc import Iterable

from nlg_recipes.trees.tree import Tree
from nlg_recipes.trees.words import escape


def indexed(tree: Tree, order: Iterable[int]) -> str:
    """`index : lemma features : head <relation>` for the nodes in `order`, joined by `#`."""
    entries = []
    for index in order:
        node = tree.nodes[index]
        word = " ".join(escape(part, markers=":#") for part in (node.lemma, *node.features.values()))
        entries.append(f"{index + 1} : {word} : {node.head or 'ROOT'} {escape(f'<{node.deprel}>')}")
    return " # ".join(entries)
