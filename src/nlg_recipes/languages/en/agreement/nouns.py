"""A noun's number, and the determiners and numerals that go with it."""

from nlg_recipes.languages.en.agreement.pronouns import DEMONSTRATIVES, set_demonstrative
from nlg_recipes.languages.en.lemmas import lemmas_of
from nlg_recipes.trees.word import Word

_ARTICLES = {"the": "Def", "a": "Ind"}
# The determiners and adjectives of the other number, and what takes their place. An empty one just goes.
_REPLACED = {
    "Plur": {"a": "", "each": "all", "every": "all", "another": "other", "much": "many", "either": "both"},
    "Sing": {"all": "every", "both": "each", "many": "", "several": "", "few": "", "various": "", "numerous": ""},
}
_ONE = ("one", "1")


def adopt_determiner(word: Word) -> None:
    lemma = "a" if word.lemma.lower() == "an" else word.lemma.lower()
    if lemma in _ARTICLES:
        word.lemma, word.xpos, word.features = lemma, "DT", {"Definite": _ARTICLES[lemma], "PronType": "Art"}
    elif lemma in DEMONSTRATIVES:
        number = "Plur" if lemma in ("these", "those") else word.features.get("Number", "Sing")
        word.features = {"Number": number, "PronType": "Dem"}
    elif word.features.get("PronType") in ("Art", "Dem"):
        word.features = {}


def number_of(noun: Word) -> str:
    return noun.features.get("Number", "Sing")


def set_number(noun: Word, number: str) -> None:
    if number == number_of(noun) and "Number" in noun.features:
        return
    was_plural = number_of(noun) == "Plur"
    if was_plural and (noun.upos == "PROPN" or noun.lemma == "people"):  # these have the plural for a lemma
        noun.lemma = "person" if noun.lemma == "people" else lemmas_of(noun.lemma, noun.upos)[0]
    elif number == "Plur" and noun.upos == "PROPN":
        noun.lemma += "es" if noun.lemma.endswith(("s", "x", "z", "ch", "sh")) else "s"
    noun.features["Number"] = number
    noun.xpos = ("NNP" if noun.upos == "PROPN" else "NN") + ("S" if number == "Plur" else "")
    for word in noun.dependents("det", "amod", "nummod"):
        lemma = word.lemma.lower()
        if lemma in DEMONSTRATIVES:
            set_demonstrative(word, number)
        elif word.relation == "nummod" and word in noun.left and (lemma in _ONE) != (number == "Sing"):
            word.detach()
        elif lemma in _REPLACED[number]:
            word.lemma = _REPLACED[number][lemma]
            if not word.lemma or word.deprel == "det:predet":
                word.detach()
    for possessive in noun.dependents("case"):
        if possessive.upos == "PART":
            possessive.lemma = "'s"  # the draft makes it an apostrophe after a plural
    if was_plural and noun.upos == "NOUN" and not noun.dependents("det", "nummod", "nmod:poss"):
        others = [word for word in noun.dependents("amod") if word.lemma == "other"]
        for word in others:
            word.lemma, word.upos, word.xpos, word.deprel, word.features = "another", "DET", "DT", "det", {}
        if not others and noun.relation != "compound":
            set_article(noun, "Ind")


def set_article(noun: Word, definiteness: str) -> None:
    for word in noun.dependents("det"):
        if word.deprel == "det":
            word.detach()
    if definiteness == "Def" or number_of(noun) == "Sing":
        article = Word("the" if definiteness == "Def" else "a", "DET", "det")
        adopt_determiner(article)
        noun.attach(article, before=True)


def is_indefinite(noun: Word) -> bool:
    """Whether a noun only names a class: `a hunter`, or `hunters`."""
    determiners = [word.lemma for word in noun.dependents("det", "nummod", "nmod:poss")]
    return noun.upos == "NOUN" and determiners == (["a"] if number_of(noun) == "Sing" else [])


def follow_determiner(noun: Word, determiner: Word) -> bool:
    """A new determiner or numeral takes the place of its rival, and sets the noun's number. True if that changed."""
    if not determiner.head or noun.upos not in ("NOUN", "PROPN"):
        return False
    lemma, before = determiner.lemma.lower(), number_of(noun)
    if determiner.relation == "nummod":
        rivals = [word for word in noun.dependents("nummod", "det") if word.relation == "nummod" or word.lemma == "a"]
        number = "Sing" if lemma in _ONE else "Plur"
    else:
        rivals = [word for word in noun.dependents("det", "nmod:poss") if word.deprel != "det:predet"]
        plural_only = lemma in ("these", "those", "both")
        number = "Sing" if lemma in _REPLACED["Plur"] else "Plur" if plural_only else before
    for word in rivals if determiner.deprel != "det:predet" else ():
        if word is not determiner:
            word.detach()
    if lemma in DEMONSTRATIVES:
        set_demonstrative(determiner, number)
    set_number(noun, number)
    return number != before
