"""The features by which one member of a family (a head and its dependents) precedes another.

Checkpoints store weights under these strings: add templates at the end, and never change one.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.tree import Tree, new_tuple, parse_feats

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
        self.tree, self._style = tree, str(style)
        nodes, question_words = tree.nodes, language.question_words
        lemmas = self._lemmas = [node.lemma.lower() for node in nodes]
        markers = self._markers = [""] * len(nodes)
        self._marks = [""] * len(nodes)
        marks: dict[int, list[tuple[int, str]]] = {}
        wh, asks = set(), "ClauseType=Int" in nodes[tree.root].feats
        for index, (_, upos, _, feats, head, deprel, lin, _, _) in enumerate(nodes):
            lemma = lemmas[index]
            if upos == "PUNCT":
                asks = asks or "?" in lemma
                marks.setdefault(head - 1, []).append((lin, lemma[0]))
            if head and deprel in _FUNCTION_RELATIONS:
                markers[head - 1] = min(markers[head - 1] or lemma, lemma)
            if lemma in question_words or "PronType=Rel" in feats:
                wh.add(index)
                # A question word fronts its phrase, but not the clause around that.
                while head and nodes[head - 1].upos != "VERB" and tree.sizes[head - 1] <= 5:
                    wh.add(head - 1)
                    head = nodes[head - 1].head
        for index in wh:
            markers[index] += "+wh"
        marks.pop(-1, None)  # a root has no head
        for head, found in marks.items():
            self._marks[head] = "".join([f"<{mark}" if lin < 0 else mark for lin, mark in sorted(found)[:3]])
        self._question = "?" if asks else ""

    def members(self, head: int) -> list[Member]:
        """The head, then its dependents."""
        tree, lemmas, markers, marks = self.tree, self._lemmas, self._markers, self._marks
        nodes, children, sizes, kind = tree.nodes, tree.children[head], tree.sizes, tree.kind
        members = [_head(nodes[head].upos, nodes[head].feats, kind, lemmas[head], markers[head])]
        outermost: tuple[int, ...] = ()
        for child in children:
            _, upos, _, feats, _, deprel, lin, _, _ = nodes[child]
            if lin and not outermost:
                ranks = [nodes[other].lin for other in children]
                outermost = min(ranks), max(ranks)
            rank = lin, lin != 0 and lin in outermost
            members.append(
                _dependent(upos, feats, kind, lemmas[child], markers[child], deprel, rank, sizes[child], marks[child])
            )
        return members

    def context(self, head: int) -> Context:
        nodes = self.tree.nodes
        relations = [nodes[child].deprel for child in self.tree.children[head]]
        category = nodes[head].upos + "c" if "cop" in relations else nodes[head].upos
        clause = nodes[head].deprel + self._question + ("e" if "expl" in relations else "")
        return new_tuple(Context, (self._style, category, clause, self._marks[head]))


@lru_cache(maxsize=16384)
def _head(upos: str, feats: str, kind: str, lemma: str, marker: str) -> Member:
    return Member("^", f"^{_category(upos, feats, kind)}", f"^{lemma}", f"^{marker}", "^", "^", "^")


@lru_cache(maxsize=32768)
def _dependent(
    upos: str,
    feats: str,
    kind: str,
    lemma: str,
    marker: str,
    deprel: str,
    rank: tuple[int, bool],
    size: int,
    marks: str,
) -> Member:
    lin, is_outermost = rank
    relation = deprel + ("" if not lin else "<" if lin < 0 else ">")
    mark = lemma if upos == "PUNCT" else ""
    return Member(
        relation,
        f"{relation}/{_category(upos, feats, kind)}",
        f"{relation}/{lemma}",
        f"{relation}/{marker}",
        f"{relation}/{_SIZE_CLASSES[size] if size < len(_SIZE_CLASSES) else 8}",
        f"{relation}{mark}{min(abs(lin), 3)}{'$' * is_outermost}" if lin else relation,
        f"{relation}/{marks}",
    )


@lru_cache(maxsize=4096)
def _category(upos: str, feats: str, kind: str) -> str:
    features = parse_feats(feats)
    detail = features.get("VerbForm") or features.get("PronType") or features.get("Definite") or ""
    return upos + detail + (features.get("Tense", "") if kind == "deep" else "")


# A feature's letter, the property of the earlier member, that of the later one, and what it takes from the context.
TEMPLATES = (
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
_WITH_CONTEXT = {letter for letter, *_, name in TEMPLATES if name}
_as_earlier = attrgetter(*(template[1] for template in TEMPLATES))
_as_later = attrgetter(*(template[2] for template in TEMPLATES))


@lru_cache(maxsize=4096)
def _frames(context: Context) -> list[tuple[str, str]]:
    """Each feature's letter, and what the context adds to it."""
    return [(letter, f" {getattr(context, name)}" if name else "") for letter, *_, name in TEMPLATES]


def pair_features(a: Member, b: Member, context: Context) -> list[str]:
    """The evidence that `a` comes before `b`."""
    parts = zip(_frames(context), _as_earlier(a), _as_later(b), strict=True)
    return [f"{letter} {earlier} {later}{ending}" for (letter, ending), earlier, later in parts]


def readings(feature: str) -> list[Sequence[Any]]:
    """The letter, the two properties and any context that spell a feature: several, if a lemma has spaces."""
    words: list[Any] = feature.split(" ")
    has_context = words[0] in _WITH_CONTEXT
    if len(words) == 3 + has_context:
        return [words if has_context else [*words, None]]
    return [
        (words[0], " ".join(words[1:cut]), " ".join(words[cut:end]), " ".join(words[end:]) if has_context else None)
        for end in (range(3, len(words)) if has_context else [len(words)])
        for cut in range(2, end)
    ]
