"""The form lexicon: how the training trees spell a lemma, where that differs from the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from nlg_recipes.trees.inflection import regular_forms
from nlg_recipes.trees.tree import Node, Tree
from nlg_recipes.trees.words import capitalize

_VOWEL_SOUND = ("a", "e", "i", "o", "u", "8", "hour", "honest", "hono", "heir")
_CONSONANT_SOUND = ("eu", "ewe", "one", "once", "uni", "use", "usu", "uti", "ura", "uk", "u.")


class _Word(NamedTuple):
    lemma: str
    upos: str
    xpos: str
    feats: str


@dataclass(frozen=True)
class Lexicon:
    """Forms, the commonest first, under a lemma with all its tags and, to fall back on, with its regular form."""

    entries: dict[str, list[str]]

    @classmethod
    def fit(cls, nodes: Iterable[Node]) -> "Lexicon":
        seen: dict[_Word, Counter[str]] = defaultdict(Counter)
        for node in nodes:
            if node.form and "Typo=Yes" not in node.feats:
                # A capital that only opens the sentence is no fact about the word.
                opening = node.original_id == 1 and node.lemma.islower() and node.upos != "PROPN"
                seen[_Word(*node[:4])][node.form.lower() if opening else node.form] += 1
        pooled: dict[str, Counter[str]] = defaultdict(Counter)
        for word, counts in seen.items():
            pooled[_keys(word)[1]].update(counts if "Abbr=Yes" not in word.feats else ())
        lexicon = cls({})
        for level in (1, 0):
            for word, counts in sorted(seen.items()):
                key = _keys(word)[level]
                known = lexicon._forms(word)
                forms = _attested(pooled[key] if level else counts, known)
                if forms and (forms[0] != known[0] or not set(forms) <= set(known)):
                    lexicon.entries.setdefault(key, forms)
        return lexicon

    def forms(self, node: Node) -> list[str]:
        """The forms that a node may take, the likeliest first."""
        return [*self._remembered(node[:4])]

    def cased_forms(self, node: Node) -> list[str]:
        """The forms, and what they become at the start of a sentence, in a title or as an acronym."""
        forms = self.forms(node)
        short_name = node.upos == "PROPN" and len(node.lemma) <= 4 and node.lemma.isascii()
        acronyms = [form.upper() for form in forms if short_name and form.islower()]
        return list(dict.fromkeys([*forms, *map(capitalize, forms), *acronyms]))

    @cached_property
    def _remembered(self) -> Callable[[tuple[str, str, str, str]], list[str]]:
        return lru_cache(maxsize=65536)(lambda word: self._forms(_Word(*word)))

    def _forms(self, word: _Word) -> list[str]:
        exact, pooled = _keys(word)
        forms = (*self.entries.get(exact, ()), *self.entries.get(pooled, ()), *regular_forms(*word))
        if word.lemma == "a" and word.upos == "DET":
            forms = (*forms, "a", "an")
        return list(dict.fromkeys(forms))

    def inflect(self, tree: Tree, order: list[int]) -> list[str]:
        """Each node's likeliest form, given the words' order."""
        forms = [self.forms(node)[0] for node in tree.nodes]
        for index, following in pairwise(order):
            if forms[index] in ("a", "an") and tree.nodes[index].upos == "DET":
                forms[index] = indefinite_article(forms[following])
            elif forms[following] == "'s" and tree.nodes[following].upos == "PART":
                plural = "Number=Plur" in tree.nodes[index].feats and forms[index].endswith("s")
                forms[following] = "'" if plural else "'s"
        return forms


def indefinite_article(word: str) -> str:
    lower = word.lower()
    vowel = lower.startswith(_VOWEL_SOUND) and not lower.startswith(_CONSONANT_SOUND)
    return "an" if vowel or lower.startswith(("unin", "unim")) else "a"


def _keys(word: _Word) -> tuple[str, str]:
    return "\t".join(word), f"{word.lemma}\t{word.upos}\t{regular_forms(*word)[0]}"


def _attested(counts: Counter[str], known: list[str]) -> list[str]:
    """The forms worth keeping, each in its usual case. One seen once, or very rarely, is taken for a typo."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for form, count in sorted(counts.items()):
        spellings[form.lower()][form] += count
    # What is known so far counts for a sighting and a half, so that one odd spelling does not overrule it.
    weight = {lower: float(cases.total()) for lower, cases in spellings.items()}
    weight[known[0].lower()] = weight.get(known[0].lower(), 0) + 1.5
    allowed = {form.lower(): form for form in reversed(known)}
    forms = []
    for lower in sorted(weight, key=lambda lower: -weight[lower]):
        if lower in allowed or weight[lower] >= max(2, 0.01 * counts.total()):
            usual, count = spellings[lower].most_common(1)[0] if spellings[lower] else ("", 0)
            # A name keeps the case it came in, and so does a word that a few titles capitalized.
            overruled = lower not in allowed or (allowed[lower].islower() and count >= max(3, 0.8 * weight[lower]))
            forms.append(usual if overruled else allowed[lower])
    return forms
