"""The draft's clauses and sentences, by phenomenon. The examples are model-written."""

import csv
import json
import random
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_recipes.corpora.everyday import everyday_rows
from nlg_recipes.languages import triple_language
from nlg_recipes.languages.en import values
from nlg_recipes.triples.facts import read_facts
from nlg_recipes.triples.triple import Triple

ENGLISH = triple_language()


@pytest.fixture(autouse=True)
def _fixed_day(monkeypatch):
    """A draft's tense depends on the day, and no test may."""
    monkeypatch.setattr(values, "date", type("Day", (date,), {"today": staticmethod(lambda: date(2026, 10, 15))}))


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


@cases("""
    Acme Ltd | sourcesFishFrom | Penhale => Acme Ltd sources fish from Penhale.
    Motion 4 | votesFor | 12 => Motion 4 has 12 votes for.
    Repo 1 | stars | 40 => Repo 1 has 40 stars.
    Cabin 7 | sleeps | 4 => Cabin 7 sleeps 4.
    Show 2 | airs | weekdays => Show 2 airs on weekdays.
    Laptop 9 | warrantyExpires | 2126-08-14 => The warranty of Laptop 9 expires on 14 August 2126.
    Gala 3 | doorsOpen | 19:00 => The doors of Gala 3 open at 19:00.
    Taxi 7 | beltReplaced | 2023-08-25 => The belt of Taxi 7 was replaced on 25 August 2023.
    Vial 3 | storeBelow | 25 °C => Vial 3 should be stored below 25 °C.
    Claim 5 | awaiting | approval => Claim 5 is awaiting approval.
    Pump 2 | backupFor | Pump 1 => Pump 2 is a backup for Pump 1.
    Salt 4 | solubleIn | ethanol => Salt 4 is soluble in ethanol.
""")
def test_verbs_are_told_from_nouns(facts, text):
    assert drafted(facts) == text


@cases("""
    Order 5 | placedOn | 3 May 2020 => Order 5 was placed on 3 May 2020.
    Order 5 | scheduledFor | 3 May 2120 => Order 5 is scheduled for 3 May 2120.
    Ann | withdrewOn | 2023-05-30 => Ann withdrew on 30 May 2023.
    Ann | swornIn | 2023-01-10 => Ann was sworn in on 10 January 2023.
    Hall 1 | builtIn | Bergen => Hall 1 was built in Bergen.
    Ann Orla | taughtAt | Graz => Ann Orla taught at Graz.
    Course 2 | taughtAt | Graz => Course 2 is taught at Graz.
    Tool 1 | writtenIn | Rust => Tool 1 is written in Rust.
    Gauge 7 | monitoredSince | 1963 => Gauge 7 has been monitored since 1963.
    Pump 2 | lastOverhaul | 2023-08-21 => The last overhaul of Pump 2 was on 21 August 2023.
    Pump 2 | nextOverhaul | 2023-08-21 => The next overhaul of Pump 2 is on 21 August 2023.
""")
def test_tense_and_voice(facts, text):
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


@cases("""
    Disk 3 | recyclable | no => Disk 3 is not recyclable.
    Order 8 | giftWrapped | yes => Order 8 is gift wrapped.
    Laptop 9 | diskEncrypted | no => The disk of Laptop 9 is not encrypted.
    Pass 2 | roadOpen | no => The road of Pass 2 is not open.
    Trial 4 | endpointMet | no => Trial 4 did not meet the endpoint.
    Ann Orla | notary | yes => Ann Orla is a notary.
    Flat 2 | dishwasher | yes => Flat 2 has a dishwasher.
    Pill 6 | takeWithFood | no => Pill 6 does not have to be taken with food.
    Ann | mustAttend | no => Ann does not have to attend.
""")
def test_a_flag_says_what_the_subject_is_has_or_does(facts, text):
    assert drafted(facts) == text


@cases("""
    Bed 4 | sowIndoors | March => The "sow indoors" entry for Bed 4 is March.
    Lead 9 | doNotCall | yes => Lead 9 is marked "do not call".
    Lead 9 | nextStep | send proposal => The next step of Lead 9 is "send proposal".
""")
def test_what_no_rule_reads_is_quoted(facts, text):
    assert drafted(facts) == text


