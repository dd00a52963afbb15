"""The rules that hold an edit to its facts. The examples are model-written."""

import pytest

from nlg_recipes.languages import triple_language
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()


def facts_in(lines):
    return read_facts([Triple(*line.split(" | ")) for line in lines.split("; ")], ENGLISH)


@pytest.mark.parametrize(
    ("facts", "right", "wrong"),
    [
        (
            "Pan | width | 9 cm; Pan | depth | 6 cm",
            "The Pan is 6 cm deep and 9 cm wide.",
            "The Pan is 9 cm deep and 6 cm wide.",
        ),
        ("Ola | age | 30; Siv | age | 40", "Ola is aged 30 and Siv 40.", "Ola is aged 40 and Siv 30."),
        (
            "Bar | containsNuts | yes; Bar | containsSoy | no",
            "Bar contains nuts but no soy.",
            "Bar contains soy but no nuts.",
        ),
        ("Welsh language | spokenIn | Sarn", "Welsh is spoken in Sarn.", "A language is spoken in Sarn."),
        (
            "Port Sarn Airport | cityServed | Port Sarn",
            "Port Sarn Airport serves Port Sarn.",
            "Port Sarn is an airport that serves Port Sarn.",
        ),
        ("Ann | grade | A", "Ann has a grade of A.", "Ann has a grade of B."),
        ("Paul | knows | Siv", "Paul knows Siv.", "Paula knows Siv."),
        (
            "Down Jacket | rating | -10 °C",
            "The Down Jacket is rated for -10 °C.",
            "The Down Jacket is rated for 10 °C.",
        ),
        ("Skyway | flies to | Oslo", "Skyway flies to Oslo.", "Skyway flies from Oslo."),
        ("Dam | output | 5 MW", "The Dam has a 5 MW output.", "The Dam has a 5 mW output."),
        (
            "Trail 1 | bestMonth | August",
            "The best month for Trail 1 is August.",
            "Trail 1 is the best month in August.",
        ),
        ("Tower 1 | client | Lumen", "Lumen is the client of Tower 1.", "Tower 1 is a client of Lumen."),
        ("Tide | license | MIT", "Tide has the MIT license.", "Tide is licensed by MIT."),
        ("Box 1 | consignee | Roast", "The consignee of Box 1 is Roast.", "The consignor of Box 1 is Roast."),
        (
            "Ad 1 | rate | 3%; Ad 1 | beat | Ad 2; Ad 2 | rate | 2%",
            "Ad 1 has a rate of 3% and beat Ad 2, which has a rate of 2%.",
            "Ad 1 has a rate of 3% and beat Ad 2 by 2%.",
        ),
        (
            "Dev | role | chef; Dev | reportsTo | Ruth",
            "Dev's role is chef and Dev reports to Ruth.",
            "Dev's role is chef and reports to Ruth.",
        ),
        ("Deal 1 | buyer | Vessa", "The buyer in Deal 1 is Vessa.", "Deal 1 was bought by Vessa."),
        (
            "Plan 1 | insurer | Evermoor; Evermoor | ratio | 2%",
            "The insurer of Plan 1 is Evermoor. Evermoor has a ratio of 2%.",
            "The insurer of Plan 1 is Evermoor. It has a ratio of 2%.",
        ),
        (
            "Oren | attends | Holt; Oren | studies | law; Holt | admits | Siv",
            "Oren attends Holt and studies law. Holt admits Siv.",
            "Oren attends Holt, which studies law. Holt admits Siv.",
        ),
        ("Pan | price | £64", "The Pan costs 64 pounds.", "The Pan costs 64."),
        ("Pan | weight | 2 kg", "The Pan weighs 2 kg.", "The Pan weighs 2 g."),
        ("Tarn | low | -2 °C", "Tarn has a low of -2°C.", "Tarn has a low of 2 °C."),
        ("Ola | bloodType | O-", "Ola has blood type O-.", "Ola has blood type O."),
        ("INC-8 | owner | Ola", "Ola owns INC-8.", "Ola owns Inc-8."),
        ("Arsa | built | -0447-01-15", "Arsa was built on 15 January 447 BC.", "Arsa was built on 15 January 447."),
        ("Pan | dishwasher_safe | no", "The Pan isn't dishwasher safe.", "The Pan is dishwasher safe."),
        ("Pan | insured | yes", "The Pan is insured.", "The Pan is insured by yes."),
        ("Pie | may contain | nuts", "The Pie may contain nuts.", "The Pie contains nuts."),
        ("Jam | life after opening | 5 days", "Jam has a life of 5 days after opening.", "Jam has a life of 5 days."),
        ("Sofia | succeeded | Walter", "Walter was succeeded by Sofia.", "Sofia was succeeded by Walter."),
        ("Ola | parentOf | Siv", "Ola is the parent of Siv.", "Siv is the parent of Ola."),
        ("Ola | manager | Siv", "Siv is the manager of Ola.", "Ola is the manager of Siv."),
        ("Ola | knows | Siv", "Ola knows Siv.", "Ola knows Siv from Dunlow."),
        ("Ola | knows | Siv", "Ola knows Siv.", "Ola knows Siv since 1999."),
        (
            "Ola | knows | Siv; Ola | gender | male",
            "Ola's gender is male and he knows Siv.",
            "Ola's gender is male and she knows Siv.",
        ),
    ],
)
def test_a_change_of_meaning_is_found_and_a_rewording_passes(facts, right, wrong):
    assert ENGLISH.changes([facts_in(facts)], right, ()) == []
    assert ENGLISH.changes([facts_in(facts)], wrong, ())


