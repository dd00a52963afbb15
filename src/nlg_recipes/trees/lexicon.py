"""The form lexicon: how the training trees spell a lemma, where that differs from the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.tree import Node, join_feats, parse_feats
from nlg_recipes.trees.words import capitalize

_WORD_FEATURES = frozenset({"Number", "Degree", "Person", "Poss", "PronType", "Reflex", "Typo", "Abbr"})


class _Word(NamedTuple):
    lemma: str
    upos: str
    xpos: str
    feats: str


@dataclass(frozen=True)
class Lexicon:
    """Forms, the commonest first, under a lemma with all its tags and, to fall back on, with its regular form."""

    entries: dict[str, list[str]]
    language: TreeLanguage

    @classmethod
    def fit(cls, nodes: Iterable[Node], language: TreeLanguage) -> "Lexicon":
        """Learn from nodes with their answers what the language's rules get wrong or leave out."""
        lexicon = cls({}, language)
        seen: dict[_Word, Counter[str]] = defaultdict(Counter)
        for node in nodes:
            if node.form and "Typo=Yes" not in node.feats:
                # A capital that only opens the sentence is no fact about the word.
                opening = node.original_id == 1 and node.lemma.islower() and node.upos != "PROPN"
                seen[_Word(*node[:4])][node.form.lower() if opening else node.form] += 1
        pooled: dict[str, Counter[str]] = defaultdict(Counter)
        for word, counts in seen.items():
            pooled[lexicon._keys(word)[1]].update(counts if "Abbr=Yes" not in word.feats else ())
        for level in (1, 0):
            for word, counts in sorted(seen.items()):
                key = lexicon._keys(word)[level]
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
        exact, pooled = self._keys(word)
        forms = (*self.entries.get(exact, ()), *self.entries.get(pooled, ()), *self.language.regular_forms(*word))
        return list(dict.fromkeys(forms))

    def _keys(self, word: _Word) -> tuple[str, str]:
        return "\t".join(word), f"{word.lemma}\t{word.upos}\t{self.language.regular_forms(*word)[0]}"


def as_word(node: Node) -> Node:
    """A deep node as the lexicon takes it. A verb has no one form to learn, as its features are its clause's."""
    return node._replace(feats=_word_features(node.feats), form=None if node.upos in ("VERB", "AUX") else node.form)


@lru_cache(maxsize=4096)
def _word_features(feats: str) -> str:
    features = {name: value for name, value in parse_feats(feats).items() if name in _WORD_FEATURES}
    return join_feats(features.items())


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
