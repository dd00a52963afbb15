"""Which words the deep track leaves out."""

from nlg_recipes.trees.tree import Node, Tree

ARTICLES = {"a": "Ind", "the": "Def"}  # by lemma, so a treebank's lemma "an" stays a node
RELATIVE_CLAUSES = ("acl", "acl:relcl")

_FUNCTIONAL = frozenset({"punct", "case", "aux", "aux:pass", "cop", "expl"})
_ARGUMENT_CLAUSES = frozenset({"ccomp", "xcomp", "csubj", "csubj:pass"})


def is_dropped(tree: Tree, index: int) -> bool:
    node = tree.nodes[index]
    # Only leaves go: "because" stays for the sake of its "of", though that goes itself.
    if tree.children[index] or not node.head:
        return False
    head = tree.nodes[node.head - 1]
    if node.deprel in _FUNCTIONAL or (is_relative_word(node) and head.deprel in RELATIVE_CLAUSES):
        return True
    if node.deprel == "det":
        return node.lemma in ARTICLES
    if node.deprel == "fixed":
        return node.upos in ("ADP", "SCONJ")
    if node.deprel == "mark":
        return head.deprel in _ARGUMENT_CLAUSES or (node.lemma == "that" and head.head != 0)
    return False


def is_relative_word(node: Node) -> bool:
    return node.upos in ("PRON", "ADV") and node.features.get("PronType") == "Rel"
