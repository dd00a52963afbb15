"""The pronoun that is added for an unexpressed subject."""

from nlg_recipes.trees.tree import Node

_SUBJECTS = frozenset({"nsubj", "nsubj:pass", "csubj", "csubj:pass"})
_AUXILIARIES = ("aux", "aux:pass")


def unexpressed_subject(verb: Node, relation: str, dependents: list[Node]) -> str | None:
    """The features of the subject to add, if the verb or its auxiliary agrees with one that is not there."""
    if "VerbForm" not in verb.features or relation in ("AUX", "A1INV") or verb.deprel == "acl":
        return None
    relations = {node.deprel for node in dependents}
    if relations & _SUBJECTS:
        return None
    # An expletive counts as the subject of an auxiliary, but not of the verb: "it seems" gets a pronoun.
    auxiliaries = [] if "expl" in relations else [node for node in dependents if node.deprel in _AUXILIARIES]
    for node in verb, *auxiliaries:
        number, person = node.features.get("Number", "-"), node.features.get("Person", "-")
        if "Mood" in node.features and (number, person) != ("-", "-"):
            return f"Gender=-|Number={number}|Person={person}|PronType=Prs"
    return None
