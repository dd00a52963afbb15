"""Bringing newer English UD in line with EWT in UD 2.3, which the shared task's inputs follow.

A model that is pre-trained on other conventions has to unlearn them. Heads and word forms never change.
"""

from dataclasses import replace

from nlg_recipes.trees.tree import Node, Tree, join_feats


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBTYPES = _words("""acl:relcl aux:pass cc:preconj compound:prt csubj:pass det:predet flat:foreign nmod:npmod
    nmod:poss nmod:tmod nsubj:pass obl:npmod obl:tmod""")
_RENAMED = {"advcl:relcl": "acl:relcl", "nmod:desc": "compound"}
_TIMES = _words("""today tomorrow yesterday tonight morning afternoon evening night day week weekend month
    year time spring summer autumn fall winter season monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december""")

FEATURES = _words(
    "Abbr Case Definite Degree Foreign Gender Mood Number NumType Person Poss PronType Reflex Tense Typo VerbForm Voice"
)
_NEWER_VALUES = _words("Case=Gen PronType=Ind PronType=Neg PronType=Rcp PronType=Tot NumType=Frac")
_GRADED_ADVERBS = _words("well far soon long hard early late little close badly high fast low")

_INDEFINITES = frozenset(a + b for a in ("some", "any", "every", "no") for b in ("thing", "one", "body"))
_DEMONSTRATIVES = _words("this that these those")
_CLAUSE_OPENERS = _words("when whenever")
# Any other word that is no noun or verb is its own lemma, in lower case: `these`, `better`, `two`, `spanish`.
_PRONOUN_LEMMAS = {
    **dict.fromkeys(("i", "me"), "I"),
    **dict.fromkeys(("us", "our"), "we"),
    **dict.fromkeys(("him", "his"), "he"),
    **dict.fromkeys(("them", "their"), "they"),
    "your": "you",
    "her": "she",
}
_LEMMAS = {"an": "a", "n't": "not", "“": '"', "”": '"', "‘": "'", "—": "-", "–": "-"}
_PUNCTUATION_TAGS = {"$": "$", **dict.fromkeys((";", "--", "—", "–", "...", "…"), ",")}


def to_ud23(tree: Tree) -> Tree:
    """The UD tree with the tags, lemmas, features and relations that EWT 2.3 would give it."""
    nodes = []
    for index, node in enumerate(tree.nodes):
        word = (node.form or "_").lower().replace("’", "'")
        node = node._replace(upos=_upos(node, word), xpos=_xpos(node, word))
        relations = {tree.nodes[child].deprel for child in tree.children[index]}
        lemma, feats = _lemma(node, word), _feats(node, word, relations)
        if word == "do" and node.deprel == "aux" and "Mood=Imp" in tree.nodes[node.head - 1].feats:
            feats = "Mood=Imp|VerbForm=Fin"
        nodes.append(node._replace(lemma=lemma, feats=feats, deprel=_deprel(node, word, index, tree)))
    return replace(tree, nodes=tuple(nodes))


def _upos(node: Node, word: str) -> str:
    if node.xpos in ("NNP", "NNPS") and node.upos in ("ADJ", "VERB"):
        return "PROPN"
    if node.xpos == "WRB":
        return "ADV"
    if word in ("not", "n't") and node.upos == "ADV":
        return "PART"
    if word in _INDEFINITES and node.upos == "NOUN":
        return "PRON"
    if node.upos == "PRON" and node.xpos in ("DT", "PDT") and word not in _DEMONSTRATIVES:
        return "DET"
    return node.upos if node.upos.isalpha() or node.upos == "_" else "PUNCT"


def _xpos(node: Node, word: str) -> str:
    if node.xpos in (":", "SYM") and (node.upos == "PUNCT" or word == "$"):
        return _PUNCTUATION_TAGS.get(word, node.xpos)
    return node.xpos


def _lemma(node: Node, word: str) -> str:
    if node.upos == "PROPN":
        return node.form or "_"
    if node.upos in ("NOUN", "VERB", "AUX"):
        if word == "'d":
            return "would" if node.xpos == "MD" else "have"
        return word if word in ("people", "data", "media") else node.lemma.lower()
    if node.upos == "PRON":
        return _PRONOUN_LEMMAS.get(word, word)
    if node.upos == "PART" and node.xpos in ("POS", "TO"):
        return "'s" if node.xpos == "POS" else "to"
    if node.upos in ("ADP", "CCONJ", "PART", "SCONJ") and node.lemma.isalpha():
        return node.lemma.lower()
    return _LEMMAS.get(word, word)


def _feats(node: Node, word: str, relations: set[str]) -> str:
    if node.upos == "PROPN" and node.xpos in ("NNP", "NNPS"):
        return "Number=Sing" if node.xpos == "NNP" else "Number=Plur"
    if node.upos == "NUM":
        return "NumType=Card"
    features = {
        name: value
        for name, value in node.features.items()
        if name in FEATURES and f"{name}={value}" not in _NEWER_VALUES
    }
    if features.get("PronType") == "Emp":
        features["PronType"] = "Prs"
    if node.upos in ("VERB", "AUX"):
        _verb_features(features, node, word, relations)
    elif node.upos == "ADV":
        if word in ("more", "most") or (features.get("Degree") == "Pos" and word not in _GRADED_ADVERBS):
            features.pop("Degree", None)
        if features.get("NumType") == "Ord":
            del features["NumType"]
    elif word in ("you", "your"):
        features.pop("Number", None)
    if word in ("how", "what", "whose") and "PronType" in features:
        features["PronType"] = "Int"
    return join_feats(features.items())


def _verb_features(features: dict[str, str], node: Node, word: str, relations: set[str]) -> None:
    # Agreement is marked only where the form shows it.
    third_singular = features.get("Tense") == "Pres" and word.endswith("s") and node.xpos != "VBP"
    if not (third_singular or node.xpos == "VBZ" or word in ("am", "was")):
        features.pop("Number", None)
        features.pop("Person", None)
    if features.get("Mood") == "Sub":
        features["Mood"] = "Ind"
        if node.xpos == "VB":
            features.clear()
            features["VerbForm"] = "Inf"
    if node.xpos == "VBG":
        progressive = "aux" in relations
        features.pop("Tense", None)
        features.update({"Tense": "Pres", "VerbForm": "Part"} if progressive else {"VerbForm": "Ger"})
    if "aux:pass" not in relations:
        features.pop("Voice", None)


def _deprel(node: Node, word: str, index: int, tree: Tree) -> str:
    if not node.head:
        return "root"
    head = tree.nodes[node.head - 1]
    base, _, subtype = node.deprel.partition(":")
    if subtype == "unmarked":
        is_time = node.lemma.lower() in _TIMES or (len(word) == 4 and word.isdecimal())
        # A time that measures its head, as in `two years ago`, is no time modifier.
        measures = head.upos in ("ADV", "ADJ") and node.head > index
        return f"{base}:tmod" if is_time and not measures else f"{base}:npmod"
    if base == "amod" and node.upos == "PROPN":
        return "compound"
    if base == "advmod" and word in _CLAUSE_OPENERS and head.deprel == "advcl":
        return "mark"
    if base == "mark" and word in ("how", "why"):
        return "advmod"
    if base in ("dep", "discourse", "flat"):
        numbers_its_head = node.upos == "NUM" and node.head == index and head.upos in ("NOUN", "PROPN")
        if node.xpos == "LS" or numbers_its_head:
            return "nummod"
    return node.deprel if node.deprel in SUBTYPES else _RENAMED.get(node.deprel, base)
