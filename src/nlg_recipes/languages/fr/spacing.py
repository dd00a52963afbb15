"""Tokens to natural text, with the contractions that the treebanks take apart."""

import re
from collections.abc import Sequence

from nlg_recipes.trees.tree import Token

_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_AFTER_A_HYPHEN = frozenset({"delà", "dessus", "dessous", "dedans", "dehors", "devant", "ci", "là"})
_RELATIVE = re.compile(r"(les?)(quel(?:s|les)?)")
_CLOSING = re.compile(r"[.,…]+|[)\]}”]|-[^\W\d].*")
_OPENING = re.compile(r"[(\[{“]|.+['’]")


def natural_text(tokens: Sequence[Token]) -> str:
    """The sentence as it is written. A plain space stands before `; : ! ?` and inside `« »`, as in the treebanks."""
    words = _contracted(tokens)
    pieces, is_quoting, glued = [], False, True
    for place, word in enumerate(words):
        before, after = words[place - 1] if place else " ", words[place + 1] if place + 1 < len(words) else " "
        left, right = bool(_CLOSING.fullmatch(word)), bool(_OPENING.fullmatch(word))
        if word == '"':
            # A quotation may have opened in an earlier sentence.
            left = is_quoting or after in (" ", ".", ",")
            right = is_quoting = not left
        elif word == "/" or (word == "-" and (after in _AFTER_A_HYPHEN or (before[-1] + after[0]).isdigit())):
            left = right = True
        elif word in ("-il", "-elle", "-on") and before[-1] in "aec":
            word = f"-t{word}"
        pieces.append(word if glued or left else f" {word}")
        glued = right
    return "".join(pieces)


def _contracted(tokens: Sequence[Token]) -> list[str]:
    words: list[str] = []
    for form, node in tokens:
        relative = _RELATIVE.fullmatch(form)
        # The pronoun stays apart, as in `de le voir`.
        article = relative[1] if relative else form.lower() if node and node.upos == "DET" else ""
        if words and (contracted := _CONTRACTED.get((words[-1].lower(), article))):
            contracted += relative[2] if relative else ""
            words[-1] = contracted.capitalize() if words[-1][0].isupper() else contracted
        else:
            words.append(form)
    return words
