"""A clause's tense, the forms of its auxiliaries, and its agreement with the subject.

In UD the head of a clause is its main verb or its predicate, and the auxiliaries and the copula depend on that.
"""

from collections.abc import Iterator
from itertools import pairwise

from nlg_recipes.errors import NlgError
from nlg_recipes.languages.en.agreement import nouns, pronouns
from nlg_recipes.languages.en.inflection import MODALS
from nlg_recipes.languages.en.penn import FEATS_BY_TAG
from nlg_recipes.trees.tree import parse_feats
from nlg_recipes.trees.word import Word

_MODALS_BY_TENSE = {"Past": {"can": "could", "may": "might"}, "Pres": {"could": "can", "might": "may"}}
_PAST_MODALS = ("could", "might", "would", "should")
_RELATIVE_PRONOUNS = ("who", "which", "that")
# In `a lot of people` the verb agrees with `people`.
_PARTITIVES = frozenset(
    {"all", "any", "couple", "half", "lot", "majority", "most", "none", "percent", "plenty", "rest", "some", "%"}
)
_WITHOUT_TO = frozenset({"let", "make", "have", "hear", "see", "watch", "feel"})
_WITH_GERUND = frozenset({"avoid", "consider", "enjoy", "finish", "keep", "mind", "quit", "stop", "suggest"})


def is_predicate(word: Word) -> bool:
    return word.upos in ("VERB", "AUX") or bool(word.dependents("cop"))


def set_form(verb: Word, tag: str) -> None:
    kept = {name: value for name, value in verb.features.items() if name == "Voice" and tag == "VBN"}
    verb.xpos, verb.features = tag, {**parse_feats(FEATS_BY_TAG[tag]), **kept}


def set_tense(word: Word, tense: str) -> None:
    """Put a clause in a tense, and with it the verbs that are joined to it and share its subject."""
    clause = word.head if word.head and word.relation in ("aux", "cop") else word
    if any(mark.lemma == "to" for mark in clause.dependents("mark")) or clause.relation == "xcomp":
        raise NlgError(
            f"{clause.lemma!r} is an infinitive or a complement, with no tense; set that of the verb above it"
        )
    if any(verb.features.get("Mood") == "Imp" for verb in _verb_group(clause)) and not _subject(clause):
        raise NlgError(f"{clause.lemma!r} is a command, which has no tense; add an nsubj first")
    clauses = [clause, *(other for other in _sharing_subject(clause) if _tense(other))]
    for modal in (verb for member in clauses for verb in _verb_group(member)[:1] if verb.lemma in MODALS):
        is_in_tense = modal.lemma in _PAST_MODALS if tense == "Past" else tense == "Pres"
        if not (is_in_tense or modal.lemma in ("will", "shall", *_MODALS_BY_TENSE.get(tense, ()))):
            raise NlgError(f"{modal.lemma!r} has no form for Tense={tense}; change or remove it first")
    # In `will row and sing` the second verb is under the first one's auxiliary, and gets a tense only if that goes.
    if _tense(clause) == "Fut" != tense:
        clauses += [other for other in _sharing_subject(clause) if not _tense(other) and len(_verb_group(other)) == 1]
    for member in clauses:
        for verb in member.dependents("aux"):
            if verb.lemma in ("will", "shall"):
                verb.detach()
            verb.lemma = _MODALS_BY_TENSE.get(tense, {}).get(verb.lemma, verb.lemma)
        if tense == "Fut":
            member.attach(Word("will", "AUX", "aux"), before=True)
        _conjugate(member, tense)


def follow_noun(noun: Word) -> None:
    """Make all agree that depends on the number and the person of a noun or a pronoun."""
    if noun.relation == "conj" and noun.head and not is_predicate(noun):
        noun = noun.head
    number = nouns.number_of(noun)
    for apposition in filter(nouns.is_indefinite, noun.dependents("appos")):
        nouns.set_number(apposition, number)
    for subject in noun.dependents("nsubj") if noun.dependents("cop") else ():
        if subject.lemma.lower() in pronouns.DEMONSTRATIVES:  # `these are dogs`
            pronouns.set_demonstrative(subject, number)
            _agree(noun)
    if noun.relation == "nmod" and noun.head and noun.head.lemma.lower() in _PARTITIVES:
        _agree_with(noun.head)
    _agree_with(noun)


def _agree_with(noun: Word) -> None:
    relatives = [clause for clause in noun.dependents("acl:relcl") if _subject(clause) is noun]
    for clause in [noun.head, *relatives] if noun.head and _subject(noun.head) is noun else relatives:
        _agree(clause)


