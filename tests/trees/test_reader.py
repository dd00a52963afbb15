import random
import re

import pytest
from forest import EXAMPLES, ud_trees
from hypothesis import given

from nlg_recipes.errors import InputError
from nlg_recipes.trees.formats.blocks import MAX_NODES
from nlg_recipes.trees.formats.reader import parse_trees, read_trees, scan_trees
from nlg_recipes.trees.formats.writer import format_tree
from nlg_recipes.trees.shallow import to_shallow
from nlg_recipes.trees.tree import Node

UD = """\
1-2\tOwls'll\t_\t_\t_\t_\t_\t_\t_\t_
1\tOwls\towl\tNOUN\tNNS\tNumber=Plur\t3\tnsubj\t_\t_
2\t'll\twill\tAUX\tMD\tVerbForm=Fin\t3\taux\t_\t_
3\thoot\thoot\tVERB\tVB\tVerbForm=Inf\t0\troot\t_\tSpaceAfter=No
3.1\thoot\thoot\tVERB\tVB\t_\t_\t_\t3:conj\t_
4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_
"""


def block(*words):
    return "".join(f"{number}\tw\tw\tX\t_\t{feats}\t{head}\tdep\t_\t_\n" for number, head, feats in words)


def test_ranges_and_empty_nodes_are_no_words():
    (tree,) = parse_trees(UD)
    assert (tree.kind, tree.tokens, tree.text) == ("ud", ["Owls", "'ll", "hoot", "."], "Owls'll hoot.")
    assert tree.nodes[0] == Node("owl", "NOUN", "NNS", "Number=Plur", 3, "nsubj", 0, "Owls", 1)


@pytest.mark.parametrize(
    "text",
    [
        f"\n\n# newdoc\n\n#any = thing\n{UD}\n\n\n# the end\n",
        UD.replace("\t", "    "),
        UD.replace("\t", " "),
        UD.expandtabs(8),
        UD.replace("\t", " \t"),
        UD.replace("\t_\t_\n", "\t\t_\n"),
        UD.replace("\t_", "\t"),
        UD.replace("\n", "\r\r\n"),
        UD.replace("nsubj", "NSUBJ").replace("aux", "AUX").replace("root", "ROOT").replace("punct", "PUNCT"),
        UD.replace("NOUN", "noun").replace("VERB", "Verb"),
        re.sub(r"([^\t\n]*[^\t\n0-9][^\t\n]*)\t(?=.)", r'"\1"\t', UD.split("\n", 1)[1]).replace('"3.1"', "3.1"),
        f"# text = Owls'll\rhoot.\n{UD}",
        UD.replace("Owls\towl\t", "Owls\r\towl\r\t"),
        f"{UD}5\t \t \tSPACE\t_SP\t_\t4\tdep\t_\t_\n",
        f"{UD}5\t\n\t\n\tSPACE\t_SP\t_\t4\tdep\t_\t_\n",
        f"{UD}5\t\n\n\t\n\n\tSPACE\t_SP\t_\t4\tdep\t_\t_\n",
        "\n".join(UD.splitlines()[i] for i in (0, 3, 5, 1, 2, 4)).replace("\tSpaceAfter=No", "\t_"),
    ],
)
def test_untidy_files_give_the_same_words(text):
    assert [tree.nodes for tree in parse_trees(text)] == [tree.nodes for tree in parse_trees(UD)]


@pytest.mark.parametrize("separator", ["\t", "   "])
def test_a_lemma_may_hold_a_space(separator):
    row = ["1", "ice creams", "ice cream", "NOUN", "_", "_", "0", "root", "_", "_"]
    (node,) = parse_trees(separator.join(row))[0].nodes
    assert (node.form, node.lemma) == ("ice creams", "ice cream")


@pytest.mark.parametrize("kind", ["ud", "shallow", "deep"])
def test_kinds_are_told_apart_by_content(kind):
    assert [tree.kind for tree in read_trees(EXAMPLES / f"{kind}.conllu")] == [kind] * 4


def test_ud_without_lemmas_is_not_taken_for_a_test_input():
    words = "1\tOwls\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thoot\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    assert [parse_trees(text)[0].kind for text in (words, f"# text = Owls hoot\n{words}")] == ["shallow", "ud"]


