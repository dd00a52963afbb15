"""UD to deep, by linguistic phenomenon, on invented sentences."""

import random
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.trees.deep import to_deep
from nlg_recipes.trees.formats.reader import parse_trees
from nlg_recipes.trees.formats.writer import format_tree
from nlg_recipes.trees.tree import Node, Tree

FINITE = "Mood=Ind|{}|VerbForm=Fin".format
TAGS = {
    "NN": ("NOUN", "Number=Sing"),
    "NNS": ("NOUN", "Number=Plur"),
    "NNP": ("PROPN", "Number=Sing"),
    "PRP": ("PRON", "Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs"),
    "WP": ("PRON", "PronType=Rel"),
    "WRB": ("ADV", "PronType=Rel"),
    "JJ": ("ADJ", "Degree=Pos"),
    "RB": ("ADV", "_"),
    "DT": ("DET", "_"),
    "IN": ("ADP", "_"),
    "TO": ("PART", "_"),
    "CC": ("CCONJ", "_"),
    "EX": ("PRON", "_"),
    ".": ("PUNCT", "_"),
    "MD": ("AUX", "VerbForm=Fin"),
    "VB": ("VERB", "VerbForm=Inf"),
    "VBG": ("VERB", "VerbForm=Ger"),
    "VBN": ("VERB", "Tense=Past|VerbForm=Part"),
    "VBD": ("VERB", FINITE("Tense=Past")),
    "VBZ": ("VERB", FINITE("Number=Sing|Person=3|Tense=Pres")),
}


def ud(sentence):
    """A tree from words written as lemma/tag/head/relation, with /FEATS where the tag's own will not do."""
    nodes = []
    for place, word in enumerate(sentence.split(), 1):
        lemma, tag, head, deprel, *feats = word.split("/")
        upos, usual = TAGS[tag]
        nodes.append(Node(lemma, upos, tag, feats[0] if feats else usual, int(head), deprel, 0, lemma, place))
    return Tree(tuple(nodes), "ud")


def relations(sentence):
    return " ".join(f"{node.lemma}:{node.deprel}" for node in to_deep(ud(sentence)).nodes)


def word(sentence, lemma):
    return next(node for node in to_deep(ud(sentence)).nodes if node.lemma == lemma)


def clause(verbs):
    """The features of "paint" after a subject and auxiliaries, which are written as lemma/tag/relation."""
    *auxiliaries, verb = verbs.split()
    head = len(auxiliaries) + 2
    words = ["{0}/{1}/{3}/{2}".format(*auxiliary.split("/"), head) for auxiliary in auxiliaries]
    subject = "nsubj:pass" if "pass" in verbs else "nsubj"
    return word(f"Ida/NNP/{head}/{subject} {' '.join(words)} paint/{verb}/0/root", "paint").feats


OTTER = "the/DT/2/det otter/NN/3/nsubj sleep/VBZ/0/root on/IN/6/case a/DT/6/det raft/NN/3/obl ././3/punct"


class TestFunctionWords:
    def test_a_whole_sentence(self):
        assert to_deep(ud(OTTER)) == Tree(
            (
                Node("otter", "NOUN", "_", "Definite=Def|Number=Sing", 2, "A1", 0, "otter", 2),
                Node("sleep", "VERB", "_", "ClauseType=Dec|Tense=Pres", 0, "ROOT", 0, "sleep", 3),
                Node("raft", "NOUN", "_", "Definite=Ind|Number=Sing", 2, "AM", 0, "raft", 6),
            ),
            "deep",
        )

    def test_other_determiners_stay(self):
        assert relations("every/DT/2/det otter/NN/0/root") == "every:A1INV otter:ROOT"

    def test_a_preposition_with_a_dependent_stays(self):
        sentence = "stop/VBD/0/root because/IN/4/case of/IN/2/fixed hail/NN/1/obl"
        assert relations(sentence) == "stop:ROOT because:A2INV hail:AM"

    @pytest.mark.parametrize(
        ("mark", "deprel", "expected"),
        [
            ("to", "xcomp", "swim:A2"),
            ("if", "ccomp", "swim:A2"),
            ("to", "advcl", "to:A2INV swim:AM"),
            ("that", "advcl", "swim:AM"),
        ],
    )
    def test_marks(self, mark, deprel, expected):
        assert relations(f"ask/VBD/0/root {mark}/TO/3/mark swim/VB/1/{deprel}") == f"ask:ROOT {expected}"

    @pytest.mark.parametrize(
        ("marks", "expected"),
        [
            ("?", "Int"),
            ("!!!", "Exc"),
            (":", "Par"),
            ("....", "Sus"),
            ("! .", "Exc"),
            ("?!", None),
            (",", None),
        ],
    )
    def test_the_first_closing_mark_gives_the_clause_type(self, marks, expected):
        sentence = "hail/NN/0/root " + " ".join(f"{mark}/./1/punct" for mark in marks.split())
        assert word(sentence, "hail").features.get("ClauseType") == expected


