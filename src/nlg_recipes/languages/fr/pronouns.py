"""The forms of determiners and pronouns. The treebanks give one lemma to a whole series: `il` to `nous` and `je`."""

from collections.abc import Mapping

_PARADIGMS = """le la les les, un une des des, ce cette ces ces, tout toute tous toutes, quel quelle quels quelles,
    tel telle tels telles, aucun aucune aucuns aucunes, certain certaine certains certaines, nul nulle nuls nulles,
    quelque quelque quelques quelques, différent différente différents différentes, autre autre autres autres,
    chacun chacune chacun chacune, celui celle ceux celles, celui-ci celle-ci ceux-ci celles-ci,
    celui-là celle-là ceux-là celles-là, lequel laquelle lesquels lesquelles, il elle ils elles,
    auquel auquel auxquels auxquelles, lui-même elle-même eux-mêmes elles-mêmes, elle elle elles elles,
    mon ma mes mes, ton ta tes tes, son sa ses ses, notre notre nos nos, votre votre vos vos, leur leur leurs leurs"""
_BY_GENDER = {forms[0]: forms for forms in map(str.split, _PARADIGMS.split(","))}
_OWNERS = {"3Sing": "son", "3Plur": "leur", "1Plur": "notre", "2Plur": "votre", "1Sing": "mon", "2Sing": "ton"}
# The first and the second person singular, as a subject, as an object and when stressed.
_PERSONS = {"subject": ("je", "tu"), "object": ("me", "te"), "stressed": ("moi", "toi")}
_SERIES = {"il": "subject", "le": "object", "lui": "object", "se": "object", "soi": "stressed"}


def function_word_forms(lemma: str, upos: str, features: Mapping[str, str]) -> list[str]:
    """The forms before any elision, the likeliest first; none for a word that has only its lemma."""
    person, number = features.get("Person"), features.get("Number")
    if upos == "DET" and lemma == "son":
        owners = [
            word
            for owner, word in _OWNERS.items()
            if features.get("Person[psor]", features.get("PossPerson", owner[0])) == owner[0]
            and features.get("Number[psor]", features.get("PossNumber", owner[1:])) == owner[1:]
        ]
        return [form for word in owners for form in agreeing(_BY_GENDER[word], features)]
    if upos == "DET":
        return agreeing(_BY_GENDER.get(lemma, []), features) + ["de"] * (lemma == "un")
    # Current releases have these lemmas for every role, so the series is open.
    if lemma in ("moi", "toi"):
        return (
            [forms[lemma == "toi"] for forms in reversed(_PERSONS.values())]
            if number != "Plur"
            else [_plural(lemma == "toi")]
        )
    if lemma in _SERIES and person in ("1", "2"):
        return [_plural(person == "2")] if number == "Plur" else [_PERSONS[_SERIES[lemma]][person == "2"]]
    stressed = agreeing(["lui", "elle", "eux", "elles"], features)
    if lemma in ("lui", "eux"):
        return ["leur", *stressed] if number == "Plur" and "Gender" not in features else stressed
    if lemma == "soi":
        return stressed if number else [lemma]
    if lemma == "un":
        return agreeing(["un", "une", "uns", "unes"], features)
    return [] if lemma == "ce" else agreeing(_BY_GENDER.get(lemma, []), features)


def _plural(is_second: bool) -> str:
    return "vous" if is_second else "nous"


def agreeing(forms: list[str], features: Mapping[str, str]) -> list[str]:
    """Those that the features allow, of the masculine and feminine singular and then the two plurals."""
    cells = [(gender, number) for number in ("Sing", "Plur") for gender in ("Masc", "Fem")]
    allowed = [cell[0] in features.get("Gender", cell) and cell[1] in features.get("Number", cell) for cell in cells]
    return list(dict.fromkeys(form for form, is_allowed in zip(forms, allowed, strict=False) if is_allowed))
