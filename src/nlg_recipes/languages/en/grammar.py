"""The words that a deep tree's features stand for: articles, auxiliaries, the copula, the final mark.

A deep draft spells its features out in this way, which keeps it close to the English that the model knows.
"""

from collections.abc import Sequence

from nlg_recipes.languages.en.inflection import inflect, regular_forms
from nlg_recipes.languages.en.neighbours import indefinite_article
from nlg_recipes.trees.tree import Node, Phrase, Tree, join_feats

_MODALS = {"Pot": "can", "Nec": "should", "Cnd": "would"}
_MARKS = {"Dec": ".", "Int": "?", "Exc": "!", "Par": ":", "Sus": "..."}
_VERBS = ("VERB", "AUX")


def spell_out(tree: Tree, families: list[list[int]], forms: Sequence[str]) -> tuple[list[str], list[Phrase]]:
    """Each node's form, and its family with function words."""
    forms, families = list(forms), list(families)
    agents = set()
    for index, node in enumerate(tree.nodes):
        if "Voice=Pass" in node.feats and _is_passive_sentence(tree, index):
            families[index] = _passive_order(tree, index, families[index])
            agents |= {child for child in tree.children[index] if tree.nodes[child].deprel == "A1"}
    phrases: list[Phrase] = []
    for index, (node, family) in enumerate(zip(tree.nodes, families, strict=True)):
        place = family.index(index)
        *auxiliaries, forms[index] = _verb_group(tree, index, family[:place], forms[index])
        if (index in agents and node.upos == "PRON") or _is_object(tree, families, index):
            forms[index] = regular_forms(forms[index], "PRON", "_", "Case=Acc")[0]
        # Articles and the copula stand before the head's own modifiers; auxiliaries before `not`.
        start = place
        while start and _is_premodifier(tree.nodes[family[start - 1]], node):
            start -= 1
        first = forms[families[family[start]][0]] if start < place else forms[index]
        article = {"Def": ["the"], "Ind": [indefinite_article(first)]}.get(node.features.get("Definite", ""), [])
        if node.upos == "DET":
            article = []
        mark = [_MARKS[kind]] if (kind := node.features.get("ClauseType")) in _MARKS else []
        by = ["by"] * (index in agents)
        phrases.append([*by, *family[:start], *auxiliaries, *article, *family[start:], *mark])
    return forms, phrases


def _is_passive_sentence(tree: Tree, index: int) -> bool:
    """The shared task marks the voice only where there is no subject, so the learnt order knows no such clause."""
    node = tree.nodes[index]
    is_clause = node.upos == "VERB" and (not node.head or "ClauseType" in node.features)
    return is_clause and any(tree.nodes[child].deprel == "A2" for child in tree.children[index])


def _passive_order(tree: Tree, verb: int, family: list[int]) -> list[int]:
    """The patient before the verb, and the agent after it."""
    patient = next(member for member in family if member != verb and tree.nodes[member].deprel == "A2")
    agents = [member for member in family if member != verb and tree.nodes[member].deprel == "A1"]
    rest = [member for member in family if member != patient and member not in agents]
    place = start = rest.index(verb)
    while start and _is_premodifier(tree.nodes[rest[start - 1]], tree.nodes[verb]):
        start -= 1
    return [*rest[:start], patient, *rest[start : place + 1], *agents, *rest[place + 1 :]]


def _is_premodifier(dependent: Node, head: Node) -> bool:
    if head.upos in _VERBS:
        return dependent.upos == "PART" and dependent.deprel == "A1INV"
    return dependent.deprel in ("A1INV", "NAME") or "Poss=Yes" in dependent.feats


def _is_object(tree: Tree, families: list[list[int]], index: int) -> bool:
    node = tree.nodes[index]
    if node.upos != "PRON" or node.deprel not in ("A2", "AM") or "Poss=Yes" in node.feats or not node.head:
        return False
    family = families[node.head - 1]
    return node.deprel == "AM" or family.index(index) > family.index(node.head - 1)


def _verb_group(tree: Tree, index: int, left: list[int], form: str) -> list[str]:
    """The node's auxiliaries, then its own form."""
    node = tree.nodes[index]
    features, is_verb = node.features, node.upos in _VERBS
    tense, aspect, mood = features.get("Tense"), features.get("Aspect", ""), features.get("Mood", "")
    if not (is_verb or tense or aspect or mood):
        return [form]
    subjects = [tree.nodes[member] for member in left if tree.nodes[member].deprel in ("A1", "A2")]
    has_agent = any(tree.nodes[child].deprel == "A1" for child in tree.children[index])
    passive = "Voice" in features or bool(subjects and not has_agent and (tense or mood) and mood != "Imp")
    # Each auxiliary with the tag that it asks of the next verb.
    chain = [(modal, "VB")] if (modal := _MODALS.get(mood) or ("will" if tense == "Fut" else "")) else []
    chain += [("have", "VBN")] * aspect.startswith("Perf") + [("be", "VBG")] * aspect.endswith("Prog")
    chain += [("be", "VBN")] * (passive or not is_verb)
    if modal or not tense:
        markers = {tree.nodes[member].upos for member in left if tree.nodes[member].deprel == "A2INV"}
        opener, tag = ([], "VB") if mood or tense else _non_finite(node.deprel, markers)
    else:
        opener, tag = [], "VBD" if tense == "Past" else _present(subjects)
    words = opener
    for lemma, following in [*chain, (node.lemma, "")] if is_verb else chain:
        words.append(_conjugate(lemma, tag, subjects))
        tag = following
    return words if is_verb else [*words, form]


def _non_finite(relation: str, markers: set[str]) -> tuple[list[str], str]:
    """The marker to add to a verb without tense, and its tag: a complement has lost its `to`."""
    if "PART" in markers or relation in ("ROOT", "LIST", "PARATAXIS"):
        return [], "VB"
    return (["to"], "VB") if relation == "A2" and not markers else ([], "VBG")


def _present(subjects: list[Node]) -> str:
    features = subjects[0].features if subjects else {}
    return "VBP" if features.get("Number") == "Plur" or features.get("Person") in ("1", "2") else "VBZ"


def _conjugate(lemma: str, tag: str, subjects: list[Node]) -> str:
    if lemma != "be":
        return inflect(lemma, tag)[0]
    features = subjects[0].features if subjects else {}
    agreement = [("Number", features.get("Number", "Sing")), ("Person", features.get("Person", "3"))]
    return regular_forms("be", "VERB", tag, join_feats(agreement))[0]
