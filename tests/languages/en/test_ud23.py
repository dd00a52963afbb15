"""The trees are invented and model-labelled, in the manner of current UD releases."""

from collections import Counter, defaultdict
from itertools import islice

import pytest

from nlg_recipes.corpora.sentences import read_sentences
from nlg_recipes.languages.en.ud23 import to_ud23
from nlg_recipes.trees.formats.reader import parse_trees, read_trees

PAST = "Mood=Ind|Tense=Past|VerbForm=Fin"
THIRD = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"


def convert(*words):
    """Words are `form lemma upos xpos feats head deprel`."""
    text = "".join("\t".join([str(n), *word.split(), "_", "_"]) + "\n" for n, word in enumerate(words, 1))
    return to_ud23(parse_trees(text)[0]).nodes


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        ("two 2 NUM CD NumForm=Word|NumType=Card", "two NUM CD NumType=Card"),
        (f"rowed row VERB VBD {THIRD}", f"row VERB VBD {PAST}"),
        (f"was be AUX VBD {THIRD}", f"be AUX VBD {THIRD}"),
        ("rowing row VERB VBG Tense=Pres|VerbForm=Part", "row VERB VBG VerbForm=Ger"),
        ("rowed row VERB VBN Tense=Past|VerbForm=Part|Voice=Pass", "row VERB VBN Tense=Past|VerbForm=Part"),
        ("n’t not ADV RB Polarity=Neg", "not PART RB _"),
        ("Your your PRON PRP$ Case=Gen|Person=2|Poss=Yes", "you PRON PRP$ Person=2|Poss=Yes"),
        ("you you PRON PRP Number=Sing|Person=2", "you PRON PRP Person=2"),
        ("these this DET DT Number=Plur|PronType=Dem", "these DET DT Number=Plur|PronType=Dem"),
        ("nothing nothing NOUN NN Number=Sing|PronType=Neg", "nothing PRON NN Number=Sing"),
        ("better good ADJ JJR Degree=Cmp", "better ADJ JJR Degree=Cmp"),
        ("Dutch Dutch ADJ JJ Degree=Pos", "dutch ADJ JJ Degree=Pos"),
        ("United Unite VERB NNP Tense=Past|VerbForm=Part", "United PROPN NNP Number=Sing"),
        ("Isles Isle PROPN NNPS Number=Plur", "Isles PROPN NNPS Number=Plur"),
        ("often often ADV RB Degree=Pos", "often ADV RB _"),
        ("soon soon ADV RB Degree=Pos", "soon ADV RB Degree=Pos"),
        ("when when SCONJ WRB PronType=Int", "when ADV WRB PronType=Int"),
        ("because because SCONJ IN ExtPos=ADP", "because SCONJ IN _"),
        ("“ '' PUNCT `` _", '" PUNCT `` _'),
        ("; ; PUNCT : _", "; PUNCT , _"),
    ],
)
def test_words(newer, older):
    [node] = convert(f"{newer} 0 root")
    assert " ".join(node[:4]) == older


@pytest.mark.parametrize(
    ("word", "relation"),
    [
        ("Monday Monday PROPN NNP _ 1 obl:unmarked", "obl:tmod"),
        ("miles mile NOUN NNS _ 1 obl:unmarked", "obl:npmod"),
        ("Ada Ada PROPN NNP _ 1 obl:agent", "obl"),
        ("Ada Ada PROPN NNP _ 1 nsubj:outer", "nsubj"),
        ("Ada Ada PROPN NNP _ 1 nsubj:pass", "nsubj:pass"),
        ("Royal Royal ADJ NNP _ 1 amod", "compound"),
        ("4 4 NUM CD _ 1 dep", "nummod"),
        ("sank sink VERB VBD _ 1 advcl:relcl", "acl:relcl"),
    ],
)
def test_relations(word, relation):
    assert convert("page page NOUN NN _ 0 root", word)[1].deprel == relation


def test_an_auxiliary_keeps_the_passive():
    nodes = convert("got get AUX VBD _ 2 aux:pass", "towed tow VERB VBN Voice=Pass 0 root")
    assert nodes[1].feats == "Voice=Pass"


def test_amalgum_comes_to_agree_with_ewt(corpora):
    """Of the words that EWT has, the share whose lemma, tag and features EWT also gives that word."""
    ewt = list(read_trees(corpora / "ud-2.3/UD_English-EWT/en_ewt-ud-train.conllu"))
    known = defaultdict(set)
    for node in (node for tree in ewt for node in tree.nodes):
        known[node.form].add((node.lemma, node.upos, node.feats))

    def agreement(trees):
        nodes = [node for tree in trees for node in tree.nodes if node.form in known]
        return sum((node.lemma, node.upos, node.feats) in known[node.form] for node in nodes) / len(nodes)

    streams = (read_sentences(path, True, Counter()) for path in sorted(corpora.glob("amalgum/*.gz")))
    amalgum = [tree for stream in streams for tree in islice(stream, 500) if tree]
    before, after = agreement(amalgum), agreement(map(to_ud23, amalgum))
    pairs = [pair for tree in ewt[::4] for pair in zip(tree.nodes, to_ud23(tree).nodes, strict=True)]
    unchanged = sum(old == new for old, new in pairs) / len(pairs)
    print(f"AMALGUM agrees with EWT: {before:.1%} before, {after:.1%} after; EWT unchanged: {unchanged:.1%}")
    assert before < 0.85 < 0.95 < after
    assert unchanged > 0.99