def follow_lemma(word: Word) -> None:
    """A verb's lemma, a negation and a question mark each decide whether a clause needs `do`."""
    clause = word if word.upos in ("VERB", "AUX") and word.relation not in ("aux", "cop") else word.head
    if clause and word.relation != "aux" and (tense := _tense(clause)):
        _regroup(clause, tense, keep_do=word.upos == "VERB" and word.lemma != "be")


def follow_dependent(clause: Word, dependent: Word) -> None:
    if dependent.relation in ("nsubj", "csubj"):
        _agree(clause)
    elif dependent.relation in ("aux", "cop") or (dependent.lemma == "not" and is_predicate(clause)):
        # The tense was on the auxiliary that went, or is on the verb behind the one that came.
        tenses = (_tense_of(verb) for verb in (dependent, *_verb_group(clause)) if verb.lemma not in MODALS)
        was_finite = any(verb.lemma in MODALS for verb in (dependent, *_verb_group(clause)))
        if tense := next(filter(None, tenses), "Pres" if was_finite else None):
            _regroup(clause, tense, keep_do=dependent.lemma != "not")
        elif clause.features.get("Mood") == "Imp" and dependent.lemma == "not":
            _suit_do(clause, keep_do=False)
            for verb in clause.dependents("aux"):
                verb.xpos, verb.features = "VB", {"Mood": "Imp", "VerbForm": "Fin"}
    elif dependent.head and dependent.upos == "VERB" and not dependent.features:
        # A new verb that was given no form takes that of the verb which it is joined to, or else is an infinitive.
        tense = _tense(clause) if dependent.relation == "conj" else None
        if tense and len(_verb_group(clause)) == 1:
            _conjugate(dependent, tense)
        elif dependent.relation == "xcomp" and clause.lemma in _WITH_GERUND:
            set_form(dependent, "VBG")
        elif dependent.relation == "xcomp" and clause.lemma not in _WITHOUT_TO:
            set_form(dependent, "VB")
            dependent.attach(Word("to", "PART", "mark", {}, "TO"), before=True)
        else:
            set_form(dependent, clause.xpos if dependent.relation == "conj" and clause.xpos in ("VBG", "VBN") else "VB")
    elif dependent.head and (tense := _tense(dependent)):
        _conjugate(dependent, tense)


def _agree(clause: Word) -> None:
    if not (subject := _subject(clause)):
        return
    person, number = _person_and_number(subject)
    for member in (clause, *_sharing_subject(clause)):
        if tense := _tense(member):
            _conjugate(member, tense)
    for member in _predicates(clause):
        if member is not subject and nouns.is_indefinite(member) and (person != "2" or "Number" in subject.features):
            nouns.set_number(member, number)
        for word in filter(pronouns.is_reflexive, member.dependents("obj", "iobj", "obl")):
            gender = {"Gender": subject.features["Gender"]} if "Gender" in subject.features else {}
            pronouns.set_features(word, {"Person": person, "Number": number, **gender})


def _predicates(clause: Word) -> list[Word]:
    """All that is said of a clause's subject, as in `he wants to wash and is a doctor and a poet`."""
    found = [clause]
    for word in found:
        found += [other for other in word.dependents("conj") if not other.dependents("nsubj", "csubj")]
        found += [] if word.dependents("obj", "iobj") else word.dependents("xcomp")
    return [word for word in found if not any(marker.upos == "ADP" for marker in word.dependents("case"))]


def _regroup(clause: Word, tense: str, keep_do: bool) -> None:
    """Conjugate after an auxiliary came or went. Verbs that were joined in the same form stay in the same form."""
    joined = [
        other for other in _sharing_subject(clause) if _verb_group(other) == [other] and other.xpos == clause.xpos
    ]
    _conjugate(clause, tense, keep_do)
    # A new `not` denies the first verb alone.
    is_denied = any(word.lemma == "not" for word in clause.dependents("advmod"))
    for other in joined:
        if not (is_denied and _tense(other)):
            other.xpos, other.features = clause.xpos, dict(clause.features)


