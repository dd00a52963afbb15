"""A noun's number, and the determiners and numerals that go with it."""

from nlg_recipes.languages.en.agreement.pronouns import DEMONSTRATIVES, inflects, set_demonstrative
from nlg_recipes.languages.en.inflection import inflect
from nlg_recipes.languages.en.lemmas import lemmas_of
from nlg_recipes.languages.en.word_classes import MASSES
from nlg_recipes.trees.word import Word

_ARTICLES = {"the": "Def", "a": "Ind"}
# The determiners and adjectives of the other number, and what takes their place. An empty one just goes.
_REPLACED = {
    "Plur": {"a": "", "each": "all", "every": "all", "another": "other", "much": "many", "either": "both"},
    "Sing": {"all": "every", "both": "each", "many": "", "several": "", "few": "", "various": "", "numerous": ""},
}
_ONE = ("one", "1")
_PLURAL_ONLY = ("these", "those", "both", "many", "several", "few", "various", "numerous")
_INDEFINITE_PRONOUNS = {a + b for a in ("some", "any", "every", "no") for b in ("thing", "one", "body")}
_OTHER_PRONOUNS = {*_INDEFINITE_PRONOUNS, "who", "what", "which", "one", "none", "all", "some", "both", "each", "there"}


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


def follow_lemma(word: Word, was: str) -> None:
    """A noun, a name and a pronoun can take one another's place, and each has its own determiners."""
    lemma = word.lemma
    is_pronoun = inflects(word) and lemma not in ("mine", "US", "IT")
    if is_pronoun or lemma.lower() in _INDEFINITE_PRONOUNS or (word.upos == "PRON" and lemma in _OTHER_PRONOUNS):
        if word.upos != "PRON":
            _drop(word, "det", "amod", "nummod", "compound", "flat", "nmod", "acl")
            _drop_possessive_ending(word)
        if word.upos != "PRON" or not is_pronoun:
            word.upos, word.xpos, word.features = "PRON", "PRP" if is_pronoun else "_", {}
        return
    if word.upos == "PRON" and lemma == "mine":
        return
    if word.upos == "PROPN":  # some treebanks have their names in lower case
        upos = "NOUN" if lemma.islower() and not was.islower() else "PROPN"
    else:
        upos = "PROPN" if _is_name(lemma) else "NOUN"
    if upos != word.upos:
        if word.upos == "NOUN":
            _drop(word, "det", "nummod", "nmod:poss")
        _drop(word, "flat")
        word.upos, word.xpos, word.features = upos, "NN" if upos == "NOUN" else "NNP", {"Number": "Sing"}
        if upos == "NOUN" and not word.dependents("det") and word.relation != "compound":
            set_article(word, "Def")
        _add_possessive_ending(word)
    singular = lemmas_of(lemma, "NOUN")
    is_bare_argument = _is_bare(word) and word.relation in ("nsubj", "obj")
    if upos == "NOUN" and lemma not in singular and lemma in inflect(singular[0], "NNS"):  # a plural was given
        word.lemma = singular[0]
        set_number(word, "Plur")
    elif lemma == "person" and number_of(word) == "Plur":
        word.lemma = "people"
    elif (was in MASSES) != (lemma in MASSES) and (is_indefinite(word) or is_bare_argument):
        set_article(word, "Ind")


def _is_name(lemma: str) -> bool:
    """`Rex` is, but not `MRI`."""
    return lemma[0].isupper() and lemma[1:2].islower()


def _is_bare(noun: Word) -> bool:
    return noun.upos == "NOUN" and not noun.dependents("det", "nummod", "nmod:poss")


def _drop(word: Word, *relations: str) -> None:
    for dependent in word.dependents(*relations):
        dependent.detach()


def _drop_possessive_ending(word: Word) -> None:
    if word.deprel == "nmod:poss":
        _drop(word, "case")


def _add_possessive_ending(word: Word) -> None:
    if word.deprel == "nmod:poss" and word.upos in ("NOUN", "PROPN") and not word.dependents("case"):
        word.attach(Word("'s", "PART", "case", {}, "POS"), before=False)


def set_number(noun: Word, number: str) -> None:
    if number == number_of(noun) and "Number" in noun.features:
        return
    was_plural = number_of(noun) == "Plur"
    if was_plural and (noun.upos == "PROPN" or noun.lemma == "people"):  # these have the plural for a lemma
        noun.lemma = "person" if noun.lemma == "people" else lemmas_of(noun.lemma, noun.upos)[0]
    elif number == "Plur" and noun.upos == "PROPN":
        noun.lemma += "es" if noun.lemma.endswith(("s", "x", "z", "ch", "sh")) else "s"
    elif number == "Plur" and noun.lemma == "person":
        noun.lemma = "people"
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
    if was_plural and _is_bare(noun):
        others = [word for word in noun.dependents("amod") if word.lemma == "other"]
        for word in others:
            word.lemma, word.upos, word.xpos, word.deprel, word.features = "another", "DET", "DT", "det", {}
        if not others and noun.relation != "compound":
            set_article(noun, "Ind")


def set_article(noun: Word, definiteness: str) -> None:
    for word in noun.dependents("det"):
        if word.deprel == "det":
            word.detach()
    if definiteness == "Def" or (number_of(noun) == "Sing" and noun.lemma not in MASSES):
        article = Word("the" if definiteness == "Def" else "a", "DET", "det")
        adopt_determiner(article)
        noun.attach(article, before=True)


def is_indefinite(noun: Word) -> bool:
    """Whether a noun only names a class: `a hunter`, or `hunters`."""
    determiners = [word.lemma for word in noun.dependents("det", "nummod", "nmod:poss")]
    return noun.upos == "NOUN" and determiners == (["a"] if number_of(noun) == "Sing" else [])


def is_determiner(word: Word) -> bool:
    """Also a numeral, a possessor, and `many`, which UD takes for an adjective."""
    is_quantifier = word.deprel == "amod" and word.lemma in _PLURAL_ONLY
    return word.relation in ("det", "nummod") or word.deprel == "nmod:poss" or is_quantifier


def follow_determiner(noun: Word, determiner: Word) -> bool:
    """A new determiner or numeral takes the place of its rival, and sets the noun's number. True if that changed."""
    if not determiner.head or noun.upos not in ("NOUN", "PROPN"):
        return False
    lemma, before = determiner.lemma.lower(), number_of(noun)
    _add_possessive_ending(determiner)
    if determiner.relation in ("nummod", "amod"):
        rivals = [word for word in noun.dependents("nummod", "det") if word.relation == "nummod" or word.lemma == "a"]
        number = "Sing" if lemma in _ONE else "Plur"
    else:
        rivals = [word for word in noun.dependents("det", "nmod:poss") if word.deprel != "det:predet"]
        number = "Sing" if lemma in _REPLACED["Plur"] else "Plur" if lemma in _PLURAL_ONLY else before
    for word in rivals if determiner.deprel != "det:predet" else ():
        if word is not determiner:
            word.detach()
    if lemma in DEMONSTRATIVES:
        set_demonstrative(determiner, number)
    set_number(noun, number)
    return number != before
