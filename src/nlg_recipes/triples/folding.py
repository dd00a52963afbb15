"""Folding a graph: labels become names, a list its members, and an amount with its unit one value."""

import re
from collections import defaultdict
from collections.abc import Iterable

from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.iris import RDF, in_words, is_node, local_name
from nlg_recipes.triples.statements import (
    FIRST,
    MEMBER,
    NIL,
    REST,
    TYPE,
    Statement,
    bare_text,
    label_holder,
    literal,
    predicate_words,
)

_COLLECTIONS = {f"<{RDF}{name}>" for name in ("List", "Bag", "Seq", "Alt")}
_EMPTY_CLASS = re.compile(r"<(?:http://www\.w3\.org/2002/07/owl#|owl:)(?:NamedIndividual|Thing)>")
_SAME_AS = {"<http://www.w3.org/2002/07/owl#sameAs>", "<owl:sameAs>"}
# These are the terms of common vocabularies, which are the same whatever the language of the text.
_NAMES = ("pref label", "label", "name", "has name", "full name", "fn")  # the best first
_LABELS = (*_NAMES, "title", "headline")
_OTHER_NAMES = {"alt label", "alternate name"}
_INSTANCE_OF = "<http://www.wikidata.org/prop/direct/P31>"
_UNIT_TYPE = re.compile(r'"([^"]*)"\^\^(<[^<>]*>)')
_TITLE = re.compile(r"<(?:https?://(?:purl\.org/dc/|schema\.org/)|dc\w*:)")  # elsewhere a title may be "Dr"
_AMOUNTS = {"value", "numeric value", "amount"}
_UNITS = {"unit", "unit text", "unit code", "has unit", "currency"}
_PAIRS = [
    ("price", "price currency"),
    ("given name", "family name"),
    ("first name", "last name"),
    ("first name", "surname"),
]


