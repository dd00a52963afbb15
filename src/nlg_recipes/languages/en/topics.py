"""What a predicate is about, so that a plan can keep related facts together."""

from functools import cache, lru_cache

from nlg_recipes.languages.en import word_classes
from nlg_recipes.languages.en.lexicon import ordered_lists
from nlg_recipes.triples.topical import Topic

# `birth date` is about a birth, and `payment type` about money, so these words count only where no other does.
_WEAK = word_classes.word_set("date year time name type total amount value last next")


@cache
def _topics() -> dict[str, Topic]:
    lists = ordered_lists("topics.topics")
    return {word: Topic(rank, place) for rank, words in enumerate(lists) for place, word in enumerate(words)}


@lru_cache(maxsize=4096)
def topic(predicate: str) -> Topic | None:
    """That of the predicate's last word that has one, which is most often its head."""
    topics = _topics()
    words = [word if word in topics else word_classes.singular(word) for word in reversed(predicate.split())]
    return next((topics[word] for word in sorted(words, key=_WEAK.__contains__) if word in topics), None)
