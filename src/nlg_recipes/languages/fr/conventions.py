"""The trees of today's parsers and treebanks, made into those of UD 2.3."""

from nlg_recipes.trees.tree import Node, Tree, join_feats

_OLDER_RELATIONS = {"aux:tense": "aux", **dict.fromkeys(("expl:subj", "expl:pv", "expl:comp", "expl:pass"), "expl")}


def as_ud23(tree: Tree) -> Tree:
    """The tree without the newer subtypes, and with a lemma for each series of personal pronouns."""
    return tree.relabelled(
        node._replace(lemma=_series(node, bool(children)), deprel=_OLDER_RELATIONS.get(node.deprel, node.deprel))
        for node, children in zip(tree.nodes, tree.children, strict=True)
    )


def with_agreement(tree: Tree) -> Tree:
    """An adjective without features takes the gender and the number of its noun, or of its subject."""
    nodes = list(tree.nodes)
    for index, node in enumerate(nodes):
        if node.upos == "ADJ" and node.feats == "_":
            subjects = (child for child in tree.children[index] if nodes[child].deprel == "nsubj")
            if (noun := node.head - 1 if node.deprel == "amod" else next(subjects, -1)) >= 0:
                shared = (pair for pair in tree.nodes[noun].features.items() if pair[0] in ("Gender", "Number"))
                nodes[index] = node._replace(feats=join_feats(shared))
    return tree.relabelled(nodes)


def _series(node: Node, has_dependents: bool) -> str:
    """Where one lemma stands for `je`, `me` and `moi`, the role tells which is meant."""
    features = node.features
    if node.upos != "PRON" or "Person" not in features or has_dependents or features.get("Emph") == "Yes":
        return node.lemma
    is_object = node.deprel.startswith(("obj", "iobj", "expl"))
    if node.lemma == "soi":
        return "se" if is_object and ("Reflex" in features or "Number" not in features) else "soi"
    if node.lemma not in ("moi", "toi", "lui", "eux"):
        return node.lemma
    if node.deprel.startswith(("nsubj", "expl:subj")):
        return "il"
    if not is_object:
        return "soi"
    return "le" if node.deprel == "obj" or features["Person"] != "3" else "lui"