@cases("""
    north greenhouse | heated | no => The north greenhouse is not heated.
    invoice 2291 | assignedTo | billing team => Invoice 2291 is assigned to the billing team.
    Hard drives | contains | steel, glass => The Hard drives contain steel and glass.
    Van 2 | bodyType | hatchback => The body type of Van 2 is hatchback.
    Ann | holdsStakeIn | Ferro => Ann holds a stake in Ferro.
    Ann | paysBy | bank transfer => Ann pays by bank transfer.
""")
def test_common_nouns(facts, text):
    assert drafted(facts) == text


@cases("""
    Job 8 | priority | high; Job 8 | raisedBy | Lena => Job 8 was raised by Lena, and its priority is high.
    Ann | birthDate | 1902-03-17; Ann | birthPlace | Leeds => Ann was born in Leeds on 17 March 1902.
    Ann | birthPlace | Leeds; Ann | birthYear | 1902 => Ann was born in Leeds in 1902.
    Ann | died | 1950; Ann | occupation | cook => Ann was a cook and died in 1950.
    Plan 2 | dedicatedManager | yes => Plan 2 has a dedicated manager.
    Ann | nationality | Danish; Ann | role | cook => Ann's nationality is Danish, and Ann's role is cook.
    Post 3 | employer | Lark => The employer of Post 3 is Lark.
    Ines Varga | country | France => The country of Ines Varga is France.
    Job 1 | needs | Job 2; Job 1 | needs | Job 3; Job 3 | uses | R => Job 1 needs Job 2 and Job 3, and Job 3 uses R.
""")
def test_no_fact_goes_to_the_wrong_thing(facts, text):
    assert drafted(facts) == text


def test_no_it_follows_a_name_that_it_could_stand_for():
    text = drafted("Mill 4 | owner | Acme", "Mill 4 | founded | 1990")
    assert text == "The owner of Mill 4 is Acme. Mill 4 was founded in 1990."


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


@cases("""
    18 Fennel Row | property type | terraced house => 18 Fennel Row is a terraced house.
    Account 55 | account type | savings account => Account 55 is a savings account.
    Booking 4 | property type | terraced house => The property type of Booking 4 is a terraced house.
    Tate Modern | type | art gallery => Tate Modern is an art gallery.
    Policy 3 | type | car => The type of Policy 3 is car.
    Admission A-6 | admitted | 2023-12-02 => The admission date of Admission A-6 is 2 December 2023.
    Account 55 | overdraft enabled | no => Account 55 does not have an overdraft enabled.
    Vacancy 2 | remoteEligible | yes => Vacancy 2 is eligible for remote work.
    Mill 4 | openToPublic | yes => Mill 4 is open to the public.
    Mill 4 | builtFor | Ann Lee => Mill 4 was built for Ann Lee.
    2023 Ardmoor Cup Final | attendance | 900 => The 2023 Ardmoor Cup Final has an attendance of 900.
    The Marlow Tides | formed in | Halifax => The Marlow Tides were formed in Halifax.
    The Marlow Tides | written by | Ann Lee => The Marlow Tides was written by Ann Lee.
    Dusky reed frog | family | Hyperoliidae => The family of the dusky reed frog is Hyperoliidae.
""")
def test_the_wording_fits_what_the_subject_is(facts, text):
    assert drafted(facts) == text


@pytest.mark.parametrize(
    ("typed", "is_future"),
    [("3 September 2026", False), ("May 2026", False), ("October 14, 2026", False), ("16 October 2026", True)],
)
def test_a_typed_date_of_this_year_is_read_to_the_day(typed, is_future):
    (fact,) = read_facts([Triple("Sx", "held", typed)], ENGLISH)
    assert values.is_future(fact.value) is is_future


def test_no_odd_predicate_or_value_crashes_the_rules():
    draw = random.Random(1)
    words = f"{WORDS}  non flag been had must allowed enabled eligible type auto- keep # (kg)".split(" ")
    objects = ["yes", "no", "0", "none", "1624", "a, b", ",", "a,  , b", "()", "the", "of", '"', "(x)", "."]
    for _ in range(1500):
        predicate = draw.choice(" _").join(draw.choices(words, k=draw.randint(1, 3))).strip() or "_"
        triple = Triple(draw.choice(["Ann Lee", "Desk 4", "the", "(x)", "."]), predicate, draw.choice(objects))
        (fact,) = read_facts([triple], ENGLISH)
        assert fact is None or ENGLISH.draft([[fact]])[0], triple


