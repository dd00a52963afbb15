"""Inflection by counted edit rules: a new lemma changes as those did that had its tags and its ending."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from nlg_recipes.trees.tree import Node

_LONGEST_ENDING = 5
_MOST_FORMS = 3

Edit = tuple[str, str, str, str]  # what goes at the start, what comes there, what goes at the end, what comes there
Rules = dict[str, dict[str, list[str]]]  # the usual edit, by tags and then by the lemma's ending


def learn_rules(nodes: Iterable[Node]) -> Rules:
    """The rules of some nodes with their forms. Each word counts once, since new words behave like rare ones."""
    words = {(n.lemma.lower(), _tags(*n[1:4]), n.form.lower()) for n in nodes if n.form and "Typo=Yes" not in n.feats}
    counts: dict[str, dict[str, Counter[Edit]]] = defaultdict(lambda: defaultdict(Counter))
    for lemma, tags, form in sorted(words):
        if edit := _edit(lemma, form):
            for ending in _endings(lemma):
                if len(ending) >= min(len(edit[2]), _LONGEST_ENDING):
                    counts[tags][ending][edit] += 1
    rules: Rules = {tags: {} for tags in sorted(counts)}
    for tags, table in rules.items():
        for ending in sorted(counts[tags], key=len):
            seen = counts[tags][ending]
            shorter = next((tuple(table[end]) for end in _endings(ending) if end in table), None)
            # One word is too few to overrule a shorter ending, unless that ending's edit could not have given it.
            usual, count = seen.most_common(1)[0]
            if shorter is None or count > seen[shorter] + (len(usual[2]) <= len(shorter[2])):  # type: ignore[index]
                table[ending] = list(usual)
    return rules


class Inflector:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._nearest = lru_cache(maxsize=4096)(self._nearest_tags)

    def __call__(self, lemma: str, upos: str, xpos: str, feats: str) -> tuple[str, ...]:
        """The forms that the rules give, that of the longest ending first; the lemma where they give none."""
        forms = []
        for tags in self._nearest(_tags(upos, xpos, feats)):
            table = self._rules[tags]
            forms += [_applied(table[ending], lemma) for ending in _endings(lemma.lower()) if ending in table]
            if any(forms):
                break
        return tuple(dict.fromkeys(filter(None, forms)))[:_MOST_FORMS] or (lemma,)

    def _nearest_tags(self, tags: str) -> list[str]:
        """The few known tags of the same part of speech that differ least from these."""
        upos, *features = tags.split("|")
        known = [other for other in self._rules if other.partition("|")[0] == upos]
        return sorted(known, key=lambda other: (len({upos, *features} ^ {*other.split("|")}), other))[:3]


def _tags(upos: str, xpos: str, feats: str) -> str:
    """Some treebanks have their morphology only in XPOS."""
    return f"{upos}|{xpos if feats == '_' else feats}"


def _endings(lemma: str) -> list[str]:
    """The longest first, down to the empty one."""
    return [lemma[start:] for start in range(max(0, len(lemma) - _LONGEST_ENDING), len(lemma) + 1)]


def _edit(lemma: str, form: str) -> Edit | None:
    """None where the two share too little for any other word to follow them."""
    if lemma == form:
        return "", "", "", ""
    old, new, size = SequenceMatcher(None, lemma, form, autojunk=False).find_longest_match()
    if old and lemma[0] == form[0]:  # a change inside the word belongs to its ending
        old, new, size = 0, 0, next(i for i, pair in enumerate(zip(lemma, form, strict=False)) if pair[0] != pair[1])
    return (lemma[:old], form[:new], lemma[old + size :], form[new + size :]) if size > (old + new > 0) else None


def _applied(edit: list[str], lemma: str) -> str:
    """The form, with the lemma's capitals; empty if the edit does not fit."""
    old_start, new_start, old_end, new_end = edit
    stem = lemma[len(old_start) : len(lemma) - len(old_end)]
    if not (stem and lemma.lower().startswith(old_start) and lemma.lower().endswith(old_end)):
        return ""
    form = new_start + stem + new_end
    return form.capitalize() if (old_start or new_start) and lemma.istitle() else form
