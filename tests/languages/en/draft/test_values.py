"""How a draft writes dates, numbers, units, codes and names. The examples are model-written."""

import pytest
from drafts import ENGLISH, cases, drafted

from nlg_recipes.languages.en import values
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple


@cases("""
    Tallow Hall | completionDate | 1894-05-02 => Tallow Hall was completed on 2 May 1894.
    Tallow Hall | completionDate | 1894-05 => Tallow Hall was completed in May 1894.
    Tallow Hall | completionDate | 2894-05 => The completion date of Tallow Hall is May 2894.
    Tallow Hall | completionDate | -0447-01-15 => Tallow Hall was completed on 15 January 447 BC.
    Theron | birthYear | -384 => Theron was born in 384 BC.
    Theron | birthDate | "-0384"^^xsd:gYear => Theron was born in 384 BC.
    Ola Brekke | birthDate | 1921-03-09T00:00:00Z => Ola Brekke was born on 9 March 1921.
    Crate 9 | ship_from | Dunlow => Crate 9 is shipped from Dunlow.
    Pears at Dusk | inception | 1908 => Pears at Dusk dates from 1908.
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
    Sarn | area | 18.6 square kilometre => Sarn has an area of 18.6 square kilometres.
    Sarn | elevation above sea level | 874 metre => Sarn is 874 metres above sea level.
    Sarn | depth | 6 foot => Sarn has a depth of 6 feet.
    Sarn | depth | 1 metre => Sarn has a depth of 1 metre.
    Tram 4 | speed | 70 kilometre per hour => Tram 4 has a speed of 70 kilometres per hour.
    Orrin | rating | 4 star => Orrin has a rating of 4 star.
    Orrin | address | 8 mile => The address of Orrin is 8 mile.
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


@cases("""
    Gene 4 | chromosome | 7 => The chromosome of Gene 4 is 7.
    Hub 2 | max_paired_devices | 50 => Hub 2 has a maximum of 50 paired devices.
    Bar 1 | protein_g_per_100g | 11 => Bar 1 has 11 g of protein per 100g.
    Car 3 | co2_g_per_km | 92 => The CO2 of Car 3 is 92 g/km.
    Node 8 | uptime_days | 212 => Node 8 has an uptime of 212 days.
    Ann | sick_days | 4 => Ann has 4 sick days.
    Invoice 3 | daysOverdue | 12 => Invoice 3 is 12 days overdue.
    Inn 1 | distanceToBeach | 300 m => Inn 1 is 300 m from the beach.
    Ad 1 | awareness_after | 37% => Ad 1 has an awareness of 37% after.
    Ann | lengthOfStay_days | 4 => Ann's length of stay is 4 days.
    Ann | avg_assists_per_game | 8.3 => Ann has an average of 8.3 assists per game.
    Ann | free_throw_pct | 87 => Ann has a free throw percentage of 87%.
    Ann | medalsWon | 4 => Ann has won 4 medals.
    Ward 2 | seen_within_4h | 94% => Ward 2's percentage seen within 4 hours is 94%.
""")
def test_counts_measures_and_labels(facts, text):
    assert drafted(facts) == text


@pytest.mark.parametrize(
    ("typed", "is_future"),
    [("3 September 2026", False), ("May 2026", False), ("October 14, 2026", False), ("16 October 2026", True)],
)
def test_a_typed_date_of_this_year_is_read_to_the_day(typed, is_future):
    (fact,) = read_facts([Triple("Sx", "held", typed)], ENGLISH)
    assert values.is_future(fact.value) is is_future


@cases("""
    Order 7 | order total | £70 => Order 7 has an order total of £70.
    Loan 7 | rate_fixed_until | August 2027 => The rate of Loan 7 is fixed until August 2027.
    Ann Lee | promoted to | senior buyer => Ann Lee was promoted to senior buyer.
    Ann Lee | draftedBy | Tarnwick Otters => Ann Lee was drafted by the Tarnwick Otters.
    Orme Ltd | isSme | true => Orme Ltd is an SME.
    Mark 7 | Nice class | 25 => The Nice class of Mark 7 is 25.
""")
def test_terms_keep_their_form(facts, text):
    assert drafted(facts) == text


@cases("""
    Lab 2 | basedIn | Waco, Texas; Lab 2 | rooms | 3 => Lab 2 is based in Waco, Texas, and has 3 rooms.
    Flat 9, Elm Court | furnished | yes => Flat 9, Elm Court, is furnished.
    Goodbye, Summer | pages | 90 => Goodbye, Summer has 90 pages.
    App 2 | platform | iOS, Android => The platforms of App 2 are iOS and Android.
    Orme Ltd | operates in | Peru, Chile, Cuba => Orme Ltd operates in Peru, Chile and Cuba.
""")
def test_a_comma_in_a_value_opens_an_aside_or_a_list(facts, text):
    assert drafted(facts) == text