def test_the_answers_of_a_training_file_are_kept_out_of_the_features():
    (node,) = parse_trees("1\towl\t_\tNOUN\t_\tNumber=Plur|id1=4|original_id=2|Definite=Def\t0\tROOT\t_\t_")[0].nodes
    assert (node.feats, node.original_id) == ("Definite=Def|Number=Plur", 2)


@given(ud_trees())
def test_what_is_written_reads_back(tree):
    training = to_shallow(tree).shuffled(random.Random(0))
    for written in (training, training.without_answers()):
        assert parse_trees(format_tree(written)) == [written]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n\n", "<string>: no trees in it"),
        ("# c\n1\towl\towl\n", "<string>:2: expected 10 tab-separated columns, found 3"),
        (block((1, 0, "_"), (2, 7, "_")), "<string>:2: the head '7' is no word of this tree"),
        (block((1, 0, "_"), (2, "_", "_")), "<string>:2: the head '_' is no word of this tree"),
        (block((1, 0, "_"), (2, 3, "_"), (3, 3, "_")), "<string>:3: the heads form a cycle"),
        (block((1, 2, "_"), (2, 1, "_")), "<string>:1: the tree has no root (a word with head 0)"),
        (block((1, 0, "_"), (2, 0, "_")), "<string>:2: a second root; the first is on line 1"),
        (block((1, 0, "_"), (1, 0, "_")), "<string>:2: the id 1 is repeated; is a blank line missing?"),
        (block(("x", 0, "_")), "<string>:1: the id 'x' is not a number from 1"),
        (block((1, 0, "Plur")), "<string>:1: the feature 'Plur' is not Name=Value"),
        (block((1, 0, "lin=left")), "<string>:1: lin must be a whole number, not 'left'"),
        (block(("1-2", "_", "_")), "<string>:1: a sentence without words"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError) as error:
        parse_trees(text)
    assert str(error.value) == message


def test_the_limit_on_size():
    chain = [(number, number - 1, "_") for number in range(1, MAX_NODES + 2)]
    assert len(parse_trees(block(*chain[:-1]))[0]) == MAX_NODES
    with pytest.raises(InputError, match="more than 10,000 nodes"):
        parse_trees(block(*chain))


def test_scanning_goes_on_past_a_bad_tree(tmp_path):
    (tmp_path / "trees").write_text(f"{UD}\nbroken\n\n{UD}")
    first, second, third = scan_trees(tmp_path / "trees")
    assert first == third == parse_trees(UD)[0]
    assert second.line == 8


def test_a_tree_is_given_before_the_rest_is_read(tmp_path):
    (tmp_path / "trees").write_bytes(f"{UD}\n".encode() + b"\xff\n")
    trees = read_trees(tmp_path / "trees")
    assert len(next(trees)) == 4
    with pytest.raises(InputError, match="trees:8"):
        next(trees)


def test_doubled_line_ends_keep_the_trees_apart():
    text = f"# text = w\n{block((1, 0, '_'))}\n{block((1, 0, '_'))}\n{UD}\n{block((1, 0, '_'), (2, 1, '_'))}"
    assert [len(tree) for tree in parse_trees(text)] == [1, 1, 4, 2]
    assert parse_trees(text.replace("\n", "\r\r\n")) == parse_trees(text)


@pytest.mark.parametrize(("cell", "form"), [('","', ","), ('""""', '"'), ('"', '"'), ('""', '""'), ('"hi"', '"hi"')])
def test_a_spreadsheets_quotes_go_and_a_words_stay(cell, form):
    assert parse_trees(f"1\t{cell}\t{cell}\tPUNCT\t_\t_\t0\troot\t_\t_")[0].tokens == [form]


def test_the_dependents_of_a_whitespace_token_stay_in_the_tree():
    text = block((1, 0, "_"), (2, 1, "_"), (3, 1, "_"), (4, 3, "_"))
    for number in "13":
        text = text.replace(f"{number}\tw\tw\tX", f"{number}\t\xa0\t\xa0\tX")
    assert [(node.head, node.original_id) for node in parse_trees(text)[0].nodes] == [(0, 1), (1, 2)]
