"""Changing one word of a tree, and finding out which changes it takes."""

from contextlib import suppress
from dataclasses import replace

from nlg_recipes import NlgError, TreeEditor
from nlg_recipes.trees.tree import Tree, join_feats

# The values of Universal Dependencies and of the deep track that the page has buttons for.
_FEATURES = {
    "Number": ("Sing", "Plur"),
    "Definite": ("Def", "Ind"),
    "Person": ("1", "2", "3"),
    "Gender": ("Masc", "Fem", "Neut"),
    "Tense": ("Past", "Pres", "Fut"),
    "Aspect": ("Prog", "Perf"),
    "ClauseType": ("Dec", "Int"),
    "VerbForm": ("Inf", "Ger", "Part"),
    "Degree": ("Pos", "Cmp", "Sup"),
}
_FEATURES_BY_LANGUAGE = {"fr": {"Gender": ("Masc", "Fem"), "Tense": ("Past", "Imp", "Pres", "Fut")}}


def edited(tree: Tree, language: str, word: int, lemma: str | None = None, **features: str) -> tuple[Tree, int]:
    """The tree with a word changed, and the word's index in it.

    Args:
        tree: A tree of any kind.
        language: The code of its language.
        word: The word's index in `tree.nodes`.
        lemma: Its new lemma.
        features: Its new features.
    """
    node = tree.nodes[word]
    if tree.kind == "deep":  # the editor takes none, and with no function words nothing else has to follow
        if lemma == "":
            raise NlgError("a node has an empty lemma")
        node = node._replace(lemma=lemma or node.lemma, feats=join_feats({**node.features, **features}.items()))
        return replace(tree, nodes=(*tree.nodes[:word], node, *tree.nodes[word + 1 :])), word
    editor = TreeEditor(tree, language)
    editor.change(word + 1, lemma, **features)
    changed, path = editor.tree, _path(tree, word)
    # The editor renumbers the words, and may have added or removed some.
    likeness = [
        (_path(changed, index) == path, other.lemma == (lemma or node.lemma), other.lin == node.lin)
        for index, other in enumerate(changed.nodes)
    ]
    return changed, likeness.index(max(likeness))


def feature_choices(tree: Tree, language: str, word: int) -> dict[str, list[str]]:
    """The values to offer for a word: all that the editor accepts, or else those of the features that it has."""
    features = _FEATURES | _FEATURES_BY_LANGUAGE.get(language, {})
    if tree.kind == "deep" or language != "en":  # no grammar says which others the word could take
        return {name: list(values) for name, values in features.items() if name in tree.nodes[word].features}
    choices: dict[str, list[str]] = {}
    for name, values in features.items():
        for value in values:
            with suppress(NlgError):
                TreeEditor(tree, language).change(word + 1, None, **{name: value})
                choices.setdefault(name, []).append(value)
    return choices


def _path(tree: Tree, word: int) -> list[str]:
    """The relations from a word up to the root."""
    relations = []
    while word != tree.root:
        relations.append(tree.nodes[word].deprel)
        word = tree.nodes[word].head - 1
    return relations