class TestVerbGroups:
    @pytest.mark.parametrize(
        ("verbs", "expected"),
        [
            ("VBD", "Tense=Past"),
            ("will/MD/aux VB", "Tense=Fut"),
            ("will/MD/aux be/VB/aux VBG", "Aspect=Prog"),
            ("could/MD/aux VB", "Mood=Pot|Tense=Pres"),
            ("must/MD/aux VB", "Mood=Nec|Tense=Pres"),
            ("would/MD/aux have/VB/aux VBN", "Aspect=Perf|Mood=Cnd|Tense=Pres"),
            ("have/VBZ/aux be/VBN/aux VBG", "Aspect=PerfProg|Tense=Pres"),
            ("do/VBD/aux VB", "Tense=Pres"),
            ("be/VBD/aux VBG", "Aspect=Prog|Tense=Pres"),
            ("be/VBZ/aux:pass VBN", "Tense=Pres"),
            ("be/VBD/aux:pass VBN", "Tense=Past"),
        ],
    )
    def test_auxiliaries(self, verbs, expected):
        assert clause(verbs) == expected

    def test_a_copula_leaves_its_tense(self):
        assert word("Ida/NNP/3/nsubj be/VBD/3/cop calm/JJ/0/root", "calm").feats == "Degree=Pos|Tense=Past"

    def test_an_auxiliary_leaves_its_person_on_an_adjective(self):
        sentence = "Ida/NNP/4/nsubj have/VBZ/4/aux be/VBN/4/cop calm/JJ/0/root"
        assert word(sentence, "calm").feats == "Degree=Pos|Person=3|Tense=Pres"

    def test_only_a_passive_without_a_subject_has_voice(self):
        sentence = "hope/VBD/0/root to/TO/4/mark be/VB/4/aux:pass pay/VBN/1/xcomp"
        assert word(sentence, "pay").feats == "Tense=Past|Voice=Pass"

    def test_an_imperative_keeps_its_mood(self):
        assert word("row/VB/0/root/Mood=Imp|VerbForm=Fin", "row").feats == "Mood=Imp"


class TestArguments:
    def test_a_ditransitive(self):
        sentence = "Ida/NNP/2/nsubj lend/VBD/0/root Bo/NNP/2/iobj oar/NNS/2/obj"
        assert relations(sentence) == "Ida:A1 lend:ROOT Bo:A3 oar:A2"

    def test_a_passive(self):
        sentence = "oar/NN/3/nsubj:pass be/VBD/3/aux:pass carve/VBN/0/root by/IN/5/case Bo/NNP/3/obl:agent"
        assert relations(sentence) == "oar:A2 carve:ROOT Bo:AM"

    def test_two_complements_share_a2_and_a3_whatever_their_order(self):
        outcomes = set()
        for name in "Ida", "Bo", "Kit", "Lev", "Mo", "Noor", "Oz", "Pia":
            tree = ud(f"teach/VBD/0/root {name}/NNP/1/obj row/VB/1/xcomp")
            _, pupil, skill = (node.deprel for node in to_deep(tree).nodes)
            assert [node.deprel for node in to_deep(tree.reordered([0, 2, 1])).nodes] == [
                "ROOT",
                skill,
                pupil,
            ]
            outcomes.add((pupil, skill))
        assert outcomes == {("A2", "A3"), ("A3", "A2")}

    def test_only_adjectives_are_inverted_attributes(self):
        sentence = "old/JJ/3/amod crack/VBN/3/amod oar/NN/0/root"
        assert relations(sentence) == "old:A1INV crack:AM oar:ROOT"


