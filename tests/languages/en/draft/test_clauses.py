"""The clause that a draft gives a predicate. The examples are model-written."""

from drafts import cases, drafted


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
    Bed 4 | sowIndoors | March => The "sow indoors" entry for Bed 4 is March.
    Lead 9 | doNotCall | yes => Lead 9 is marked "do not call".
    Lead 9 | nextStep | send proposal => The next step of Lead 9 is "send proposal".
""")
def test_what_no_rule_reads_is_quoted(facts, text):
    assert drafted(facts) == text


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
