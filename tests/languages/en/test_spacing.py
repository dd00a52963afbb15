import pytest
from forest import ENGLISH, tagged

from nlg_recipes.languages.en.spacing import natural_text
from nlg_recipes.trees.formats.reader import read_trees
from nlg_recipes.trees.lexicon import Lexicon
from nlg_recipes.trees.sentence import capitalized, without_stray_capitals
from nlg_recipes.trees.tree import Node, Token


def tokens(text):
    """Tokens from `form`, or `form~UPOS~XPOS~relation` for one with a node."""
    fields = [word.split("~") for word in text.split()]
    return [Token(form, Node(form, *tags[:2], "_", 1, tags[2]) if tags else None) for form, *tags in fields]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("well , it 's not ours ; do n't ask !", "Well, it's not ours; don't ask!"),
        ('" go home , " she said ( twice ) .', '"Go home," she said (twice).'),
        ('and that was all . "', 'And that was all."'),
        ("the owls '~PART~POS~case nest", "The owls' nest"),
        ("a '~PUNCT~``~punct safe '~PUNCT~''~punct bet", "A 'safe' bet"),
        ("“ we ca n’t ”", "“We can’t”"),
        ("it rose 5 % to $ 40", "It rose 5% to $40"),
        ("a well -~PUNCT~HYPH~punct kept secret -~PUNCT~,~punct really", "A well-kept secret - really"),
        ("a night~NOUN~_~NAME - time ride", "A night-time ride"),
        ("tea and / or milk , 3 - 4 cups", "Tea and/or milk, 3-4 cups"),
        ("for ¥ 800 , US$ 90 , ₹ 5 or 50 ¢", "For ¥800, US$90, ₹5 or 50¢"),
        ('a 6 "~SYM~SYM~compound nail and a 9 "~NOUN~NN~compound bolt', 'A 6" nail and a 9" bolt'),
        ("he is 6 '~SYM~SYM~obl 2 \"~SYM~SYM~obl tall", "He is 6'2\" tall"),
        ("in 1990 \"~PUNCT~``~punct Route 66 \"~PUNCT~''~punct won", 'In 1990 "Route 66" won'),
        ("vitamin A 8 times , a ( 8 mm ) bolt", "Vitamin A 8 times, an (8 mm) bolt"),
        ("iPhone sales", "iPhone sales"),
        ("www.example.org is down", "www.example.org is down"),
    ],
)
def test_natural_text(words, text):
    assert natural_text(capitalized(tokens(words), ENGLISH)) == text


def test_a_capitalized_acronym_gets_all_its_capitals():
    words = [Token(form, Node(form.lower(), "NOUN", "_", "_", 1, "dep")) for form in ("Mr", "Owl", "Tv", "pm")]
    assert natural_text(capitalized(words, ENGLISH)) == "Mr Owl TV pm"


def test_most_treebank_sentences_get_their_own_spacing(corpora):
    trees = [tree for path in corpora.glob("ud-2.3/*/*-dev.conllu") for tree in read_trees(path)]
    right = sum(natural_text([Token(node.form, node) for node in tree.nodes]) == tree.text for tree in trees)
    assert right / len(trees) > 0.9


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (
            "the/DT/3/det Blue=blue/JJ/3/amod Tent=tent/NN/4/nsubj fell=fall/VBD/0/root/VerbForm=Fin",
            "the blue tent fell",
        ),
        ("the/DT/3/det Blue=blue/JJ/3/amod Tent=tent/NN/0/root", "the Blue Tent"),
        ("see/VB/0/root/VerbForm=Fin Judge=judge/NN/3/compound Ames/NNP/1/obj", "see Judge Ames"),
        ("see/VB/0/root/VerbForm=Fin Zambian=zambian/JJ/3/amod art/NN/1/obj", "see Zambian art"),
        ("a/DT/2/det Tent=tent/NN/4/nsubj Is=be/VBZ/4/cop/VerbForm=Fin ours/PRP/0/root", "a tent is ours"),
        ("see/VB/0/root/VerbForm=Fin Isle/NNP/1/obj Of=of/IN/4/case Man/NNP/2/nmod", "see Isle Of Man"),
        ("say/VB/0/root/VerbForm=Fin :/./1/punct Go=go/VB/1/ccomp", "say : Go"),
    ],
)
def test_only_names_and_headings_keep_the_capitals_that_a_model_adds(words, text):
    sentence = [Token(node.form, node) for node in tagged(words).nodes]
    assert " ".join(form for form, _ in without_stray_capitals(sentence, Lexicon({}, ENGLISH))) == text
