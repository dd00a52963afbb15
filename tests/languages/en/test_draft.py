"""The draft's clauses and sentences, by phenomenon. The examples are model-written."""

import csv
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.corpora.everyday import everyday_rows
from nlg_recipes.languages import triple_language
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()


def drafted(*sentences):
    """Each sentence is `s | p | o` lines, parted by semicolons."""
    triples = [[Triple(*line.split(" | ")) for line in re.split(r"(?<!&amp); ", sentence)] for sentence in sentences]
    return " ".join(ENGLISH.draft([read_facts(sentence, ENGLISH) for sentence in triples]))


def cases(table):
    return pytest.mark.parametrize(
        ("facts", "text"), [line.strip().split(" => ") for line in table.strip().split("\n")]
    )


@cases("""
    Oat Bar | containsNuts | false => Oat Bar does not contain nuts.
    Oat Bar | containsNuts | TRUE => Oat Bar contains nuts.
    Tallow Hall | wheelchairAccessible | false => Tallow Hall is not wheelchair accessible.
    Fernway Clinic | acceptsWalkIns | 0 => Fernway Clinic does not accept walk-ins.
    Chef Pan | dishwasher_safe | no => Chef Pan is not dishwasher safe.
    Flat 2 | petsAllowed | No => Flat 2 does not allow pets.
    Flat 2 | hasLift | "1"^^xsd:boolean => Flat 2 has a lift.
    Flat 2 | balcony | no => Flat 2 has no balcony.
    Flat 2 | balconies | 0 => Flat 2 has 0 balconies.
    Desk 4 | assemblyRequired | yes => Desk 4 requires assembly.
    Probe 5 | isOnline | N => Probe 5 is not online.
    Ola Brekke | isMember | yes => Ola Brekke is a member.
    Ola Brekke | canDrive | no => Ola Brekke cannot drive.
    Offer 9 | doesNotShip | false => Offer 9 ships.
    Oat Bar | allergens | None => Oat Bar has no allergens.
    Norway | countryCode | NO => The country code of Norway is NO.
""")
def test_yes_and_no(facts, text):
    assert drafted(facts) == text


@cases("""
    Tallow Hall | completionDate | 1894-05-02 => Tallow Hall was completed on 2 May 1894.
    Tallow Hall | completionDate | 1894-05 => Tallow Hall was completed in May 1894.
    Tallow Hall | completionDate | 2894-05 => The completion date of Tallow Hall is May 2894.
    Tallow Hall | completionDate | -0447-01-15 => Tallow Hall was completed on 15 January 447 BC.
    Theron | birthYear | -384 => Theron was born in 384 BC.
    Theron | birthDate | "-0384"^^xsd:gYear => Theron was born in 384 BC.
    Ola Brekke | birthDate | 1921-03-09T00:00:00Z => Ola Brekke was born on 9 March 1921.
    Dunlow Mills | foundingDate | +1887-00-00T00:00:00Z => Dunlow Mills was founded in 1887.
    Job 7 | startedAt | 2021-03-09T14:30:00Z => Job 7 started on 9 March 2021 at 14:30 UTC.
    Job 7 | deadline | 2021-02-30 => The deadline for Job 7 is 2021-02-30.
    Ashby Town | season | 2011-12 => The season of Ashby Town is 2011-12.
""")
def test_dates(facts, text):
    assert drafted(facts) == text


@cases("""
    Norvane | revenue | "52000"^^<http://dbpedia.org/datatype/usDollar> => Norvane has a revenue of 52,000 US dollars.
    Sarn | area | "42.5"^^<http://dbpedia.org/datatype/squareKilometre> => Sarn has an area of 42.5 square kilometres.
    Orrin | areaTotal | "1.25E7"^^xsd:double => Orrin has a total area of 12,500,000.
    Norvane | revenue | "3.4e+09"^^xsd:double => Norvane has a revenue of 3,400,000,000.
    Norvane | revenue_2023 | -$3.5 million => Norvane had a revenue of -$3.5 million in 2023.
    Gauge 7 | water_level_m | 3.42 => Gauge 7 has a water level of 3.42 m.
    Pesto | shelf life after opening | 5 days => Pesto has a shelf life of 5 days after opening.
    Flat 2 | numberOfRooms | 1 => Flat 2 has 1 room.
    Dunlow | postalCode | 104120 => The postal code of Dunlow is 104120.
    Stew 3 | cookTime | PT1H30M => Stew 3 has a cook time of 1 hour 30 minutes.
    Soil 3 | UV index | 8 => Soil 3 has a UV index of 8.
    Soil 3 | pH | 5.50 => Soil 3 has a pH of 5.50.
""")
def test_numbers_and_units(facts, text):
    assert drafted(facts) == text


