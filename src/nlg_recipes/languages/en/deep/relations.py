"""Predicate-argument relations.

A predicate has the slots A1, A2 and A3, and each is filled once: by a dependent or, in an inverted relation
such as A1INV, by the predicate's own head. What finds no slot is a modifier, AM.
"""

from hashlib import blake2s
from zlib import crc32

from nlg_recipes.languages.en.deep.function_words import RELATIVE_CLAUSES, is_relative_word
from nlg_recipes.trees.tree import Node, Tree

_BY_RELATION = {
    "root": "ROOT",
    "iobj": "A3",
    "advmod": "A1INV", "amod": "A1INV", "det": "A1INV", "det:predet": "A1INV", "nummod": "A1INV",
    "case": "A2INV", "cc": "A2INV", "cop": "A2INV", "mark": "A2INV",
    "compound": "NAME", "fixed": "NAME", "flat": "NAME",
    "conj": "LIST", "list": "LIST",
    "aux": "AUX", "aux:pass": "AUX",
    "dep": "DEP", "orphan": "DEP", "punct": "DEP",
    "goeswith": "GOESWITH", "parataxis": "PARATAXIS", "reparandum": "REPARANDUM", "vocative": "ADDRESSEE",
}  # fmt: skip
_SUBJECTS = frozenset({"nsubj", "csubj"})
_COMPLEMENTS = frozenset({"obj", "ccomp", "xcomp", "nsubj:pass", "csubj:pass"})


def deep_relations(tree: Tree, dropped: list[bool]) -> list[str]:
    """Each node's relation to its head."""
    relations = [_plain_relation(node) for node in tree.nodes]
    salt = sum(crc32(node.lemma.encode()) for node in tree.nodes)
    for index, node in enumerate(tree.nodes):
        children = tree.children[index]
        is_clause = node.deprel in RELATIVE_CLAUSES
        if not children and not is_clause:
            continue
        dependents = [tree.nodes[child] for child in children]
        kept = [child for child in children if not dropped[child]]
        gap = None
        if is_clause:
            gap = _evident_gap(node, dependents, [tree.nodes[child] for child in children if dropped[child]])
        filled = {relations[child] for child in kept if tree.nodes[child].deprel == "iobj"}
        if "A2INV" in (gap, relations[index]):
            filled.add("A2")
        for group, slots in (_COMPLEMENTS, ("A2", "A3")), (_SUBJECTS, ("A1", "A2")):
            for child in _by_lot(tree, [child for child in kept if tree.nodes[child].deprel in group], salt):
                relations[child] = _fill(slots, filled)
        if is_clause:
            relations[index] = gap or _remaining_gap(dependents, filled)
        elif relations[index] == "A1INV" and "A1" in filled:
            relations[index] = "AM"
    return relations


def _plain_relation(node: Node) -> str:
    if (node.deprel == "amod" and node.upos != "ADJ") or (node.deprel == "root" and node.head):
        return "AM"
    return _BY_RELATION.get(node.deprel, "AM")


def _by_lot(tree: Tree, rivals: list[int], salt: int) -> list[int]:
    """Rivals for a slot, in an order that is repeatable but tells nothing about the sentence.

    The official dev inputs were made from shuffled trees, so there A2 and A3 fall by chance. Sentence order
    would teach a model a cue that fails on them.
    """
    if len(rivals) < 2:
        return rivals

    def lot(index: int) -> bytes:
        node = tree.nodes[index]
        return blake2s(f"{salt} {node.lemma} {node.deprel} {tree.sizes[index]}".encode()).digest()

    return sorted(rivals, key=lot)


def _fill(slots: tuple[str, ...], filled: set[str]) -> str:
    slot = next((slot for slot in slots if slot not in filled), "AM")
    filled.add(slot)
    return slot


def _evident_gap(verb: Node, dependents: list[Node], lost: list[Node]) -> str | None:
    """The relation of a noun's clause, where a relative word or the verb's form shows the noun's role."""
    relative = {node.deprel for node in lost if is_relative_word(node)}
    if relative & {"obj", "nsubj:pass"}:
        return "A2INV"
    if relative and "nsubj" not in relative:
        return "AMINV"
    auxiliaries = [node for node in dependents if node.deprel in ("aux", "aux:pass")]
    form = verb.features.get("VerbForm")
    if form == "Part" and not auxiliaries:
        return "A2INV"
    if relative or any(node.features.get("VerbForm") == "Fin" for node in auxiliaries):
        return None
    has_to = any(node.deprel == "mark" and node.lemma == "to" for node in dependents)
    has_subject = any(node.deprel in _SUBJECTS for node in dependents)
    if form == "Inf" or (form == "Part" and has_to) or (form == "Ger" and has_subject):
        return "AM"
    return None


def _remaining_gap(dependents: list[Node], filled: set[str]) -> str:
    """Otherwise the noun takes the first free slot; beside a copula and its subject, the first after A1."""
    relations = {node.deprel for node in dependents}
    return _fill(("A2", "A3") if {"cop", "nsubj"} <= relations else ("A1", "A2"), filled) + "INV"
