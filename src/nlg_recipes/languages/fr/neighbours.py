"""The words whose spelling depends on the word beside them: elision, `cet` and `bel`, and inverted pronouns."""

import re
from collections.abc import Sequence

from nlg_recipes.languages.fr.dictionary import has_aspirated_h
from nlg_recipes.trees.tree import Token

_ELIDING = frozenset({"le", "la", "de", "ne", "me", "te", "se", "je", "que", "jusque", "lorsque", "puisque", "quoique"})
_FULL = {f"{word[:-1]}'": word for word in (*sorted(_ELIDING), "ce")}
_BEFORE_A_VOWEL = {"ce": "cet", "beau": "bel", "nouveau": "nouvel", "vieux": "vieil", "fou": "fol"}
_BEFORE_A_CONSONANT = {after: before for before, after in _BEFORE_A_VOWEL.items()}
_FEMININE = {"mon": "ma", "ton": "ta", "son": "sa"}
_VOWEL = re.compile(r"(?!onz|oui$|ouistiti|ululem)[aeiouàâäéèêëîïôöùûüœæ]|y$|y[^aeiouéè]|yeu")
_SUBJECTS = frozenset({"je", "tu", "il", "elle", "on", "nous", "vous", "ils", "elles", "ce"})
_OBJECTS = frozenset({"moi", "toi", "le", "la", "les", "lui", "leur", "nous", "vous", "en", "y"})
_CLITICS = _OBJECTS | {"ne", "me", "te", "se"}
_FUNCTION_TAGS = frozenset({"DET", "PRON", "ADP", "SCONJ", "CCONJ", "ADV", "PART"})


def respell(tokens: list[Token]) -> list[Token]:
    """The tokens, each in the spelling that its place asks for."""
    tokens = list(tokens)
    for place, (form, node) in enumerate(tokens):
        if not node or not (form.islower() or form.istitle()):
            continue
        lower = form.lower().replace("’", "'")
        word = _hyphenated(lower, tokens, place) if node.upos == "PRON" else lower
        if not word.startswith("-"):
            word = _before_next(word, tokens, place)
        if word != lower:
            tokens[place] = Token(word.capitalize() if form[0].isupper() else word, node)
    return tokens


def _full(form: str) -> str:
    return _FULL.get(form.lower(), form.lower()).removeprefix("-")


def _feature(token: Token, name: str) -> str | None:
    return token.node.features.get(name) if token.node else None


def _hyphenated(word: str, tokens: Sequence[Token], place: int) -> str:
    """A pronoun hangs on the verb before it, as its inverted subject or as an imperative's object."""
    bare, node = _full(word), tokens[place].node
    if not (node and (bare in _SUBJECTS or bare in _OBJECTS or bare in ("me", "te"))):
        return word
    before = tokens[place - 1] if place else Token("", None)
    following = next((token for token in tokens[place + 1 : place + 5] if _full(token.form) not in _CLITICS), None)
    has_verb_after = following is not None and _feature(following, "VerbForm") == "Fin"
    if before.form == "-t":
        return f"-{bare}"
    if _feature(before, "Mood") == "Imp" and not has_verb_after and node.deprel.startswith(("obj", "iobj", "expl")):
        return "-" + {"me": "moi", "te": "toi"}.get(bare, bare)
    is_subject = bare in _SUBJECTS and node.deprel.startswith(("nsubj", "expl"))
    if is_subject and _feature(before, "VerbForm") == "Fin" and not has_verb_after:
        # `ce` and a reflexive `nous` also follow a verb without being its subject.
        is_its_subject = _feature(before, "Person") in (None, _feature(tokens[place], "Person"))
        if is_its_subject and not _feature(tokens[place], "Reflex") and (bare != "ce" or node.deprel != "nsubj:pass"):
            return f"-{bare}"
    return word if before.form.startswith("-") else word.removeprefix("-")


def _before_next(word: str, tokens: Sequence[Token], place: int) -> str:
    token, following = tokens[place], tokens[place + 1] if place + 1 < len(tokens) else Token(".", None)
    upos, lemma = (token.node.upos, token.node.lemma.lower()) if token.node else ("", "")
    if word in ("si", "s'") and lemma == "si":
        return "s'" if following.form.lower() in ("il", "ils") else "si"
    full = _FULL.get(word) or _BEFORE_A_CONSONANT.get(word, word)
    if not (full in _ELIDING or full in _BEFORE_A_VOWEL or full in _FEMININE or full in _FEMININE.values()):
        return word
    if (vowel := _opens_with_vowel(following)) is None:
        return word
    noun = next((later for later in tokens[place + 1 : place + 5] if later.node and later.node.upos == "NOUN"), token)
    is_feminine = (_feature(token, "Gender") or (upos == "DET" and _feature(noun, "Gender"))) == "Fem"
    if upos == "DET" and full in _FEMININE:
        return _FEMININE[full] if is_feminine and not vowel else full
    if upos == "DET" and full in _FEMININE.values():
        return f"{full[0]}on" if vowel else full
    if (upos, full) == ("PRON", "ce"):
        is_before_verb = following.node is not None and following.node.lemma in ("être", "avoir", "en")
        return "c'" if is_before_verb and following.form[0] in "eé" else "ce"
    if full in _BEFORE_A_VOWEL and upos in ("DET", "ADJ"):
        is_before_its_noun = upos == "DET" or (noun is following and _feature(token, "Number") != "Plur")
        return _BEFORE_A_VOWEL[full] if vowel and is_before_its_noun else full
    if full not in _ELIDING or upos not in _FUNCTION_TAGS or lemma == "qui":
        return word
    return f"{full[:-1]}'" if vowel else "la" if word == "l'" and is_feminine else full


def _opens_with_vowel(token: Token) -> bool | None:
    """None where usage varies: before a quote, a figure, a single letter, or a name in `H` or `Y`."""
    form, node = token
    lower = form.lower()
    if form in ('"', "«", "“") or lower[0].isdigit() or (len(form) == 1 and form.isupper() and form not in "AÀY"):
        return None
    if lower[0] == "h":
        is_aspirated = has_aspirated_h(node.lemma if node else form)
        if is_aspirated is None:
            return True if form.islower() else None
        return not is_aspirated
    return bool(_VOWEL.match(lower))
