"""Noun and verb phrases from the words of a predicate."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from nlg_recipes.languages.en import word_classes as word
from nlg_recipes.languages.en.lexicon import word_list
from nlg_recipes.languages.en.word_classes import DETERMINERS, PREPOSITIONS
from nlg_recipes.triples.facts import Clause

Words = Sequence[str]

_IDIOMS = word_list("nouns.idioms")
_PROCESSES = word_list("nouns.processes")
_ONE_OF_A_KIND = word_list("nouns.one_of_a_kind", "nouns.limits")
_AFTER_NOUNS = word.word_set(
    "remaining available left due overdue outstanding waiting pending present payable aboard inside absent"
)
_TIME_WORDS = word.word_set("last this next today yesterday so")
_PRONOUNS = word.word_set("us me you them your my our")
_NOT_LAST = word.CONDITIONS | {"least", "most", "it"}
_EXCEPTIONS = word.word_set("not excluding including")


def verb_clause(*parts: str | None) -> Clause:
    return Clause("verb", " ".join(filter(None, parts)))


def owned_clause(noun: Words, *parts: str | None) -> Clause:
    """A sentence about something of the subject's: `the warranty of {subject} expires on {object}`."""
    return Clause("sentence", " ".join(filter(None, ["the", *noun, "of {subject}", *parts])))


def split_verb(words: Words) -> tuple[str, Words]:
    """The first word that is no adverb, and the words after it."""
    start = next((place for place, part in enumerate(words) if not word.is_adverb(part)), 0)
    return words[start], words[start + 1 :]


def head_noun(words: Words) -> str:
    return words[qualifier_start(words) - 1]


def qualifier_start(words: Words) -> int:
    """Where what follows the noun begins, as `after opening` does in `shelf life after opening`."""
    return next((place for place in range(1, len(words)) if _qualifies(words[place - 1], words[place:])), len(words))


def _qualifies(noun: str, words: Words) -> bool:
    first, following = words[0], words[1] if words[1:] else None
    if word.is_plural(noun) and _is_said_of_plural(first, following):
        return True
    if first.startswith("(") or first == "today":
        return True
    if not following:
        return follows_noun(first)
    if first in word.PARTICLES and following != "to":  # `wake up call`, but `weeks off work`
        return word.is_plural(noun)
    is_label = first == "ending" and following[0].isdigit()  # `card ending 4417`
    is_participle = follows_noun(first) and (following in PREPOSITIONS or following in _TIME_WORDS)
    return first in PREPOSITIONS or first in _EXCEPTIONS or is_label or is_participle or _is_when(words)


def _is_said_of_plural(part: str, following: str | None) -> bool:
    """`days past due`, `pages missing`."""
    is_ongoing = part.endswith("ing") and not following and not word.is_listed_noun(part)
    return (
        is_ongoing
        or part in ("past", "late", "early", "old", "last")
        or (part in ("cast", "run", "set", "cut", "open", "sick", "idle") and not following)
    )


def _is_when(words: Words) -> bool:
    return len(words) == 2 and words[0] in _TIME_WORDS and words[1] in ("week", "month", "quarter", "year", "season")


def follows_noun(part: str) -> bool:
    return (word.is_past(part) and part not in ("set", "run", "cut")) or part in _AFTER_NOUNS


def is_noun_phrase(words: Words) -> bool:
    """Whether `the` can stand before these words."""
    noun = head_noun(words)
    has_verb = bool({*words} & word.AUXILIARIES - {"can", "will"}) or words[0] in {*DETERMINERS, "versus"}
    may_be_noun = word.is_noun(noun) or word.may_be_bare_verb(noun) or noun.endswith("ing")
    is_other = (word.is_known(noun) and not may_be_noun) or words[-1] in _NOT_LAST or has_pronoun(words)
    is_open = (words[-1] in PREPOSITIONS and not word.is_past(words[-2:][0])) or is_idiom(words)
    return not (has_verb or is_open or (is_other and noun not in word.MEASURES))


