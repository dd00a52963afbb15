"""The gender, number and person that a tree leaves out, from the dictionary and from the words that agree."""

from nlg_recipes.languages.fr.dictionary import gender_of
from nlg_recipes.trees.tree import Node, Tree, join_feats


def filled_in(tree: Tree) -> Tree:
    """The tree with features for the words whose form would be a guess without them.

    A shallow tree that gives any gender is taken to give all that its treebank marks, as the checkpoint learnt it.
    """
    if tree.kind != "ud" and any("Gender" in node.feats for node in tree.nodes):
        return tree
    nodes = list(tree.nodes)
    for index, noun in enumerate(tree.nodes):
        if noun.upos != "NOUN" or not (noun.feats != "_" or tree.children[index]):
            continue
        modifiers = [child for child in tree.children[index] if nodes[child].deprel in ("det", "amod")]
        known = gender_of(noun.lemma)
        for member in (*modifiers, index):
            known |= {name: value for name, value in nodes[member].features.items() if name in ("Gender", "Number")}
        nodes[index] = _with(noun, {name: known[name] for name in known.keys() & {"Number"}})
        for modifier in modifiers:
            # The plural determiners are the same in both genders, and the treebanks often give them none.
            is_common = nodes[modifier].upos == "DET" and known.get("Number") == "Plur"
            nodes[modifier] = _with(nodes[modifier], {"Number": "Plur"} if is_common else known)
    for index, subject in enumerate(nodes):
        if subject.deprel in ("nsubj", "nsubj:pass") and subject.upos in ("NOUN", "PROPN", "PRON") and subject.head:
            is_joined = any(nodes[child].deprel == "conj" for child in tree.children[index])
            number = "Plur" if is_joined else subject.features.get("Number")
            if not number:
                continue
            for verb in (subject.head - 1, *tree.children[subject.head - 1]):
                is_its_verb = verb == subject.head - 1 or nodes[verb].deprel.startswith(("aux", "cop"))
                if is_its_verb and "VerbForm=Fin" in nodes[verb].feats:
                    nodes[verb] = _with(nodes[verb], {"Number": number, "Person": subject.features.get("Person", "3")})
    return tree.relabelled(nodes)


def _with(node: Node, features: dict[str, str]) -> Node:
    """The node's own features win."""
    if features.keys() <= node.features.keys():
        return node
    return node._replace(feats=join_feats({**features, **node.features}.items()))
