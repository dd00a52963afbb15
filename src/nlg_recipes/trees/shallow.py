"""UD to the shallow track (T1)."""

from dataclasses import replace

from nlg_recipes.trees.tree import Tree

# The relations whose order the task gives away, since no grammar could recover it.
ORDERED_RELATIONS = frozenset(
    {
        "punct",
        "conj",
        "compound",
        "compound:prt",
        "compound:svc",
        "flat",
        "flat:foreign",
        "flat:name",
        "fixed",
    }
)
_NO_LEMMA = ("_", "@card@", "@ord@")


def to_shallow(tree: Tree) -> Tree:
    """The shallow tree of a UD tree, still in sentence order and with its answers."""
    lin = linear_ranks(tree)
    nodes = tuple(
        node._replace(lemma=(node.form or "_") if node.lemma in _NO_LEMMA else node.lemma, lin=lin[index])
        for index, node in enumerate(tree.nodes)
    )
    return replace(tree, nodes=nodes, kind="shallow")


def linear_ranks(tree: Tree) -> list[int]:
    """Each node's `lin`, for a UD tree."""
    lin = [0] * len(tree)
    for head, children in enumerate(tree.children):
        ordered = [child for child in children if tree.nodes[child].deprel in ORDERED_RELATIONS]
        left = [child for child in ordered if child < head]
        right = ordered[len(left) :]
        # A conjunct that would be the only ranked dependent gets no rank.
        if len(right) == 1 and tree.nodes[right[0]].deprel == "conj":
            right = []
        if left and left[-1] == ordered[-1] and tree.nodes[left[-1]].deprel == "conj":
            left.pop()
        for rank, child in enumerate(reversed(left), 1):
            lin[child] = -rank
        for rank, child in enumerate(right, 1):
            lin[child] = rank
    return lin
