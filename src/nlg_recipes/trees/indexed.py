"""The `indexed` input format of figure 2 in *Pre-training Language Models for Surface Realization*."""

from hashlib import blake2b

from nlg_recipes.trees.tree import Tree
from nlg_recipes.trees.words import escape


def scrambled(tree: Tree) -> Tree:
    """A canonical tree in an order as meaningless as the task's shuffle, yet the same every time."""
    salt = tree.nodes[0].lemma
    return tree.reordered(sorted(range(len(tree)), key=lambda i: blake2b(f"{i} {salt}".encode()).digest()))


def indexed(tree: Tree) -> str:
    """`index : lemma features : head <relation>` for each node, joined by `#`."""
    entries = []
    for number, node in enumerate(tree.nodes, 1):
        word = " ".join(escape(part, markers=":#") for part in (node.lemma, *node.features.values()))
        entries.append(f"{number} : {word} : {node.head or 'ROOT'} {escape(f'<{node.deprel}>')}")
    return " # ".join(entries)
