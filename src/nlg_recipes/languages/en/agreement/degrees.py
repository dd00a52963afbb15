"""The comparison of adjectives and adverbs, and the words that go with a degree."""

from nlg_recipes.languages.en.agreement import nouns
from nlg_recipes.languages.en.lemmas import lemmas_of
from nlg_recipes.trees.word import Word

_ADVERBS = {"more": "Cmp", "most": "Sup"}


def degree_of(word: Word) -> str:
    """Whether an ending gives it, or `more` or `most`."""
    by_adverb = (_ADVERBS[adverb.lemma] for adverb in word.dependents("advmod") if adverb.lemma in _ADVERBS)
    return next(by_adverb, word.features.get("Degree", "Pos"))


def set_degree(word: Word, degree: str) -> None:
    """By an ending where the dictionary has one, or else by `more` and `most`."""
    from nlg_recipes.languages.en.without_spacy import lemminflect

    if word.features.get("Degree", "Pos") != "Pos":
        word.lemma = lemmas_of(word.lemma, word.upos)[0]
    for adverb in word.dependents("advmod"):
        if adverb.lemma in _ADVERBS or (adverb.lemma in ("very", "much") and degree == "Sup"):
            adverb.detach()
        elif adverb.lemma in ("very", "much"):
            adverb.lemma = "much" if degree == "Cmp" else "very"
    if degree == "Sup" and word.deprel == "amod" and word.head and nouns.is_indefinite(word.head):
        nouns.set_article(word.head, "Def")
    positive, ending = "JJ" if word.upos == "ADJ" else "RB", {"Pos": "", "Cmp": "R", "Sup": "S"}[degree]
    if ending and positive + ending not in lemminflect.getAllInflections(word.lemma.lower(), word.upos):
        word.attach(Word("more" if degree == "Cmp" else "most", "ADV", "advmod", {}, f"RB{ending}"), before=True)
        degree, ending = "Pos", ""
    word.features["Degree"], word.xpos = degree, positive + ending
