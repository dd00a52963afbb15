"""Personal pronouns, which change their lemma with their person, number and case."""

from collections.abc import Mapping

from nlg_recipes.trees.word import Word

# By person, number and gender: the subject, object, possessive, independent possessive and reflexive forms.
_FORMS = {
    ("1", "Sing", ""): ("I", "me", "my", "mine", "myself"),
    ("2", "Sing", ""): ("you", "you", "your", "yours", "yourself"),
    ("3", "Sing", "Masc"): ("he", "him", "his", "his", "himself"),
    ("3", "Sing", "Fem"): ("she", "her", "her", "hers", "herself"),
    ("3", "Sing", "Neut"): ("it", "it", "its", "its", "itself"),
    ("1", "Plur", ""): ("we", "us", "our", "ours", "ourselves"),
    ("2", "Plur", ""): ("you", "you", "your", "yours", "yourselves"),
    ("3", "Plur", ""): ("they", "them", "their", "theirs", "themselves"),
}
_CELLS = {form.lower(): cell for cell, forms in reversed(_FORMS.items()) for form in forms}
DEMONSTRATIVES = {form: pair for pair in (("this", "these"), ("that", "those")) for form in pair}


def inflects(word: Word) -> bool:
    return word.lemma.lower() in _CELLS or word.lemma.lower() in DEMONSTRATIVES


def is_reflexive(word: Word) -> bool:
    return word.upos == "PRON" and (word.lemma.endswith(("self", "selves")) or "Reflex" in word.features)


def adopt(word: Word) -> None:
    """Take the person, number and gender from the lemma."""
    lemma = word.lemma.lower()
    if cell := _CELLS.get(lemma):
        person, number, gender = cell
        if lemma in ("you", "your", "yours"):
            number = word.features.get("Number", "") if word.features.get("Person") == "2" else ""
        _set_cell(word, person, number, gender)
    elif lemma in ("these", "those"):
        word.features["Number"] = "Plur"


def set_features(word: Word, features: Mapping[str, str]) -> None:
    lemma, wanted = word.lemma.lower(), {**word.features, **features}
    if lemma in DEMONSTRATIVES:
        set_demonstrative(word, wanted.get("Number", "Sing"))
    elif lemma in _CELLS:
        person, number = wanted.get("Person", "3"), wanted.get("Number", "Sing")
        gender = wanted.get("Gender", "Neut") if (person, number) == ("3", "Sing") else ""
        stands_alone = lemma in ("mine", "yours", "hers", "ours", "theirs") or word.deprel != "nmod:poss"
        possessive = word.deprel == "nmod:poss" or "Poss" in word.features or lemma.endswith(("rs", "ine"))
        column = 4 if is_reflexive(word) else (3 if stands_alone else 2) if possessive else 0
        word.lemma = _FORMS[person, number, gender][column]
        _set_cell(word, person, number, gender)
        suit_case(word)


def set_demonstrative(word: Word, number: str) -> None:
    """The lemma changes too, as a deep tree keeps no number on a determiner."""
    word.lemma, word.features["Number"] = DEMONSTRATIVES[word.lemma.lower()][number == "Plur"], number


def suit_case(word: Word) -> None:
    """Give a personal pronoun the case of its relation."""
    if word.lemma.lower() not in _CELLS or is_reflexive(word):
        return
    role = word.head if word.relation == "conj" and word.head else word
    if role.deprel == "nmod:poss":
        word.features.pop("Case", None)
        word.features["Poss"], word.xpos = "Yes", "PRP$"
    elif "Poss" not in word.features:
        word.features["Case"], word.xpos = "Nom" if role.relation == "nsubj" else "Acc", "PRP"
        if word.lemma.lower() in ("me", "him", "her", "us", "them"):
            word.lemma = _FORMS[_CELLS[word.lemma.lower()]][0]


def _set_cell(word: Word, person: str, number: str, gender: str) -> None:
    features = word.features | {"Person": person, "Number": number, "Gender": gender, "PronType": "Prs"}
    word.features = {name: value for name, value in features.items() if value}