def _conjugate(clause: Word, tense: str, keep_do: bool = True) -> None:
    """The first verb of the group takes the tense and agrees, and each auxiliary sets the form of the next verb."""
    _suit_do(clause, keep_do)
    if not (group := _verb_group(clause)):
        return
    first, subject = group[0], _subject(clause)
    person, number = _person_and_number(subject) if subject else ("3", "Sing")
    is_singular = number == "Sing" and person != "2"
    if first.lemma in MODALS:
        set_form(first, "MD")
    else:
        set_form(first, "VBD" if tense == "Past" else "VBZ" if is_singular and person == "3" else "VBP")
        if first.lemma == "be" and is_singular:
            first.features |= {"Number": "Sing", "Person": person}
    for auxiliary, verb in pairwise(group):
        if auxiliary.deprel == "aux:pass" or auxiliary.lemma == "have":
            set_form(verb, "VBN")
        elif auxiliary.lemma == "be" and not any(word.lemma == "to" for word in clause.dependents("mark")):
            set_form(verb, "VBG")
            verb.features = {"Tense": "Pres", "VerbForm": "Part"}
        else:
            set_form(verb, "VB")


def _suit_do(clause: Word, keep_do: bool) -> None:
    """A verb without an auxiliary needs `do` for a negation, and for a question that does not ask for its subject."""
    group = _verb_group(clause)
    supports = [verb for verb in group if verb.lemma == "do" and verb is not clause]
    rest = [verb for verb in group if verb not in supports]
    is_alone = len(rest) == 1 and (rest[0] is clause or rest[0].relation == "cop") and rest[0].lemma != "be"
    is_negated = any(word.lemma == "not" for word in clause.dependents("advmod"))
    subjects = clause.dependents("nsubj")
    asks = any("?" in mark.lemma for mark in clause.dependents("punct")) and bool(subjects)
    inverts = asks and not any(word.lemma in ("who", "what", "which") for word in subjects[0].in_order())
    if is_alone and (is_negated or inverts) and not supports:
        clause.attach(Word("do", "AUX", "aux"), before=True)
    elif not is_alone or not (is_negated or inverts or keep_do):
        for verb in supports:
            verb.detach()


def _verb_group(clause: Word) -> list[Word]:
    """A clause's verbs in the order of English: modal, perfect, progressive, passive, and the copula or main verb."""

    def rank(verb: Word) -> int:
        if verb.deprel == "aux":
            return {"have": 1, "be": 2}.get(verb.lemma, 0)
        return 3 if verb.deprel == "aux:pass" else 4

    is_verb = clause.upos in ("VERB", "AUX") and not clause.dependents("cop")
    return sorted(clause.dependents("aux", "cop"), key=rank) + [clause] * is_verb


def _tense(clause: Word) -> str | None:
    """None for a clause that is not finite."""
    return next(map(_tense_of, _verb_group(clause)), None)


def _tense_of(verb: Word) -> str | None:
    if verb.lemma in MODALS and verb.upos == "AUX":
        return "Fut" if verb.lemma in ("will", "shall") else "Pres"
    return verb.features.get("Tense") if verb.features.get("VerbForm", "Fin") == "Fin" else None


def _sharing_subject(clause: Word) -> Iterator[Word]:
    return (word for word in clause.dependents("conj") if is_predicate(word) and not word.dependents("nsubj", "csubj"))


def _subject(clause: Word) -> Word | None:
    """The word that a clause agrees with: a joined verb's is the first verb's, and a relative pronoun's its noun."""
    while not clause.dependents("nsubj", "csubj") and clause.relation == "conj" and clause.head:
        clause = clause.head
    subject = next(iter(clause.dependents("nsubj", "csubj")), None)
    if not subject and clause.dependents("expl"):  # there seem to be *problems*
        subject = next((word for word in clause.dependents("xcomp") if word.upos == "NOUN"), None)
    is_relative = subject and clause.deprel == "acl:relcl" and subject.lemma.lower() in _RELATIVE_PRONOUNS
    return clause.head if is_relative else subject


def _person_and_number(subject: Word) -> tuple[str, str]:
    conjuncts = [] if is_predicate(subject) else subject.dependents("conj")
    if conjuncts and not any(word.lemma in ("or", "nor") for word in conjuncts[-1].dependents("cc")):
        return min(word.features.get("Person", "3") for word in (subject, *conjuncts)), "Plur"
    nearest = conjuncts[-1] if conjuncts else subject
    if nearest.relation == "csubj" or "Poss" in nearest.features:
        return "3", "Sing"
    if nearest.lemma.lower() in _PARTITIVES and (wholes := nearest.dependents("nmod")):
        return "3", nouns.number_of(wholes[-1])
    is_many = nearest.lemma.lower() in ("both", "many", "several", "few", "all") or (
        nearest.upos == "NUM" and nearest.lemma.lower() not in ("one", "1")
    )
    return nearest.features.get("Person", "3"), "Plur" if is_many else nouns.number_of(nearest)