@cases("""
    Orme Ltd | accounts_overdue | N => The accounts of Orme Ltd are not overdue.
    Mast 2 | wind | N => The wind of Mast 2 is N.
    Ann Lee | defendedOn | 2021-05-27 => The defence date of Ann Lee is 27 May 2021.
    Storm Ida | struckOn | 2009-08-21 => Storm Ida struck on 21 August 2009.
    Report 7 | workdays_lost | 3 => The number of workdays lost for Report 7 is 3.
    Policy 7 | breakdown_included | Y => Policy 7 has breakdown included.
    Orme syndrome | diagnosedWith | imaging => Orme syndrome is diagnosed by imaging.
""")
def test_a_guess_that_can_be_false_is_not_made(facts, text):
    assert drafted(facts) == text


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
    Order 12 | paid | £40 => The amount paid for Order 12 is £40.
    Order 12 | approved | Bo Wu => The "approved" entry for Order 12 is Bo Wu.
    Orme Ltd | developed | Tidewire => Orme Ltd developed Tidewire.
    Ann Lee | vaccinated | influenza => Ann Lee was vaccinated against influenza.
    Ann Lee | presented_with | chest pain => Ann Lee presented with chest pain.
    Ann Lee | left_on | 2020-01-02 => Ann Lee left on 2 January 2020.
    Beacon 2 | first_lit | 1859 => Beacon 2 was first lit in 1859.
    Beacon 2 | still_running | no => Beacon 2 is no longer running.
""")
def test_a_bare_past_form_is_active_only_of_a_doer(facts, text):
    assert drafted(facts) == text


@cases("""
    Case 7 | appealed | no => Case 7 was not appealed.
    App 7 | worksOffline | yes => App 7 works offline.
    Stew 7 | freezes well | no => Stew 7 does not freeze well.
    Mine 7 | stillProducing | yes => Mine 7 is still producing.
    Plan 7 | autopayOn | yes => Plan 7 has autopay on.
    Grant 7 | renters_eligible | yes => Grant 7 is open to renters.
    Crate 7 | held_for_inspection | no => Crate 7 is not held for inspection.
    Crate 7 | customs_cleared | no => Crate 7 has not cleared customs.
    Ann Lee | is_minor | true => Ann Lee is a minor.
""")
def test_a_flag_is_read_by_its_words_and_its_subject(facts, text):
    assert drafted(facts) == text


@cases("""
    Ann Lee | knocked out | Bo Wu => Ann Lee knocked out Bo Wu.
    Laptop 7 | checked out to | Bo Wu => Laptop 7 is checked out to Bo Wu.
    Block C | being built by | Orme Ltd => Block C is being built by Orme Ltd.
    Lease 7 | covers | Flat 6, Alder Court => Lease 7 covers Flat 6, Alder Court.
    Accident report 7 | witnessed by | Bo Wu => The accident in Accident report 7 was witnessed by Bo Wu.
    Battle of Orsk | conflict | Salt War => The Battle of Orsk was part of the Salt War.
""")
def test_who_did_what_is_kept(facts, text):
    assert drafted(facts) == text


@cases("""
    Ann Lee | attended | no => Ann Lee has not attended.
    Ann Lee | accepted | yes => Ann Lee is marked "accepted".
    Ann Lee | cared for | Bo Wu => Ann Lee cared for Bo Wu.
    Ann Lee | paid by | cheque => The payment method of Ann Lee is cheque.
    Fund 7 | declined by | 4% => Fund 7 declined by 4%.
    Bid 7 | declined by | Bo Wu => Bid 7 was declined by Bo Wu.
""")
def test_people_and_figures_act(facts, text):
    assert drafted(facts) == text


@cases("""
    Orme Ltd | exported to | Peru => Orme Ltd exported to Peru.
    Crate 7 | exported to | Peru => Crate 7 is exported to Peru.
    Flat 7 | keys handed over | yes => The keys of Flat 7 were handed over.
    Ann Lee | history of | asthma => Ann Lee has a history of asthma.