@pytest.mark.parametrize(
    "form", ["9 {name} 2024", "{name:.3} 9, 2024", "09/0{number}/2024", "2024 - 0{number} - 09", "2024 0{number} 09"]
)
def test_a_date_needs_its_month(form):
    (fact,) = facts_in("Orla | opened | 2024-03-09")
    assert not ENGLISH.lacks(fact, f"Orla opened on {form.format(name='March', number=3)}.")
    assert ENGLISH.lacks(fact, f"Orla opened on {form.format(name='April', number=4)}.")


def test_only_a_familiar_predicate_may_lose_its_words():
    passage, text = [facts_in("Ashby Town | ground | Elm Park")], "Ashby Town play at Elm Park."
    assert ENGLISH.changes(passage, text, ["ground"]) == []
    assert "loses words of ground" in ENGLISH.changes(passage, text, [])


def test_a_guessed_pronoun_becomes_the_name():
    facts, text = facts_in("Dev Raman | manages | Ana; Dev Raman | role | chef"), "He manages Ana. His role is chef."
    assert ENGLISH.without_guessed_gender(text, facts) == "Dev Raman manages Ana. Dev Raman's role is chef."


def test_slips_of_form_are_mended():
    facts = facts_in("tidewire | size | 2 MB; tidewire | age | 3 years; tidewire | madeIn | Oslo")
    text = "Tidewire has a size of 2 MB, an age of 3 years and was made in Oslo."
    assert ENGLISH.mended(text, facts) == "tidewire has a size of 2 MB and an age of 3 years, and was made in Oslo."


def test_a_second_verb_needs_no_guessed_pronoun():
    facts = facts_in("Dev Raman | role | chef; Dev Raman | birthPlace | Oslo")
    text = "Dev Raman is a chef and he was born in Oslo."
    assert ENGLISH.without_guessed_gender(text, facts) == "Dev Raman is a chef and was born in Oslo."


def test_a_date_in_figures_is_spelled_out():
    text = ENGLISH.mended("Ola was born on 1861-05-02.", facts_in("Ola | birthDate | 1861-05-02"))
    assert text == "Ola was born on 2 May 1861."


def test_a_familiar_fact_may_not_go_to_another_subject_either():
    maker, place, size = facts_in("Kettle | maker | Amsel; Amsel | location | Dunlow; Kettle | capacity | 2 litres")
    text = "Kettle is made by Amsel. Amsel is located in Dunlow. It has a capacity of 2 litres."
    found = ENGLISH.changes([[maker], [place], [size]], text, ["maker", "location", "capacity"])
    assert found == ["gives capacity to another subject"]


