"""Features for a tree without FEATS, from its Penn Treebank tags and its closed-class words."""

from nlg_recipes.trees.tree import Tree

FEATS_BY_TAG = {
    "NN": "Number=Sing", "NNP": "Number=Sing", "NNS": "Number=Plur", "NNPS": "Number=Plur",
    "JJ": "Degree=Pos", "JJR": "Degree=Cmp", "JJS": "Degree=Sup", "RBR": "Degree=Cmp", "RBS": "Degree=Sup",
    "CD": "NumType=Card", "WDT": "PronType=Int", "WP": "PronType=Int", "WRB": "PronType=Int",
    "MD": "VerbForm=Fin",
    "VB": "VerbForm=Inf",
    "VBD": "Mood=Ind|Tense=Past|VerbForm=Fin",
    "VBG": "VerbForm=Ger",
    "VBN": "Tense=Past|VerbForm=Part",
    "VBP": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "VBZ": "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
}  # fmt: skip
_PERSONAL = {
    form: agreement
    for forms, agreement in {
        "i me my mine myself": "Number=Sing|Person=1",
        "we us our ours ourselves": "Number=Plur|Person=1",
        "you your yours yourself yourselves": "Person=2",
        "he him his himself she her hers herself it its itself": "Number=Sing|Person=3",
        "they them their theirs themselves": "Number=Plur|Person=3",
    }.items()
    for form in forms.split()
}
_DEMONSTRATIVE = {"this": "Sing", "that": "Sing", "these": "Plur", "those": "Plur"}
_RELATIVE = frozenset({"that", "which", "who", "whom", "when", "where", "why"})


def implied_feats(tree: Tree, index: int) -> str:
    node = tree.nodes[index]
    form = (node.form or "").lower()
    if form in _RELATIVE and node.head and tree.nodes[node.head - 1].deprel.endswith(":relcl"):
        return "PronType=Rel"
    if node.upos == "PRON" and form in _PERSONAL:
        possessive = "|Poss=Yes" if node.deprel == "nmod:poss" else ""
        reflexive = "|Reflex=Yes" if "sel" in form else ""
        return f"{_PERSONAL[form]}{possessive}|PronType=Prs{reflexive}"
    if node.upos in ("DET", "PRON") and form in _DEMONSTRATIVE:
        return f"Number={_DEMONSTRATIVE[form]}|PronType=Dem"
    return FEATS_BY_TAG.get(node.xpos, "_")
