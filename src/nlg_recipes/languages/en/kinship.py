"""Which words of a predicate tell its meaning, and which other words say the same."""

from functools import lru_cache

from rapidfuzz.distance import Prefix

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.mentions import same_word, words
from nlg_recipes.languages.en.word_classes import DETERMINERS, word_set

# Words of a predicate that a sentence can do without. The prepositions here are those that change no meaning.
DISPENSABLE = (
    word_set(
        """is are was were be been has have had does and or its of in on at by to for with as from date year name number
    count value type their time amount location place located total status level"""
    )
    | DETERMINERS
)
# Nouns that only say what kind of thing a value is. Beside a more telling word they can go: `is adjacent to`.
_GENERIC = word_set(
    """audience body category cause color colour days direction entity event format kind material method period position
    reason season service species station style system taxon"""
)
_KINDRED = """width wide|height high tall|length long|depth deep|weight weigh weighs weighing mass|price cost costs
    |birth born|death died|author writer written wrote writes|build builder built|manufacturer made makes maker
    |leader led leads|winner won wins|seller sold sells|buyer bought|lender lent|owner owned owns|teacher taught
    |age old aged|duration lasts lasted long runs|runtime long runs running|minimum least|maximum most up|per each a
    |editor editing edited|rating rated|founder foundation founding founded|required requires needs|origin from
    |director directed|color colour|license licence licensed|use used uses|metres meters metre meter|litres liters
    |kilometres kilometers km|millimetres millimeters mm|centimetres centimeters cm|kilograms kg
    |flight flew|victory won|detention detained|penalty sentenced fined
    |music musical score|cinematography cinematographer"""
_KIN = list(map(word_set, _KINDRED.split("|")))


def telling_words(wording: str) -> list[str]:
    """The words of a predicate or a clause that a text must keep."""
    kept = [word for word in words(wording) if word not in DISPENSABLE and word not in ("no", "not")]
    return [word for word in kept if word not in _GENERIC] or kept


@lru_cache(maxsize=65536)
def are_kin(wanted: str, word: str) -> bool:
    """Whether two words share a stem, as `composer` and `composed` do."""
    if wanted.endswith("ee") != word.endswith("ee") and word.endswith(("ee", "or", "er")):  # consignee, consignor
        return False
    if same_word(wanted, word) or any(wanted in group and word in group for group in _KIN):
        return True
    if word_classes.singular(wanted) == word_classes.singular(word):
        return True
    shared = Prefix.similarity(wanted, word)
    return (shared >= 5 and shared >= min(len(wanted), len(word)) - 3 and wanted[0].isalpha()) or (
        word_classes.verb_lemma(wanted) == word_classes.verb_lemma(word)
    )
