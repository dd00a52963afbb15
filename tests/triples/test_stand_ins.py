import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.languages import triple_language
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.names import mend_names
from nlg_recipes.triples.passage import draft_source, paragraphs, triple_source
from nlg_recipes.triples.stand_ins import StandIns
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()
AWKWARD = [
    "São",
    "Sao",
    "Łódź",
    "北京",
    "</s>",
    "<extra_id_0>",
    "{x}",
    "*",
    "|",
    "+",
    "Zoran",
    "Thě",
    "(Ñu)",
    "a~b",
    "7",
]


@pytest.fixture(scope="module")
def codec(tiny_t5):
    return SubwordCodec(AutoTokenizer.from_pretrained(tiny_t5))


def source(passage, writable):
    return triple_source([read_facts(sentence, ENGLISH) for sentence in passage], writable, ENGLISH)[0]


def copied(codec, text):
    return codec.text(codec.targets([text])[0]).strip()


@given(st.lists(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map(" ".join), min_size=3, max_size=3))
def test_any_value_survives_the_tokenizer_and_changes_no_structure(codec, values):
    triple = Triple(*values)
    stand_ins = StandIns([triple], codec.can_write, ENGLISH)
    star, *words = source([[triple]], codec.can_write).split()
    assert (star, [word for word in words if word in "*|+"]) == ("*", ["|", "|"])
    for value in triple:
        assert stand_ins.restore(copied(codec, f"The {stand_ins.hide(value)} is.")) == f"The {value} is."


@given(st.lists(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map(" ".join), min_size=2, max_size=2))
def test_a_draft_survives_the_tokenizer_and_has_a_star_for_each_sentence(codec, values):
    passage = [read_facts([Triple(values[0], "worksFor", values[1])], ENGLISH)]
    written, stand_ins = draft_source(passage, codec.can_write, ENGLISH)
    assert written.split().count("*") == 1
    assert stand_ins.restore(copied(codec, written[2:])) == ENGLISH.draft(passage)[0]


def test_a_name_keeps_its_plain_letters_where_they_are_unambiguous(codec):
    triples = [Triple("São Brás", "twin", "Łódź"), Triple("Lodz", "site", "https://example.org/a_b")]
    assert source([triples], codec.can_write) == ("* Sao Brás | twin | Velan + Lodz | site | Zoran")


def test_a_source_marks_sentences_and_words_dates():
    triples = [Triple("Ola", "born", "1961-11-08"), Triple("Ola", "code", "2020-13-01"), Triple("Ola", "job", "pilot")]
    written = source([triples[:2], triples[2:]], str.isascii)
    assert written == "* Ola | born | November 8, 1961 + code | 2020-13-01 * Ola | job | pilot"


def test_a_long_plan_has_a_paragraph_for_each_topic_and_tells_nothing_twice():
    triples = [Triple(subject, f"p{n}", f"{subject}{n}") for subject, size in (("a", 9), ("b", 2)) for n in range(size)]
    facts = read_facts(triples, ENGLISH)
    found = paragraphs([*facts, facts[0]], [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11]])
    assert found == [[[facts[0:3], facts[3:6]], [facts[6:9]]], [[facts[9:]]]]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Wrenmore lies in Orrinia.", "Wrenmoor lies in Orrinia."),
        ("Wrenmoor is an Orrinian town.", "Wrenmoor is an Orrinian town."),
        ("Dunlow lies in Orrinia.", "Dunlow lies in Orrinia."),
    ],
)
def test_only_a_slip_in_a_name_is_mended(text, mended):
    assert mend_names(text, [Triple("Wrenmoor", "country", "Orrinia")], ENGLISH) == mended
