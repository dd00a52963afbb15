"""The seven cohesion measures of the micro-planning paper's table 2, by rules over UD trees."""

from collections import Counter
from collections.abc import Sequence

from nlg_recipes.errors import NlgError
from nlg_recipes.trees.tree import Tree

DEVICES = ("coordinated_nps", "coordinated_vps", "relative_clauses", "subordinate_clauses", "coordinate_clauses")
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})


def score_cohesion(texts: Sequence[Sequence[Tree]]) -> dict[str, float]:
    """`words` and `sentences` a text, and each device's count a sentence."""
    trees = [tree for text in texts for tree in text]
    if not trees:
        raise NlgError("there is no sentence to measure")
    words = sum(node.upos != "PUNCT" for tree in trees for node in tree.nodes)
    counts = sum(map(count_devices, trees), Counter[str]())
    sizes = {"words": words / len(texts), "sentences": len(trees) / len(texts)}
    return sizes | {name: counts[name] / len(trees) for name in DEVICES}


def count_devices(tree: Tree) -> Counter[str]:
    """A coordination counts once, however many members it has, and so does each dependent clause."""
    counts: Counter[str] = Counter()
    for index, node in enumerate(tree.nodes):
        conjuncts = [child for child in tree.children[index] if _relation(tree, child) == "conj"]
        counts.update({kind for child in conjuncts if (kind := _coordination(tree, child))})
        if node.deprel in ("acl:relcl", "advcl:relcl"):
            counts["relative_clauses"] += 1
        elif _relation(tree, index) in ("advcl", "ccomp", "csubj"):
            counts["subordinate_clauses"] += 1
    return counts


def _coordination(tree: Tree, conjunct: int) -> str | None:
    below, upos = {_relation(tree, child) for child in tree.children[conjunct]}, tree.nodes[conjunct].upos
    if below & {"nsubj", "csubj", "expl"}:
        return "coordinate_clauses"
    if upos in ("VERB", "AUX") or below & {"cop", "aux"}:
        return "coordinated_vps"
    return "coordinated_nps" if upos in _NOMINAL else None


def _relation(tree: Tree, index: int) -> str:
    return tree.nodes[index].deprel.partition(":")[0]
