"""The features by which one member of a family (a head and its dependents) precedes another.

Checkpoints store weights under these strings: add templates at the end, and never change one.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.tree import Tree, parse_feats

_FUNCTION_RELATIONS = frozenset({"case", "mark", "cc", "A2INV"})
_SIZE_CLASSES = "0123445556666777777"


class Member(NamedTuple):
    """A member's relation, alone and joined to each of its properties."""

    relation: str
    category: str
    lemma: str
    marker: str  # its preposition or conjunction, and whether it holds a question word
    size: str
    rank: str  # its `lin`, and whether it is the outermost
    punctuation: str  # the marks attached to it


class Context(NamedTuple):
    """What all pairs of a family share."""

    style: str
    category: str  # of the head
    clause: str
    marks: str


class Families:
    """The members of every family in a tree."""

    def __init__(self, tree: Tree, style: int, language: TreeLanguage) -> None:
        self.tree, self.style = tree, style
        self.lemmas = [node.lemma.lower() for node in tree.nodes]
        self.wh = [
            lemma in language.question_words or "PronType=Rel" in node.feats
            for lemma, node in zip(self.lemmas, tree.nodes, strict=True)
        ]
        for index in reversed(tree.top_down[1:]):
            head = tree.nodes[index].head - 1
            # A question word fronts its phrase, but not the clause around that.
            if self.wh[index] and tree.nodes[head].upos != "VERB" and tree.sizes[head] <= 5:
                self.wh[head] = True
        marks = (lemma for lemma, node in zip(self.lemmas, tree.nodes, strict=True) if node.upos == "PUNCT")
        asks = any("?" in mark for mark in marks) or "ClauseType=Int" in tree.nodes[tree.root].feats
        self.question = "?" if asks else ""

    def members(self, head: int) -> list[Member]:
        """The head, then its dependents."""
        nodes, children = self.tree.nodes, self.tree.children[head]
        ranks = [nodes[child].lin for child in children]
        low, high = min(ranks), max(ranks)
        category = self._category(head)
        itself = Member("^", f"^{category}", f"^{self.lemmas[head]}", f"^{self._marker(head)}", "^", "^", "^")
        members = [itself]
        for child in children:
            node = nodes[child]
            relation = node.deprel + ("" if not node.lin else "<" if node.lin < 0 else ">")
            size = self.tree.sizes[child]
            mark = self.lemmas[child] if node.upos == "PUNCT" else ""
            outermost = "$" if node.lin in (low, high) else ""
            members.append(
                Member(
                    relation,
                    f"{relation}/{self._category(child)}",
                    f"{relation}/{self.lemmas[child]}",
                    f"{relation}/{self._marker(child)}",
                    f"{relation}/{_SIZE_CLASSES[size] if size < len(_SIZE_CLASSES) else 8}",
                    f"{relation}{mark}{min(abs(node.lin), 3)}{outermost}" if node.lin else relation,
                    f"{relation}/{self._marks(child)}",
                )
            )
        return members

    def context(self, head: int) -> Context:
        node = self.tree.nodes[head]
        relations = {self.tree.nodes[child].deprel for child in self.tree.children[head]}
        clause = node.deprel + self.question + ("e" if "expl" in relations else "")
        return Context(str(self.style), node.upos + ("c" if "cop" in relations else ""), clause, self._marks(head))

    def _category(self, index: int) -> str:
        node = self.tree.nodes[index]
        return _category(node.upos, node.feats, self.tree.kind)

    def _marker(self, index: int) -> str:
        nodes, children = self.tree.nodes, self.tree.children[index]
        words = [self.lemmas[child] for child in children if nodes[child].deprel in _FUNCTION_RELATIONS]
        return (min(words) if words else "") + ("+wh" if self.wh[index] else "")

    def _marks(self, index: int) -> str:
        nodes, children = self.tree.nodes, self.tree.children[index]
        marks = [(nodes[c].lin, self.lemmas[c][0]) for c in children if nodes[c].upos == "PUNCT"]
        return "".join(("<" if lin < 0 else "") + mark for lin, mark in sorted(marks)[:3]) if marks else ""


@lru_cache(maxsize=4096)
def _category(upos: str, feats: str, kind: str) -> str:
    features = parse_feats(feats)
    detail = features.get("VerbForm") or features.get("PronType") or features.get("Definite") or ""
    return upos + detail + (features.get("Tense", "") if kind == "deep" else "")


# A feature's letter, the property of the earlier member, that of the later one, and what it takes from the context.
_TEMPLATES = (
    ("a", "relation", "relation", None),
    ("b", "category", "category", None),
    ("c", "lemma", "relation", None),
    ("d", "marker", "relation", None),
    ("e", "size", "size", None),
    ("f", "rank", "rank", "style"),
    ("g", "punctuation", "relation", "style"),
    ("h", "relation", "relation", "clause"),
    ("i", "category", "relation", "category"),
    ("j", "lemma", "lemma", None),
    ("k", "marker", "marker", None),
    ("l", "marker", "lemma", None),
    ("m", "size", "rank", None),
    ("n", "relation", "rank", "marks"),
    ("o", "lemma", "category", None),
    ("p", "marker", "relation", "marks"),
)
LETTERS = [template[0] for template in _TEMPLATES]
_WITH_CONTEXT = {letter for letter, *_, name in _TEMPLATES if name}
as_earlier = attrgetter(*(template[1] for template in _TEMPLATES))
as_later = attrgetter(*(template[2] for template in _TEMPLATES))


@lru_cache(maxsize=4096)
def endings(context: Context) -> list[str]:
    """What the context adds to each feature."""
    return [f" {getattr(context, name)}" if name else "" for *_, name in _TEMPLATES]


def pair_features(a: Member, b: Member, context: Context) -> list[str]:
    """The evidence that `a` comes before `b`."""
    parts = zip(LETTERS, as_earlier(a), as_later(b), endings(context), strict=True)
    return [f"{letter} {earlier} {later}{ending}" for letter, earlier, later, ending in parts]


def readings(feature: str) -> Iterator[tuple[str, str, str, str]]:
    """The letter, the two properties and the ending that spell a feature: several, if a lemma has spaces."""
    letter, *words = feature.split(" ")
    for end in range(2, len(words)) if letter in _WITH_CONTEXT else [len(words)]:
        ending = " ".join(["", *words[end:]])
        for cut in range(1, end):
            yield letter, " ".join(words[:cut]), " ".join(words[cut:end]), ending
