"""The dependencies of spaCy's English models, which follow the ClearNLP scheme, as UD.

Besides their names, three things differ: a preposition heads its object, `be` heads its predicate, and each
conjunct heads the next conjunct and the conjunction before it.
"""

from dataclasses import replace

from nlg_recipes.trees.tree import Tree

_RENAMED = {
    "ROOT": "root", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass", "dobj": "obj",
    "dative": "iobj", "attr": "xcomp", "acomp": "xcomp", "oprd": "xcomp", "poss": "nmod:poss", "prt": "compound:prt",
    "relcl": "acl:relcl", "neg": "advmod", "quantmod": "advmod", "preconj": "cc:preconj", "predet": "det:predet",
    "intj": "discourse", "meta": "dep", "pobj": "obl", "pcomp": "advcl", "prep": "obl", "agent": "obl",
    "npadvmod": "obl:unmarked", "prep-clause": "advcl",  # the last is ours, for a clause that had a preposition
}  # fmt: skip
_SPACY_ONLY = _RENAMED.keys() - {"ROOT"}
_UD_ONLY = frozenset({"obj", "iobj", "obl", "cop", "flat", "fixed", "discourse"})
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET"})


def has_spacy_labels(tree: Tree) -> bool:
    """Some relation is spaCy's alone, or the root is and no relation is UD's alone."""
    relations = {node.deprel for node in tree.nodes}
    if "ROOT" in relations and not any(":" in relation or relation in _UD_ONLY for relation in relations):
        return True
    return not relations.isdisjoint(_SPACY_ONLY)


def from_spacy_labels(tree: Tree) -> Tree:
    """The same words with UD's heads and relations. The nodes must stand in sentence order."""
    arcs = _Arcs(tree)
    for index in reversed(tree.top_down):
        arcs.demote_preposition(index)
    for index in reversed(tree.top_down):
        arcs.demote_copula(index)
    for index in range(len(tree)):
        arcs.move_conjunctions(index)
    for index in range(len(tree)):
        arcs.unchain_conjunct(index)
    nodes = (node._replace(head=arcs.heads[i] + 1, deprel=arcs.ud_relation(i)) for i, node in enumerate(tree.nodes))
    return replace(tree, nodes=tuple(nodes))


class _Arcs:
    """A tree's heads and relations while they change. Nodes go by their index, and the root's head is -1."""

    def __init__(self, tree: Tree) -> None:
        self.nodes = tree.nodes
        self.heads = [node.head - 1 for node in tree.nodes]
        self.relations = [node.deprel for node in tree.nodes]
        self.children = {-1: {tree.root}} | {head: set(children) for head, children in enumerate(tree.children)}

    def demote_preposition(self, word: int) -> None:
        objects, clauses = self._dependents(word, "pobj"), self._dependents(word, "pcomp")
        if not objects and self.nodes[word].upos == "ADP" and self.relations[word] in ("prep", "pcomp"):
            objects = [child for child in self._dependents(word, "prep") if self.children[child]]  # from *under ice*
        if not (objects or clauses):
            return
        content = objects[0] if objects else clauses[-1]
        for part in clauses:
            if part != content and not self.children[part]:
                self.relations[part] = "fixed"  # because *of*
        is_clause = not objects and self.nodes[content].upos not in _NOMINAL
        if self.relations[word] in ("prep", "agent", "dative"):
            self.relations[word] = "prep-clause" if is_clause else "prep"
        self._swap(content, word, "mark" if is_clause else "case")

    def demote_copula(self, word: int) -> None:
        if self.nodes[word].lemma.lower() != "be":
            return
        predicates = self._dependents(word, "attr", "acomp")
        if self._dependents(word, "expl") and not self._dependents(word, "nsubj", "csubj"):
            for subject in predicates[:1]:  # there is *a dog*
                self.relations[subject] = "nsubj"
        elif predicates := predicates or [child for child in self._dependents(word, "prep") if child > word]:
            self._swap(predicates[0], word, "cop")

    def move_conjunctions(self, word: int) -> None:
        """A conjunction or a comma belongs to the conjunct after it."""
        conjunct = None
        for child in sorted((child for child in self.children[word] if child > word), reverse=True):
            if conjunct is not None and self.relations[child] in ("cc", "punct"):
                self._attach(child, conjunct)
            else:
                conjunct = child if self.relations[child] == "conj" else None

    def unchain_conjunct(self, word: int) -> None:
        """All conjuncts belong to the first. Those before this word must have been moved already."""
        head = self.heads[word]
        if head >= 0 and self.heads[head] >= 0 and self.relations[word] == self.relations[head] == "conj":
            self._attach(word, self.heads[head])

    def ud_relation(self, word: int) -> str:
        node, relation, head = self.nodes[word], self.relations[word], self.heads[word]
        if head < 0:
            return "root"
        if relation == "aux" and node.lemma.lower() == "to":
            return "mark"
        if relation == "nmod" and word < head and not self._dependents(word, "case"):
            return "compound"
        relation = _RENAMED.get(relation, relation)
        if self.nodes[head].upos in _NOMINAL and self.relations[word] in ("prep", "prep-clause", "npadvmod"):
            return relation.replace("obl", "nmod").replace("advcl", "acl")
        return relation

    def _dependents(self, word: int, *relations: str) -> list[int]:
        return sorted(child for child in self.children[word] if self.relations[child] in relations)

    def _attach(self, word: int, head: int) -> None:
        self.children[self.heads[word]].remove(word)
        self.children[head].add(word)
        self.heads[word] = head

    def _swap(self, content: int, function_word: int, relation: str) -> None:
        """A content word takes over the place and the dependents of its head, which becomes its dependent."""
        self._attach(content, self.heads[function_word])
        for child in [child for child in self.children[function_word] if self.relations[child] != "fixed"]:
            self._attach(child, content)
        self._attach(function_word, content)
        self.relations[content], self.relations[function_word] = self.relations[function_word], relation
