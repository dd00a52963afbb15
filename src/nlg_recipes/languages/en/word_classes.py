"""What kind of word a word is, as far as choosing a clause needs to know."""

from functools import cache, lru_cache
from typing import Any


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beside between beyond by down
    during every for from in inside into near of off on onto out outside over per since than through to toward towards
    under until up upon versus via vs with within without"""
)
BE = word_set("is are was were")
MODALS = word_set("can cannot could may might must shall should will would")
DETERMINERS = word_set("a an the this that its their any all some no each every")
# Words that stand before a verb or an adjective, beside those in -ly.
ADVERBS = word_set("also first last next best most least well now never not often always still already co")
# The lexicon lists these as nouns too, but at the start of a predicate they are verbs.
MOSTLY_VERBS = word_set(
    """acts affects aims attacks bans bears beats binds blocks borders breaks brings builds burns calls captures carries
    catches causes checks clears closes coaches commands competes concerns conflicts controls covers crosses cures cuts
    decreases depicts displays drains drives eats edits ends equals estimates exceeds exhibits exports faces features
    feeds finishes fits fixes flies flows funds grants guarantees guards guides handles harms heads helps hires holds
    hosts houses hunts imitates implements imports increases influences interrupts joins keeps kills lacks launches
    leads leases lifts likes limits lives loves lowers makes manufactures matches means measures meets mentions mentors
    mirrors monitors mounts needs neighbors neighbours offers orbits overlaps overlooks overrides overrules pays permits
    plays powers predicts prints produces promises raises reaches reads reduces regards releases rents repairs repeals
    resembles rivals rules runs saves seats secures sells serves shares ships shows signs sleeps speaks sponsors stars
    starts stocks stops stores studies suits supplies supports takes taps targets tests touches tracks trains transfers
    transports treats triggers trusts updates upgrades uses visits wants wears wins works wraps yields"""
)
# Verbs whose past form before a preposition is active: `lost to`, `graduated from`.
INTRANSITIVE = word_set(
    """acted appeared applied arose arrived became began belonged came collaborated competed complied consisted
    contributed debuted departed died emigrated ended expired fell finished flew fought graduated grew happened invested
    lived lost migrated moved occurred originated participated peaked played premiered qualified ran reported resigned
    responded resulted retired returned rose sank served specialized spoke starred started stayed studied subscribed
    suffered testified topped trained traveled travelled voted went won worked"""
)
# Before a noun these are verbs (`won award`), where other participles describe it (`estimated cost`).
TAKE_OBJECTS = word_set("attended beat bought caused defeated gave had held joined met passed received took won wrote")
# Participles of what happened once, which take `was`. The others name a state, and take `is`.
EVENTS = word_set(
    """abolished acquired added adopted amended announced appointed approved arrested assisted audited authored
    authorised authorized awarded bequeathed born bought bred built buried calibrated canceled cancelled ceded checked
    chosen closed coined commissioned completed composed conducted confirmed constructed convicted created decided
    declined defeated delivered demolished designed destroyed developed diagnosed directed discontinued discovered
    dissolved donated drafted drawn edited educated elected enacted established excavated filed filled filmed followed
    formed found founded given handed hired illustrated inaugurated influenced inspected inspired installed introduced
    invented issued killed launched manufactured merged minted modified named nominated opened ordered paid painted
    performed placed planted posted preceded prescribed printed produced promoted published purchased raised ratified
    received recorded referred rejected released renamed renovated replaced reported requested rescued resolved restored
    reviewed revised scored selected sent serviced shipped shot signed sold solved sparked submitted succeeded
    superseded suppressed sworn taken tested translated updated uploaded verified withdrawn won written"""
)
# The lexicon lacks these adjectives, or has them as nouns too.
ADJECTIVES = word_set(
    """bound exclusive duplex active adjacent allergic antagonistic applicable available benign bilingual close
    compatible complete compliant compulsory confidential correct critical current dependent different domestic dormant
    downstream due east electric eligible endemic equal equivalent essential exempt fairtrade famous final free
    freelance friendly full greater halal higher identical immune inactive international kosher larger legal less lesser
    liable live living local lower malignant mandatory native negative next nonprofit north northeast northwest obsolete
    offline online open optional organic overdue permanent positive present private proof proprietary public ready
    remote resistant responsible safe same secure sensitive similar smaller south southeast southwest stable subject
    superior susceptible temporary tolerant toxic upstream urgent vacant valid vegan vegetarian verified virtual
    vulnerable west wireless worth"""
)
_ADJECTIVE_ENDINGS = ("able", "ible", "ous", "less", "ful", "proof", "free", "friendly", "resistant", "ive")
_NOT_ADJECTIVES = word_set("table timetable cable variable drive archive objective incentive representative executive")
UNCOUNTABLE = word_set(
    """aid fraud toner ink fuel cover access accommodation acid advice air approval asbestos assembly bluetooth
    breakfast cash conditioning consent coverage damage delivery dioxide documentation electricity encryption equipment
    evidence experience food funding furniture gluten heating information installation insurance internet juice leave
    luggage maintenance milk music oil parking paste payment permission powder protection registration research security
    shipping software staff storage support surgery termination training transport travel water wi-fi wifi"""
)
# Nouns for what someone is to another: `member of` takes `is a`, where `partnership with` takes `has a`.
ROLES = word_set(
    """accessory addendum affiliate ally alternative alumna alumnus branch candidate child citizen client colleague
    competitor component consumable contributor customer daughter dialect division employee enemy example friend
    graduate ingredient instance kind member neighbor neighbour parent part participant partner patient prequel
    prerequisite relative replacement resident rival sequel shareholder sibling signatory smoker son student subclass
    subsidiary substitute supplier symptom translation tributary type variant version veteran"""
)


@lru_cache(maxsize=65536)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from nlg_recipes.languages.en.without_spacy import lemminflect

    return dict(lemminflect.getAllLemmas(word)) if word.islower() else {}


def is_known(word: str) -> bool:
    return bool(_lemmas(word))


def is_noun(word: str) -> bool:
    return "NOUN" in _lemmas(word)


@lru_cache(maxsize=16384)
def needs_article(noun: str) -> bool:
    """Whether the lexicon has this singular as a count noun only. It lists a mass noun as its own plural."""
    if (
        noun not in _lemmas(noun).get("NOUN", ())
        or "ADJ" in _lemmas(noun)
        or noun in UNCOUNTABLE
        or noun.endswith("ing")
    ):
        return False
    from nlg_recipes.languages.en.without_spacy import lemminflect

    return noun not in lemminflect.getAllInflections(noun, "NOUN").get("NNS", (noun,))


def verb_lemma(word: str) -> str:
    irregular = {"has": "have", "does": "do"}
    return irregular.get(word) or _lemmas(word).get("VERB", (word.removesuffix("s"),))[0]


def is_bare_verb(word: str) -> bool:
    return word in _lemmas(word).get("VERB", ()) and not is_noun(word) and "ADJ" not in _lemmas(word)


def may_be_present_verb(word: str) -> bool:
    """Whether the word can be a verb in the third person."""
    if not word.endswith("s") or not word.islower():
        return False
    return word not in _lemmas(word).get("VERB", (word,)) or (
        not is_known(word) and word.endswith(("izes", "ises", "ates", "edes", "fies"))
    )


def is_present_verb(word: str) -> bool:
    return word in MOSTLY_VERBS or (may_be_present_verb(word) and not is_noun(word) and not word.endswith("ings"))


def is_past(word: str) -> bool:
    """Whether the word is a verb's past tense or past participle."""
    if word in EVENTS or word in INTRANSITIVE or word in ("set", "beat", "run", "read", "cut", "hit", "put"):
        return word not in ("shot", "rose")
    if word.endswith(("s", "ing")) or word in ("ground", "bit", "bed", "thought", "saw", "wound", "left", "rent"):
        return False
    if not is_known(word):
        return word.endswith("ed") and word.islower() and len(word) > 4
    lemmas = _lemmas(word)
    return word not in lemmas.get("VERB", (word,)) or (word.endswith("ed") and set(lemmas) == {"ADJ"})


