"""Every form of a lemma, by which a sentence is checked for the words of its tree."""

from functools import lru_cache

from nlg_recipes.languages.en.inflection import inflect

_TAGS = {
    "VERB": ("VBZ", "VBD", "VBN", "VBG"),
    "AUX": ("VBZ", "VBD", "VBN", "VBG"),
    "NOUN": ("NNS",),
    "PROPN": ("NNPS",),
    "ADJ": ("JJR", "JJS", "VBN", "VBG"),
    "ADV": ("RBR", "RBS"),
}
_IRREGULAR = {
    "a": "an",
    "an": "a",
    "be": "am are is was were been being 'm 're 's s m ai",
    "can": "ca could",
    "go": "gon",
    "have": "'ve 's 'd ve",
    "he": "him his himself",
    "i": "me my mine myself",
    "it": "its itself",
    "not": "n't nt",
    "she": "her hers herself",
    "that": "those",
    "they": "them their theirs themselves",
    "this": "these",
    "to": "na ta",
    "want": "wan",
    "we": "us our ours ourselves 's",
    "who": "whom whose",
    "will": "'ll wo would",
    "would": "'d",
    "you": "your yours yourself",
}


@lru_cache(maxsize=16384)
def all_forms(lemma: str, upos: str) -> tuple[str, ...]:
    inflected = (form for tag in _TAGS.get(upos, ()) for form in inflect(lemma, tag))
    return lemma, *_IRREGULAR.get(lemma.lower(), "").split(), *inflected
