"""Editing, by phenomenon, through the shipped drafts. The trees are model-written and model-labelled."""

import random

import pytest
from forest import EXAMPLES, ROOT, drafting, long_tree, tagged, ud_trees, unordered
from hypothesis import given

from nlg_recipes import NlgError, TreeEditor, read_trees
from nlg_recipes.trees.shallow import to_shallow

FERRY, WHY, ALTHOUGH, _ = read_trees(EXAMPLES / "ud.conllu")
BARKS = tagged("A=a/DT/2/det dog/NN/3/nsubj barks=bark/VBZ/0/root ././3/punct")
BARK = tagged("Two=two/CD/2/nummod dogs=dog/NNS/3/nsubj bark/VBP/0/root ././3/punct")
HUNTER = tagged("This=this/DT/2/det owl/NN/5/nsubj is=be/VBZ/5/cop a/DT/5/det hunter/NN/0/root ././5/punct")
SEEN = tagged("Each=each/DT/2/det map/NN/5/nsubj:pass has=have/VBZ/5/aux been=be/VBN/5/aux:pass seen=see/VBN/0/root")
ROWS = tagged("She=she/PRP/2/nsubj rows=row/VBZ/0/root and/CC/4/cc sings=sing/VBZ/2/conj ././2/punct")
NOT = tagged("He=he/PRP/4/nsubj does=do/VBZ/4/aux not/RB/4/advmod swim/VB/0/root ././4/punct")
WILL = tagged("We=we/PRP/4/nsubj will/MD/4/aux not/RB/4/advmod swim/VB/0/root ././4/punct")
CAN = tagged("We=we/PRP/3/nsubj can/MD/3/aux swim/VB/0/root ././3/punct")
WHO = tagged("I/PRP/2/nsubj know/VBP/0/root a/DT/4/det man/NN/2/obj who/WP/6/nsubj sings=sing/VBZ/4/acl:relcl")
WASHES = tagged("The=the/DT/2/det cat/NN/3/nsubj washes=wash/VBZ/0/root itself/PRP/3/obj ././3/punct")
THERE = tagged("There=there/EX/2/expl is=be/VBZ/0/root an=a/DT/4/det owl/NN/2/nsubj ././2/punct")
BOTH = tagged("Ann/NNP/4/nsubj and/CC/3/cc Bo/NNP/1/conj sing/VBP/0/root ././4/punct")
LIKES = tagged("Ann/NNP/2/nsubj likes=like/VBZ/0/root him=he/PRP/2/obj/Case=Acc ././2/punct")
BECAME = tagged(
    "A=a/DT/2/det boy/NN/3/nsubj became=become/VBD/0/root a/DT/5/det cook/NN/3/xcomp "
    "and/CC/8/cc a/DT/8/det poet/NN/5/conj"
)
WANTS = tagged("He=he/PRP/2/nsubj wants=want/VBZ/0/root to/TO/4/mark wash/VB/2/xcomp himself/PRP/4/obj")
SEEMS = tagged("There=there/EX/2/expl seems=seem/VBZ/0/root to/TO/6/mark be/VB/6/cop a/DT/6/det leak/NN/2/xcomp")
LOT = tagged("A=a/DT/2/det lot/NN/5/nsubj of/IN/4/case owls=owl/NNS/2/nmod hooted=hoot/VBD/0/root")
SUNG = tagged("She=she/PRP/3/nsubj has=have/VBZ/3/aux sung=sing/VBN/0/root and/CC/5/cc danced=dance/VBN/3/conj")
SINGER = tagged("a/DT/4/det very/RB/3/advmod good/JJ/4/amod singer/NN/0/root")
WHEN = tagged("When=when/RB/3/mark it/PRP/3/nsubj rains=rain/VBZ/6/advcl ,/./6/punct we/PRP/6/nsubj row/VBP/0/root")
COOK = tagged("Ann/NNP/6/nsubj ,/./1/punct a/DT/4/det cook/NN/1/appos ,/./1/punct sings=sing/VBZ/0/root")
THREE = tagged(
    "Ann/NNP/7/nsubj ,/./3/punct Bo/NNP/1/conj ,/./6/punct and/CC/6/cc Cy/NNP/1/conj sing/VBP/0/root ././7/punct"
)
EITHER = tagged("Either=either/CC/2/cc:preconj Ann/NNP/5/nsubj or/CC/4/cc Bo/NNP/2/conj sings=sing/VBZ/0/root")
IN_THE_YARD = tagged("in/IN/3/case the/DT/3/det yard/NN/0/root")


