"""The features that a word keeps, and those that its function words leave on it."""

import re
from functools import lru_cache

from nlg_recipes.languages.en.deep.function_words import ARTICLES
from nlg_recipes.trees.tree import Node, join_feats, parse_feats

_ALWAYS_KEPT = frozenset(
    {"Abbr", "Definite", "Degree", "Foreign", "NumType", "Poss", "PronType", "Reflex", "Tense", "Typo"}
)
# Elsewhere these are agreement, which a realizer has to work out.
_KEPT_ON = {"Gender": ("NOUN",), "Number": ("NOUN", "PROPN", "PRON"), "Person": ("PRON", "DET")}
_MOODS = {
    "can": "Pot", "ca": "Pot", "could": "Pot", "may": "Pot", "might": "Pot",
    "must": "Nec", "ought": "Nec", "shall": "Nec", "should": "Nec",
    "would": "Cnd",
}  # fmt: skip
# Longer runs and mixed ones, such as "?!", leave nothing.
_CLAUSE_TYPE = re.compile(r"(?P<Dec>\.)|(?P<Exc>!{1,6})|(?P<Int>\?{1,6})|(?P<Par>:)|(?P<Sus>\.{2,6}|…)")


def deep_features(node: Node, dependents: list[Node], lost: list[Node]) -> str:
    """The FEATS of a kept word. `lost` are those of its dependents that are dropped."""
    kept = _kept_feats(node.feats, node.upos)
    if not dependents:
        return kept
    features = dict(parse_feats(kept))
    for word in dependents:
        if word.deprel == "det" and word.lemma in ARTICLES:
            features["Definite"] = ARTICLES[word.lemma]
        elif word.deprel == "punct" and (match := _CLAUSE_TYPE.fullmatch(word.lemma)):
            features.setdefault("ClauseType", str(match.lastgroup))
    for word in lost:
        if word.deprel == "cop" and "Tense" in word.features:
            features.setdefault("Tense", word.features["Tense"])
    active = [word for word in dependents if word.deprel == "aux"]
    passive = [word for word in dependents if word.deprel == "aux:pass"]
    if active or passive:
        features |= _tense(node, active, passive) | _aspect(node, active) | _mood(active)
        if not active and _is_bare_passive(passive, dependents):
            features["Voice"] = "Pass"
        for word in active + passive:
            if "Person" in word.features and node.upos not in ("VERB", "AUX"):
                features.setdefault("Person", word.features["Person"])
    return join_feats(features.items())


@lru_cache(maxsize=8192)
def _kept_feats(feats: str, upos: str) -> str:
    return join_feats(
        (name, value)
        for name, value in parse_feats(feats).items()
        if name in _ALWAYS_KEPT or upos in _KEPT_ON.get(name, ()) or (name, value) == ("Mood", "Imp")
    )


def _tense(verb: Node, active: list[Node], passive: list[Node]) -> dict[str, str]:
    if any(word.lemma == "will" for word in active):
        return {} if verb.features.get("VerbForm") == "Ger" else {"Tense": "Fut"}
    # The official inputs have the present even for "did go", "had gone" and "was going".
    if any(_is_finite(word) for word in active):
        return {"Tense": "Pres"}
    tenses = [word.features["Tense"] for word in passive if _is_finite(word) and "Tense" in word.features]
    return {"Tense": tenses[-1]} if tenses else {}


def _aspect(verb: Node, active: list[Node]) -> dict[str, str]:
    lemmas = {word.lemma for word in active}
    if "be" in lemmas:
        return {"Aspect": "PerfProg" if "have" in lemmas else "Prog"}
    return {"Aspect": "Perf"} if "have" in lemmas and verb.features.get("VerbForm") == "Part" else {}


def _mood(active: list[Node]) -> dict[str, str]:
    moods = [_MOODS[word.lemma] for word in active if word.lemma in _MOODS]
    return {"Mood": moods[-1]} if moods else {}


def _is_bare_passive(passive: list[Node], dependents: list[Node]) -> bool:
    """Voice is marked only on the likes of "to be seen", which have no subject whose A2 would show it."""
    if any("Mood" in word.features for word in passive):
        return False
    return not any(word.deprel in ("nsubj", "nsubj:pass", "csubj:pass", "xcomp") for word in dependents)


def _is_finite(word: Node) -> bool:
    return word.features.get("VerbForm") == "Fin"
