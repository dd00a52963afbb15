"""The dependencies of spaCy's English models, which follow the ClearNLP scheme, as UD.

Besides their names, the heads differ: a preposition heads its object, `be` its predicate, an amount its currency sign,
the last of several clauses the others, and each conjunct the next conjunct and the conjunction before it.
"""

from dataclasses import replace

from nlg_recipes.trees.punctuation import with_marks_on_their_phrases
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
_FIXED = frozenset(
    tuple(words.split())
    for words in """more than, less than, fewer than, up to, as well, as well as, rather than, instead of, such as,
    due to, according to, prior to, so that, of course, at least, kind of, sort of""".split(",")  # noqa: SIM905
)


def has_spacy_labels(tree: Tree) -> bool:
    """Some relation is spaCy's alone, or the root is and no relation is UD's alone."""
    relations = {node.deprel for node in tree.nodes}
    if "ROOT" in relations and not any(":" in relation or relation in _UD_ONLY for relation in relations):
        return True
    return not relations.isdisjoint(_SPACY_ONLY)


def from_spacy_labels(tree: Tree) -> Tree:
    """The same words with UD's heads and relations. The nodes must stand in sentence order."""
    arcs = _Arcs(tree)
    for index in range(len(tree)):
        arcs.join_hyphenated(index)
        arcs.promote_currency(index)
        arcs.fix_expression(index)
        arcs.raise_object(index)
    for index in tree.top_down:
        arcs.promote_first_clause(index)
    for index in reversed(tree.top_down):
        arcs.demote_preposition(index)
    for index in reversed(tree.top_down):
        arcs.demote_copula(index)
    for index in range(len(tree)):
        arcs.move_conjunctions(index)
    for index in range(len(tree)):
        arcs.unchain_conjunct(index)
    nodes = (node._replace(head=arcs.heads[i] + 1, deprel=arcs.ud_relation(i)) for i, node in enumerate(tree.nodes))
    # The treebanks too hang the marks of such a quotation on the verb after it.
    staying = {mark for verb in filter(arcs.follows_quotation, range(len(tree))) for mark in arcs.children[verb]}
    return with_marks_on_their_phrases(replace(tree, nodes=tuple(nodes)), staying)