class TestClausesOfNouns:
    @pytest.mark.parametrize(
        ("words", "expected"),
        [
            ("who/WP/3/nsubj row/VBZ/1/acl:relcl", "row:A1INV"),
            ("whom/WP/4/obj Bo/NNP/4/nsubj meet/VBD/1/acl:relcl", "Bo:A1 meet:A2INV"),
            ("Bo/NNP/3/nsubj meet/VBD/1/acl:relcl", "Bo:A1 meet:A2INV"),
            ("who/WP/4/nsubj:pass be/VBD/4/aux:pass hire/VBN/1/acl:relcl", "hire:A2INV"),
            ("who/WP/4/nsubj be/VBZ/4/cop calm/JJ/1/acl:relcl", "calm:A2INV"),
            ("where/WRB/4/advmod Bo/NNP/4/nsubj work/VBZ/1/acl:relcl", "Bo:A1 work:AMINV"),
            ("Bo/NNP/3/nsubj sell/VBD/1/acl:relcl oar/NNS/3/obj", "Bo:A1 sell:AMINV oar:A2"),
            ("to/IN/3/case whom/WP/5/obl Bo/NNP/5/nsubj wave/VBD/1/acl:relcl", "whom:AM Bo:A1 wave:A2INV"),
            ("hold/VBG/1/acl oar/NNS/2/obj", "hold:A1INV oar:A2"),
            ("give/VBN/1/acl oar/NNS/2/obj", "give:A2INV oar:A3"),
            ("to/TO/3/mark hire/VB/1/acl", "to:A2INV hire:AM"),
        ],
    )
    def test_the_relation_is_the_role_of_the_gap(self, words, expected):
        assert relations(f"crew/NN/0/root {words}") == f"crew:ROOT {expected}"


class TestAddedSubjects:
    def test_a_conjoined_verb_that_agrees_gets_one(self):
        tree = to_deep(ud("she/PRP/2/nsubj row/VBZ/0/root and/CC/4/cc sing/VBZ/2/conj"))
        assert [node.lemma for node in tree.nodes] == ["she", "row", "and", "_", "sing"]
        assert tree.nodes[0].feats == "Number=Sing|Person=3|PronType=Prs"
        assert tree.nodes[3] == Node("_", "PRON", "_", "Gender=-|Number=Sing|Person=3|PronType=Prs", 5, "A1")

    def test_an_auxiliary_can_do_the_agreeing(self):
        assert relations("have/VBZ/2/aux sink/VBN/0/root") == "_:A1 sink:ROOT"

    def test_an_expletive_is_replaced(self):
        assert relations("it/EX/2/expl snow/VBZ/0/root") == "_:A1 snow:ROOT"

    def test_no_agreement_no_subject(self):
        assert relations("sink/VBD/0/root") == "sink:ROOT"


class TestOrder:
    @pytest.mark.parametrize(
        ("sentence", "expected"),
        [
            ("oar/NN/0/root ,/./3/punct mast/NN/1/conj sail/NN/1/conj ././1/punct", [0, 1, 2]),
            ("oar/NN/0/root sail/NN/1/conj ././1/punct", [0, 0]),
            ("river/NN/4/compound -/./4/punct boat/NN/4/compound club/NN/0/root", [-2, -1, 0]),
            ("out/RB/0/root of/IN/1/fixed reach/NN/1/fixed", [0, 2]),
        ],
    )
    def test_lin_is_counted_without_punctuation(self, sentence, expected):
        assert [node.lin for node in to_deep(ud(sentence)).nodes] == expected


