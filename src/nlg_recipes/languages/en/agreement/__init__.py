"""What follows in English when a tree is edited: articles, auxiliaries, pronouns, and the verb's agreement."""

from collections.abc import Mapping

from nlg_recipes.errors import NlgError
from nlg_recipes.languages.en.agreement import degrees, nouns, pronouns, verbs
from nlg_recipes.languages.en.penn import FEATS_BY_TAG
from nlg_recipes.trees.conjuncts import suit_conjunctions
from nlg_recipes.trees.tree import parse_feats
from nlg_recipes.trees.word import Word

_NUMBER = ("Sing", "Plur")
_NOUN: dict[str, tuple[str, ...]] = {"Number": _NUMBER, "Definite": ("Def", "Ind")}
_GRADED: dict[str, tuple[str, ...]] = {"Degree": ("Pos", "Cmp", "Sup")}
_VERB: dict[str, tuple[str, ...]] = {"VerbForm": ("Inf", "Ger", "Part")}
# The features that can be set, by part of speech. The others change no word, or follow from these.
_SETTABLE: dict[str, dict[str, tuple[str, ...]]] = {
    "NOUN": _NOUN,
    "PROPN": _NOUN,
    "PRON": {"Number": _NUMBER, "Person": ("1", "2", "3"), "Gender": ("Masc", "Fem", "Neut")},
    "ADJ": _GRADED,
    "ADV": _GRADED,
    "VERB": _VERB,
}
_INSTEAD = {
    "Polarity": "; add or remove the advmod `not`",
    "Aspect": "; add or remove the aux `have` or `be`",
    "Mood": "; add or remove a modal as an aux",
    **dict.fromkeys(("Number", "Person"), "; change its subject"),
}
_BEFORE = frozenset({"nsubj", "csubj", "expl", "aux", "cop", "mark", "case", "cc", "det", "amod", "nummod", "compound"})


class EnglishAgreement:
    """An `Agreement`, where each method is documented."""

    def adopt(self, word: Word) -> None:
        if not word.features:
            word.features.update(parse_feats(FEATS_BY_TAG.get(word.xpos, "_")))
        if word.upos == "PRON":
            pronouns.adopt(word)
        elif word.upos == "DET":
            nouns.adopt_determiner(word)
        elif word.xpos == "_" and not word.features:
            word.xpos = {"NOUN": "NN", "PROPN": "NNP", "ADJ": "JJ", "ADV": "RB"}.get(word.upos, "_")
            word.features.update(parse_feats(FEATS_BY_TAG.get(word.xpos, "_")))

    def precedes_head(self, dependent: Word) -> bool:
        if dependent.deprel == "punct":
            return dependent.lemma in ("(", "[", "“", "‘")
        return dependent.deprel == "nmod:poss" or (dependent.relation in _BEFORE and dependent.deprel != "compound:prt")

    def set_lemma(self, word: Word, lemma: str) -> None:
        degree, was = degrees.degree_of(word), word.lemma
        word.lemma = lemma
        if word.upos in ("NOUN", "PROPN", "PRON"):
            nouns.follow_lemma(word, was)
        self.adopt(word)
        if word.upos in ("ADJ", "ADV") and degree != "Pos":
            degrees.set_degree(word, degree)  # the new word may form it in another way
        if word.upos in ("VERB", "AUX") or "not" in (was, lemma) or word.deprel == "punct":
            verbs.follow_lemma(word)
        if word.head:
            self.follow_dependent(word.head, word)
        if word.upos in ("NOUN", "PROPN", "PRON"):
            verbs.follow_noun(word)

    def set_features(self, word: Word, features: Mapping[str, str]) -> None:
        _check(word, features)
        if "Tense" in features:  # first, because it is the one that can still be refused
            verbs.set_tense(word, features["Tense"])
        if "VerbForm" in features:
            verbs.set_form(word, {"Inf": "VB", "Ger": "VBG", "Part": "VBN"}[features["VerbForm"]])
        if "Degree" in features:
            degrees.set_degree(word, features["Degree"])
        if word.upos == "PRON" and features.keys() - {"Tense"}:
            pronouns.set_features(word, features)
        elif "Number" in features:
            nouns.set_number(word, features["Number"])
        if "Definite" in features:
            nouns.set_article(word, features["Definite"])
        if features.keys() & {"Number", "Person", "Gender"}:
            verbs.follow_noun(word)

    def follow_dependent(self, head: Word, dependent: Word) -> None:
        if dependent.head and dependent.upos == "PRON":
            pronouns.suit_case(dependent)
        if dependent.head and dependent.relation in ("case", "mark"):
            for twin in head.dependents(dependent.deprel):  # of a `'s` or a `to` that came with its word
                if twin is not dependent and twin.lemma == dependent.lemma and twin.upos == "PART":
                    dependent.upos, dependent.xpos = twin.upos, twin.xpos
                    twin.detach()
        if nouns.is_determiner(dependent):
            if nouns.follow_determiner(head, dependent):
                verbs.follow_noun(head)
        elif dependent.relation in ("conj", "cc") and not verbs.is_predicate(dependent):
            suit_conjunctions(head, dependent, Word("and", "CCONJ", "cc", {}, "CC"))
            verbs.follow_noun(head)
        else:
            suit_conjunctions(head, dependent, Word("and", "CCONJ", "cc", {}, "CC"))
            verbs.follow_dependent(head, dependent)


def _check(word: Word, features: Mapping[str, str]) -> None:
    settable = _SETTABLE.get(word.upos, {}) | ({"Tense": ("Pres", "Past", "Fut")} if verbs.is_predicate(word) else {})
    for name, value in features.items():
        if value not in settable.get(name, ()):
            choices = "; ".join(f"{feature}={'|'.join(values)}" for feature, values in settable.items()) or "no feature"
            cause = f"{name}={value} cannot be set on the {word.upos} {word.lemma!r}, which takes {choices}"
            raise NlgError(cause + (_INSTEAD.get(name, "") if word.upos in ("VERB", "AUX") else ""))
    if word.upos == "PRON" and features.keys() - {"Tense"} and not pronouns.inflects(word):
        raise NlgError(f"the pronoun {word.lemma!r} has no other number, person or gender")
