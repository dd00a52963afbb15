"""How a draft words a fact whose value is yes or no. The examples are model-written."""

from drafts import cases, drafted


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