""")
def test_a_firm_does_what_goods_undergo(facts, text):
    assert drafted(facts) == text


@cases("""
    Kettle 2 | autoShutOff | yes => Kettle 2 has auto shut-off.
    Fryer 2 | keepWarmFunction | no => Fryer 2 has no keep-warm function.
    Monitor 2 | talkBack | yes => Monitor 2 has talk-back.
    Probe 2 | lowBattery | false => Probe 2 does not have a low battery.
    Model 2 | open source | yes => Model 2 is open source.
    Course 2 | lab component | yes => Course 2 has a lab component.
    Contract 2 | exclusivity | yes => Contract 2 has exclusivity.
    Policy 2 | accidentalDamage | yes => Policy 2 covers accidental damage.
    Policy 2 | coversFloodDamage | no => Policy 2 does not cover flood damage.
    Passport 2 | reported lost | no => Passport 2 is not reported lost.
    Accident 2 | police attended | yes => Accident 2 was attended by police.
    Test 2 | fasting required | no => Test 2 does not require fasting.
    Seed 2 | sow indoors | yes => Seed 2 should be sown indoors.
    Sample 2 | exceeds limit | no => Sample 2 does not exceed the limit.
    Prescription 2 | genericAllowed | yes => Prescription 2 is marked "generic allowed".
    Account 2 | joint | no => Account 2 is not marked "joint".
    Course 2 | passFail | yes => Course 2 is marked "pass fail".
    Ann Lee | superhost | yes => Ann Lee is marked "superhost".
    Permit 2 | resident | yes => Permit 2 is marked "resident".
""")
def test_a_flag_is_quoted_unless_its_reading_is_sure(facts, text):
    assert drafted(facts) == text


@cases("""
    Biscuit | species | dog => Biscuit is a dog.
    Sample 2 | species | otter => The species of Sample 2 is "otter".
    Case 2 | outcome | settled => The outcome of Case 2 is "settled".
    Ticket 2 | subject | Cannot log in => The subject of Ticket 2 is "Cannot log in".
    Barn owl | habitat | open fields => The habitat of the barn owl consists of open fields.
    Meter 2 | last reading | 41 kWh => The last reading of Meter 2 is 41 kWh.
    Post 2 | minYearsExperience | 5 => The minimum experience of Post 2 is 5 years.
    Game 2 | players | 2-4 => Game 2's number of players is 2-4.
    Ticket 2 | days open | 9 => Ticket 2's number of days open is 9.
    Castle 2 | guided tours | daily => The guided tours of Castle 2 are daily.
    Router 2 | last reboot | 3 days ago => The last reboot of Router 2 was 3 days ago.
    Cheese 2 | pairs_well_with | figs => Cheese 2 pairs well with figs.
    Recall 2 | product | Snugwell cot => The product of Recall 2 is a Snugwell cot.
    Membership 2 | joined | 2022-06-01 => The joining date of Membership 2 is 1 June 2022.
    Study 2 | finding | naps improve recall => The finding of Study 2 is "naps improve recall".
    Gin 2 | botanicals | juniper, heather => The botanicals of Gin 2 are juniper and heather.
    Bridge 2 | rating | fair => The rating of Bridge 2 is fair.
    Bridge 2 | spans | 3 => Bridge 2 has 3 spans.
    Gala 2 | benefits | Orme Hospice => Gala 2 benefits Orme Hospice.
    Lease 2 | rentReview | annually => The rent review of Lease 2 is "annually".
    Parcel 2 | proof of delivery | photo => Parcel 2's proof of delivery is a photo.
    Case 2 | escalated | yes; Case 2 | raisedBy | Bo => Case 2 was escalated and was raised by Bo.
""")
def test_an_attribute_suits_its_value(facts, text):
    assert drafted(facts) == text


@cases("""
    Orders API | depends_on | Inventory Service => The Orders API depends on the Inventory Service.
    Clean Rivers Bill | amends | Water Act 1998 => The Clean Rivers Bill amends the Water Act 1998.
    Ann | playsIn | Northern Women's League => Ann plays in the Northern Women's League.
    Corvin X2 Headphones | wireless | yes => The Corvin X2 Headphones are wireless.
    Flight 2 | aircraft | Airbus A320 => The aircraft of Flight 2 is an Airbus A320.
    Ann | holds | master's degree => Ann holds a master's degree.
    Lot 2 | holds | Orme cot; Orme cot | weight | 4 kg => Lot 2 holds the Orme cot, which weighs 4 kg.
