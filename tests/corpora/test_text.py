from collections import Counter

import pytest

from nlg_recipes.corpora.selection import select
from nlg_recipes.corpora.texts import read_source
from nlg_recipes.languages.en.identification import is_english
from nlg_recipes.languages.en.segmentation import detokenize, split_sentences
from nlg_recipes.trees.formats.reader import read_trees


@pytest.mark.parametrize(
    ("paragraph", "sentences"),
    [
        (" A 1 @,@ 200 @-@ ton barge cost $ 3 @.@ 5 ( 4 % ) . ", ["A 1,200-ton barge cost $3.5 (4%)."]),
        (" Ada didn 't row the twins ' boat in 1990 – 91 . ", ["Ada didn't row the twins' boat in 1990–91."]),
        (
            ' Ada said " Row . " Bo rowed . " Why ? " he asked . ',
            ['Ada said "Row."', "Bo rowed.", '"Why?" he asked.'],
        ),
        (" Dr. J. Pike chose plan B . It failed . ", ["Dr. J. Pike chose plan B.", "It failed."]),
        (
            "Mrs. Pike met the U.S. Navy. (It rained.) No. 5 won!",
            ["Mrs. Pike met the U.S. Navy.", "(It rained.)", "No. 5 won!"],
        ),
        ("Write to ada@pike.example, e.g. today", ["Write to ada@pike.example, e.g. today"]),
        (" It sank at 17 : 30 ( c . 1900 ) . ", ["It sank at 17:30 (c. 1900)."]),
        ("A well\xa0@-@\tfed  heron\xa0.", ["A well-fed heron."]),
        ("  ", []),
    ],
)
def test_sentences_come_out_natural(paragraph, sentences):
    assert list(split_sentences(paragraph)) == sentences


def test_treebank_tokens_are_joined():
    tokens = ["Bo", "ca", "n't", "say", "'", "and", "/", "or", "'", ",", "I", "’m", "told", "..."]
    assert detokenize(tokens) == "Bo can't say 'and/or', I’m told..."


def test_wrapped_lines_are_joined_and_others_are_not(tmp_path):
    lines = [
        "# Barges",
        "The barge drifted down the river until it reached",
        "the weir.",
        "no stop",
        "here either",
    ]
    (tmp_path / "a.txt").write_bytes("\r\n".join(lines).encode("utf-16"))
    assert list(read_source(tmp_path / "a.txt", False, Counter())) == [f"{lines[1]} the weir.", *lines[3:]]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Row!", True),
        ("Zoë de la Peña was born in Łódź.", True),
        ("The sign says 東京.", True),
        ("Ich habe den Zug nicht gesehen.", False),
        ("El barco no llega por la tarde.", False),
        ("Лодка плывёт по реке.", False),
    ],
)
def test_language(text, english):
    assert is_english(text) == english


def test_the_length_limit_is_inclusive():
    assert list(select(["a" * 150, "a" * 151], 150, set(), Counter())) == ["a" * 150]


def test_real_english_is_rarely_taken_for_foreign(corpora):
    trees = list(read_trees(corpora / "ud-2.3/UD_English-EWT/en_ewt-ud-dev.conllu"))
    assert sum(not is_english(tree.text) for tree in trees) <= len(trees) // 1000
