"""The words whose form depends on the word beside them: `a` or `an`, and the possessive `'s` or `'`."""

from collections.abc import Sequence
from itertools import pairwise

from nlg_recipes.trees.tree import Tree

_VOWEL_SOUND = ("a", "e", "i", "o", "u", "8", "hour", "honest", "hono", "heir")
_CONSONANT_SOUND = ("eu", "ewe", "one", "once", "uni", "use", "usu", "uti", "ura", "uk", "u.")


def indefinite_article(word: str) -> str:
    lower = word.lower()
    vowel = lower.startswith(_VOWEL_SOUND) and not lower.startswith(_CONSONANT_SOUND)
    return "an" if vowel or lower.startswith(("unin", "unim")) else "a"


def suit_neighbours(tree: Tree, order: Sequence[int], forms: Sequence[str]) -> list[str]:
    forms = list(forms)
    for index, following in pairwise(order):
        if forms[index] in ("a", "an") and tree.nodes[index].upos == "DET":
            forms[index] = indefinite_article(forms[following])
        elif forms[following] == "'s" and tree.nodes[following].upos == "PART":
            plural = "Number=Plur" in tree.nodes[index].feats and forms[index].endswith("s")
            forms[following] = "'" if plural else "'s"
    return forms
