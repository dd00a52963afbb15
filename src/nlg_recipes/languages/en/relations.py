"""Wordings for common relations, where the shape of the predicate alone would give a stiff or a wrong clause."""

from nlg_recipes.languages.en.word_classes import word_set

# What follows the subject, and the predicates that are said so. `{a}` is the object with its article.
_VERBS = {
    "is {a}": "is a, a, instance of, is instance of, is an",
    "is a kind of {object}": "subclass of, sub-class of, is subclass of, is sub-class of",
    "is located in {object}": "location, located, located in the administrative territorial entity",
    "lies in or on {object}": "located on terrain feature",
    "is located on {object}": "located on street",
    "is in {object}": "country, continent, address country, address locality, address region, contained in place",
    "is based in {object}": "based",
    "is headquartered in {object}": "headquartered, headquarter, headquarters, headquarters location, HQ",
    "comes from {object}": "country of origin, country origin, origin country",
    "is a citizen of {object}": "country of citizenship",
    "was born in {object}": "born, birth place, birthplace, place of birth",
    "died in {object}": "died, death place, place of death",
    "was buried in {object}": "buried, place of burial, burial place",
    "was founded in {object}": "foundation place, founding location, location of formation",
    "was founded by {object}": "founder, founders",
    "was filmed in {object}": "filming location",
    "is set in {object}": "narrative location",
    "lives in {object}": "residence",
    "is married to {object}": "spouse",
    "works for {object}": "employer",
    "was written by {object}": "author, writer",
    "was created by {object}": "creator",
    "was published by {object}": "publisher",
    "was produced by {object}": "producer",
    "was illustrated by {object}": "illustrator",
    "was discovered by {object}": "discoverer",
    "was designed by {object}": "designer",
    "was built by {object}": "builder",
    "was developed by {object}": "developer",
    "is manufactured by {object}": "manufacturer",
    "is distributed by {object}": "distributor",
    "is operated by {object}": "operator, operating organisation, operating organization",
    "is maintained by {object}": "maintainer",
    "is licensed under {object}": "licensed",
    "is made of {object}": "material, made from material",
    "is affiliated with {object}": "affiliation",
    "is associated with {object}": "associated musical artist, associated band",
    "is also known as {object}": "alternative name, alternate name, alias, also known as, aka",
    "is the same as {object}": "same as",
    "is related to {object}": "see also, related",
    "is not equal to {object}": "non-equal",
    "is greater than {object}": "greater",
    "is less than {object}": "lesser",
    "is greater than or equal to {object}": "greater or equal",
    "is less than or equal to {object}": "lesser or equal",
    "is in the time zone {object}": "located in time zone",
    "stars {object}": "starring",
    "has {object} in its cast": "cast member, cast",
    "received {object}": "award received",
    "serves {object}": "city served, area served, region served",
    "contains {object}": "contains administrative territorial entity, contains place",
    "shares a border with {object}": "shares border with",
    "has diplomatic relations with {object}": "diplomatic relation",
    "took part in {object}": "participant of, participant in",
    "held the position of {object}": "position held",
    "speaks {object}": "languages spoken, languages spoken written or signed, knows language",
    "uses the language {object}": "language used",
    "is at the address {object}": "located at street address",
    "is on the focus list of {object}": "on focus list of Wikimedia project",
    "is part of the series {object}": "part of the series, part of series",
    "produces {object}": "product or material produced",
    "is described by {object}": "described by source",
    "studied at {object}": "alma mater, alumni of, educated at",
    "took part in the conflict {object}": "conflict",
    "is by {object}": "by artist",
}
VERBS = {name: pattern for pattern, names in _VERBS.items() for name in names.split(", ")}

# A subject has many of these, so one of them is not `the`.
ONE_OF_MANY = frozenset(
    {"part", "member", "band member", "crew member", "child", "sibling", "subsidiary", "ingredient", "variant"}
    | {"parent", "colleague", "participant", "attendee", "direct report", "notable work", "product", "feature"}
    | {"side effect", "symptom", "dependency", "doctoral student", "contributor", "sub-organization", "sub-event"}
)

# What a date is the date of: `completion date` and `date of completion` both give `was completed on`.
_HAPPENINGS = """birth:born completion:completed release:released founding:founded foundation:founded inception:founded
    publication:published creation:created launch:launched discovery:discovered construction:built build:built
    hire:hired purchase:purchased issue:issued inauguration:inaugurated demolition:demolished approval:approved
    manufacture:manufactured dissolution:dissolved acquisition:acquired filing:filed opening:opened"""
HAPPENINGS = {noun: f"was {verb}" for noun, verb in (pair.split(":") for pair in _HAPPENINGS.split())} | {
    "death": "died",
    "retirement": "retired",
}

# Participles whose subject undergoes them, even with no preposition to say so.
PASSIVES = {
    **dict.fromkeys(
        word_set("aged called classified graded labelled labeled named ranked rated served titled"), "is {}"
    ),
    **dict.fromkeys(word_set("appointed awarded elected fined prescribed"), "was {}"),
    **{"diagnosed": "was {} with", "sentenced": "was {} to", "convicted": "was {} of", "married": "is {} to"},
    **{"priced": "is {} at", "valued": "is {} at", "assigned": "is {} to", "enrolled": "is {} in"},
}

# `serve at` and `use by` tell the reader what to do with the subject.
_ORDERS = """use:used drink:drunk serve:served store:stored pay:paid return:returned renew:renewed ship:shipped
    deliver:delivered consume:consumed replace:replaced submit:submitted sell:sold complete:completed keep:kept
    bake:baked wash:washed take:taken review:reviewed apply:applied-for"""
INSTRUCTIONS = dict(pair.split(":") for pair in _ORDERS.split())

# A subject with one of these words in a predicate is a person. One with a word of the second kind is an `it`.
PERSONAL = word_set(
    """alma alumni birth birthplace born citizenship death died educated employer father gender hire hired married
    mother nationality occupation personal profession residence sex sibling spouse surname"""
)
IMPERSONAL = word_set(
    """architect area author battery brand built capacity capital cast completion composer contains continent cost
    currency depth designed developer diameter dimensions directed director duration elevation engine established floors
    founded founder founding genre headquarters industry ingredient ingredients isbn launched length licence license
    located manufactured manufacturer material opened operator owned owner pages population price producer published
    publisher release released requires revenue runtime sku starring stock version warranty width"""
)
# A name that ends in one of these is no person's. Nouns that are surnames too, such as Hall and Park, are left out.
THING_NOUNS = word_set(
    """academy account act ag agency agreement airlines airport album apartment api app archive arena association bank
    bar basin bike blend board book bottle building cafe cake camera campaign campsite campus canal card case center
    centre chair cinema city clinic club collection college committee company conference contract cooperative corp
    corporation cottage council county course cream cup dam database department depot desk district edition energy
    engine estate exhibition facility factory farm festival film flat flight foods forum foundation fund gallery game
    gardens gmbh group guide gym holdings hospital hotel inc index institute insurance island jacket journal kit lab
    labs lamp laptop league library line llc loan loft loop ltd machine magazine market media mine mission model monitor
    mountain museum network observatory office orchestra package pan partners pass path pharma phone pie plan plant
    platform plc policy pool printer product program programme project prize province pump railway region report
    republic reserve resort restaurant river road room route salad satellite sauce scheme school sensor series server
    service set shop site society sofa soup stadium station stew store studio study subscription suite survey system
    systems table tablet team technologies telescope terminal theater theatre tour trail treaty trial trust tunnel union
    university valley vineyard warehouse watch works zone"""
)