@pytest.mark.parametrize(
    ("facts", "right", "wrong"),
    [
        (
            "Hall | location | Dunlow, Texas; Dunlow, Texas | isPartOf | Sarn County",
            "The Hall is in Dunlow, which is part of Sarn County.",
            "The Hall is part of Sarn County. Dunlow is where the Hall is.",
        ),
        (
            "Tor | genre | Drone rock; Drone rock | origin | Folk; Tor | label | Amsel",
            "Tor is on Amsel and plays drone rock, which comes from Folk.",
            "Tor plays drone rock, which is on Amsel. Folk is the origin of drone rock.",
        ),
        (
            "Tor | club | A.C. Sarn; A.C. Sarn | manager | Siv",
            "Tor plays for AC Sarn. AC Sarn is managed by Siv.",
            "Tor plays for AC Sarn and is managed by Siv.",
        ),
        (
            "Raid 4 | date | 1709-07-12; Raid 4 | isPartOf | Salt War; Salt War | place | Sarn",
            "Raid 4, on July 12, 1709, was part of the Salt War, which took place in Sarn.",
            "Raid 4 was part of the Salt War, which took place in Sarn on July 12, 1709.",
        ),
        (
            "Low Tide (novel) | author | Siv; Siv | residence | Oslo",
            "Low Tide is by Siv, who lives in Oslo.",
            "Low Tide is by Siv. It is in Oslo.",
        ),
    ],
)
def test_a_subject_is_known_by_a_short_form_of_its_name(facts, right, wrong):
    passage = [facts_in(facts)]
    familiar = [fact.triple.predicate for fact in passage[0]]
    assert ENGLISH.changes(passage, right, familiar) == []
    assert any("to another subject" in change for change in ENGLISH.changes(passage, wrong, familiar))


@pytest.mark.parametrize(
    ("facts", "text", "mended"),
    [
        ("Dam | length | 17468.8 m", "The Dam is 1746.8 m long.", "The Dam is 17,468.8 m long."),
        ("Map | oclcNumber | 418875923", "Its number is 4188875923.", "Its number is 418875923."),
        ("Map | oclcNumber | 418875923", "Its number is 99120044.", None),
        ("Dam | length | 17468 m; Dam | width | 17469 m", "It is 17460 m long and as wide.", None),
        ("Dam | length | 17468 m; Dam | width | 17469 m", "It is 17469 m long and 17469 m wide.", None),
        ("Hall | architect | Ömer Gündüz", "It is by Omer Gundüz.", "It is by Ömer Gündüz."),
        ("René | knows | Rene", "René knows Rene.", None),
        (
            "Sarn Regional Airport | city | Sarn",
            "Sarn regional airport is in Sarn.",
            "Sarn Regional Airport is in Sarn.",
        ),
        ("Tor | contract | Full Time", "Tor works full time.", None),
    ],
)
def test_only_a_slip_in_copying_a_value_is_mended(facts, text, mended):
    assert ENGLISH.mended(text, facts_in(facts)) == (mended or text)


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("Ola Brekke is a law student whose notable student is Siv.", "repeats student"),
        ("Ola Brekke studied law with Ola Brekke's notable student Siv.", "has a name in the place of a pronoun"),
        ("Ola Brekke works in law, and Ola Brekke's notable student is Siv.", None),
    ],
)
def test_a_word_or_a_name_may_not_be_said_once_more(text, change):
    facts = facts_in("Ola Brekke | field | law; Ola Brekke | notableStudent | Siv")
    assert ENGLISH.changes([facts], text, ["field", "notable student"]) == [change] * bool(change)


@pytest.mark.parametrize(
    ("facts", "right", "wrong"),
    [
        ("Tide | activeYearsStartYear | 2009", "Tide has been active since 2009.", "Tide was active in 2009."),
        ("Car 9 | productionEndYear | 1978", "Car 9 was produced until 1978.", "Car 9 was produced in 1978."),
        ("Tide | formerMember | Ola", "Ola used to be a member of Tide.", "Ola is a member of Tide."),
        ("Mill | visitorsPerYear | 900", "The Mill has 900 visitors a year.", "The Mill has a visitor count of 900."),
    ],
)
def test_even_a_familiar_predicate_keeps_its_qualifier(facts, right, wrong):
    passage = [facts_in(facts)]
    familiar = [passage[0][0].triple.predicate]
    assert ENGLISH.changes(passage, right, familiar) == []
    assert ENGLISH.changes(passage, wrong, familiar)


def test_a_year_may_not_date_a_second_fact():
    facts = facts_in("Ola | birthDate | 1952-07-29; Ola | almaMater | Sarn College")
    text, familiar = "Ola was born on 29 July 1952 and studied at Sarn College", {"birth date", "alma mater"}
    assert ENGLISH.changes([facts], f"{text}.", familiar) == []
    assert ENGLISH.changes([facts], f"{text} in 1952.", familiar) == ["repeats 1952"]


@pytest.mark.parametrize(("subject", "is_it"), [("Mira (singer)", False), ("Mira (album)", True)])
def test_a_calling_in_brackets_shows_a_person(subject, is_it):
    first, second = facts_in(f"{subject} | genre | Jazz; {subject} | releaseFormat | vinyl")
    assert (" its " in ENGLISH.draft([[first, second]])[0]) == is_it
