"""The form lexicon: how the training trees spell a lemma, where that differs from the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from nlg_recipes.trees.language import TreeLanguage
from nlg_recipes.trees.tree import Node, join_feats, parse_feats
from nlg_recipes.trees.words import capitalize

# The sightings that the likeliest known form counts for. One odd spelling must not overrule a rule, nor one
# document's habits a checkpoint's entry, whose counts are not stored.
_RULE_LEAD, _STORED_LEAD = 1.5, 100.0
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
    def fit(cls, nodes: Iterable[Node], language: TreeLanguage, start: "Lexicon | None" = None) -> "Lexicon":
        """Learn what the language's rules get wrong or leave out.

        Args:
            nodes: Nodes with their answers.
            language: Their language.
            start: A lexicon to go on from. It loses no form, though a far commoner new one goes first.
        """
        lexicon, changed = cls(dict(start.entries) if start else {}, language), set()
        seen: dict[_Word, Counter[str]] = defaultdict(Counter)
        for node in nodes:
            # Words in capitals often go without their accents.
            is_bare = node.form and node.form.isupper() and node.form.isascii() and not node.lemma.isascii()
            if node.form and "Typo=Yes" not in node.feats and not is_bare:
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
                is_stored = start and not start.entries.keys().isdisjoint(lexicon._keys(word))
                forms = _attested(pooled[key] if level else counts, known, _STORED_LEAD if is_stored else _RULE_LEAD)
                if key not in changed and forms and (forms[0] != known[0] or not set(forms) <= set(known)):
                    lexicon.entries[key] = list(dict.fromkeys([*forms, *lexicon.entries.get(key, ())]))
                    changed.add(key)
        return lexicon

    def forms(self, node: Node) -> list[str]:
        """The forms that a node may take, the likeliest first."""
        return [*self._remembered(node[:4])]

    def first_forms(self, nodes: Iterable[Node]) -> list[str]:
        """The likeliest form of each node."""
        remembered = self._remembered
        return [remembered(node[:4])[0] for node in nodes]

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
        regular = self.language.regular_forms(*word)
        # Older checkpoints have the spelling of a plural name under its lemma, which was its regular form then.
        of_lemma = self.entries.get(f"{word.lemma}\t{word.upos}\t{word.lemma}", ()) if word.upos == "PROPN" else ()
        spellings = (form for form in of_lemma if form.lower() == regular[0].lower())
        return list(dict.fromkeys((*self.entries.get(exact, ()), *self.entries.get(pooled, spellings), *regular)))

    def _keys(self, word: _Word) -> tuple[str, str]:
        return "\t".join(word), f"{word.lemma}\t{word.upos}\t{self.language.regular_forms(*word)[0]}"


def as_word(node: Node) -> Node:
    """A deep node as the lexicon takes it. A verb has no one form to learn, as its features are its clause's."""
    return node._replace(feats=_word_features(node.feats), form=None if node.upos in ("VERB", "AUX") else node.form)


@lru_cache(maxsize=4096)
def _word_features(feats: str) -> str:
    features = {name: value for name, value in parse_feats(feats).items() if name in _WORD_FEATURES}
    return join_feats(features.items())


def _attested(counts: Counter[str], known: list[str], lead: float) -> list[str]:
    """The forms worth keeping, each in its usual case. One seen once, or very rarely, is taken for a typo."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for form, count in sorted(counts.items()):
        spellings[form.lower()][form] += count
    weight = {lower: float(cases.total()) for lower, cases in spellings.items()}
    weight[known[0].lower()] = weight.get(known[0].lower(), 0) + lead
    allowed = {form.lower(): form for form in reversed(known)}
    forms = []
    for lower in sorted(weight, key=lambda lower: -weight[lower]):
        if lower in allowed or weight[lower] >= max(2, 0.01 * counts.total()):
            usual, count = spellings[lower].most_common(1)[0] if spellings[lower] else ("", 0)
            # A name keeps the case it came in, and so does a word that a few titles capitalized.
            overruled = lower not in allowed or (allowed[lower].islower() and count >= max(3, 0.8 * weight[lower]))
            forms.append(usual if overruled else allowed[lower])
    return forms
