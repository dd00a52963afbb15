"""Lemmas for a tree that has only word forms, which must not be inflected a second time."""

from dataclasses import replace
from functools import lru_cache

from nlg_recipes.languages.en.inflection import UNINFLECTED_TAGS, penn_tags, regular_forms
from nlg_recipes.trees.tree import Node, Tree, join_feats

_CLITICS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'re": "be", "'ve": "have"}
_FORMS_OF_BE = ("am", "are", "is", "was", "were", "been", "being")
_PLURAL_OR_VERB = ("NNS", "VBD", "VBG", "VBN", "VBZ")


def with_lemmas(tree: Tree) -> Tree:
    """The UD tree with a lemma for each word that has a form and none."""
    opening = next((index for index, node in enumerate(tree.nodes) if node.upos != "PUNCT"), 0)
    nodes = (
        _with_lemma(node, node.form, index == opening) if node.lemma == "_" and node.form else node
        for index, node in enumerate(tree.nodes)
    )
    return replace(tree, nodes=tuple(nodes))


def has_forms_for_lemmas(tree: Tree) -> bool:
    """Whether what was read as a shallow tree is UD without lemmas: nothing has `lin`, and a word is inflected."""
    if any(node.lin or node.form for node in tree.nodes):
        return False
    # In the shared task's files every mark has `lin`, so there an odd lemma is never taken for a form.
    return any(node.deprel == "punct" for node in tree.nodes) and any(map(_is_inflected, tree.nodes))


def _is_inflected(node: Node) -> bool:
    tag = next(iter(penn_tags(node.upos, node.xpos, node.feats)), "")
    return tag in _PLURAL_OR_VERB and node.lemma.lower() not in lemmas_of(node.lemma.lower(), node.upos)


@lru_cache(maxsize=16384)
def lemmas_of(form: str, upos: str) -> tuple[str, ...]:
    """What a noun, verb, adjective or adverb may be a form of, the likeliest first."""
    if not (form.isalpha() and form.isascii()) or len(form) > 40:
        return (form,)
    from nlg_recipes.languages.en.without_spacy import lemminflect

    return tuple(filter(None, lemminflect.getLemma(form, upos))) or (form,)


def _with_lemma(node: Node, form: str, opens_sentence: bool) -> Node:
    if opens_sentence and node.upos != "PROPN" and form[1:] == form[1:].lower() and form != "I":
        form = form.lower()
    word, is_verb = form.lower().replace("’", "'"), node.upos in ("VERB", "AUX")
    if word == "an" and node.upos == "DET":
        return node._replace(lemma="a")
    tags = penn_tags(node.upos, node.xpos, node.feats)
    if word in _CLITICS and (is_verb or word == "n't"):
        return node._replace(lemma=_CLITICS[word])
    if is_verb and word in _FORMS_OF_BE:
        lemma = "be"
    elif not tags or (tags[0] in UNINFLECTED_TAGS and len(tags) == 1):
        return node._replace(lemma=form)
    else:
        lemma = lemmas_of(form, node.upos)[0]
    # A lemma serves only under tags that lead back to the form. Tags can leave that open, as between `was` and `were`.
    singular = (join_feats({**node.features, "Number": "Sing", "Person": person}.items()) for person in "31")
    agreements = [node.feats, *(singular if lemma == "be" else ())]
    for xpos in (node.xpos, *tags):
        for feats in agreements:
            if regular_forms(lemma, node.upos, xpos, feats)[0] == form:
                return node._replace(lemma=lemma, xpos=xpos, feats=feats)
    uninflected = next(tag for tag in penn_tags(node.upos, "_", "_") if tag in UNINFLECTED_TAGS)
    return node._replace(lemma=form, xpos=uninflected)
