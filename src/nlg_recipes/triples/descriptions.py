"""Parting a graph into sets: one for each subject that is no mere value of another."""

import logging
import re
from collections import deque
from collections.abc import Iterable, Iterator

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import Item, checked_entry, or_fault
from nlg_recipes.triples.formats.options import ReadOptions, heading_key, listed
from nlg_recipes.triples.iris import local_name
from nlg_recipes.triples.naming import Naming
from nlg_recipes.triples.statements import TYPE, Statement, bare_text
from nlg_recipes.triples.triple import Entry, Reference

logger = logging.getLogger(__name__)

# A text takes in the things that its subject names while it stays within so many triples. Without a bound, a thing
# that all others name would make the output quadratic in the graph.
CONTEXT_TRIPLES = 50
_ONTOLOGY = re.compile(r"<http://www\.w3\.org/(?:1999/02/22-rdf-syntax-ns|2000/01/rdf-schema|2002/07/owl)#")
_TERM_CLASS = re.compile(rf"{_ONTOLOGY.pattern}\w*(?:Class|Property|Ontology|Datatype|Restriction|Axiom|All\w+)>")


def graph_entries(statements: Iterable[Statement], name: str, options: ReadOptions) -> Iterator[Item]:
    """A set for each of the graph's topics in the order of their first statements, or for the chosen subjects."""
    options.allow(name, "a graph", "subject", "columns", "exclude", "references")
    graph = _Graph(Naming(statements, options.words), name, options)
    for number, topic in enumerate(graph.chosen(options.subject) if options.subject else graph.topics(), 1):
        yield or_fault(graph.entry, topic, number)


class _Graph:
    def __init__(self, naming: Naming, name: str, options: ReadOptions) -> None:
        self._naming, self._name = naming, name
        self._facts: dict[str, list[Statement]] = {}
        self._texts: dict[str, list[Reference]] = {}
        predicates = list(dict.fromkeys(fact.predicate for fact in naming.facts.values()))
        headings = [bare_text(naming.predicate(predicate)) for predicate in predicates]

        def matching(wanted: Iterable[str]) -> set[str]:
            found: set[str] = set()
            for given in wanted:
                if not (same := {p for p, h in zip(predicates, headings, strict=True) if _calls(given, p, h)}):
                    raise InputError(name, None, f"no predicate {given!r}; the graph has {listed(headings)}")
                found |= same
            return found

        references = matching(options.references)
        kept = (matching(options.columns) or set(predicates)) - matching(options.exclude) - references
        for fact in naming.facts.values():
            subject = naming.owner(fact.subject)  # what is said of "Tallow Hall's address" is said of Tallow Hall
            if fact.predicate in kept:
                self._facts.setdefault(subject, []).append(fact)
            elif fact.predicate in references:
                self._texts.setdefault(subject, []).append(Reference(" ".join(bare_text(fact.object).split())))

    def topics(self) -> list[str]:
        """Subjects whose sets together hold every fact, but for those that only define classes and properties."""
        subjects = self._without_vocabulary()
        values = {value for subject in subjects for value in self._values(subject)}
        roots = [subject for subject in subjects if subject not in values]
        told: set[str] = set()
        topics = set()
        for starts in (roots, None):
            # Only cycles, and what hangs from them, are left for the second round.
            for start in self._cycle_starts(subjects, told) if starts is None else starts:
                waiting = deque([start])
                while waiting:
                    if (topic := waiting.popleft()) not in told:
                        topics.add(topic)
                        inside, beyond = self._neighbourhood(topic)
                        told.update(inside)
                        waiting += beyond
        return [subject for subject in self._facts if subject in topics]

    def chosen(self, wanted: Iterable[str]) -> list[str]:
        names = {subject: bare_text(self._naming.name(subject)) for subject in self._facts}
        found = []
        for given in wanted:
            if not (same := [subject for subject, name in names.items() if _calls(given, subject, name)]):
                raise InputError(self._name, None, f"no subject {given!r}; the graph has {listed(names.values())}")
            found += same
        return found

    def entry(self, topic: str, number: int) -> Entry:
        subjects = self._neighbourhood(topic)[0]
        facts = [(place, subject, fact) for place, subject in enumerate(subjects) for fact in self._facts[subject]]
        named = self._naming.triples([fact for *_, fact in facts])
        # Sorted, so that a plan's numbers hold for any serialization of the graph.
        order = (
            (place, fact.subject != subject, triple.subject, fact.predicate != TYPE, triple)
            for (place, subject, fact), triple in zip(facts, named, strict=True)
        )
        triples = [triple for *_, triple in sorted(order)]
        identifier = topic[1:-1] if topic.startswith("<") and not topic.startswith("<file:") else str(number)
        place = f"{self._name}, {bare_text(self._naming.name(topic))[:60]}"
        return checked_entry(identifier, dict.fromkeys(triples), place, None, self._texts.get(topic, ()))

    def _values(self, subject: str) -> list[str]:
        """The other subjects that this one names. A class is no such thing."""
        named = (fact.object for fact in self._facts[subject] if fact.predicate != TYPE)
        values = dict.fromkeys(value for value in named if value in self._facts and value != subject)
        return sorted(values, key=self._naming.name)

    def _neighbourhood(self, topic: str) -> tuple[list[str], list[str]]:
        """The subjects that the topic's set tells of, nearest first, and those that it only names."""
        inside, beyond, seen, size = [topic], [], {topic}, len(self._facts[topic])
        for subject in inside:
            for value in self._values(subject):
                if value not in seen:
                    seen.add(value)
                    if size + len(self._facts[value]) <= CONTEXT_TRIPLES:
                        size += len(self._facts[value])
                        inside.append(value)
                    else:
                        beyond.append(value)
        return inside, beyond

    def _cycle_starts(self, subjects: list[str], told: set[str]) -> list[str]:
        """Where to enter the cycles. A later start cannot be reached from an earlier one, so it goes first."""
        untold = [subject for subject in subjects if subject not in told]
        starts, seen = [], set(told)
        for start in sorted(untold, key=lambda subject: (-len(self._facts[subject]), self._naming.name(subject))):
            starts += [start] * (start not in seen)
            stack = [start]
            while stack:
                if (subject := stack.pop()) not in seen:
                    seen.add(subject)
                    stack += self._values(subject)
        return starts[::-1]

    def _without_vocabulary(self) -> list[str]:
        classes = {fact.object for facts in self._facts.values() for fact in facts if fact.predicate == TYPE}

        def is_vocabulary(subject: str, facts: list[Statement]) -> bool:
            if any(fact.predicate == TYPE and _TERM_CLASS.match(fact.object) for fact in facts):
                return True
            return subject in classes and all(_ONTOLOGY.match(fact.predicate) for fact in facts)

        subjects = [subject for subject, facts in self._facts.items() if not is_vocabulary(subject, facts)]
        if 0 < len(subjects) < len(self._facts):
            left = len(self._facts) - len(subjects)
            logger.info("%s: classes and properties get no text unless --subject names them (%d)", self._name, left)
        return subjects or list(self._facts)


def _calls(given: str, term: str, name: str) -> bool:
    """Whether a user means this term, by its name, its IRI, its last part or a prefixed name."""
    iri = term[1:-1] if term.startswith("<") else None
    if "://" in given:
        return given.strip("<>") == iri
    keys = {heading_key(name), *([heading_key(local_name(iri))] if iri else [])}
    return heading_key(given) in keys or (bool(iri) and heading_key(given.partition(":")[2]) in keys - {""})
