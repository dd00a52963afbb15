"""UD to the shallow track (T1)."""

from nlg_recipes.trees.tree import Node, Tree, new_tuple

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
    nodes = []
    for node, lin in zip(tree.nodes, linear_ranks(tree), strict=True):
        if node.lemma in _NO_LEMMA:
            node = node._replace(lemma=node.form or "_")
        nodes.append(node if lin == node.lin else new_tuple(Node, (*node[:6], lin, *node[7:])))
    return tree.relabelled(nodes, "shallow")


def linear_ranks(tree: Tree) -> list[int]:
    """Each node's `lin`, for a UD tree."""
    lin = [0] * len(tree)
    by_head: dict[int, list[int]] = {}
    for index, node in enumerate(tree.nodes):
        if node.deprel in ORDERED_RELATIONS and node.head:
            by_head.setdefault(node.head - 1, []).append(index)
    for head, ordered in by_head.items():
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
