"""The features by which `FamilyRanker` scores the orders of a family (a head and its dependents).

Checkpoints store weights under the hashes of these strings: add templates at the end, and never change one.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from nlg_recipes.trees.labels import base_relation
from nlg_recipes.trees.tree import Tree

_MARKERS = frozenset({"case", "mark", "cc"})
_SIZE_CLASSES = "0123455666777778888888888"


class _Member(NamedTuple):
    role: str  # its relation without the subtype, and the side that `lin` gives it
    relation: str
    category: str
    lemma: str
    ending: str
    features: str
    marker: str  # its preposition or conjunction, and whether it holds a question word
    determiner: str
    size: str
    weight: str  # how its size compares with its siblings'
    rank: str  # its `lin`, and whether it is the outermost
    punctuation: str  # the marks attached to it
    shape: str  # the relations of its dependents


class _Context(NamedTuple):
    none: str
    style: str
    category: str
    lemma: str
    clause: str
    marks: str
    left_marks: str
    roles: str


# The properties of two members, and what a feature takes from the context. Each is also read the other way round.
_PAIRS = """
role role none, role role style, role role clause, role role roles, role role marks, role role lemma,
relation relation none, relation relation category, relation relation left_marks,
category category none, category category style, category role category, category role clause,
lemma role none, lemma role category, lemma role left_marks, lemma lemma none, lemma category none, lemma marker none,
ending role none, features role none,
marker role none, marker role style, marker role left_marks, marker role lemma, marker marker none,
marker category none, marker size none, marker rank none,
determiner role none, determiner determiner none, determiner marker none,
size size none, size role none, size role left_marks, size rank none, weight weight none, weight rank none,
rank rank none, rank rank style, rank role style, rank role marks, rank relation none, rank category none,
rank role roles, rank lemma none,
punctuation role none, punctuation role style, punctuation punctuation none, punctuation rank none,
shape role none, shape rank none
"""
_TEMPLATES = list(
    dict.fromkeys(
        (_Member._fields.index(first), _Member._fields.index(second), _Context._fields.index(context))
        for a, b, context in map(str.split, _PAIRS.split(","))
        for first, second in ((a, b), (b, a))
    )
)
_EARLIER, _LATER, _SHARED = np.array(_TEMPLATES).T
_SALTS = np.array([crc32(str(template).encode()) for template in _TEMPLATES], np.uint32)


class FamilyFeatures:
    """Describes the families of one tree."""

    def __init__(self, tree: Tree, style: int, question_words: Collection[str]) -> None:
        self._tree, self._style = tree, str(style)
        self._lemmas = [node.lemma.lower() for node in tree.nodes]
        self._asks = "?" if "?" in self._lemmas else ""
        self._wh = [
            lemma in question_words or node.features.get("PronType") in ("Rel", "Int")
            for lemma, node in zip(self._lemmas, tree.nodes, strict=True)
        ]
        for index in reversed(tree.top_down[1:]):
            head = tree.nodes[index].head - 1
            # A question word fronts its phrase, but not the clause around that.
            if self._wh[index] and tree.nodes[head].upos != "VERB" and tree.sizes[head] <= 5:
                self._wh[head] = True

    def __call__(self, head: int) -> tuple[np.ndarray, np.ndarray]:
        """The hashed properties of the head and then its dependents, as [member, property], and those of the family."""
        tree, children = self._tree, self._tree.children[head]
        ranks = [tree.nodes[child].lin for child in children]
        sizes = sorted((tree.sizes[child] for child in children if not tree.nodes[child].lin), reverse=True)[:3]
        members = [self._member(index, index == head, (min(ranks), max(ranks)), sizes) for index in (head, *children)]
        roles, marks = sorted(member.role for member in members), self._marks(head)
        clause = base_relation(tree.nodes[head].deprel) + self._asks + "w" * any(self._wh[child] for child in children)
        context = _Context(
            "",
            self._style,
            tree.nodes[head].upos + "c" * ("cop" in roles),
            self._lemmas[head],
            clause,
            marks + self._style,
            f"{marks.partition('^')[0]} {'nsubj' in roles} {self._style}",
            " ".join(role for role in roles if role not in ("det", "case", "amod", "aux", "cc", "mark", "expl")),
        )
        hashes = [list(map(_hash, member)) for member in members]
        return np.array(hashes, np.uint32), np.array(list(map(_hash, context)), np.uint32)

    def _member(self, index: int, is_head: bool, outermost: tuple[int, int], largest: list[int]) -> _Member:
        nodes, lemma, size = self._tree.nodes, self._lemmas[index], self._tree.sizes[index]
        node, below = nodes[index], {base_relation(nodes[c].deprel): c for c in self._tree.children[index]}
        lin = 0 if is_head else node.lin
        role = "^" if is_head else base_relation(node.deprel) + ("" if not lin else "<" if lin < 0 else ">")
        mark = lemma if node.upos == "PUNCT" else ""
        markers = [below[relation] for relation in sorted(below.keys() & _MARKERS)]
        markers += [c for marker in markers for c in self._tree.children[marker] if nodes[c].lin == 1]
        determiner = self._lemmas[below["det"]] if "det" in below else "#" * ("nummod" in below)
        properties = (
            "" if is_head else node.deprel,
            node.upos + node.features.get("VerbForm", "") + mark,
            lemma,
            "0" * min(len(lemma), 4) if lemma[0].isdigit() else lemma[-3:],
            node.upos + node.feats,
            " ".join(self._lemmas[marker] for marker in markers) + "+wh" * self._wh[index],
            node.upos + determiner,
            "" if is_head else _SIZE_CLASSES[size : size + 1],
            "" if is_head or lin else f"{sum(other > size for other in largest)}{size > 1}",
            f"{mark}{min(abs(lin), 3)}{lin in outermost}" if lin else "",
            "" if is_head else self._marks(index),
            "" if is_head else " ".join(sorted(below.keys() - {"det", "punct"})),
        )
        return _Member(role, *(f"{role}/{value}" for value in properties))

    def _marks(self, index: int) -> str:
        """The punctuation on a word's left and on its right, with `^` for the word."""
        nodes, children = self._tree.nodes, self._tree.children[index]
        marks = [(nodes[c].lin, self._lemmas[c][0]) for c in children if nodes[c].upos == "PUNCT"]
        return "".join(mark for lin, mark in sorted([(0, "^"), *marks]) if abs(lin) < 4)


def feature_hashes(earlier: np.ndarray, later: np.ndarray, contexts: np.ndarray, same: np.ndarray) -> np.ndarray:
    """The features of pairs of members, as [..., template].

    Args:
        earlier: The properties of each pair's first member, as [..., property].
        later: Those of its second member.
        contexts: Those of its family.
        same: Whether the two are one member, as [...]. Such a pair describes that member's own place.
    """
    hashes: np.ndarray = earlier[..., _EARLIER] * np.uint32(0x9E3779B1) + later[..., _LATER] * np.uint32(0x85EBCA6B)
    hashes += (contexts[..., _SHARED] ^ _SALTS) + same[..., None]
    return hashes


def rows_of(hashes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The place of each hash among the ascending `known` ones, from 1; 0 for one that is not there."""
    if not len(known):
        return np.zeros(hashes.shape, np.int32)
    # Searching template by template is several times as fast, as neighbours there are often equal.
    places = known.searchsorted(hashes.T, side="right").T
    return np.where(known[places - 1] == hashes, places, 0).astype(np.int32, order="C")


@lru_cache(maxsize=65536)
def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
