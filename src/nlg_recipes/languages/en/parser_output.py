"""The trees of today's parsers and treebanks, made into those that a checkpoint has learnt from."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from nlg_recipes.languages.en.inflection import inflect, regular_forms
from nlg_recipes.languages.en.lemmas import has_forms_for_lemmas, with_lemmas
from nlg_recipes.languages.en.spacy_labels import from_spacy_labels, has_spacy_labels
from nlg_recipes.languages.en.spacy_words import with_ud_words
from nlg_recipes.languages.en.ud23 import FEATURES, SUBTYPES, to_ud23
from nlg_recipes.trees.canonical import canonical
from nlg_recipes.trees.shallow import ORDERED_RELATIONS
from nlg_recipes.trees.tree import Node, Tree, parse_feats

_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_INDEPENDENT = {
    **dict.fromkeys(("i", "my"), "mine"),
    **dict.fromkeys(("you", "your"), "yours"),
    **dict.fromkeys(("she", "her"), "hers"),
    **dict.fromkeys(("we", "our"), "ours"),
    **dict.fromkeys(("they", "their"), "theirs"),
}
_SUSPECT_LEMMAS = {*_BRACKETS, *_INDEPENDENT}
_OLDER_RELATIONS = frozenset({"obl:tmod", "obl:npmod", "nmod:tmod", "nmod:npmod"})
_NEWER_RELATIONS = frozenset({"obl:unmarked", "nmod:unmarked", "obl:agent", "nmod:desc", "advcl:relcl", "nsubj:outer"})
_NEWER_VALUES = frozenset({"Case=Gen", "NumType=Frac", "PronType=Emp", "PronType=Rcp", "Polarity=Pos"})


def as_ud(tree: Tree) -> Tree:
    """The tree with UD's relations, lemmas and real brackets. One of the shared task's treebanks stays as it is."""
    if tree.kind == "shallow" and has_forms_for_lemmas(tree):
        nodes = (node._replace(lemma="_", form=node.lemma, original_id=i) for i, node in enumerate(tree.nodes, 1))
        tree = replace(tree, nodes=tuple(nodes), kind="ud")
    if tree.kind == "ud":
        if any(node.lemma == "_" for node in tree.nodes):
            tree = with_lemmas(tree)
        if has_spacy_labels(tree):
            # The marks now hang on their phrases, as GUM's do.
            tree = replace(with_ud_words(from_spacy_labels(tree)), style="gum")
        elif (root := tree.nodes[tree.root]).deprel == "ROOT":  # from a spaCy model that was trained on UD
            tree = _with_nodes(tree, tuple(n._replace(deprel="root") if n is root else n for n in tree.nodes))
    if tree.kind == "deep" or _SUSPECT_LEMMAS.isdisjoint([node.lemma.lower() for node in tree.nodes]):
        return tree
    return _with_nodes(tree, tuple(map(_with_plain_lemma, tree.nodes)))


def as_learnt(tree: Tree, relations: Collection[str]) -> Tree:
    """The tree in the conventions of UD 2.3, if the `relations` of a checkpoint show that it has learnt those."""
    if tree.kind == "ud" and any(
        "Plur" in node.feats or node.xpos == "NNPS" or node.upos == "SYM" for node in tree.nodes
    ):
        tree = _with_nodes(tree, tuple(_beside_its_symbol(_with_plural_lemma(node), tree) for node in tree.nodes))
    if tree.kind == "deep" or _OLDER_RELATIONS.isdisjoint(relations) or not _NEWER_RELATIONS.isdisjoint(relations):
        return tree
    if not any(_is_newer(node.lemma == "be", node.upos, node.xpos, node.feats, node.deprel) for node in tree.nodes):
        return tree
    if tree.kind == "shallow":
        tree = canonical(tree)  # a few of the rules look at the order, which must not matter here
    # The rules need forms, but a sentence must not depend on the given ones, so they get those of the grammar.
    older = to_ud23(replace(tree, nodes=tuple(node._replace(form=_regular_form(node)) for node in tree.nodes)))
    nodes = []
    for given, node in zip(tree.nodes, older.nodes, strict=True):
        deprel = node.deprel
        if tree.kind == "shallow" and (deprel in ORDERED_RELATIONS) != (given.deprel in ORDERED_RELATIONS):
            deprel = "amod" if deprel == "compound" else given.deprel  # `lin` cannot be made up for it
        # EWT 2.3 has lemmas in lower case, but `MRI` must come out as it went in.
        same = node.lemma.lower() == given.lemma.lower() or node.upos not in ("PROPN", "PRON", "DET", "ADJ", "ADV")
        nodes.append(node._replace(lemma=given.lemma if same else node.lemma, deprel=deprel, form=given.form))
    # The tags are now EWT's, but every newer release attaches punctuation as GUM did already.
    return replace(tree, nodes=tuple(nodes), style="gum")


@lru_cache(maxsize=8192)
def _is_newer(is_be: bool, upos: str, xpos: str, feats: str, deprel: str) -> bool:
    """Whether a word has an annotation that none of the shared task's English treebanks has."""
    features = parse_feats(feats)
    agreement = (features.get("Number"), features.get("Person"))
    return (
        (":" in deprel and deprel not in SUBTYPES)
        or bool(features.keys() - FEATURES - {"Polarity"})
        or not _NEWER_VALUES.isdisjoint(feats.split("|"))
        or (xpos in ("NNP", "NNPS") and upos in ("ADJ", "VERB"))
        or (xpos == "EX" and "PronType" in features)
        or features.get("Number") == "Ptan"
        or (xpos in ("DT", "RB") and features.get("PronType") in ("Ind", "Neg", "Tot"))
        or (xpos in ("VBD", "VBP") and ("Plur" in agreement or "2" in agreement))
        or (xpos in ("VBD", "VBP") and "Person" in features and not is_be)
    )


