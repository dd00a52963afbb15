"""How a draft joins clauses and refers back to their subjects. The examples are model-written."""

from drafts import cases, drafted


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
