"""What follows in French when a tree is edited, beyond shared features: a noun's gender, `et`, and participles."""

from nlg_recipes.languages.default.agreement import SharedFeatures
from nlg_recipes.languages.fr.dictionary import gender_of
from nlg_recipes.trees.conjuncts import suit_conjunctions
from nlg_recipes.trees.word import Word

# The treebanks' lemma for all of these is `il`.
_SUBJECTS = {
    "je": ("1", "Sing", ""), "tu": ("2", "Sing", ""), "il": ("3", "Sing", "Masc"), "elle": ("3", "Sing", "Fem"),
    "nous": ("1", "Plur", ""), "vous": ("2", "Plur", ""), "ils": ("3", "Plur", "Masc"), "elles": ("3", "Plur", "Fem"),
}  # fmt: skip


class FrenchAgreement(SharedFeatures):
    def adopt(self, word: Word) -> None:
        if word.upos == "NOUN" and not word.features:
            word.features = {"Number": "Sing", **gender_of(word.lemma)}
        elif word.upos == "PRON" and word.relation == "nsubj" and not word.features and word.lemma in _SUBJECTS:
            self.set_lemma(word, word.lemma)

    def set_lemma(self, word: Word, lemma: str) -> None:
        word.lemma = lemma
        if word.upos == "NOUN":
            self.set_features(word, gender_of(lemma))
        elif word.upos == "PRON" and word.relation == "nsubj" and lemma in _SUBJECTS:
            word.lemma = "il"
            features = zip(("Person", "Number", "Gender"), _SUBJECTS[lemma], strict=True)
            self.set_features(word, {name: value for name, value in features if value})

    def follow_dependent(self, head: Word, dependent: Word) -> None:
        super().follow_dependent(head, dependent)
        suit_conjunctions(head, dependent, Word("et", "CCONJ", "cc"))
        if dependent.relation == "conj" and head.relation == "nsubj":
            members = [head, *head.dependents("conj")]
            is_plural = any(word.lemma == "et" for word in members[-1].dependents("cc"))
            is_feminine = all(member.features.get("Gender") == "Fem" for member in members)
            shared = {
                "Number": "Plur" if is_plural else head.features.get("Number", "Sing"),
                "Person": min(member.features.get("Person", "3") for member in members),
                "Gender": "Fem" if is_feminine else "Masc",
            }
            self.agree_with_subject(head, shared)

    def follows_subject(self, predicate: Word) -> bool:
        return super().follows_subject(predicate) or any(verb.lemma == "être" for verb in predicate.dependents("aux"))