""")
def test_a_name_has_its_article_at_every_mention(facts, text):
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


@cases("""
    Unit 4 | Floor Area (sq ft) | 18,000 => Unit 4 has a floor area of 18,000 sq ft.
    Unit 4 | Sq Ft | 780 => Unit 4 has an area of 780 sq ft.
    Unit 4 | Area (square miles) | 12 => Unit 4 has an area of 12 square miles.
    Unit 4 | Rent (USD/month) | 1200 => Unit 4 has a rent of 1200 USD/month.
    Can 2 | Volume (fl oz) | 12 => Can 2 has a volume of 12 fl oz.
    Can 2 | Fat (g per 100 g) | 3 => Can 2 has 3 g of fat per 100 g.
    Can 2 | Sugar (per 100 g) | 9 g => Can 2 has 9 g of sugar per 100 g.
    Van 7 | Top Speed (km/h) | 140 => Van 7 has a top speed of 140 km/h.
    Van 7 | W (cm) | 190 => Van 7 has a width of 190 cm.
    Van 7 | Price (min) | 900 => Van 7 has a minimum price of 900.
    Orme Ltd | Staff (2023) | 41 => Orme Ltd had 41 staff in 2023.
    Orme Ltd | Revenue (in thousands) | 870 => Orme Ltd has a revenue of 870 thousand.
    Orme Ltd | Revenue (USD millions) | 12.5 => Orme Ltd has a revenue of 12.5 million USD.
    Fund 2 | AUM ($bn) | 4.2 => Fund 2 has an AUM of $4.2 billion.
    Region 2 | GDP (bn USD, 2021) | 40 => Region 2 had a GDP of 40 billion USD in 2021.
    Pump 2 | Pressure (bar g) | 3 => Pump 2's pressure (bar g) is 3.
    Task 2 | Done (Y/N) | Y => Task 2 is done.
    Task 2 | Owner(s) | Ann Lee => The owner of Task 2 is Ann Lee.
""")
def test_what_a_heading_has_in_brackets_is_worked_in_or_stays_whole(facts, text):
    assert drafted(facts) == text


def test_no_predicate_gives_unbalanced_brackets():
    chance = random.Random(11)
    words = "Area weight staff founded by is has per in of sq ft m kg % $ USD/month 100 2023 max not , / ( ) [ ]"
    objects = ["12", "1", "4-6", "3 kg", "yes", "no", "2021-03-04", "Ann Lee", "needs repair", "none"]

    def some_words():
        return chance.choice(" _").join(chance.choices(words.split(), k=chance.randint(1, 3)))

    for _ in range(2000):
        shape = chance.choice(["{} ({})", "{}({})", "{} [{}] {}", "({}) {}", "{} ({}) ({})", "{} ({} ({}))", "{} {}"])
        triple = Triple("Unit 4", shape.format(some_words(), some_words(), some_words()), chance.choice(objects))
        if fact := ENGLISH.fact(triple):
            brackets = re.sub(r"[^()\[\]]", "", ENGLISH.clause(fact))
            while re.search(r"\(\)|\[\]", brackets):
                brackets = re.sub(r"\(\)|\[\]", "", brackets)
            assert not brackets, triple


@cases("""
    Lift 2 | condition | needs oil => The condition of Lift 2 is "needs oil".
    Lift 2 | Last Test | Failed => The last test of Lift 2 is "Failed".
    Lift 2 | Status | held at customs => The status of Lift 2 is "held at customs".
    Coat 2 | Care | hand wash only => The care of Coat 2 is "hand wash only".
    Coat 2 | Storage | keep dry => The storage of Coat 2 is "keep dry".
    Van 7 | 0-60 mph | 9.1 s => The "0-60 mph" figure for Van 7 is 9.1 s.
    Course 2 | ects | 60 => The "ects" figure for Course 2 is 60.
    Camp 2 | Ages | 8 months to 5 years => The age range of Camp 2 is 8 months to 5 years.
    Coat 2 | Sizes | S-XL => The size range of Coat 2 is S-XL.
    Clinic 2 | walkIns | accepted => Walk-ins are accepted at Clinic 2.
    Shop 2 | Returns | not accepted => Returns are not accepted at Shop 2.
    Tour 2 | Meals | included => Meals are included for Tour 2.
    Inn 2 | Check-in | 2:00 PM => The check-in of Inn 2 is at 2:00 PM.
    Member 4 | auto_renew | 1 => Member 4 renews automatically.
    Loan 2 | In Arrears | 0 => Loan 2 is not in arrears.
    Van 7 | MOT Expiry | 3 May 2024 => The MOT expiry date of Van 7 is 3 May 2024.
    Plan 2 | Renewal | 2024-09-01 => The renewal date of Plan 2 is 1 September 2024.
    Shop 2 | Est. | 1998 => Shop 2 was established in 1998.
""")
def test_a_terse_heading_or_entry_gets_a_frame_that_is_english(facts, text):
    assert drafted(facts) == text
