"""Any English UD tree in the conventions of UD 2.3, which the task's data has."""

from dataclasses import replace
from functools import lru_cache

from nlg_recipes.languages.en.penn import implied_feats
from nlg_recipes.trees.tree import Tree, join_feats, parse_feats

_MEANINGFUL_SUBTYPES = frozenset({"acl:relcl", "aux:pass", "csubj:pass", "nsubj:pass", "det:predet"})
_OLD_RELATIONS = {"advcl:relcl": "acl:relcl", "nmod:desc": "compound"}
_OLD_VALUES = {("NumType", "Frac"): "Card", ("PronType", "Emp"): "Prs", ("PronType", "Int,Rel"): "Rel"}
# Later releases copy the subject's person and number to these, which would add a subject to "came and saw".
_TAGS_WITHOUT_AGREEMENT = frozenset({"VB", "VBD", "VBP", "MD"})
_FORMS_WITH_AGREEMENT = ("am", "was")


def with_task_conventions(tree: Tree) -> Tree:
    featureless = all(node.feats == "_" for node in tree.nodes)
    nodes = []
    for index, node in enumerate(tree.nodes):
        deprel = _old_relation(node.deprel) if node.head else "root"
        if featureless:
            feats = implied_feats(tree, index)
        else:
            agrees = node.xpos not in _TAGS_WITHOUT_AGREEMENT or (node.form or "").lower() in _FORMS_WITH_AGREEMENT
            feats = _old_feats(node.feats, agrees)
        unchanged = deprel == node.deprel and feats == node.feats
        nodes.append(node if unchanged else node._replace(deprel=deprel, feats=feats))
    return replace(tree, nodes=tuple(nodes))


def _old_relation(deprel: str) -> str:
    if deprel in _MEANINGFUL_SUBTYPES:
        return deprel
    return _OLD_RELATIONS.get(deprel) or deprel.partition(":")[0]


@lru_cache(maxsize=8192)
def _old_feats(feats: str, agrees: bool) -> str:
    return join_feats(
        (name, _OLD_VALUES.get((name, value), value))
        for name, value in parse_feats(feats).items()
        if (agrees or name not in ("Number", "Person")) and (name, value) != ("PronType", "Rcp")
    )
