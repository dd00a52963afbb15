"""The steps of the conversion, put together."""

from dataclasses import replace

from nlg_recipes.languages.en.deep.conventions import with_task_conventions
from nlg_recipes.languages.en.deep.features import deep_features
from nlg_recipes.languages.en.deep.function_words import is_dropped
from nlg_recipes.languages.en.deep.relations import deep_relations
from nlg_recipes.languages.en.deep.subjects import unexpressed_subject
from nlg_recipes.trees.shallow import linear_ranks, to_shallow
from nlg_recipes.trees.tree import Node, Tree


def to_deep(tree: Tree) -> Tree:
    """The deep tree of a UD tree, still in sentence order and with its answers.

    An added subject stands just before its verb and has no answers.
    """
    tree = to_shallow(with_task_conventions(tree))
    dropped = [is_dropped(tree, index) for index in range(len(tree))]
    relations = deep_relations(tree, dropped)
    lin = linear_ranks(_without_punctuation(tree))
    nodes: list[Node] = []
    place = {0: 0}
    for index, node in enumerate(tree.nodes):
        if dropped[index]:
            continue
        dependents = [tree.nodes[child] for child in tree.children[index]]
        lost = [tree.nodes[child] for child in tree.children[index] if dropped[child]]
        if subject := unexpressed_subject(node, relations[index], dependents):
            nodes.append(Node("_", "PRON", "_", subject, index + 1, "A1"))
        feats = deep_features(node, dependents, lost)
        nodes.append(node._replace(xpos="_", feats=feats, deprel=relations[index], lin=lin[index]))
        place[index + 1] = len(nodes)
    # Only leaves are dropped, so every head still has a place.
    return replace(tree, nodes=tuple(node._replace(head=place[node.head]) for node in nodes), kind="deep")


def _without_punctuation(tree: Tree) -> Tree:
    """The tree in which `lin` is counted: punctuation has no rank, but a dropped `fixed` word still has."""
    nodes = tuple(node._replace(deprel="dep") if node.deprel == "punct" else node for node in tree.nodes)
    return replace(tree, nodes=nodes)
