"""The capitals that a word gains in decoding: those of an acronym, a title or a name."""

import re

from nlg_recipes.trees.tree import Token

_ACRONYM = re.compile(r"[b-df-hj-np-tv-xz]{2,4}|am")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "mt", "jr", "sr", "ltd"})


def respell(tokens: list[Token]) -> list[Token]:
    return [
        token._replace(form=token.form.upper()) if not token.form.islower() and is_acronym(token) else token
        for token in tokens
    ]


def is_common_word(token: Token) -> bool:
    from nlg_recipes.languages.en.without_spacy import lemminflect

    form, node = token
    if node and node.upos not in ("NOUN", "ADJ"):
        return True
    return bool(node and not is_acronym(token) and lemminflect.getAllLemmas(form.lower(), node.upos))


def is_acronym(token: Token) -> bool:
    """A common noun can gain one capital in decoding, which makes `Pm` and `Tv` of `pm` and `tv`."""
    form, node = token
    if not node or node.upos != "NOUN" or form == node.lemma or form.lower() != node.lemma:
        return False
    return node.lemma not in _TITLES and bool(_ACRONYM.fullmatch(node.lemma))
