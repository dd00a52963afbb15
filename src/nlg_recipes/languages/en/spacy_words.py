"""The lemmas and features of spaCy's English models, as UD's treebanks have them.

spaCy derives both from the word and its tag alone. So it knows no imperative and no passive, and takes every `'s`
for `is` and every `'d` for `would`.
"""

from dataclasses import replace

from nlg_recipes.languages.en.inflection import UNINFLECTED_TAGS, inflect
from nlg_recipes.languages.en.lemmas import lemmas_of, with_lemmas
from nlg_recipes.languages.en.penn import implied_feats
from nlg_recipes.trees.tree import Node, Tree, join_feats, parse_feats

_OBJECT_FORMS = frozenset({"me", "him", "her", "us", "them", "'s"})
_NEVER_PASSIVE = frozenset({"be", "become", "come", "get", "go"})


def with_ud_words(tree: Tree) -> Tree:
    """The tree must have UD's relations already."""
    nodes = (_with_lemma(tree, index)._replace(feats=_feats(tree, index)) for index in range(len(tree)))
    return with_lemmas(replace(tree, nodes=tuple(nodes)))


def _word(node: Node) -> str:
    return (node.form or "").lower().replace("’", "'")


def _with_lemma(tree: Tree, index: int) -> Node:
    node = tree.nodes[index]
    word = _word(node)
    if word in ("'s", "'d") and node.deprel.startswith(("aux", "cop")) and _is_perfect(tree, index):
        return node._replace(lemma="have", xpos="VBZ" if word == "'s" else "VBD", deprel="aux")
    if word in ("was", "am"):  # without its lemma, a word gets the features that lead back to its form
        return node._replace(lemma="_")
    if node.upos in ("NOUN", "VERB") and node.xpos not in UNINFLECTED_TAGS and node.xpos.startswith(("NN", "VB")):
        # The lemmatizer takes `singing` for a form of `singe`. A lemma unlike the word was set by the caller.
        is_slip = node.lemma[:3] == word[:3] and word not in inflect(node.lemma, node.xpos)
        lemmas = (lemma for lemma in lemmas_of(word, node.upos) if word in inflect(lemma, node.xpos))
        return node._replace(lemma=next(lemmas, node.lemma)) if is_slip else node
    return node


def _is_perfect(tree: Tree, index: int) -> bool:
    """Whether `'s` or `'d` is a form of `have`, by the verb that it governs."""
    clause = tree.nodes[index].head - 1
    later = (child for child in tree.children[clause] if child > index)
    verb = tree.nodes[min([clause, *(child for child in later if tree.nodes[child].deprel.startswith(("aux", "cop")))])]
    if verb.xpos not in ("VBN", "VBD"):
        return False
    has_object = any(tree.nodes[child].deprel in ("obj", "ccomp") for child in tree.children[clause])
    is_active = tree.nodes[index].deprel == "aux" or has_object
    return _word(tree.nodes[index]) == "'d" or verb.lemma in _NEVER_PASSIVE or is_active


def _feats(tree: Tree, index: int) -> str:
    node = tree.nodes[index]
    features = {**parse_feats(implied_feats(tree, index)), **node.features}
    relations = {tree.nodes[child].deprel for child in tree.children[index]}
    if node.upos == "PRON" and node.xpos == "PRP" and _word(node) in _OBJECT_FORMS:
        features["Case"] = "Acc"
    if "aux:pass" in relations and node.xpos == "VBN":
        features["Voice"] = "Pass"
    if _word(node) == "'d" and node.deprel == "aux" and _is_perfect(tree, index):
        return "Mood=Ind|Tense=Past|VerbForm=Fin"
    if node.xpos == "VB" and _is_command(tree, node.head - 1 if node.deprel in ("aux", "cop") else index):
        return "Mood=Imp|VerbForm=Fin"
    return join_feats(features.items())


def _is_command(tree: Tree, clause: int) -> bool:
    """Whether a main clause, or one that is joined to it, has no subject and no auxiliary but `do`."""
    while clause >= 0:
        for child in (tree.nodes[index] for index in tree.children[clause]):
            if child.deprel.startswith(("nsubj", "csubj", "expl", "mark")) or child.xpos == "MD":
                return False
        if tree.nodes[clause].deprel != "conj":
            return tree.nodes[clause].deprel in ("root", "parataxis")
        clause = tree.nodes[clause].head - 1
    return False
