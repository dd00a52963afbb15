"""The punctuation that goes when a phrase is removed from a sentence, or a sentence becomes a phrase."""

from nlg_recipes.trees.word import Word

_SEPARATORS = (",", ";", ":", "-", "--", "–", "—")
_PAIRS = {("(", ")"), ("[", "]"), ('"', '"'), ("“", "”"), ("«", "»")}
_SET_OFF = ("acl", "advcl", "advmod", "appos", "ccomp", "conj", "discourse", "nmod", "obl", "parataxis", "vocative")


def final_mark(top: Word) -> Word | None:
    """The full stop that ends a phrase, wherever it hangs."""
    *_, last = top.in_order()
    return last if last.deprel == "punct" and last.lemma == "." else None


def marks_that_set_off(phrase: Word, root: Word, is_ordered: bool) -> list[Word]:
    """The marks outside a phrase that are there for its sake. Many treebanks hang them on its head.

    Args:
        phrase: The phrase's top word, which is not the root.
        root: The sentence's root.
        is_ordered: Whether the words stand in sentence order. If not, only a head's last such phrase takes marks along.
    """
    head = phrase.head
    if not head or phrase.relation not in (*_SET_OFF, "amod"):
        return []
    if not is_ordered:
        is_last = head.dependents(*_SET_OFF) == [phrase] and head.relation != "conj"
        is_own = not head.head or head.relation in ("nsubj", "obj")
        return [mark for mark in head.dependents("punct") if mark.lemma in _SEPARATORS] if is_last and is_own else []
    words, inside = list(root.in_order()), list(phrase.in_order())
    start = words.index(inside[0])
    before, after = (_mark_at(words, place) for place in (start - 1, start + len(inside)))
    if before and after and (before.lemma, after.lemma) in _PAIRS:
        return [before, after]
    # A mark of a conjunct, or of a phrase beside this one, is needed there.
    before, after = (
        mark if mark and mark.lemma in _SEPARATORS and _is_above(mark.head, phrase) else None
        for mark in (before, after)
    )
    if phrase in head.left:
        return [mark for mark in (after, before if after and before and before.head is head else None) if mark]
    is_opened = before or inside[0].lemma in _SEPARATORS
    closes = after if is_opened and after and after.lemma == (before or inside[0]).lemma else None
    return [mark for mark in (before, closes if phrase.relation in ("acl", "appos") else None) if mark]


def _mark_at(words: list[Word], place: int) -> Word | None:
    return words[place] if 0 <= place < len(words) and words[place].deprel == "punct" else None


def _is_above(word: Word | None, phrase: Word) -> bool:
    above = phrase.head
    while above and above is not word:
        above = above.head
    return above is not None
