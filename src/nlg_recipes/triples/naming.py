"""From RDF statements to triples in words. A blank node is called after its owner or its class."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from nlg_recipes.triples.folding import FoldedGraph
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.iris import in_words, is_node, linked_fields, local_name, web_address
from nlg_recipes.triples.statements import (
    FIRST,
    MEMBER,
    NIL,
    TYPE,
    Statement,
    bare_text,
    label_holder,
    literal,
    predicate_words,
)
from nlg_recipes.triples.triple import Triple

_MOST_OWNERS = 2  # in one name, as in "Tallow Hall's review's author"
_TAGGED = re.compile(r'".*"@([A-Za-z]{2,3}(?:-\w+)*)')


def named_set(triples: Sequence[Triple], words: GraphWords) -> Sequence[Triple]:
    """A typed set with names in place of its IRIs, prefixed names and blank nodes.

    Every triple keeps its number, since plans and `missing` refer to it. One that is folded into others, such as a
    label, becomes a repeat of a triple that tells it, and a repeated triple is told once.
    """
    if not any(":" in field for triple in triples for field in triple) or not (terms := linked_fields(triples)):
        return triples

    def term(field: str) -> str:
        return terms.get(field) or (literal(field) if is_node(field) else field)

    statements = []
    for subject, predicate, value in triples:
        typing = predicate == "a" and (subject in terms or value in terms)
        language = match[1] if subject in terms and (match := _TAGGED.fullmatch(value)) else ""
        statements.append(Statement(term(subject), TYPE if typing else term(predicate), term(value), language))
    return named_in_place(statements, words)


def named_in_place(statements: Sequence[Statement], words: GraphWords) -> list[Triple]:
    """A triple for each statement of one set. A folded statement repeats a triple about the same thing."""
    naming = Naming(statements, words, keep_unused_labels=True)
    told = dict(zip(naming.facts, naming.triples(list(naming.facts.values())), strict=True))
    about: dict[str, Triple] = {}
    for index, triple in told.items():
        for term in (*statements[index][:3], *naming.facts[index][:3]):
            about.setdefault(term, triple)
    if not told:  # nothing but cells of lists that name one another
        return naming.triples(statements)
    first = next(iter(told.values()))
    return [
        told.get(index) or about.get(statement.object) or about.get(statement.subject, first)
        for index, statement in enumerate(statements)
    ]


class Naming(FoldedGraph):
    """A folded graph with a name for every term. A link to a blank node that its name tells is folded away too."""

    def __init__(self, statements: Iterable[Statement], words: GraphWords, keep_unused_labels: bool = False) -> None:
        super().__init__(statements, words, keep_unused_labels)
        self._owners: dict[str, tuple[str, str]] = {}  # a blank node's owner, and what it is to that
        self._classes: dict[str, tuple[str, int]] = {}  # a blank node's class, and its rank among all of them
        self._name_blank_nodes()

    def triples(self, facts: Sequence[Statement]) -> list[Triple]:
        """The facts of one set in words. Its nodes that have only a class for a name are counted apart."""
        nodes = {self.owner(term) for fact in facts for term in (fact.subject, fact.object)}
        alike: dict[str, list[str]] = {}
        for node in sorted(filter(self._classes.__contains__, nodes), key=self._classes.__getitem__):
            alike.setdefault(self._classes[node][0], []).append(node)
        counted = {
            node: self.words.unnamed(kind, number, len(members))
            for kind, members in alike.items()
            for number, node in enumerate(members, 1)
        }
        return [
            Triple(self.name(fact.subject, counted), self.predicate(fact.predicate), self._object(fact, counted))
            for fact in facts
        ]

    def owner(self, term: str) -> str:
        """The thing that a blank node is named after, and else the term itself."""
        while term in self._owners:
            term = self._owners[term][0]
        return term

    def name(self, term: str, counted: Mapping[str, str] | None = None) -> str:
        if not term.startswith("_:") or self.names.get(term):
            return super().name(term)
        if term in self._owners:
            owner, title = self._owners[term]
            return literal(self.words.owned(bare_text(self.name(owner, counted)), title))
        return (counted or {}).get(term) or self.words.unnamed(self.words.thing)

    def predicate(self, term: str) -> str:
        if term == TYPE:
            return self.words.is_a
        if term == FIRST or MEMBER.fullmatch(term):
            return self.words.member
        return self.names.get(label_holder(term)) or (predicate_words(term) if is_node(term) else term)

    def _object(self, fact: Statement, counted: Mapping[str, str] | None = None) -> str:
        term = fact.object
        if term == NIL:
            return ""
        if not term.startswith("<"):
            return self.name(term, counted)
        if fact.predicate == TYPE:  # a class is a common noun, unless its label says more than its IRI
            words, label = in_words(local_name(term[1:-1])), self.names.get(term)
            return label if label and bare_text(label).lower() != words.lower() else literal(words)
        is_thing = term in self.about
        is_neighbour = _namespace(term) in (_namespace(fact.subject), _namespace(fact.predicate))
        return web_address(term[1:-1], self.predicate(fact.predicate), is_thing, is_neighbour) or self.name(term)

    def _name_blank_nodes(self) -> None:
        """Call a blank node after its owner and its role, as "Tallow Hall's address", or else after its class."""
        terms = (term for fact in self.facts.values() for term in (fact.subject, fact.object))
        unnamed = dict.fromkeys(term for term in terms if term.startswith("_:") and term not in self.names)
        # What a node says tells it from its siblings in an order that owes nothing to its id.
        contents = {
            node: sorted((p, "" if o.startswith("_:") else o) for _, p, o, _ in self.facts_about(node).values())
            for node in unnamed
        }
        children: dict[str, dict[str, list[str]]] = {}
        for rank, node in enumerate(sorted(unnamed, key=contents.__getitem__)):
            link = self._only_link(node)
            role = link and self._noun(link.predicate, node)
            if not contents[node] and len(self.links[node]) == 1:
                self.names[node] = self.words.empty_value(after_noun=bool(role))
                continue
            self._classes[node] = self._class(node), rank
            if link and role:
                children.setdefault(link.subject, {}).setdefault(role, []).append(node)
        ownable = {node for roles in children.values() for nodes in roles.values() for node in nodes}
        waiting = deque((owner, 0) for owner in children if owner not in ownable)
        while waiting:
            owner, depth = waiting.popleft()
            for role, nodes in children.pop(owner, {}).items():
                for number, node in enumerate(nodes, 1):
                    if depth < _MOST_OWNERS:
                        self._owners[node] = owner, self.words.counted(role, number, len(nodes))
                        del self.facts[self.links[node][0]]
                    waiting.append((node, (depth + 1) % (_MOST_OWNERS + 1)))
        for node, (kind, _) in self._classes.items():
            self._drop_types(node, self._owners[node][1] if node in self._owners else kind)

    def _only_link(self, node: str) -> Statement | None:
        links = self.links.get(node, [])
        return self.facts.get(links[0]) if len(links) == 1 else None

    def _class(self, node: str) -> str:
        types = [fact for fact in self.facts_about(node).values() if fact.predicate == TYPE]
        return min(
            (bare_text(self._object(fact)) for fact in types if fact.object[:2] != "_:"), default=self.words.thing
        )

    def _noun(self, predicate: str, node: str) -> str | None:
        """The predicate as what its object is to its subject, unless it is a verb."""
        return self.words.role(in_words(bare_text(self.predicate(predicate))), self._class(node))

    def _drop_types(self, node: str, title: str) -> None:
        """Drop a class that the node's name tells. One fact stays, or the name would be lost."""
        facts = self.facts_about(node)
        types = [index for index, fact in facts.items() if fact.predicate == TYPE and fact.object[:2] != "_:"]
        for index in types if len(types) < len(facts) else ():
            kind = bare_text(self._object(facts[index]))
            # The W3C's own classes mark a node as part of an ontology, which gets no text.
            if (title in kind or kind in title) and "//www.w3.org/" not in facts[index].object:
                del self.facts[index]


def _namespace(term: str) -> str:
    return term[: max(term.rfind("/"), term.rfind("#")) + 1]