@pytest.mark.parametrize(
    "code",
    [
        "O-",
        "AA+",
        ">18",
        "3.10.0",
        "ola_brekke_77",
        "=1+1",
        "1.200,5",
        "<extra_id_0>",
        "[",
        "007",
        "12E3",
        "j_smith",
        "MAX_SIZE",
        "SKU_12",
        "1.67e-27",
        "C#",
    ],
)
def test_codes_and_signs_come_out_as_they_went_in(code):
    assert drafted(f"Ola Brekke | mark | {code}") == f"The mark of Ola Brekke is {code}."


@cases(r"""
    Café Lumen | owner | Brekke &amp; Sons => The owner of Café Lumen is Brekke & Sons.
    Ren%C3%A9e_Valt | birthPlace | Dunlow => Renée Valt was born in Dunlow.
    Ola | nickname | "The \"Old Fox\"" => The nickname of Ola is The "Old Fox".
    Ola | motto | "R&amp;D_1"^^xsd:string => The motto of Ola is R&amp;D_1.
    Ola | website | https://example.org/a_b%20c => The website of Ola is https://example.org/a_b%20c.
    Task 1 | status | in_progress => The status of Task 1 is in progress.
    ALV_X-1 | knows | AZAL_PFK => ALV X-1 knows AZAL PFK.
    tidewire | maintainer | Oksana_Brell => tidewire is maintained by Oksana Brell.
""")
def test_escapes(facts, text):
    assert drafted(facts) == text


@pytest.mark.parametrize("value", ["", "null", "NaN", "N/A", "0000-00-00", "None", "unknown", '""', "-"])
def test_an_empty_value_is_no_fact(value):
    assert read_facts([Triple("Ola", "deathPlace", value)], ENGLISH) == [None]


@cases("""
    Ola | parentOf | Siv => Ola is a parent of Siv.
    Winter Tide | precededBy | Autumn Tide => Winter Tide was preceded by Autumn Tide.
    Nuria | influenced | Tomas => Nuria influenced Tomas.
    Rovers | lostTo | Calder => Rovers lost to Calder.
    Ketravole | inhibits | CYP3A4 => Ketravole inhibits CYP3A4.
    Gauge 7 | upstreamOf | Gauge 9 => Gauge 7 is upstream of Gauge 9.
    Pie | may contain traces of | shellfish => Pie may contain traces of shellfish.
    Kettle | hasPart | Lid 2 => Lid 2 is a part of Kettle.
    Episode 3 | partOfSeason | Winter => Episode 3 is part of the season Winter.
    Theo | member of political party | Green Union => Theo is a member of the political party Green Union.
    Headlock | instance of | TelevisionSeries => Headlock is a television series.
    Return Fund | return_2022 | -11.4% => The Return Fund had a return of -11.4% in 2022.
""")
def test_a_relation_stands_the_right_way_round(facts, text):
    assert drafted(facts) == text


@cases("""
    Desk 4 | width | 2 m; Desk 4 | depth | 1 m => Desk 4 has a width of 2 m and a depth of 1 m.
    Desk 4 | colour | red; Desk 4 | colour | blue => The colours of Desk 4 are red and blue.
    Loan 3 | lender | Ashgrove; Loan 3 | borrower | Teal => The lender of Loan 3 is Ashgrove, and its borrower is Teal.
    Port Ayr | country | Peru; Hall | location | Port Ayr => Port Ayr is in Peru, and Hall is located in Port Ayr.
    Hall | location | Port Ayr; Port Ayr | country | Peru => Hall is located in Port Ayr, which is in Peru.
    Dev Raman | role | designer; Dev Raman | worksFor | Lark => Dev Raman, whose role is designer, works for Lark.
""")
def test_clauses_are_joined(facts, text):
    assert drafted(facts) == text


