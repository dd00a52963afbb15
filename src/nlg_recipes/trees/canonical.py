"""One numbering of a tree's nodes, whatever order they came in, so that no tie is broken by position."""

from hashlib import blake2b

from nlg_recipes.trees.tree import Tree

_BLANK = blake2b(digest_size=12)


def canonical(tree: Tree) -> Tree:
    """The tree with heads before dependents, and siblings by a digest of their subtrees.

    The answers travel along, but play no part in the order.
    """
    nodes, children = tree.nodes, tree.children
    digests = [b""] * len(nodes)
    digest_of = digests.__getitem__
    for index in tree.top_down[:0:-1]:  # the root has no siblings
        lemma, upos, xpos, feats, _, deprel, lin, _, _ = nodes[index]
        text = f"{lemma}\t{upos}\t{xpos}\t{feats}\t{deprel}\t{lin}\n".encode()
        if below := children[index]:
            text += b"".join(sorted(map(digest_of, below)))
        digest = _BLANK.copy()  # much faster than a new one
        digest.update(text)
        digests[index] = digest.digest()
    order = [tree.root]
    for index in order:
        if below := children[index]:
            order += sorted(below, key=digest_of) if len(below) > 1 else below
    return tree.reordered(order)
