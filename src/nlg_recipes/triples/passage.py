"""Cutting a plan into passages, and the source that a model reads for one."""

from collections.abc import Collection, Iterator, Sequence

from nlg_recipes.triples.facts import Fact, Passage, facts_of
from nlg_recipes.triples.graph import LARGEST_GROUP, in_even_pieces, node
from nlg_recipes.triples.language import TripleLanguage
from nlg_recipes.triples.stand_ins import StandIns, Writable
from nlg_recipes.triples.triple import Plan, Triple


def draft_source(
    passage: Passage, writable: Writable, language: TripleLanguage, uncopied: Collection[str] = ()
) -> tuple[str, StandIns]:
    """What an editor reads where it may rewrite: the draft, with a star before each sentence.

    Args:
        passage: The facts, by sentence.
        writable: Whether the model's tokenizer keeps a word as it is.
        language: Writes the draft.
        uncopied: Values that a first try left out. They go through as invented names.
    """
    stand_ins = StandIns(_as_said(facts_of(passage)), writable, language, uncopied)
    return " ".join(f"* {stand_ins.hide(sentence)}" for sentence in language.draft(passage)), stand_ins


def copy_edit_source(
    facts: Sequence[Fact], drafted: str, writable: Writable, language: TripleLanguage
) -> tuple[str, StandIns]:
    """What an editor reads where it may only correct one drafted sentence."""
    stand_ins = StandIns(_as_said(facts), writable, language)
    return f"Correct: {stand_ins.hide(drafted)}", stand_ins


def _as_said(facts: Sequence[Fact]) -> list[Triple]:
    return [Triple(fact.subject, fact.clause.words, fact.object) for fact in facts]


def triple_source(
    passage: Passage, writable: Writable, language: TripleLanguage, uncopied: Collection[str] = ()
) -> tuple[str, StandIns]:
    """What the other models read: `* subject | predicate | object + predicate | object * ...`."""
    stand_ins, pieces = StandIns([fact.triple for fact in facts_of(passage)], writable, language, uncopied), []
    for sentence in passage:
        for place, (triple, *_) in enumerate(sentence):
            same_subject = place > 0 and sentence[place - 1].triple.subject == triple.subject
            fields = [language.source_date(stand_ins.hide(field)) for field in triple[same_subject:]]
            pieces.append(f"{'+' if place else '*'} {' | '.join(fields)}")
    return " ".join(pieces), stand_ins


def paragraphs(facts: Sequence[Fact | None], plan: Plan) -> list[list[Passage]]:
    """A plan's sentences in passages of a size that training had, and those in a paragraph for each topic.

    An empty or repeated fact is left out, and a sentence too large for a passage becomes several.
    """
    sentences = list(_sentences(facts, plan))
    if sum(map(len, sentences)) <= LARGEST_GROUP:
        return [[sentences]] if sentences else []
    found: list[list[list[list[Fact]]]] = []
    topic, named = "", set[str]()
    for sentence in sentences:
        subjects = {node(fact.subject) for fact in sentence}
        values = {*subjects, *(node(fact.object) for fact in sentence)}
        fits = bool(found) and sum(map(len, found[-1][-1])) + len(sentence) <= LARGEST_GROUP
        if fits and named & values:
            found[-1][-1].append(sentence)
        elif topic in subjects:
            found[-1].append([sentence])
        else:
            found.append([[sentence]])
            topic, named = node(sentence[0].subject), set()
        named |= values
    return [list(paragraph) for paragraph in found]


def _sentences(facts: Sequence[Fact | None], plan: Plan) -> Iterator[list[Fact]]:
    told = set()
    for sentence in plan:
        new = []
        for fact in filter(None, (facts[index] for index in sentence)):
            if fact.claim not in told:
                told.add(fact.claim)
                new.append(fact)
        yield from in_even_pieces(new, LARGEST_GROUP)
