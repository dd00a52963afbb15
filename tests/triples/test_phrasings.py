"""Holding a rewrite to the words that training had. The examples are model-written."""

import pytest

from nlg_recipes.languages import triple_language
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.phrasings import UNSAID, departures, fit_phrasings
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()


def facts_in(lines):
    return read_facts([Triple(*line.split(" | ")) for line in lines.split("; ")], ENGLISH)


TRAINING = [
    ("Ola | club | Sarn", "Ola plays for Sarn."),
    ("Siv | club | Amsel; Siv | mentor | Tor", "Siv plays for Amsel and was trained by Tor."),
    ("Tide | coverArtist | Ola", "The cover artist of Tide is Ola."),
    ("Siv | writingLanguage | Welsh", "Siv writes in Welsh."),
    ("Hall | location | Sarn; Sarn | country | Norway", "The Hall is in Sarn, Norway."),
    ("Mill | location | Amsel; Amsel | country | Chile", "The Mill is in Amsel, Chile."),
]
PHRASINGS = fit_phrasings(((facts_in(facts), text) for facts, text in TRAINING * 4), ENGLISH, {})


def test_a_word_goes_to_the_predicate_that_explains_it():
    assert PHRASINGS == {
        "club": ["play"],
        "country": [UNSAID],
        "cover artist": [],
        "location": [],
        "mentor": ["train by"],
        "writing language": ["writing"],
    }


def test_a_rare_word_is_not_learnt_nor_one_that_tells_the_subjects_kind():
    texts = ["Ebb was painted by Ola."] * 9 + ["Ebb was recorded by Ola."] * 3 + ["Ebb was mangled by Ola."]
    learnt = fit_phrasings(((facts_in("Ebb | artist | Ola"), text) for text in texts), ENGLISH, {})
    assert learnt == {"artist": ["record by"]}


def test_going_on_keeps_the_earlier_words():
    later = fit_phrasings([(facts_in("Ola | club | Sarn"), "Ola represents Sarn.")] * 3, ENGLISH, PHRASINGS)
    assert later == PHRASINGS | {"club": ["play", "represent"]}


@pytest.mark.parametrize(
    ("facts", "text", "faults"),
    [
        ("Pia | club | Dunlow; Pia | writingLanguage | Greek", "Pia played for Dunlow and wrote in Greek.", []),
        ("Dam | location | Dunlow; Dunlow | country | Peru", "The Dam is located in Dunlow, Peru.", []),
        ("Dam | location | Dunlow; Dunlow | country | Peru", "The Dam is a race in Dunlow, Peru.", ["adds race"]),
        ("Ebb | coverArtist | Pia", "Ebb is by Pia.", ["does not say cover artist"]),
        ("Pia | mentor | Teo", "Pia plays for Teo.", ["adds play", "does not say mentor"]),
        ("Pia | mentor | Teo", "Pia trained Teo.", ["adds train", "does not say mentor"]),
        ("Pia | patron | Teo", "Pia enjoys the patronage of Teo.", []),
    ],
)
def test_a_rewrite_has_its_predicates_words_and_no_others(facts, text, faults):
    assert list(departures(facts_in(facts), text, PHRASINGS, ENGLISH)) == faults


def test_an_editor_of_an_earlier_release_has_no_phrasings_and_is_not_held_to_any():
    assert not list(departures(facts_in("Pia | club | Sarn; Pia | mentor | Teo"), "Pia races for Sarn.", {}, ENGLISH))
