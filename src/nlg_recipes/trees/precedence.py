"""The features by which one member of a family (a head and its dependents) precedes another.

Checkpoints store weights under these strings: add templates at the end, and never change one.
"""

from typing import NamedTuple

from nlg_recipes.trees.tree import Tree

_FUNCTION_RELATIONS = frozenset({"case", "mark", "cc", "A2INV"})
_WH_WORDS = frozenset({"who", "whom", "whose", "what", "which", "where", "when", "why", "how", "whatever"})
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


class Families:
    """The members of every family in a tree."""

    def __init__(self, tree: Tree, style: int) -> None:
        self.tree, self.style = tree, style
        self.lemmas = [node.lemma.lower() for node in tree.nodes]
        self.wh = [
            lemma in _WH_WORDS or "PronType=Rel" in node.feats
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
        own = Member("^", f"^{category}", f"^{self.lemmas[head]}", f"^{self._marker(head)}", "^", "^", "^")
        members = [own]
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

    def context(self, head: int) -> tuple[str, str, str, str]:
        """What all pairs of a family share: the style, the head's category, its clause and its marks."""
        node = self.tree.nodes[head]
        relations = {self.tree.nodes[child].deprel for child in self.tree.children[head]}
        clause = node.deprel + self.question + ("e" if "expl" in relations else "")
        return str(self.style), node.upos + ("c" if "cop" in relations else ""), clause, self._marks(head)

    def _category(self, index: int) -> str:
        node = self.tree.nodes[index]
        features = node.features
        detail = features.get("VerbForm") or features.get("PronType") or features.get("Definite") or ""
        return node.upos + detail + (features.get("Tense", "") if self.tree.kind == "deep" else "")

    def _marker(self, index: int) -> str:
        nodes, children = self.tree.nodes, self.tree.children[index]
        words = [self.lemmas[child] for child in children if nodes[child].deprel in _FUNCTION_RELATIONS]
        return min(words, default="") + ("+wh" if self.wh[index] else "")

    def _marks(self, index: int) -> str:
        nodes = self.tree.nodes
        marks = [(nodes[c].lin, self.lemmas[c][0]) for c in self.tree.children[index] if nodes[c].upos == "PUNCT"]
        return "".join(("<" if lin < 0 else "") + mark for lin, mark in sorted(marks)[:3]) if marks else ""


def pair_features(a: Member, b: Member, context: tuple[str, str, str, str]) -> tuple[str, ...]:
    """The evidence that `a` comes before `b`."""
    style, category, clause, marks = context
    return (
        f"a {a.relation} {b.relation}",
        f"b {a.category} {b.category}",
        f"c {a.lemma} {b.relation}",
        f"d {a.marker} {b.relation}",
        f"e {a.size} {b.size}",
        f"f {a.rank} {b.rank} {style}",
        f"g {a.punctuation} {b.relation} {style}",
        f"h {a.relation} {b.relation} {clause}",
        f"i {a.category} {b.relation} {category}",
        f"j {a.lemma} {b.lemma}",
        f"k {a.marker} {b.marker}",
        f"l {a.marker} {b.lemma}",
        f"m {a.size} {b.rank}",
        f"n {a.relation} {b.rank} {marks}",
        f"o {a.lemma} {b.category}",
        f"p {a.marker} {b.relation} {marks}",
    )
