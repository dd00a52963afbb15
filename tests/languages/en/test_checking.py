import random

import pytest

from nlg_recipes.corpora.everyday import everyday_rows
from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en import checking
from nlg_recipes.pipelines.examination import Examination
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple


def facts(*lines):
    return read_facts((Triple(*line.split(" | ")) for line in lines), triple_language())


@pytest.mark.parametrize("recase", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Vale works for Orla Inc. in Zone B.", "It weighs 2.5 kg!", "Is it in the U.S.?"],
        ["It appeared in Proc. Natl. Acad. last year .", "Yahoo! owns it ."],
        ['He said "stop."', "Nobody did"],
    ],
)
def test_sentences_are_found_in_any_letter_case(sentences, recase):
    given = facts("Paper | journal | Proc. Natl. Acad.", "Paper | owner | Yahoo!")
    assert checking.split_text(recase(" ".join(sentences)), given) == list(map(recase, sentences))


def test_a_text_takes_the_letter_case_of_its_facts():
    casing = checking.Casing(facts("The Orla iPad | rating | AA+"))
    assert casing("THE ORLA IPAD IS THE ONE RATED aa+.") == "The Orla iPad is the one rated AA+."


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("depth | -12 m", "It is -12 m deep.", "It is 12 m deep."),
        ("growth | -7%", "It shrank 7%.", "It grew 7%."),
        ("growth | 7%", "It grew 7%.", "Its growth is -7%."),
        ("sales | 1200000", "It sold 1.2 million.", "It sold 1.3 million."),
        ("opened | 2024-03-09", "It opened on March 9, 2024.", "It opened on 9 May 2024."),
        ("hours | 17:00-19:00", "It is open from 17:00 to 19:00.", "It is open from 17:00 to 18:00."),
        ("closes | 19:00", "It closes at 7 pm.", "It closes at 17:00."),
        ("reopened | 2", "It was reopened twice.", "It was reopened 3 times."),
        ("rating | AA+", "It is rated aa+.", "It is rated AA."),
        ("version | 3.10.0", "It is at 3.10.0.", "It is at 3.10.01."),
    ],
)
def test_an_exact_value_must_be_there_in_some_form(fact, right, wrong):
    (given,) = facts(f"Orla | {fact}")
    assert not checking.lacks_exact_value(given, right)
    assert not checking.has_stray_number(right, checking.given_numbers([given]))
    assert checking.lacks_exact_value(given, wrong)


def test_a_number_that_no_fact_has_is_stray():
    given = checking.given_numbers(facts("Tab 11 | revenue_2023 | 1500", "Tab 11 | timeout | 60 seconds"))
    assert not checking.has_stray_number("Tab 11 made 1,500 in 2023, with a 60-second timeout and no CO2.", given)
    assert checking.has_stray_number("Tab 11 made 1,500 in 2024.", given)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_draft_passes_without_the_model_whatever_its_plan(size):
    rng = random.Random(size)
    for row in everyday_rows("train")[size::30]:
        given = list(filter(None, read_facts((Triple(*triple) for triple in row["triples"]), triple_language())))
        order = sorted(rng.sample(given, len(given)), key=lambda fact: fact.subject)
        text = " ".join(triple_language().draft([order[start : start + size] for start in range(0, len(order), size)]))
        assert Examination(given, text).evidence({}).score == 1


def test_a_draft_of_other_facts_goes_to_the_model():
    given = facts("Ann Orla | employs | Bo Vale")
    turned = triple_language().clause(*facts("Bo Vale | employs | Ann Orla"))
    assert Examination(given, turned).questions == [(turned, (triple_language().clause(*given),))]
