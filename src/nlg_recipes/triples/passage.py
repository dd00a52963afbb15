"""A passage: the few sentences of a plan that a model writes at once, and the source that it reads for them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from nlg_recipes.triples.graph import LARGEST_GROUP, in_even_pieces, node
from nlg_recipes.triples.stand_ins import StandIns
from nlg_recipes.triples.triple import Plan, Triple, month_name

Passage = Sequence[Sequence[Triple]]  # sentences of plain triples

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def source(passage: Passage, stand_ins: StandIns) -> str:
    """`* subject | predicate | object + predicate | object * ...`, where a star opens a sentence."""
    pieces = []
    for sentence in passage:
        for place, triple in enumerate(sentence):
            same_subject = place > 0 and sentence[place - 1].subject == triple.subject
            fields = [_worded(stand_ins.hide(field)) for field in triple[same_subject:]]
            pieces.append(f"{'+' if place else '*'} {' | '.join(fields)}")
    return " ".join(pieces)


def paragraphs(triples: Sequence[Triple], plan: Plan) -> list[list[Passage]]:
    """A plan's sentences in passages of a size that training had, and those in a paragraph for each topic.

    A triple that was told already is left out, and a sentence too large for a passage becomes several.
    """
    sentences = list(_sentences(triples, plan))
    if sum(map(len, sentences)) <= LARGEST_GROUP:
        return [[sentences]]
    found: list[list[list[list[Triple]]]] = []
    topic, named = "", set[str]()
    for sentence in sentences:
        subjects = {node(triple.subject) for triple in sentence}
        fits = bool(found) and sum(map(len, found[-1][-1])) + len(sentence) <= LARGEST_GROUP
        if fits and named & {*subjects, *(node(triple.object) for triple in sentence)}:
            found[-1][-1].append(sentence)
        elif topic in subjects:
            found[-1].append([sentence])
        else:
            found.append([[sentence]])
            topic, named = node(sentence[0].subject), set()
        named |= {*subjects, *(node(triple.object) for triple in sentence)}
    return [list(paragraph) for paragraph in found]


def _sentences(triples: Sequence[Triple], plan: Plan) -> Iterator[list[Triple]]:
    told: set[Triple] = set()
    for sentence in plan:
        new = [triple for triple in dict.fromkeys(triples[index] for index in sentence) if triple not in told]
        told.update(new)
        yield from in_even_pieces(new, LARGEST_GROUP)


def _worded(value: str) -> str:
    """A date as texts have it, which spares the model the sum."""
    try:
        day = date.fromisoformat(value) if _DATE.fullmatch(value) else None
    except ValueError:
        return value
    return f"{month_name(day.month)} {day.day}, {day.year}" if day else value
