import pytest
from forest import ud

from nlg_recipes.languages import tree_language
from nlg_recipes.trees.sentence import capitalized
from nlg_recipes.trees.tree import Node, Token

FRENCH = tree_language("fr")
PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
SHORT = {"fem": "Gender=Fem|Number=Sing", "fin": PRESENT, "imp": "Mood=Imp|Person=2|VerbForm=Fin", "3": "Person=3"}


def written(words):
    """The natural text of `form[=lemma]/UPOS[/relation[/features]]` for each word."""
    tokens = []
    for word in words.split():
        spelling, upos, relation, feats = [*word.split("/"), "_", "_"][:4]
        form, _, lemma = spelling.partition("=")
        tokens.append(Token(form, Node(lemma or form, upos, "_", SHORT.get(feats, feats), 0, relation)))
    return FRENCH.natural_text(capitalized(tokens, FRENCH))


@pytest.mark.parametrize(
    ("lemma", "feats", "form"),
    [
        ("savoir", "Mood=Sub|Number=Sing|Person=2|Tense=Pres|VerbForm=Fin", "saches"),
        ("aller", "Mood=Ind|Number=Plur|Person=3|Tense=Fut|VerbForm=Fin", "iront"),
        ("naître", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin", "naquit"),
        ("manger", "Mood=Ind|Number=Sing|Person=3|Tense=Imp|VerbForm=Fin", "mangeait"),
        ("voir", "Mood=Cnd|Number=Plur|Person=1|Tense=Pres|VerbForm=Fin", "verrions"),
        ("faire", "Mood=Imp|Number=Plur|Person=2|Tense=Pres|VerbForm=Fin", "faites"),
        ("révéler", "Gender=Fem|Number=Sing|Tense=Past|VerbForm=Part", "révélée"),
        ("finir", "Gender=Masc|Number=Plur|Tense=Past|VerbForm=Part", "finis"),
        ("devoir", "Gender=Masc|Number=Plur|Tense=Past|VerbForm=Part", "dus"),
        ("prendre", "Gender=Masc|Number=Plur|Tense=Past|VerbForm=Part", "pris"),
        ("être", "Gender=Fem|Number=Plur|Tense=Past|VerbForm=Part", "été"),
        ("manœuvrer", "Tense=Pres|VerbForm=Part", "manœuvrant"),
        ("zorblifier", "Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin", "zorblifient"),
    ],
)
def test_conjugation(lemma, feats, form):
    assert FRENCH.regular_forms(lemma, "VERB", "_", feats) == (form,)


@pytest.mark.parametrize(
    ("lemma", "upos", "feats", "form"),
    [
        ("cheval", "NOUN", "Gender=Masc|Number=Plur", "chevaux"),
        ("directeur", "NOUN", "Gender=Fem|Number=Plur", "directrices"),
        ("beau-frère", "NOUN", "Gender=Masc|Number=Plur", "beaux-frères"),
        ("vice-zorblat", "NOUN", "Gender=Masc|Number=Sing", "vice-zorblat"),
        ("km", "NOUN", "Number=Plur", "km"),
        ("blanc", "ADJ", "Gender=Fem|Number=Plur", "blanches"),
        ("zorblatif", "ADJ", "Gender=Fem|Number=Sing", "zorblative"),
        ("29e", "ADJ", "Gender=Fem|Number=Sing", "29e"),
        ("Łódź", "PROPN", "Number=Plur", "Łódź"),
        ("son", "DET", "Number=Plur|Number[psor]=Plur|Person[psor]=1|Poss=Yes", "nos"),
        ("il", "PRON", "Number=Plur|Person=2", "vous"),
        ("se", "PRON", "Number=Sing|Person=2|Reflex=Yes", "te"),
        ("lequel", "PRON", "Gender=Fem|Number=Plur", "lesquelles"),
    ],
)
def test_declension(lemma, upos, feats, form):
    assert FRENCH.regular_forms(lemma, upos, "_", feats)[0] == form


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("la=le/DET eau/NOUN de/ADP hiver/NOUN", "L'eau d'hiver"),
        ("l'=le/DET haine/NOUN/_/fem de/ADP onze/NUM héros/NOUN", "La haine de onze héros"),
        ("si/SCONJ il/PRON et/CCONJ s'=si/SCONJ elle/PRON", "S'il et si elle"),
        ("ce/PRON est=être/AUX ce/PRON à/ADP quoi/PRON", "C'est ce à quoi"),
        ("ce/DET été/NOUN ,/PUNCT cet=ce/DET beau/ADJ arbre/NOUN", "Cet été, ce bel arbre"),
        ("sa=son/DET/det/fem amie/NOUN et/CCONJ son/DET/det/fem sœur/NOUN", "Son amie et sa sœur"),
        ("beau/ADJ et/CCONJ grand/ADJ", "Beau et grand"),
        ("de/ADP yeux=œil/NOUN et/CCONJ de/ADP yaourt/NOUN", "D'yeux et de yaourt"),
    ],
)
def test_elision(words, text):
    assert written(words) == text


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("à/ADP le/DET bord/NOUN de/ADP les=le/DET eaux=eau/NOUN", "Au bord des eaux"),
        ("de/ADP le/DET hôtel/NOUN à/ADP le/DET hameau/NOUN", "De l'hôtel au hameau"),
        ("de/ADP le/PRON voir/VERB", "De le voir"),
        ("jusque/ADP à/ADP les=le/DET toits=toit/NOUN à/ADP lesquels=lequel/PRON", "Jusqu'aux toits auxquels"),
        ("à/ADP le/DET -/PUNCT delà/ADV", "Au-delà"),
    ],
)
def test_contraction(words, text):
    assert written(words) == text


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("chante/VERB/root/fin elle=il/PRON/nsubj/3 ?/PUNCT", "Chante-t-elle ?"),
        ("dit/VERB/root/fin il/PRON/nsubj/3 pleut/VERB/ccomp/fin", "Dit il pleut"),
        ("-il=il/PRON/nsubj/3 pleut/VERB/root/fin", "Il pleut"),
        ("donne/VERB/root/imp me=le/PRON/iobj un/DET œuf/NOUN !/PUNCT", "Donne-moi un œuf !"),
        ('«/PUNCT oui/INTJ »/PUNCT (/PUNCT "/PUNCT non/INTJ "/PUNCT )/PUNCT ./PUNCT', '« Oui » ("non").'),
    ],
)
def test_hyphens_and_spaces(words, text):
    assert written(words) == text


def test_the_pronouns_of_a_current_release_get_their_older_lemmas():
    tree = ud(
        "je=moi/PRON/_/3/nsubj/Number=Sing|Person=1 la=lui/PRON/_/3/obj/Gender=Fem|Number=Sing|Person=3 "
        "vois/VERB/_/0/root"
    )
    nodes = FRENCH.as_learnt(tree, {"aux"}).nodes
    assert [FRENCH.regular_forms(*node[:4]) for node in nodes[:2]] == [("je",), ("la",)]
    assert FRENCH.as_learnt(tree, {"aux:tense"}) == tree


def test_an_adjective_without_features_agrees():
    tree = ud("eaux=eau/NOUN/_/3/nsubj/Gender=Fem|Number=Plur vives=vif/ADJ/_/1/amod blanches=blanc/ADJ/_/0/root")
    assert [FRENCH.regular_forms(*node[:4]) for node in FRENCH.as_learnt(tree, ()).nodes[1:]] == [
        ("vives",),
        ("blanches",),
    ]
