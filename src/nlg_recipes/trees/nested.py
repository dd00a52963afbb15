"""The `nested` input format: the draft, with a labelled bracket around each phrase.

    A [ subject a large team [ of of writers ] ] * handled [ object the script ] .

The first letter is the style. A star marks a head that does not end its phrase. Checkpoints
were trained on exactly this spelling, so a change to it is a new format under a new name.
"""

from collections.abc import Callable

from nlg_recipes.trees.draft import Draft

# Words of the model's vocabulary: each is one token, and means something to it already.
_LABELS = {
    "nsubj": "subject",
    "csubj": "subject",
    "obj": "object",
    "iobj": "recipient",
    "obl": "circumstance",
    "nmod": "modifier",
    "nmod:poss": "owner",
    "amod": "adjective",
    "advmod": "manner",
    "nummod": "number",
    "advcl": "clause",
    "acl": "description",
    "acl:relcl": "relative",
    "ccomp": "statement",
    "xcomp": "complement",
    "conj": "also",
    "appos": "namely",
    "compound": "compound",
    "flat": "name",
    "parataxis": "aside",
    "list": "list",
    "discourse": "remark",
    "vocative": "address",
    "case": "marker",
    "mark": "marker",
    "cc": "marker",
    "A1": "subject",
    "A2": "object",
    "AM": "about",
    "A1INV": "description",
    "A2INV": "relative",
    "A3INV": "relative",
    "AMINV": "where",
    "LIST": "also",
    "NAME": "name",
    "PARATAXIS": "aside",
    "ADDRESSEE": "address",
}


def nested(draft: Draft, spell: Callable[[str], str]) -> str:
    pieces = [chr(ord("A") + draft.style % 26)]
    stack: list[int | str] = [draft.tree.root]
    while stack:
        head = stack.pop()
        if isinstance(head, str):
            pieces.append(head)
            continue
        phrase: list[int | str] = []
        on_left = True
        for member in draft.phrases[head]:
            if member == head:
                on_left, word = False, spell(draft.forms[head])
                phrase.append(word if head == draft.families[head][-1] else f"* {word}")
            elif isinstance(member, int) and _needs_bracket(draft, member, on_left):
                relation = draft.tree.nodes[member].deprel
                label = _LABELS.get(relation) or _LABELS.get(relation.partition(":")[0], "other")
                phrase += [f"[ {label}", member, "]"]
            else:
                phrase.append(member)
        stack.extend(reversed(phrase))
    return " ".join(pieces)


def _needs_bracket(draft: Draft, index: int, on_left: bool) -> bool:
    """A phrase does, and so does a single word of a deep tree whose place does not tell its role."""
    if len(draft.families[index]) > 1:
        return True
    if draft.tree.kind != "deep":
        return False
    node = draft.tree.nodes[index]
    if node.deprel in ("A1", "A2"):
        return on_left != (node.deprel == "A1")
    modifier = node.deprel in ("A1INV", "A2INV", "NAME") or "Poss=Yes" in node.feats
    return not modifier or len(draft.phrases[index]) > 1