def _regular_form(node: Node) -> str:
    if node.xpos == "NNPS" and node.form is None and not node.lemma.endswith("s"):
        return node.lemma + "s"
    return regular_forms(*node[:4])[0]


def _with_nodes(tree: Tree, nodes: tuple[Node, ...]) -> Tree:
    """An unchanged tree keeps what it has cached."""
    return tree if nodes == tree.nodes else replace(tree, nodes=nodes)


def _with_plain_lemma(node: Node) -> Node:
    lemma = node.lemma.lower()
    if lemma in _BRACKETS and (node.upos == "PUNCT" or node.xpos in ("-LRB-", "-RRB-")):
        return node._replace(lemma=_BRACKETS[lemma])
    if lemma in _INDEPENDENT and "Poss=Yes" in node.feats:
        stands_alone = node.xpos == "_" and node.deprel in ("nsubj", "obj", "obl", "nmod", "root", "ccomp", "xcomp")
        if stands_alone or node.xpos == "PRP":
            return node._replace(lemma=_INDEPENDENT[lemma])
    return node


def _with_plural_lemma(node: Node) -> Node:
    """EWT 2.3 has `these` and `States` for lemmas. Only its form tells if a name takes an ending: `French` does not."""
    if node.upos == "DET" and node.lemma in ("this", "that") and "Number=Plur" in node.feats:
        return node._replace(lemma=regular_forms(*node[:4])[0])
    if node.upos != "PROPN" or not node.form or not (node.xpos == "NNPS" or "Number=Plur" in node.feats):
        return node
    lemma, form = node.lemma.lower(), node.form.lower()
    is_plural = form != lemma and (form in (lemma + "s", lemma + "es") or form in inflect(lemma, "NNS"))
    return node._replace(lemma=node.form) if is_plural else node


def _beside_its_symbol(node: Node, tree: Tree) -> Node:
    """The treebanks teach the side of few symbols but `$` and `%`. As a compound, a number keeps its side."""
    head = tree.nodes[node.head - 1]
    is_rare = node.deprel == "nummod" and head.upos == "SYM" and head.lemma not in ("$", "%")
    return node._replace(deprel="compound") if is_rare else node
