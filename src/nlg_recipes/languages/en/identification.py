"""Telling English sentences from the foreign ones that English text quotes."""

import re
import unicodedata

_WORD = re.compile(r"[^\W\d_]+")
_NAME_PARTICLES = re.compile(r"(?: (?:al|d[aeiu]|de[lnr]|el|l[ae]|v[ao]n|y)){1,3}(?= [A-Z])")
_ENGLISH = """the of and to is was are were be been it its that this with for on at by from he she they we you
    his her their not or which who has had have will would can but there what how"""
# Function words of the languages that English text quotes most, less those that are English words too.
_FOREIGN = """le la les des du de et est une un dans pour que qui pas sur avec il elle nous vous je ne au aux
    ce el los las una es y por para con del se su muy al lo che di della è sono gli non um uma não os em da
    der das und ist nicht ein eine ich sie mit auf den dem zu von für sich es wir im het een van niet ik zijn
    och är att det inte jag på og er ikke jest nie się sunt ut quod"""
_ENGLISH_WORDS, _FOREIGN_WORDS = frozenset(_ENGLISH.split()), frozenset(_FOREIGN.split())


def is_english(text: str) -> bool:
    """English unless script or function words say otherwise: short sentences give little else to go by."""
    words = _WORD.findall(_NAME_PARTICLES.sub("", text))
    if not text.isascii():
        letters = "".join(words)
        if 3 * sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters) > len(letters):
            return False
    # Capitalized words past the first are names, which say nothing of the language.
    plain = {word.lower() for word in words[:1]} | {word for word in words if word.islower()}
    return len(plain & _FOREIGN_WORDS) <= max(1, len(plain & _ENGLISH_WORDS))