def said(tree, edit):
    """The sentence after an edit, which is the same from a UD tree and from its shuffled shallow tree."""
    sentences = []
    for given_tree in (tree, to_shallow(tree).without_answers().shuffled(random.Random(0))):
        edit(editor := TreeEditor(given_tree))
        sentences += drafting()(editor.tree)
    assert sentences[0] == sentences[1]
    return sentences[0]


@pytest.mark.parametrize(
    ("tree", "word", "features", "sentence"),
    [
        (BARKS, "dog", {"Number": "Plur"}, "Dogs bark."),
        (BARK, "dog", {"Number": "Sing"}, "A dog barks."),
        (BARKS, "dog", {"Definite": "Def"}, "The dog barks."),
        (HUNTER, "owl", {"Number": "Plur"}, "These owls are hunters."),
        (SEEN, "map", {"Number": "Plur"}, "All maps have been seen"),
        (WHO, "man", {"Number": "Plur"}, "I know men who sing"),
        (WASHES, "cat", {"Number": "Plur"}, "The cats wash themselves."),
        (THERE, "owl", {"Number": "Plur"}, "There are owls."),
        (ROWS, "she", {"Number": "Plur"}, "They row and sing."),
        (NOT, "he", {"Person": 1}, "I do not swim."),
        (WILL, "we", {"Number": "Sing"}, "I will not swim."),
        (LIKES, "Ann", {"lemma": "Smith", "Number": "Plur"}, "Smiths like him."),
        (LIKES, "he", {"Number": "Plur"}, "Ann likes them."),
        (LIKES, "he", {"Gender": "Fem"}, "Ann likes her."),
        (WHY, "keeper", {"Number": "Plur"}, "Why did the keepers' dog bark at an empty boat?"),
        (BECAME, "boy", {"Number": "Plur"}, "Boys became cooks and poets"),
        (WANTS, "he", {"Number": "Plur"}, "They want to wash themselves"),
        (SEEMS, "leak", {"Number": "Plur"}, "There seem to be leaks"),
        (BARKS, "dog", {"lemma": "person", "Number": "Plur"}, "People bark."),
        (
            tagged("This=this/PRP/4/nsubj is=be/VBZ/4/cop a/DT/4/det dog/NN/0/root"),
            "dog",
            {"Number": "Plur"},
            "These are dogs",
        ),
    ],
)
def test_number_and_person(tree, word, features, sentence):
    assert said(tree, lambda editor: editor.change(word, **features)) == sentence


@pytest.mark.parametrize(
    ("tree", "word", "tense", "sentence"),
    [
        (BARKS, "bark", "Past", "A dog barked."),
        (BARKS, "bark", "Fut", "A dog will bark."),
        (HUNTER, "hunter", "Past", "This owl was a hunter."),
        (HUNTER, "be", "Fut", "This owl will be a hunter."),
        (SEEN, "see", "Past", "Each map had been seen"),
        (SEEN, "see", "Fut", "Each map will have been seen"),
        (ROWS, "row", "Past", "She rowed and sang."),
        (NOT, "swim", "Past", "He did not swim."),
        (NOT, "swim", "Fut", "He will not swim."),
        (WILL, "swim", "Past", "We did not swim."),
        (CAN, "swim", "Past", "We could swim."),
        (WHY, "bark", "Pres", "Why does the keeper's dog bark at an empty boat?"),
        (LOT, "hoot", "Pres", "A lot of owls hoot"),
        (FERRY, "carry", "Pres", "The night ferry carries two tired cyclists to the island."),
    ],
)
def test_tense(tree, word, tense, sentence):
    assert said(tree, lambda editor: editor.change(word, Tense=tense)) == sentence


