import pytest
from forest import ENGLISH, drafting

from nlg_recipes.trees.coverage import Coverage
from nlg_recipes.trees.draft import flatten
from nlg_recipes.trees.lexicon import Lexicon, as_word
from nlg_recipes.trees.tree import Node, Tree

RULES = Lexicon({}, ENGLISH)


def deep(words):
    """A deep tree, in sentence order, from `lemma/UPOS/head/relation/features`."""
    fields = [word.split("/") for word in words.split()]
    return Tree(tuple(Node(lemma, upos, "_", f, int(head), rel) for lemma, upos, head, rel, f in fields), "deep")


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("owl/NOUN/2/A1/Number=Sing hoot/VERB/0/ROOT/ClauseType=Dec|Tense=Pres", "owl hoots ."),
        ("owl/NOUN/2/A1/Definite=Def|Number=Plur hoot/VERB/0/ROOT/Tense=Pres", "the owls hoot"),
        ("we/PRON/2/A1/Person=1 row/VERB/0/ROOT/Aspect=PerfProg|Tense=Pres", "we have been rowing"),
        ("we/PRON/3/A1/Person=1 not/PART/3/A1INV/_ go/VERB/0/ROOT/Tense=Fut", "we will not go"),
        ("map/NOUN/2/A2/Number=Plur draw/VERB/0/ROOT/Tense=Past", "maps were drawn"),
        ("I/PRON/2/A1/Person=1 see/VERB/0/ROOT/Mood=Pot|Tense=Pres they/PRON/2/A2/_", "I can see them"),
        ("it/PRON/3/A1/_ old/ADJ/3/A1INV/Degree=Pos barn/NOUN/0/ROOT/Definite=Ind|Tense=Past", "it was an old barn"),
        ("try/VERB/0/ROOT/ClauseType=Exc|Mood=Imp swim/VERB/1/A2/_", "try to swim !"),
    ],
)
def test_features_are_spelled_out(words, sentence):
    tree = deep(words)
    families = [sorted([head, *children]) for head, children in enumerate(tree.children)]
    forms, phrases = ENGLISH.spell_out(tree, families, [RULES.forms(as_word(node))[0] for node in tree.nodes])
    assert " ".join(w if isinstance(w, str) else forms[w] for w in flatten(phrases, tree.root)) == sentence


@pytest.mark.parametrize(
    ("sentence", "missing"),
    [
        ("Geese did n't chase the goose", []),
        ("The goose was not chased by a goose", []),
        ("Geese chased the goose", ["not"]),
        ("The goose did not chase", ["goose"]),
        ("", ["chase", "goose", "goose", "not"]),
    ],
)
def test_each_node_needs_a_word_of_its_own(sentence, missing):
    tree = deep("goose/NOUN/3/A1/_ not/PART/3/A1INV/_ chase/VERB/0/ROOT/_ goose/NOUN/3/A2/_ _/PRON/3/A1/_")
    assert sorted(Coverage(tree, RULES).missing(sentence.split())) == missing


def test_a_node_leaves_a_form_to_another_that_has_no_other():
    tree = deep("well/ADV/2/A1INV/_ sell/VERB/0/ROOT/_ better/ADJ/4/A1INV/_ rope/NOUN/2/A2/_")
    assert Coverage(tree, RULES).missing(["Better", "ropes", "sell", "well"]) == []


@pytest.mark.parametrize(("agent", "said"), [("volunteer\t_\tNOUN", "volunteers"), ("they\t_\tPRON", "them")])
def test_a_sentence_that_is_marked_as_passive_has_its_agent_after_by(agent, said):
    tree = (
        "1\tpaint\t_\tVERB\t_\tClauseType=Dec|Tense=Past|Voice=Pass\t0\tROOT\t_\t_\n"
        "2\tbridge\t_\tNOUN\t_\tDefinite=Def|Number=Sing\t1\tA2\t_\t_\n"
        f"3\t{agent}\t_\tNumber=Plur\t1\tA1\t_\t_\n"
    )
    assert drafting("deep")(tree) == [f"The bridge was painted by {said}."]
