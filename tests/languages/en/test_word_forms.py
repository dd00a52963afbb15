"""Forms by phenomenon, for words that no treebank taught the checkpoint."""

import re

import pytest
from forest import drafting, tagged, ud

from nlg_recipes.languages import tree_language
from nlg_recipes.languages.en.inflection import inflect, regular_forms
from nlg_recipes.trees.lexicon import Lexicon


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


@pytest.mark.parametrize(
    "noun",
    re.split(
        r",\s+",
        """casino casinos, humanity humanities, Welshman Welshmen, talisman talismans, cheese cheeses, folk folks,
        1890s, façades, townspeople, ferrymen, fungi, Burmese, km, police, wealthy, accused, infantry, yuan,
        archdiocese archdioceses, kind kinds, mankind""",
    ),
)
def test_plurals_that_the_dictionary_lacks_or_doubles(noun):
    assert inflect(noun.split()[0], "NNS")[0] == noun.split()[-1]


@pytest.mark.parametrize(
    "name",
    re.split(
        r",\s+",
        """Nation Nations, Library Libraries, Kennedy Kennedys, Frenchman Frenchmen, Tulsan Tulsans,
        Czech Czechs, Church Churches, Welsh, Alps, Children, Danish, Sioux, Maltese, ACME""",
    ),
)
def test_a_name_in_the_plural_is_inflected_unless_it_is_one_already(name):
    lemma, forms = name.split()[0], inflect(name.split()[0], "NNPS")
    assert forms[0] == name.split()[-1] and lemma in forms


def test_a_plural_name_keeps_the_spelling_that_an_older_checkpoint_learnt():
    lexicon = Lexicon({"orvell\tPROPN\torvell": ["Orvell", "Orvells"]}, tree_language("en"))
    (name,) = ud("orvell/PROPN/PL-NOM/0/root/Number=Plur").nodes
    assert lexicon.forms(name)[0] == "Orvells"


@pytest.mark.parametrize("participle", ["frozen", "unknown", "unwritten"])
def test_a_lemma_that_is_a_participle_gets_no_second_ending(participle):
    assert inflect(participle, "VBN") == (participle,)


@pytest.mark.parametrize("adverb", ["anxious anxiously", "remarkable remarkably", "short", "hard", "inside", "second"])
def test_an_untagged_adverb_gets_its_ending_only_if_it_is_no_adverb_without(adverb):
    lemma = adverb.split()[0]
    assert regular_forms(lemma, "ADV", "_", "_")[0] == adverb.split()[-1]
    assert regular_forms(lemma, "ADV", "RB", "_") == (lemma,)


@pytest.mark.parametrize("word", ["leaf NOUN PL-NOM leaves", "they PRON PL-GEN-INDEP theirs", "who DET WH-GEN whose"])
def test_the_tags_of_lines_say_what_its_features_do_not(word):
    lemma, upos, xpos, form = word.split()
    assert regular_forms(lemma, upos, xpos, "Case=Nom")[0] == form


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