@pytest.mark.parametrize(
    ("tree", "word", "lemma", "sentence"),
    [
        (BARKS, "dog", "otter", "An otter barks."),
        (BARKS, "bark", "fly", "A dog flies."),
        (BARKS, "a", "these", "These dogs bark."),
        (BARK, "two", "one", "One dog barks."),
        (ROWS, "she", "we", "We row and sing."),
        (LIKES, "he", "we", "Ann likes us."),
        (BOTH, "and", "or", "Ann or Bo sings."),
        (tagged("older=old/JJR/2/amod maps=map/NNS/0/root"), "old", "useful", "More useful maps"),
        (CAN, "can", "must", "We must swim."),
        (BARKS, "dog", "she", "She barks."),
        (BARKS, "dog", "Rex", "Rex barks."),
        (BARKS, "dog", "geese", "Geese bark."),
        (THERE, "owl", "water", "There is water."),
        (ROWS, "she", "nobody", "Nobody rows and sings."),
        (LIKES, "he", "cat", "Ann likes the cat."),
        (LIKES, "Ann", "I", "I like him."),
        (NOT, "not", "never", "He never swims."),
        (NOT, "swim", "be", "He is not."),
        (BARKS, ".", "?", "Does a dog bark?"),
        (tagged("more/RBR/2/advmod useful/JJ/3/amod maps=map/NNS/0/root"), "useful", "old", "Older maps"),
    ],
)
def test_lemmas(tree, word, lemma, sentence):
    assert said(tree, lambda editor: editor.change(word, lemma)) == sentence


@pytest.mark.parametrize(
    ("tree", "word", "sentence"),
    [
        (NOT, "not", "He swims."),
        (CAN, "can", "We swim."),
        (BOTH, "Bo", "Ann sings."),
        (SEEN, "have", "Each map is seen"),
        (WHY, "empty", "Why did the keeper's dog bark at a boat?"),
        (FERRY, "island", "The night ferry carried two tired cyclists."),
        (SUNG, "have", "She sings and dances"),
        (WHEN, "rain", "We row"),
        (COOK, "cook", "Ann sings"),
        (THREE, "Cy", "Ann and Bo sing."),
        (THREE, "Bo", "Ann and Cy sing."),
        (EITHER, "Bo", "Ann sings"),
    ],
)
def test_removing(tree, word, sentence):
    assert said(tree, lambda editor: editor.remove(word)) == sentence


@pytest.mark.parametrize(
    ("tree", "arguments", "features", "sentence"),
    [
        (BARKS, ("dog", "amod", "old", "ADJ"), {}, "An old dog barks."),
        (BARKS, ("dog", "amod", "old", "ADJ"), {"Degree": "Cmp"}, "An older dog barks."),
        (BARKS, ("dog", "amod", "beautiful", "ADJ"), {"Degree": "Cmp"}, "A more beautiful dog barks."),
        (BARKS, ("dog", "nummod", "three", "NUM"), {}, "Three dogs bark."),
        (BARKS, ("dog", "nmod:poss", "we", "PRON"), {}, "Our dog barks."),
        (BARKS, ("dog", "conj", "fox", "NOUN"), {"Definite": "Ind"}, "A dog and a fox bark."),
        (BOTH, ("Ann", "conj", "Cy", "PROPN"), {}, "Ann, Bo and Cy sing."),
        (BARKS, ("bark", "conj", "howl", "VERB"), {}, "A dog barks and howls."),
        (BARKS, ("bark", "advmod", "not", "PART"), {}, "A dog does not bark."),
        (BARKS, ("bark", "aux", "be", "AUX"), {}, "A dog is barking."),
        (BARK, ("bark", "aux", "have", "AUX"), {}, "Two dogs have barked."),
        (BARKS, ("bark", "aux", "might", "AUX"), {}, "A dog might bark."),
        (CAN, ("swim", "obj", "length", "NOUN"), {"Number": "Plur"}, "We can swim lengths."),
        (BARKS, ("bark", "obl", IN_THE_YARD), {"Number": "Plur"}, "A dog barks in the yards."),
        (BARKS, ("bark", "conj", NOT), {}, "A dog barks and he does not swim."),
        (BARKS, ("dog", "nmod:poss", "Ann", "PROPN"), {}, "Ann's dog barks."),
        (BARKS, ("dog", "amod", "many", "ADJ"), {}, "Many dogs bark."),
        (BARKS, ("bark", "nsubj", "seal", "NOUN"), {"Number": "Plur"}, "Seals bark."),
        (BARKS, ("bark", "xcomp", "warn", "VERB"), {}, "A dog barks to warn."),
        (ROWS, ("row", "aux", "be", "AUX"), {}, "She is rowing and singing."),
    ],
)
def test_adding(tree, arguments, features, sentence):
    assert said(tree, lambda editor: editor.add(*arguments, **features)) == sentence


