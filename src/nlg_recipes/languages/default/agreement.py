"""Agreement without a grammar: a feature spreads to the words that have it already and commonly share it."""

import re
from collections.abc import Mapping

from nlg_recipes.errors import NlgError
from nlg_recipes.trees.word import Word

_SHARED = ("Gender", "Number", "Case", "Person")
_OF_THE_CLAUSE = ("Tense", "Mood")
_NAME, _VALUES = (
    re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?"),
    re.compile(r"[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*"),
)


class SharedFeatures:
    """An `Agreement`, where each method is documented."""

    def adopt(self, word: Word) -> None:
        pass

    def precedes_head(self, dependent: Word) -> bool:
        return dependent.relation in ("nsubj", "det", "case", "mark", "cc", "aux", "cop", "nummod")

    def set_lemma(self, word: Word, lemma: str) -> None:
        word.lemma = lemma

    def set_features(self, word: Word, features: Mapping[str, str]) -> None:
        for name, value in features.items():
            if not (_NAME.fullmatch(name) and _VALUES.fullmatch(value)):
                raise NlgError(f"{name}={value} is not written as UD's features are, such as Number=Plur")
        for name, value in features.items():
            if name not in _OF_THE_CLAUSE:
                word.features[name] = value
                continue
            finite = [verb for verb in map(_finite_verb, _joined(word)) if verb]
            for verb in finite or [word]:
                verb.features[name] = value
        shared = {name: value for name, value in features.items() if name in _SHARED}
        for modifier in word.dependents("det", "amod"):
            for follower in _joined(modifier):
                follower.features.update(shared)
        self.agree_with_subject(word, shared)

    def follow_dependent(self, head: Word, dependent: Word) -> None:
        if not dependent.head:
            return
        if dependent.relation in ("det", "amod"):
            dependent.features.update({name: head.features[name] for name in _SHARED if name in head.features})
        elif dependent.relation == "nsubj":
            self.agree_with_subject(dependent, {k: v for k, v in dependent.features.items() if k in _SHARED})
        elif dependent.relation == "conj" and dependent.upos in ("VERB", "ADJ") and dependent.upos == head.upos:
            dependent.features = dependent.features or dict(head.features)

    def agree_with_subject(self, subject: Word, shared: Mapping[str, str]) -> None:
        """Spread features to the clause of a subject, and to the relative clauses whose pronoun stands for it."""
        clauses = [subject.head] if subject.relation == "nsubj" and subject.head else []
        for clause in subject.dependents("acl:relcl"):
            if any("Rel" in word.features.get("PronType", "") for word in clause.dependents("nsubj")):
                clauses.append(clause)
        for predicate in (member for clause in clauses for member in _joined(clause)):
            for follower in [*predicate.dependents("aux", "cop"), *([predicate] * self.follows_subject(predicate))]:
                if follower.upos in ("VERB", "AUX", "ADJ"):
                    follower.features.update({name: shared[name] for name in shared.keys() & follower.features.keys()})

    def follows_subject(self, predicate: Word) -> bool:
        """A participle after an active auxiliary does not in every language, so it stays."""
        return predicate.upos != "VERB" or not predicate.dependents("aux") or bool(predicate.dependents("aux:pass"))


def _joined(word: Word) -> list[Word]:
    """A word, and its conjuncts that have no subject of their own."""
    return [word, *(other for other in word.dependents("conj") if not other.dependents("nsubj", "csubj", "expl"))]


def _finite_verb(clause: Word) -> Word | None:
    verbs = (*clause.dependents("aux", "cop"), clause)
    return next((verb for verb in verbs if verb.features.get("VerbForm") == "Fin"), None)
