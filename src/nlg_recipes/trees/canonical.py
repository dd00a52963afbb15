"""One numbering of a tree's nodes, whatever order they came in, so that no tie is broken by position."""

from hashlib import blake2b

from nlg_recipes.trees.tree import Tree


def canonical(tree: Tree) -> Tree:
    """The tree with heads before dependents, and siblings by a digest of their subtrees.

    The answers travel along, but play no part in the order.
    """
    children = tree.children
    digests = [b""] * len(tree)
    for index in reversed(tree.top_down):
        node = tree.nodes[index]
        label = f"{node.lemma}\t{node.upos}\t{node.xpos}\t{node.feats}\t{node.deprel}\t{node.lin}\n"
        below = b"".join(sorted([digests[child] for child in children[index]]))
        digests[index] = blake2b(label.encode() + below, digest_size=12).digest()
    order = [tree.root]
    for index in order:
        order.extend(sorted(children[index], key=digests.__getitem__))
    return tree.reordered(order)