class TestLaterReleases:
    @pytest.mark.parametrize(
        ("new", "old"),
        [
            ("obl:unmarked", "obl:tmod"),
            ("nmod:unmarked", "nmod:npmod"),
            ("nmod:desc", "compound"),
            ("nsubj:outer", "nsubj"),
            ("csubj:outer", "csubj"),
            ("flat:name", "flat"),
        ],
    )
    def test_subtypes(self, new, old):
        assert to_deep(ud(f"dawn/NN/2/{new} end/NN/0/root")) == to_deep(ud(f"dawn/NN/2/{old} end/NN/0/root"))

    def test_a_relative_clause_of_a_clause(self):
        assert relations("win/VBD/0/root which/WP/3/nsubj help/VBZ/1/advcl:relcl") == "win:ROOT help:A1INV"

    def test_newer_features(self):
        assert word("2.5/NN/0/root/ExtPos=ADV|NumForm=Digit|NumType=Frac", "2.5").feats == "NumType=Card"

    def test_agreement_that_no_form_shows_adds_no_subject(self):
        assert relations("sink/VBD/0/root/" + FINITE("Number=Plur|Person=3|Tense=Past")) == "sink:ROOT"

    def test_missing_features_come_from_the_tags(self):
        tree = ud("she/PRP/3/nsubj have/VBZ/3/aux meet/VBN/0/root crew/NNS/3/obj who/WP/6/nsubj row/VBD/4/acl:relcl")
        bare = replace(tree, nodes=tuple(node._replace(feats="_") for node in tree.nodes))
        assert to_deep(bare) == to_deep(tree)

    def test_features_suffice_without_tags(self):
        tree = ud(OTTER)
        assert to_deep(replace(tree, nodes=tuple(node._replace(xpos="_") for node in tree.nodes))) == to_deep(tree)


DEPRELS = (
    "acl acl:relcl advcl:relcl advmod amod aux aux:pass case cc ccomp compound conj cop csubj det expl fixed "
    "flat iobj mark nmod:desc nsubj nsubj:outer nsubj:pass obj obl:new punct root xcomp _"
)
LEMMAS = "the a that to who will be have can . ? ... _ # | oar"


@st.composite
def trees(draw):
    nodes = []
    featureless = draw(st.booleans())
    for index in range(draw(st.integers(1, 12))):
        lemma, deprel = (draw(st.sampled_from(choices.split())) for choices in (LEMMAS, DEPRELS))
        tag, (upos, feats) = draw(st.sampled_from(list(TAGS.items())))
        head = draw(st.integers(1, index)) if index else 0
        nodes.append(Node(lemma, upos, tag, "_" if featureless else feats, head, deprel, 0, lemma))
    tree = Tree(tuple(nodes), "ud").shuffled(random.Random(draw(st.integers(0, 99))))
    return replace(tree, nodes=tuple(node._replace(original_id=i) for i, node in enumerate(tree.nodes, 1)))


class TestAnyTree:
    @given(trees())
    def test_the_result_is_a_deep_tree_with_the_same_heads(self, tree):
        deep = to_deep(tree)
        assert parse_trees(format_tree(deep.without_answers())) == [deep.without_answers()]
        assert [node.head for node in deep.nodes if node.deprel == "ROOT"] == [0]
        kept = [node for node in deep.nodes if node.original_id]
        assert kept == sorted(kept, key=lambda node: node.original_id)
        for node in kept:
            head = deep.nodes[node.head - 1].original_id if node.head else 0
            assert head == tree.nodes[node.original_id - 1].head

    @pytest.mark.parametrize("shape", ["chain", "star"])
    def test_ten_thousand_words(self, shape):
        words = (f"oar/NN/{index if shape == 'chain' else 1}/obj" for index in range(1, 10_000))
        tree = ud("row/VBD/0/root " + " ".join(words))
        start = time.process_time()
        assert len(to_deep(tree)) == 10_000
        assert time.process_time() - start < 2


def test_the_command_writes_inputs_with_or_without_answers(nlg):
    conllu = "1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_\n2\toars\toar\tNOUN\tNNS\tNumber=Plur\t0\troot\t_\t_\n"
    plain, train = (nlg("convert", "deep", "-", *options, stdin=conllu).stdout for options in ([], ["--train"]))
    assert plain == "1\toar\t_\tNOUN\t_\tDefinite=Def|Number=Plur\t0\tROOT\t_\t_\n\n"
    assert train == "1\toar\toars\tNOUN\t_\tDefinite=Def|Number=Plur|original_id=2\t0\tROOT\t_\t_\n\n"