@pytest.mark.parametrize(("degree", "phrase"), [("Cmp", "A much better singer"), ("Sup", "The best singer")])
def test_degree(degree, phrase):
    assert said(SINGER, lambda editor: editor.change("good", Degree=degree)) == phrase


def test_an_ending_that_came_by_itself_is_not_added_twice():
    def edit(editor):
        editor.add(editor.add("dog", "nmod:poss", "Ann", "PROPN"), "case", "'s", "PART")

    assert said(BARKS, edit) == "Ann's dog barks."


def test_an_infinitive_has_no_tense():
    with pytest.raises(NlgError, match="set that of the verb above it"):
        TreeEditor(WANTS).change("wash", Tense="Past")


def test_edits_add_up_and_ids_last():
    editor = TreeEditor(ALTHOUGH)
    editor.change(3, Number="Plur")
    editor.remove("build")
    editor.change(editor.add("house", "amod", "old", "ADJ"), "new")
    editor.change(3, "pipe")
    assert drafting()(editor.tree) == ["Although the pipes were leaking, Mirela refused to sell the new house."]


def test_a_deep_checkpoint_realizes_the_edited_tree():
    editor = TreeEditor(HUNTER)
    editor.change("owl", Number="Plur")
    editor.change("hunter", Tense="Past")
    assert drafting("deep")(editor.tree) == ["These owls were hunters."]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda editor: editor.change("cat", "owl"), "no word 'cat'; its ids and lemmas are 1 the, 2 night"),
        (lambda editor: editor.remove("the"), r"name one by its id: \[1, 9\]"),
        (lambda editor: editor.remove("carry"), "is the root"),
        (lambda editor: editor.change("ferry", "ship", Number="plural"), r"which takes Number=Sing\|Plur"),
        (lambda editor: editor.change("ferry", Tense="Past"), "Tense=Past cannot be set on the NOUN 'ferry'"),
        (lambda editor: editor.change("ferry", "she", Definite="Def"), "cannot be set on the PRON 'she'"),
        (lambda editor: editor.change("carry", Polarity="Neg"), "add or remove the advmod `not`"),
        (lambda editor: editor.change("ferry", "", Number="Plur"), "a lemma is a word on one line"),
        (lambda editor: editor.add("ferry", "adjective", "old", "ADJ"), "no UD relation"),
        (lambda editor: editor.add("ferry", "amod", "old"), "needs a `upos`"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, message):
    editor = TreeEditor(FERRY)
    with pytest.raises(NlgError, match=message):
        edit(editor)
    assert editor.tree == TreeEditor(FERRY).tree


def test_a_modal_without_that_tense_is_refused():
    editor = TreeEditor(CAN)
    with pytest.raises(NlgError, match="'can' has no form for Tense=Fut"):
        editor.change("swim", Tense="Fut")


@pytest.mark.parametrize(("name", "message"), [("deep", "UD and shallow trees"), ("ud", "one sentence, not 4")])
def test_only_one_ud_or_shallow_tree_is_taken(name, message):
    trees = list(read_trees(EXAMPLES / f"{name}.conllu"))
    with pytest.raises(NlgError, match=message):
        TreeEditor(trees[0] if name == "deep" else trees)


@given(ud_trees())
def test_without_edits_the_arcs_and_lin_stay(tree):
    def arcs(tree):
        bare = tuple(node._replace(lemma=node.lemma.lower(), xpos="_", feats="_") for node in tree.nodes)
        return unordered(type(tree)(bare, "shallow"))

    shallow = to_shallow(tree).shuffled(random.Random(0))
    if not any(node.lemma == "-LSB-" for node in tree.nodes):  # which becomes a bracket
        assert arcs(TreeEditor(shallow).tree) == arcs(shallow)


def test_a_long_chain_needs_no_recursion():
    editor = TreeEditor(long_tree(5000, "chain"))
    editor.remove("w4000")
    assert len(editor.tree) == 4000


def test_the_manuals_example(monkeypatch):
    monkeypatch.chdir(ROOT)
    code, names = (ROOT / "docs/editing.md").read_text().split("```python")[1].split("```")[0], {}
    exec(code, names)
    assert names["realizer"](names["editor"].tree)[0] in code
