import pytest
from forest import ENGLISH, ud

from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.trees.tree import Node

RULES = Lexicon({}, ENGLISH)


def word(lemma, upos, xpos="_", feats="_", form=None):
    return Node(lemma, upos, xpos, feats, 0, "root", 0, form, 2)


@pytest.mark.parametrize(
    ("node", "form"),
    [
        (word("goose", "NOUN", "NNS"), "geese"),
        (word("zorblat", "NOUN", feats="Number=Plur"), "zorblats"),
        (word("ice cream", "NOUN", "NNS"), "ice creams"),
        (word("DVD", "NOUN", "NNS"), "DVDs"),
        (word("Alps", "PROPN", "NNPS"), "Alps"),
        (word("Łódź", "PROPN", "NNP"), "Łódź"),
        (word("re-run", "VERB", "VBG"), "re-running"),
        (word("swim", "VERB", feats="Tense=Past|VerbForm=Part"), "swum"),
        (word("swim", "VERB", feats="Number=Plur|Person=3|Tense=Pres|VerbForm=Fin"), "swim"),
        (word("swim", "VERB", "ING"), "swimming"),
        (word("be", "AUX", "VBD", "Number=Sing|Person=1|Tense=Past"), "was"),
        (word("be", "AUX", "VBD", "Number=Sing|Person=2|Tense=Past"), "were"),
        (word("be", "AUX", "VBP", "Number=Sing|Person=1|Tense=Pres"), "am"),
        (word("can", "AUX", feats="Person=3|Tense=Pres|VerbForm=Fin"), "can"),
        (word("good", "ADJ", "JJR"), "better"),
        (word("closest", "ADJ", "JJS"), "closest"),
        (word("they", "PRON", feats="Case=Acc"), "them"),
        (word("we", "PRON", "PRP$"), "our"),
        (word("this", "DET", feats="Number=Plur"), "these"),
    ],
)
def test_a_word_never_seen_is_inflected_by_rule(node, form):
    assert RULES.forms(node)[0] == form


def test_a_word_without_tags_may_take_any_form():
    assert set(RULES.forms(word("sing", "VERB"))) == {"sing", "sings", "sang", "sung", "singing"}


def test_contractions_are_learnt_and_typos_are_not():
    seen = ["not"] * 6 + ["n't"] * 3 + ["nto"]
    lexicon = Lexicon.fit([word("not", "PART", "RB", form=form) for form in seen], ENGLISH)
    assert lexicon.forms(word("not", "PART", "RB")) == ["not", "n't"]
    assert lexicon.forms(word("not", "PART", "RB", "Polarity=Neg")) == ["not", "n't"]


def test_a_name_keeps_its_case():
    assert RULES.cased_forms(word("iPhone", "PROPN", "NNP")) == ["iPhone"]
    assert RULES.cased_forms(word("owl", "NOUN", "NN")) == ["owl", "Owl"]


@pytest.mark.parametrize(("noun", "article"), [("owl", "an"), ("hour", "an"), ("unit", "a"), ("goat", "a")])
def test_the_article_suits_the_next_word(noun, article):
    tree = ud(f"a/DET/DT/2/det {noun}/NOUN/NN/0/root")
    assert ENGLISH.suit_neighbours(tree, [0, 1], tree.tokens) == [article, noun]