def has_pronoun(words: Words) -> bool:
    """Whether the words address a reader, as those of a form do: `pick your own`."""
    return not _PRONOUNS.isdisjoint(words)


def is_count_noun(noun: str) -> bool:
    """Whether the word may take `a`. `needs_article` says whether it must."""
    is_quality = word.is_adjective(noun) or (word.may_be_adjective(noun) and noun.endswith(("al", "ic")))
    is_other = is_quality or word.is_past(noun) or noun in PREPOSITIONS or noun.endswith("ing")
    is_bare = word.is_plural(noun) or noun.lower() in word.MASSES or noun == "part" or noun.endswith(("ics", "ness"))
    return noun in word.COUNTED or (not is_other and not is_bare and noun[-1:].islower() and noun[0].islower())


def indefinite(words: Words) -> str:
    noun, text = head_noun(words), " ".join(words)
    is_bare = word.is_plural(noun) or noun.lower() in word.MASSES or words[0] in DETERMINERS
    return text if is_bare else word.with_article(text)


def with_articles(words: Words) -> str:
    """What follows a predicate's first word gets the articles that names leave out: `holds a stake in`."""
    said = [words[0]]
    runs = [list(run) for _, run in groupby(words[1:], key=_is_function_word)]
    for run, following in pairwise([*runs, [""]]):
        is_verb = said[-1] == "to" and word.is_adjective(words[0]) and word.may_be_bare_verb(run[0])  # `free to play`
        if run == ["public"] and said[-1] in ("to", "for", "by", "from"):  # but `in public`
            said += ["the", *run]
        elif is_verb or not _needs_article(said[-1], run):
            said += run
        elif following[0] == "of" or _is_definite(said[-1], run):
            said += ["the", *run]
        else:
            said += word.with_article(" ".join(run)).split()
    return " ".join(said)


def _needs_article(before: str, words: Words) -> bool:
    first, last = words[0], words[-1]
    is_determined = before in DETERMINERS or before == "per" or first[0].isdigit() or _is_when(words)
    is_verb = before in ("to", "not", *word.MODALS) and word.may_be_bare_verb(first) and first not in word.COUNTED
    is_one = word.needs_article(last) and not word.is_past(last) and not last.endswith("ing")
    is_fixed = is_idiom([before, first]) or is_idiom([before, last]) or is_idiom(words)
    is_fixed |= last in _PROCESSES and before in ("for", "on", "in", "to", "after", "before", "under", "upon")
    return is_one and not (is_determined or is_verb or is_fixed or _is_function_word(first))


def _is_definite(before: str, words: Words) -> bool:
    """`to the beach` and `met the quota`, but `with a case` and `on a true story`."""
    is_described = len(words) > 1 and words[0] in ("true", "new", "single", "real", "full")
    return words[-1] in _ONE_OF_A_KIND or (before in PREPOSITIONS - {"with", "without", "as"} and not is_described)


def is_idiom(words: Words) -> bool:
    return " ".join(words) in _IDIOMS


def qualifier(words: Words) -> str:
    """`from the odometer`, but `after opening` and `in 2023`."""
    if len(words) == 3 and words[0] == "last" and words[1].isdigit():
        return f"in the {' '.join(words)}"
    return with_articles(["", *words]).strip() if words and words[0] != "of" else " ".join(words)


def qualified(words: Words) -> str:
    """A noun phrase with articles in what follows its noun, and none of its own."""
    end = qualifier_start(words)
    return " ".join([*words[:end], qualifier(words[end:])]).strip()


def _is_function_word(part: str) -> bool:
    return part in PREPOSITIONS or part in DETERMINERS or part in ("and", "or", "not", "be", "been", "well", "best")


def listed(parts: Sequence[str], conjunction: str = " and ") -> str:
    if any(" and " in part for part in parts[:-1]):
        conjunction = ", and "
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])}{conjunction}{parts[-1]}"
