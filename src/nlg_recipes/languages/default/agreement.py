"""Agreement without a grammar: a feature spreads to the words that have it already and commonly share it."""

from collections.abc import Mapping

from nlg_recipes.trees.word import Word

_SHARED = ("Gender", "Number", "Case", "Person")
_OF_THE_CLAUSE = ("Tense", "Mood")


class SharedFeatures:
    """An `Agreement`, where each method is documented."""

    def adopt(self, word: Word) -> None:
        pass

    def precedes_head(self, dependent: Word) -> bool:
        return dependent.relation in ("nsubj", "det", "case", "mark", "cc", "aux", "cop", "nummod")

    def set_features(self, word: Word, features: Mapping[str, str]) -> None:
        finite = next((verb for verb in word.dependents("aux", "cop") if verb.features.get("VerbForm") == "Fin"), word)
        for name, value in features.items():
            (finite if name in _OF_THE_CLAUSE else word).features[name] = value
        shared = {name: value for name, value in features.items() if name in _SHARED}
        for follower in word.dependents("det", "amod"):
            follower.features.update(shared)
        if word.relation == "nsubj" and (predicate := word.head):
            # A participle after an active auxiliary does not follow its subject in every language, so it stays.
            stays = predicate.upos == "VERB" and predicate.dependents("aux") and not predicate.dependents("aux:pass")
            for follower in [*predicate.dependents("aux", "cop"), *([] if stays else [predicate])]:
                if follower.upos in ("VERB", "AUX", "ADJ"):
                    follower.features.update({name: shared[name] for name in shared.keys() & follower.features.keys()})

    def follow_dependent(self, head: Word, dependent: Word) -> None:
        if dependent.head and dependent.relation in ("det", "amod"):
            dependent.features.update({name: head.features[name] for name in _SHARED if name in head.features})
