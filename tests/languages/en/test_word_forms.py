"""Forms by phenomenon, for words that no treebank taught the checkpoint."""

import pytest
from forest import drafting, tagged, ud

from nlg_recipes.languages.en.inflection import inflect


@pytest.mark.parametrize(
    ("lemma", "plural"),
    [
        ("mother-in-law", "mothers-in-law"),
        ("man-of-war", "men-of-war"),
        ("point of view", "points of view"),
        ("Editor-in-chief", "Editors-in-chief"),
        ("passer-by", "passers-by"),
        ("runner-up", "runners-up"),
        ("attorney general", "attorneys general"),
        ("major general", "major generals"),
        ("cover-up", "cover-ups"),
        ("stand-by", "stand-bys"),
        ("jack-in-the-box", "jack-in-the-boxes"),
    ],
)
def test_compound_plurals(lemma, plural):
    assert inflect(lemma, "NNS")[0] == plural


@pytest.mark.parametrize("forms", ["reindeer reindeer", "aircraft aircraft", "salmon salmon", "ox oxen", "fox foxes"])
def test_plurals_without_s(forms):
    lemma, plural = forms.split()
    assert inflect(lemma, "NNS")[0] == plural


@pytest.mark.parametrize(
    "forms",
    [
        "outswim outswam outswum",
        "misspeak misspoke misspoken",
        "bestride bestrode bestridden",
        "cowrite cowrote cowritten",
        "unfreeze unfroze unfrozen",
        "repay repaid repaid",
        "handwrite handwrote handwritten",
        "breastfeed breastfed breastfed",
        "babysit babysat babysat",
        "bookmark bookmarked bookmarked",
        "behave behaved behaved",
        "overjump overjumped overjumped",
    ],
)
def test_prefixed_verbs(forms):
    lemma, past, participle = forms.split()
    assert (inflect(lemma, "VBD")[0], inflect(lemma, "VBN")[0]) == (past, participle)


@pytest.mark.parametrize("track", ["shallow", "deep"])
@pytest.mark.parametrize("name", ["Romans=Roman", "Iraqis=Iraqi", "Kennedys=Kennedy", "Allies=Ally", "French", "Alps"])
def test_plural_names(name, track):
    tree = tagged(f"the/DT/2/det {name}/NNPS/0/root/Number=Plur")
    assert drafting(track)(tree) == [f"The {name.partition('=')[0]}"]


@pytest.mark.parametrize("xpos", ["PRP", "_"])
@pytest.mark.parametrize("pronoun", ["mine=my", "ours=our", "hers=her", "theirs=they", "his"])
def test_possessives_that_stand_alone(pronoun, xpos):
    tree = ud(f"take/VERB/VB/0/root {pronoun}/PRON/{xpos}/1/obj/Poss=Yes|PronType=Prs")
    assert drafting()(tree) == [f"Take {pronoun.partition('=')[0]}"]


@pytest.mark.parametrize(
    "phrase",
    [
        *(f"An {word}" for word in ("MRI", "HTML", "SUV", "LED", "X-ray", "18th", "11,000", "80", "1850s", "OLD")),
        *(f"A {word}" for word in ("USB", "UFO", "U-boat", "NATO", "SIM", "NEW", "180", "1,100", "unanimous", "CD")),
        *("An hour", "An umbrella", "A ukulele", "An unidentified", "An onerous", "An élite", "A unidirectional"),
    ],
)
def test_a_or_an(phrase):
    assert drafting()(tagged(f"a/DT/3/det {phrase.split()[1]}/NNP/3/compound thing/NN/0/root")) == [f"{phrase} thing"]


@pytest.mark.parametrize(
    ("words", "text"),
    [("¥/SYM/$/0/root 800/NUM/CD/1/nummod", "¥800"), ('6/NUM/CD/2/nummod "/SYM/SYM/0/root', '6"')],
)
def test_a_number_keeps_its_side_of_a_symbol(words, text):
    assert drafting()(ud(words)) == [text]
