import pytest
from facts import LIGHT, LIGHT_PLAN, LIGHT_TEXT
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en.mentions import missing_triples
from nlg_recipes.triples.alignment import align
from nlg_recipes.triples.plans import plan_fault
from nlg_recipes.triples.triple import Triple


def lacks(value, text):
    return missing_triples([Triple("Tove", "has", value)], f"Tove has {text}.") == [0]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("1894-05-02", "May 2nd, 1894"),
        ("1894-05-02", "02/05/1894"),
        ('"12500.0"(kilograms)', "12,500 kg"),
        ("3200000", "3.2 million"),
        ("4", "four"),
        ("0.25", "a share of .25"),
        ("1998–99_Coastal_League", "the 1998-1999 Coastal League"),
        ("Gull_(novel)", "Gull"),
        ("Amsel,_Norland", "Amsel"),
        ("K._T._Ovesen", "K.T. Ovesen"),
        ("United_States_Coast_Guard", "the U.S. Coast Guard"),
        ("Italy", "an Italian boat"),
        ("Denmark", "a Danish boat"),
        ("Frisian_language", "Frisian"),
        ("Royal_Harbour_Board", "the RHB"),
        ("Inês", "Ines"),
        ("+", "a plus"),
        ("-12", "minus 12"),
        ("-12", "−12"),
        ("12", "a range of 10-12"),
    ],
)
def test_a_value_is_found_as_english_writes_it(value, text):
    assert not lacks(value, text)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("1894-05-02", "May 3rd, 1894"),
        ("1894-05-02", "1894"),
        ("12500", "125,000"),
        ("1.5", "15"),
        ("Harbour_Tug_Number_12", "Harbour Tug Number 21"),
        ("Conceição", "Conceiço"),
        ("Karin_Ovesen", "Karin Dorr"),
        ("Rope, tar and canvas", "rope"),
        ("Car", "a card"),
        ("-12", "12"),
        ("12", "-12"),
        ("-5.4%", "5.4%"),
        ("AA+", "AA"),
        ("O-", "O"),
        (">18", "18"),
        ("1.200,5", "1.200"),
    ],
)
def test_a_changed_or_cut_value_is_missing(value, text):
    assert lacks(value, text)


def test_every_triple_of_a_missing_value_is_reported():
    assert missing_triples(LIGHT, LIGHT_TEXT) == []
    assert missing_triples(LIGHT, LIGHT_TEXT.replace("Port Amsel", "a town")) == [0, 2]


def test_a_plan_is_derived_from_a_text():
    assert align(LIGHT, LIGHT_TEXT, triple_language()) == LIGHT_PLAN


def test_a_full_stop_in_a_value_ends_no_sentence():
    triples = (Triple("Tide_Notes", "abbreviation", '"Tid. Not."'), Triple("Tide_Notes", "editor", "Ola_Brekke"))
    assert align(triples, "Tide Notes, or Tid. Not. for short, is edited by Ola Brekke.", triple_language()) == [[0, 1]]


@given(st.lists(st.sampled_from(LIGHT), min_size=1, max_size=8), st.text() | st.just(LIGHT_TEXT))
def test_a_derived_plan_is_valid_for_any_text(triples, text):
    assert plan_fault(align(triples, text, triple_language()), len(triples)) is None
