"""What an editor's checkpoint records of its data, so that it is trusted only with what it has learnt."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from nlg_recipes.checkpoint.settings import TripleSettings
from nlg_recipes.corpora.entry_rows import entry_from_row
from nlg_recipes.languages import triple_language
from nlg_recipes.training.triple_examples import is_post_edit, planned_passage
from nlg_recipes.triples.facts import Fact, facts_of, read_facts
from nlg_recipes.triples.patterns import any_of
from nlg_recipes.triples.phrasings import fit_phrasings
from nlg_recipes.triples.triple import Triple

_LEAST_SETS = 8  # a predicate that the model has met in fewer is often bent


def with_skills(settings: TripleSettings, rows: Any, start: Any) -> TripleSettings:
    """An editor's settings, with what it will have learnt from the rows and from the checkpoint `start`, if any.

    A predicate is familiar once the model has joined it with others in several sets. The predicates of a
    start that cannot correct drafts are not kept: it had no choice but to rewrite them.
    """
    rewrites, goes_on = [row for row in rows if not is_post_edit(row)], getattr(start, "copy_edits", False)
    fused = (row["triples"] for row in rewrites if len(row["triples"]) > 1)
    uses = Counter(name for triples in fused for name in {Triple(*triple).plain().predicate for triple in triples})
    familiar = {name for name, count in uses.items() if count >= _LEAST_SETS}
    familiar.update(start.familiar if goes_on else ())
    sentences = (sentence for row in rewrites for sentence in _sentences(row))
    phrasings = fit_phrasings(sentences, triple_language(), start.phrasings if goes_on else {})
    return replace(
        settings,
        familiar=sorted(familiar),
        phrasings={predicate: words for predicate, words in phrasings.items() if predicate in familiar},
        copy_edits=goes_on or len(rewrites) < len(rows),
    )


def _sentences(row: Any) -> Iterator[tuple[Sequence[Fact], str]]:
    """Each sentence with its facts, of the texts that have every value and their plan's number of sentences."""
    language = triple_language()
    facts = read_facts(entry_from_row(row).triples, language)
    for text, plan in zip(row["references"], row["plans"], strict=False):
        passage = planned_passage(facts, plan)
        told = facts_of(passage)
        sentences = language.sentences(text, told)
        if len(sentences) == len(passage) and not any(language.lacks(fact, text) for fact in told):
            # A sentence may name a value of another's facts, which is no word of its own predicates.
            value = re.compile(any_of({value for fact in told for value in (fact.subject, fact.object)}))
            yield from zip(passage, (value.sub(" ", sentence) for sentence in sentences), strict=True)