class FoldedGraph:
    """The statements that are left to tell once labels, lists and quantities are folded.

    Nothing here depends on the order of the statements or on the ids of blank nodes, and all takes linear time.

    Args:
        statements: The graph.
        words: The language whose labels and values are preferred.
        keep_unused_labels: Whether the label of a thing that nothing else mentions stays a fact.

    Attributes:
        facts: What is left of each statement, by its index.
        names: The names that labels give, by term.
        about: The indices of the statements about each subject.
        links: The indices of the statements that have each blank node as their object.
    """

    def __init__(self, statements: Iterable[Statement], words: GraphWords, keep_unused_labels: bool = False) -> None:
        self.facts, self.words = dict(enumerate(statements)), words
        self.names: dict[str, str] = {}
        self.about: dict[str, list[int]] = defaultdict(list)
        self.links: dict[str, list[int]] = defaultdict(list)
        for index, fact in self.facts.items():
            self.about[fact.subject].append(index)
            if fact.object.startswith("_:"):
                self.links[fact.object].append(index)
        self._drop_empty_statements()
        self._choose_languages()
        self._take_labels(keep_unused_labels)
        self._flatten_lists()
        self._fold_quantities()
        self._fold_pairs()
        self._use_plain_terms()

    def name(self, term: str) -> str:
        """A literal as it is, and a node by its label or else by its IRI."""
        if not is_node(term):
            return term
        if label := self.names.get(term):
            return label
        name = local_name(term[1:-1])
        # schema.org's enumerations are phrases, such as InStock. Elsewhere a hump belongs to the name: McKay.
        return name if "://" in name else literal(in_words(name) if "//schema.org/" in term else name)

    def facts_about(self, node: str) -> dict[int, Statement]:
        left = ((index, self.facts.get(index)) for index in self.about.get(node, ()))
        return {index: fact for index, fact in left if fact and fact.subject == node}  # a list's members have moved

    def _drop_empty_statements(self) -> None:
        """It says nothing about a thing that it is a named individual, or that another graph has an IRI for it."""
        left = {subject: len(indices) for subject, indices in self.about.items()}
        for index, (subject, predicate, value, _) in list(self.facts.items()):
            if predicate == TYPE:
                is_empty = bool(_EMPTY_CLASS.fullmatch(value))
            else:
                is_empty = predicate in _SAME_AS and value.startswith("<") and value not in self.about
            if is_empty and left[subject] > 1:
                left[subject] -= 1
                del self.facts[index]

    def _use_plain_terms(self) -> None:
        """Put words for what vocabularies have a code or jargon for: a class, a second name and a unit."""
        for index, fact in self.facts.items():
            if fact.predicate == _INSTANCE_OF:
                self.facts[index] = fact._replace(predicate=TYPE)
            elif _role(fact.predicate) in _OTHER_NAMES and is_node(fact.predicate):
                self.facts[index] = fact._replace(predicate=self.words.other_name)
            elif fact.object.endswith(">") and (typed := _UNIT_TYPE.fullmatch(fact.object)):
                amount, datatype = typed.groups()
                if unit := self.words.unit_codes.get(local_name(datatype[1:-1])):
                    self.facts[index] = fact._replace(object=f"{amount} {unit}")
                elif label := self.names.get(datatype):
                    self.facts[index] = fact._replace(object=f'"{amount}"({bare_text(label)})')

    def _choose_languages(self) -> None:
        """Of a value in several languages keep the text's, else the one without a language, else the first by code."""
        best: dict[tuple[str, str], tuple[int, str]] = {}
        tagged = {fact[:2] for fact in self.facts.values() if fact.language}
        rivals = [
            (index, fact) for index, fact in self.facts.items() if fact[:2] in tagged and not is_node(fact.object)
        ]
        for _, fact in rivals:
            rank = self._language_rank(fact.language)
            best[fact[:2]] = min(rank, best.get(fact[:2], rank))
        for index, fact in rivals:
            if fact.language and self._language_rank(fact.language) != best[fact[:2]]:
                del self.facts[index]

    def _take_labels(self, keep_unused: bool) -> None:
        labels: dict[str, list[int]] = defaultdict(list)
        used: set[str] = set()
        for index, (subject, predicate, value, _) in self.facts.items():
            role = _role(predicate)
            naming = role in _NAMES or (role in _LABELS and _TITLE.match(predicate))
            if naming and is_node(subject) and not is_node(value) and bare_text(value).strip():
                labels[subject].append(index)
            else:
                used.update((subject, label_holder(predicate), value))

        def rank(index: int) -> tuple[int, int, str]:
            fact = self.facts[index]
            return self._language_rank(fact.language)[0] // 2, _LABELS.index(_role(fact.predicate)), fact.object

        for node, indices in labels.items():
            if node not in used and (keep_unused or not used):
                continue  # its label is all that there is to tell
            self.names[node] = name = self.facts[min(indices, key=rank)].object
            for index in indices:
                fact = self.facts[index]
                if (
                    node not in used
                    or rank(index)[0]
                    or bare_text(fact.object).casefold() == bare_text(name).casefold()
                ):
                    del self.facts[index]
                elif _role(fact.predicate) in _NAMES and _role(fact.predicate) != "full name":
                    self.facts[index] = fact._replace(predicate=self.words.other_name)

    def _is_collection(self, node: str) -> bool:
        facts = self.facts_about(node).values() if len(self.links.get(node, ())) == 1 else ()
        members = [fact for fact in facts if not (fact.predicate == TYPE and fact.object in _COLLECTIONS)]
        return bool(members) and all(
            fact.predicate in (FIRST, REST) or MEMBER.fullmatch(fact.predicate) for fact in members
        )

    def _flatten_lists(self) -> None:
        """Each member of a list or a container becomes a value of the predicate that had the list."""
        collections = {node for node in self.links if self._is_collection(node)}
        for index, head in list(self.facts.items()):
            if head.subject in collections or not (head.object in collections or head.predicate == REST):
                continue
            predicate = FIRST if head.predicate == REST else head.predicate
            waiting = [index]
            while waiting:
                fact = self.facts.pop(member := waiting.pop())
                if fact.object in collections:
                    waiting += self.facts_about(fact.object)
                elif fact.predicate != TYPE and (fact.predicate, fact.object) != (REST, NIL):
                    self.facts[member] = fact._replace(subject=head.subject, predicate=predicate)
                    self.about[head.subject] += [member] * (member != index)

    def _fold_quantities(self) -> None:
        """A blank node that is only an amount and its unit becomes one value."""
        for node, links in self.links.items():
            facts = self.facts_about(node)
            amounts = [fact.object for fact in facts.values() if _role(fact.predicate) in _AMOUNTS]
            units = [fact.object for fact in facts.values() if _role(fact.predicate) in _UNITS]
            others = sum(fact.predicate != TYPE for fact in facts.values()) - len(amounts) - len(units)
            if node in self.names or others or len(amounts) != 1 or len(units) > 1 or is_node(amounts[0]):
                continue
            if any(unit.startswith("_:") for unit in units):
                continue
            names = [bare_text(self.name(unit)) for unit in units]
            value = f"{bare_text(amounts[0])} {self.words.unit_codes.get(names[0], names[0])}" if units else amounts[0]
            for index in facts:
                del self.facts[index]
            for index in links:
                self.facts[index] = self.facts[index]._replace(object=value)

    def _fold_pairs(self) -> None:
        """Vocabularies part a price from its currency, and a person's name into a given and a family name."""
        seconds, values = {later for _, later in _PAIRS}, {fact.object for fact in self.facts.values()}
        for node in dict.fromkeys(fact.subject for fact in self.facts.values() if _role(fact.predicate) in seconds):
            facts = self.facts_about(node) if is_node(node) else {}
            for earlier, later in _PAIRS:
                found = [[i for i, fact in facts.items() if _role(fact.predicate) == role] for role in (earlier, later)]
                if any(len(indices) != 1 or is_node(facts[indices[0]].object) for indices in found):
                    continue
                [first], [second] = found
                joined = literal(f"{bare_text(facts[first].object)} {bare_text(facts[second].object)}")
                if earlier == "price":
                    self.facts[first] = facts[first]._replace(object=joined)
                    del self.facts[second]
                elif node not in self.names and (len(facts) > 2 or node in values):
                    self.names[node] = joined
                    del self.facts[first], self.facts[second]

    def _language_rank(self, language: str) -> tuple[int, str]:
        language = language.lower()
        return 0 if language.partition("-")[0] == self.words.code else 1 if language in ("", "mul") else 2, language


def _role(predicate: str) -> str:
    return predicate_words(predicate).lower()