def is_adjective(word: str) -> bool:
    if word in ADJECTIVES or ("ADJ" in _lemmas(word) and not is_noun(word)):
        return True
    return word.endswith(_ADJECTIVE_ENDINGS) and word not in _NOT_ADJECTIVES and not is_noun(word)


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and "ADV" in _lemmas(word) and "ADJ" not in _lemmas(word))


def is_plural(word: str) -> bool:
    if word in ("people", "children", "criteria", "alumni"):
        return True
    if not word.endswith("s") or word.endswith(("ss", "us", "is", "ics", "series", "species", "news")):
        return False
    return word not in _lemmas(word).get("NOUN", ()) or word[:-1] in _lemmas(word)["NOUN"]


@cache
def _inflector() -> Any:
    import typeguard

    # inflect has typeguard rewrite each of its functions on import, which takes seconds and only checks types.
    checked, typeguard.typechecked = typeguard.typechecked, lambda function: function  # type: ignore[assignment]
    try:
        import inflect
    finally:
        typeguard.typechecked = checked
    return inflect.engine()


@lru_cache(maxsize=16384)
def with_article(phrase: str) -> str:
    """`a` or `an`, by the sound that follows."""
    first = phrase.split()[0]
    if first[:2].isupper() and first[0] == "U" and len(first) > 1:  # UV, which inflect takes for a word
        return f"a {phrase}"
    if first[0].isdigit():
        return f"{'an' if first.startswith('8') or first.split('-')[0] in ('11', '18') else 'a'} {phrase}"
    return f"{_inflector().a(first).split()[0]} {phrase}" if first[0].isalpha() else f"a {phrase}"


@lru_cache(maxsize=16384)
def plural(noun: str) -> str:
    return noun if is_plural(noun) else str(_inflector().plural_noun(noun))


@lru_cache(maxsize=16384)
def singular(noun: str) -> str:
    known = _lemmas(noun).get("NOUN") if is_plural(noun) else (noun,)
    return known[0] if known else str(_inflector().singular_noun(noun) or noun)