@cases("""
    Malawi | lowest point | Shire River => The lowest point of Malawi is the Shire River.
    Petru | member of | Great Assembly of Alba => Petru is a member of the Great Assembly of Alba.
    Vermont | symbol | flag of Vermont => The symbol of Vermont is the flag of Vermont.
    Dev | role | Head of Design => The role of Dev is Head of Design.
    INC-2 | rootCause | expired certificate => The root cause of INC-2 is an expired certificate.
""")
def test_articles(facts, text):
    assert drafted(facts) == text


@cases("""
    Job 1 | salary_min | 50000 => Job 1 has a minimum salary of 50,000.
    Job 1 | wait_min | 5 => Job 1 has a wait of 5 minutes.
    Photo 1 | dateShot | 2019-05-04 => Photo 1 was shot on 4 May 2019.
    Ann | hasGrade | F => The grade of Ann is F.
    Ann | vote | No => The vote of Ann is No.
    Clinic 1 | no_shows | 3 => Clinic 1 has 3 no-shows.
    Acme | profit_last_year | -300 => Acme had a profit of -300 last year.
    Form 1 | academic_year | 2011-12 => The academic year of Form 1 is 2011-12.
    Inn 1 | rating | 4 (Good) => Inn 1 has a rating of 4 (Good).
    Plan 1 | billed | annually => Plan 1 is billed annually.
    Shop 1 | closedOn | Mondays => Shop 1 is closed on Mondays.
    Course 1 | seats left | 0 => Course 1 has 0 seats left.
    Ann | customer_since | 2016 => Ann has been a customer since 2016.
    Plan 1 | autoRenews | no => Plan 1 does not renew automatically.
    Bob | diagnosed | asthma => Bob was diagnosed with asthma.
""")
def test_what_only_looks_like_a_unit_an_answer_or_a_date(facts, text):
    assert drafted(facts) == text


def test_a_relative_clause_follows_only_its_own_subject():
    text = drafted("Ann | hometown | York; Ann | birthPlace | New York; York | mayor | Bo")
    assert text.endswith("was born in New York, and the mayor of York is Bo.")


def test_it_stands_for_a_thing_and_no_pronoun_for_a_name():
    assert drafted("Desk 4 | width | 2 m", "Desk 4 | replaces | Desk 3").endswith(". It replaces Desk 3.")
    assert drafted("Grace Hall | manages | Sam", "Grace Hall | knows | Ana").endswith(". Grace Hall knows Ana.")


def test_every_draft_of_the_everyday_sets_has_its_values_and_passes_the_rules():
    for row in everyday_rows("validation"):
        facts = read_facts([Triple(*triple) for triple in row["triples"]], ENGLISH)
        passage = [[facts[index] for index in sentence] for sentence in row["plan"]]
        assert ENGLISH.changes(passage, " ".join(ENGLISH.draft(passage)), ()) == [], row["id"]


WORDS = "is has was not no of by to in per number count date can does a the first works made safe due _ - ( 7 % É"


@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)
    | st.text(min_size=1).filter(str.strip),
    st.sampled_from(["Oy", "no", "yes", "12", "1", "1984", "3 kg", "2001-02-03", "{subject}", "a b"]),
)
def test_any_predicate_gets_a_complete_clause(predicate, value):
    (fact,) = read_facts([Triple("Sx", predicate, value)], ENGLISH)
    clause = ENGLISH.clause(fact)
    assert "Sx" in clause
    assert fact.value.kind in ("yes", "no") or fact.object in clause


def test_real_predicates_get_complete_clauses(corpora):
    with (corpora / "schemaorg/properties.tsv").open() as file:
        names = [row["label"] for row in csv.DictReader(file, delimiter="\t")]
    triples = [Triple("Sx", name, value) for name in names for value in ("Oy", "12", "false", "2001-02-03")]
    for line in (corpora / "quintd-wikidata/inputs.jsonl").read_text().splitlines():
        triples += [Triple(*triple) for triple in json.loads(line)["triples"]]
    assert [fact.triple for fact in read_facts(triples, ENGLISH) if ENGLISH.lacks(fact, ENGLISH.clause(fact))] == []