class _Arcs:
    """A tree's heads and relations while they change. Nodes go by their index, and the root's head is -1."""

    def __init__(self, tree: Tree) -> None:
        self.nodes = tree.nodes
        self.heads = [node.head - 1 for node in tree.nodes]
        self.relations = [node.deprel for node in tree.nodes]
        self.children = {-1: {tree.root}} | {head: set(children) for head, children in enumerate(tree.children)}

    def join_hyphenated(self, word: int) -> None:
        """The parser marks the pieces of `e - mail` as one word by giving them all the same head and relation."""
        last = word + 2
        if last >= len(self.nodes) or self.nodes[word + 1].form != "-" or self.children[word + 1]:
            return
        is_hyphen = self.nodes[word + 1].xpos not in (":", ",")
        if is_hyphen and (self.heads[word], self.relations[word]) == (self.heads[last], self.relations[last]):
            for child in [word, word + 1, *self.children[word]]:
                self._attach(child, last)
            self.relations[word], self.relations[word + 1] = "compound", "punct"

    def promote_currency(self, word: int) -> None:
        """In `$ 4.5 million` the sign heads the amount. In a range, each sign heads the number after it."""
        amount = self.heads[word]
        if self.nodes[word].xpos != "$" or amount < word or self.nodes[amount].upos != "NUM":
            return
        if any(self.nodes[place].upos != "NUM" for place in range(word + 1, amount)):
            if self.nodes[word + 1].upos != "NUM" or self.heads[word + 1] != amount:
                return
            amount = word + 1
            self._attach(word, amount)
        self._swap(word, amount, "nummod", keeping=range(word + 1, amount))

    def fix_expression(self, word: int) -> None:
        """In `more than 200` or `as well as`, the later words depend on the first."""
        for size in (3, 2):
            members = range(word, min(word + size, len(self.nodes)))
            if not self._is_fixed(members):
                continue
            outer = [member for member in members if self.heads[member] not in members]
            is_loose = any(self._dependents(member, "pobj", "pcomp", "prep") for member in members)
            if is_loose or len({self.heads[member] for member in outer}) > 1 or self.relations[word] == "fixed":
                continue
            if word not in outer:
                self._attach(word, self.heads[outer[0]])
                self.relations[word] = self.relations[outer[0]]
            for member in members[1:]:
                for child in [member, *self.children[member]]:
                    self._attach(child, word)
                self.relations[member] = "fixed"
            if self.relations[word] == "amod" and self.nodes[self.heads[word]].upos == "NUM":
                self.relations[word] = "advmod"
            return

    def raise_object(self, word: int) -> None:
        """In `let us go` and `made it safe`, the subject of a complement without a tense is its head's object."""
        head, subjects = self.heads[word], self._dependents(word, "nsubj", "nsubjpass")
        if self.relations[word] != "ccomp" or not subjects or not 0 <= head < subjects[0] < word:
            return
        verbs = [word, *self._dependents(word, "aux", "auxpass")]
        is_finite = any(self.nodes[verb].xpos in ("VBD", "VBP", "VBZ", "MD") for verb in verbs)
        if not (is_finite or self._dependents(word, "mark") or self._dependents(head, "dobj")):
            self._attach(subjects[0], head)
            self.relations[subjects[0]], self.relations[word] = "dobj", "xcomp"

    def promote_first_clause(self, word: int) -> None:
        """Of clauses that stand side by side, as in `It rained; we left`, the first is the head."""
        while clauses := [child for child in self._dependents(word, "ccomp") if child < word]:
            first, head = clauses[0], self.heads[word]
            links = [child for child in self._dependents(word, "punct", "advmod", "cc") if first < child < word]
            if not links or self._dependents(first, "mark") or self.follows_quotation(word):
                return
            self._attach(first, head)
            for child in [child for child in self.children[word] if child < first or child in clauses]:
                self._attach(child, first)
            self._attach(word, first)
            self.relations[first] = self.relations[word]
            for clause in (*clauses[1:], word):
                is_joined = any(child < clause for child in self._dependents(clause, "cc"))
                self.relations[clause] = "conj" if is_joined else "parataxis"
            word = first

    def follows_quotation(self, word: int) -> bool:
        """As `said` does in `"Go," she said`."""
        has_clause = any(child < word for child in self._dependents(word, "ccomp"))
        return has_clause and any(self.nodes[c].xpos == "''" and c < word for c in self._dependents(word, "punct"))

    def demote_preposition(self, word: int) -> None:
        objects, clauses = self._dependents(word, "pobj"), self._dependents(word, "pcomp")
        if not (objects or clauses) and self.relations[word] == "prep":  # as *possible*, in *general*
            clauses = [child for child in self._dependents(word, "amod", "acomp") if child > word]
        if not objects and self.nodes[word].upos == "ADP" and self.relations[word] in ("prep", "pcomp"):
            objects = [child for child in self._dependents(word, "prep") if self.children[child]]  # from *under ice*
        if not (objects or clauses):
            return
        content = objects[0] if objects else clauses[-1]
        if content < word - 1 and self.heads[word] > content and self.relations[word] != "ROOT":
            self._attach(content, self.heads[word])  # *what* are you looking *for*, which stays at the end
            self.relations[content] = "dobj"
            return
        for part in clauses:
            if part != content and not self.children[part]:
                self.relations[part] = "fixed"  # because *of*
        is_clause = not objects and self.nodes[content].upos not in _NOMINAL
        if self.relations[word] in ("prep", "agent", "dative"):
            self.relations[word] = "prep-clause" if is_clause else "prep"
        self._swap(content, word, "mark" if is_clause else "case")
        opener = word - 1
        if opener in self.children[content] and self._is_fixed(range(opener, word + 1)) and not self.children[opener]:
            self._attach(word, opener)  # *such* as, *instead* of
            self.relations[opener], self.relations[word] = self.relations[word], "fixed"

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
        if relation == "quantmod" and self.nodes[head].xpos == "$" and self._is_in_range(word):
            return "compound"  # which keeps the order of `$ 5 to $ 9`
        if relation == "nmod" and word < head and not self._dependents(word, "case"):
            return "compound"
        if relation == "nummod" and sum(number > head for number in self._dependents(head, "nummod")) > 1:
            return "flat"  # which keeps the order of `March 3 , 2019`
        if relation == "npadvmod" and node.upos == "PROPN" and not self._dependents(word, "amod", "nummod", "det"):
            is_set_off = any(neighbour.form == "," for neighbour in self.nodes[max(word - 1, 0) : word + 2])
            if is_set_off and self.nodes[head].upos not in _NOMINAL and not node.lemma.endswith("day"):
                return "vocative"
        if relation == "relcl" and any(self.nodes[child].xpos == "TO" for child in self._dependents(word, "aux")):
            return "acl"
        if relation == "dative" and not self._dependents(head, "dobj", "ccomp", "xcomp"):
            return "obj"
        relation = _RENAMED.get(relation, relation)
        if self.nodes[head].upos in _NOMINAL and self.relations[word] in ("prep", "prep-clause", "npadvmod"):
            return relation.replace("obl", "nmod").replace("advcl", "acl")
        return relation

    def _is_fixed(self, words: range) -> bool:
        return tuple((self.nodes[word].form or "").lower() for word in words) in _FIXED

    def _is_in_range(self, word: int) -> bool:
        earlier = (child for child in self._dependents(self.heads[word], "quantmod", "nmod") if child <= word)
        return any(self.nodes[child].upos in ("NUM", "SYM") for child in earlier)

    def _dependents(self, word: int, *relations: str) -> list[int]:
        return sorted(child for child in self.children[word] if self.relations[child] in relations)

    def _attach(self, word: int, head: int) -> None:
        self.children[self.heads[word]].remove(word)
        self.children[head].add(word)
        self.heads[word] = head

    def _swap(self, content: int, function_word: int, relation: str, keeping: range = range(0)) -> None:
        """A content word takes over the place and the dependents of its head, which becomes its dependent."""
        self._attach(content, self.heads[function_word])
        for child in list(self.children[function_word]):
            if self.relations[child] != "fixed" and child not in keeping:
                self._attach(child, content)
        self._attach(function_word, content)
        self.relations[content], self.relations[function_word] = self.relations[function_word], relation
