"""UD to the deep track (T2)."""

from dataclasses import replace

from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Tree, join_feats

_RELATIONS = {
    "root": "ROOT", "nsubj": "A1", "csubj": "A1", "obj": "A2", "ccomp": "A2", "xcomp": "A2", "iobj": "A3",
    "nsubj:pass": "A2", "amod": "A1INV", "advmod": "A1INV", "nummod": "A1INV", "det": "A1INV",
    "cc": "A2INV", "conj": "LIST", "flat": "NAME", "compound": "NAME", "parataxis": "PARATAXIS",
}  # fmt: skip
_DROPPED = ("punct", "case", "aux", "aux:pass", "cop", "expl", "mark", "fixed")
_KEPT = ("Number", "Tense", "Degree", "Person", "PronType")


def to_deep(tree: Tree) -> Tree:
    """The deep tree of a UD tree, still in sentence order and with its answers."""
    nodes = list(to_shallow(tree).nodes)
    kept = {tree.root}
    for index in tree.top_down:
        node = nodes[index]
        if node.deprel not in _DROPPED and node.lemma not in ("a", "the"):
            kept.add(index)
        head = node.head if node.head - 1 in kept or not node.head else nodes[node.head - 1].head
        feats = join_feats(pair for pair in node.features.items() if pair[0] in _KEPT)
        deprel = _RELATIONS.get(node.deprel) or _RELATIONS.get(node.deprel.partition(":")[0], "AM")
        nodes[index] = node._replace(xpos="_", feats=feats, head=head, deprel=deprel, lin=0)
    return replace(tree, nodes=tuple(nodes), kind="deep").reordered(sorted(kept))
