"""What follows in English when a tree is edited: articles, auxiliaries, pronouns, and the verb's agreement."""

from collections.abc import Mapping

from nlg_recipes.errors import NlgError
from nlg_recipes.languages.en.agreement import nouns, pronouns, verbs
from nlg_recipes.languages.en.lemmas import lemmas_of
from nlg_recipes.languages.en.penn import FEATS_BY_TAG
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

    def set_features(self, word: Word, features: Mapping[str, str]) -> None:
        _check(word, features)
        if "Tense" in features:  # first, because it is the one that can still be refused
            verbs.set_tense(word, features["Tense"])
        if "VerbForm" in features:
            verbs.set_form(word, {"Inf": "VB", "Ger": "VBG", "Part": "VBN"}[features["VerbForm"]])
        if "Degree" in features:
            _set_degree(word, features["Degree"])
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
        if dependent.relation in ("det", "nummod") or dependent.deprel == "nmod:poss":
            if nouns.follow_determiner(head, dependent):
                verbs.follow_noun(head)
        elif dependent.relation in ("conj", "cc") and not verbs.is_predicate(dependent):
            _suit_conjunctions(head, dependent)
            verbs.follow_noun(head)
        else:
            _suit_conjunctions(head, dependent)
            verbs.follow_dependent(head, dependent)


def _check(word: Word, features: Mapping[str, str]) -> None:
    settable = _SETTABLE.get(word.upos, {}) | ({"Tense": ("Pres", "Past", "Fut")} if verbs.is_predicate(word) else {})
    for name, value in features.items():
        if value not in settable.get(name, ()):
            choices = "; ".join(f"{feature}={'|'.join(values)}" for feature, values in settable.items()) or "no feature"
            raise NlgError(f"{name}={value} cannot be set on the {word.upos} {word.lemma!r}, which takes {choices}")
    if word.upos == "PRON" and features.keys() - {"Tense"} and not pronouns.inflects(word):
        raise NlgError(f"the pronoun {word.lemma!r} has no other number, person or gender")


def _set_degree(word: Word, degree: str) -> None:
    """By an ending where the dictionary has one, or else by `more` and `most`."""
    from nlg_recipes.languages.en.without_spacy import lemminflect

    if word.features.get("Degree", "Pos") != "Pos":
        word.lemma = lemmas_of(word.lemma, word.upos)[0]
    for adverb in word.dependents("advmod"):
        if adverb.lemma in ("more", "most"):
            adverb.detach()
    positive, ending = "JJ" if word.upos == "ADJ" else "RB", {"Pos": "", "Cmp": "R", "Sup": "S"}[degree]
    if ending and positive + ending not in lemminflect.getAllInflections(word.lemma.lower(), word.upos):
        word.attach(Word("more" if degree == "Cmp" else "most", "ADV", "advmod", {}, f"RB{ending}"), before=True)
        degree, ending = "Pos", ""
    word.features["Degree"], word.xpos = degree, positive + ending


def _suit_conjunctions(head: Word, conjunct: Word) -> None:
    """After a conjunct came or went, the last one has the conjunction, and those before it a comma."""
    if conjunct.relation != "conj" or not (conjuncts := head.dependents("conj")):
        return
    *earlier, last = conjuncts
    conjunctions = [word for member in (*earlier, conjunct) for word in member.dependents("cc")]
    if last.dependents("cc") or not (conjunctions or conjunct.head):
        return
    for word in conjunctions:
        if word.head and not word.head.dependents("punct"):
            word.head.attach(Word(",", "PUNCT", "punct", {}, ","), before=True)
        word.detach()
    for comma in last.dependents("punct"):
        if comma.lemma == "," and comma in last.left:
            comma.detach()
    last.attach(conjunctions[-1] if conjunctions else Word("and", "CCONJ", "cc", {}, "CC"), before=True)
