"""From RDF statements to triples in words: labels become names, and lists and blank nodes are folded away."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nlg_recipes.triples.iris import RDF, XSD, in_words, is_node, linked_fields, local_name, web_address
from nlg_recipes.triples.triple import Triple

TYPE = f"<{RDF}type>"
IS_A = "is a"
_FIRST, _REST, _NIL = (f"<{RDF}{name}>" for name in ("first", "rest", "nil"))
_COLLECTIONS = {f"<{RDF}{name}>" for name in ("List", "Bag", "Seq", "Alt")}
_MEMBER = re.compile(rf"<{re.escape(RDF)}_(\d{{1,9}})>")
_EMPTY_CLASS = re.compile(r"<(?:http://www\.w3\.org/2002/07/owl#|owl:)(?:NamedIndividual|Thing)>")
_LABELS = ("pref label", "label", "name", "title", "headline")  # the best first
_TITLE = re.compile(r"<(?:https?://(?:purl\.org/dc/|schema\.org/)|dc\w*:)")  # elsewhere a title may be "Dr"
_AMOUNTS = {"value", "numeric value", "amount"}
_UNITS = {"unit", "unit text", "unit code", "has unit", "currency"}
# The commonest codes of UN/CEFACT, which schema.org's `unitCode` takes.
_UNIT_CODES = {
    **{"KGM": "kg", "GRM": "g", "TNE": "t", "LBR": "lb", "ONZ": "oz", "LTR": "l", "MLT": "ml", "CEL": "°C"},
    **{"MTR": "m", "CMT": "cm", "MMT": "mm", "KMT": "km", "INH": "inches", "FOT": "ft", "MTK": "m²", "KMH": "km/h"},
    **{"WTT": "W", "KWT": "kW", "KWH": "kWh", "VLT": "V", "HUR": "hours", "MIN": "minutes", "DAY": "days"},
    **{"MON": "months", "ANN": "years"},
}
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_VERB_PHRASE = re.compile(r"^(?:is|\w+[^sui\W]s|\w{2,}[^e\W]ed|made)\b|\b(?:as|at|by|for|from|in|of|on|to|with)$")
_MOST_OWNERS = 2  # in one name, as in "Tallow Hall's review's author"
_TAGGED = re.compile(r'".*"@([A-Za-z]{2,3}(?:-\w+)*)')
_QUOTED = re.compile(r'"(.*)"(?:@[\w-]+|\^\^\S+)?', re.DOTALL)
_MISREAD = re.compile(r"""[_\\]|%[0-9A-Fa-f]{2}|&#?\w+;|\^\^|^["<]|^''|''$|@[A-Za-z]{2,3}(?:-\w+)*$""")


class Statement(NamedTuple):
    """A triple of terms: `<IRI>`, `_:blank`, or a literal as a `Triple` spells it."""

    subject: str
    predicate: str
    object: str
    language: str = ""


def literal(text: str, datatype: str | None = None) -> str:
    """How a `Triple` spells a text that is to be taken as it stands, or a value of an RDF datatype."""
    if datatype == f"{XSD}integer":
        text = re.sub(r"^\+?0*(?=\d)", "", text)
    if datatype and datatype not in (f"{XSD}string", f"{XSD}anyURI", f"{RDF}langString") and text:
        return f'"{text}"^^xsd:{datatype.removeprefix(XSD)}' if datatype.startswith(XSD) else f'"{text}"^^<{datatype}>'
    return f'"{text}"^^xsd:string' if _MISREAD.search(text) else text


def bare_text(value: str) -> str:
    """A literal without its quotes, language and datatype."""
    return match[1] if (match := _QUOTED.fullmatch(value)) else value


def named_set(triples: Sequence[Triple]) -> Sequence[Triple]:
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
    return named_in_place(statements)


def named_in_place(statements: Sequence[Statement]) -> list[Triple]:
    """A triple for each statement of one set. A folded statement repeats a triple about the same thing."""
    naming = Naming(statements, keep_unused_labels=True)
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


@lru_cache(maxsize=4096)
def _words(predicate: str) -> str:
    return in_words(local_name(predicate[1:-1]) if predicate[:1] == "<" else bare_text(predicate))


def _role(predicate: str) -> str:
    return _words(predicate).lower()


def _language_rank(language: str) -> tuple[int, str]:
    language = language.lower()
    return 0 if language.partition("-")[0] == "en" else 1 if language in ("", "mul") else 2, language


class Naming:
    """The statements that are left to tell once labels, lists and blank nodes are folded, and their terms' names.

    Nothing here depends on the order of the statements or on the ids of blank nodes, and all takes linear time.

    Attributes:
        facts: What is left of each statement, by its index.
    """

    def __init__(self, statements: Iterable[Statement], keep_unused_labels: bool = False) -> None:
        self.facts = dict(enumerate(statements))
        self._names: dict[str, str] = {}
        self._owners: dict[str, tuple[str, str]] = {}  # a blank node's owner, and what it is to that
        self._classes: dict[str, tuple[str, int]] = {}  # a blank node's class, and its rank among all of them
        self._about: dict[str, list[int]] = defaultdict(list)
        self._links: dict[str, list[int]] = defaultdict(list)  # the statements that have a blank node as object
        for index, fact in self.facts.items():
            self._about[fact.subject].append(index)
            if fact.object.startswith("_:"):
                self._links[fact.object].append(index)
        self._drop_empty_classes()
        self._choose_languages()
        self._take_labels(keep_unused_labels)
        self._flatten_lists()
        self._fold_quantities()
        self._fold_pairs()
        self._name_blank_nodes()

    def triples(self, facts: Sequence[Statement]) -> list[Triple]:
        """The facts of one set in words. Its nodes that have only a class for a name are counted apart."""
        nodes = {self.owner(term) for fact in facts for term in (fact.subject, fact.object)}
        alike: dict[str, list[str]] = {}
        for node in sorted(filter(self._classes.__contains__, nodes), key=self._classes.__getitem__):
            alike.setdefault(self._classes[node][0], []).append(node)
        counted = {
            node: f"the {_counted(f'unnamed {kind}', number, len(members))}"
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
        if not is_node(term):
            return term
        if label := self._names.get(term):
            return label
        if term in self._owners:
            owner, title = self._owners[term]
            return literal(f"{bare_text(self.name(owner, counted))}'s {title}")
        if term.startswith("_:"):
            return (counted or {}).get(term, "the unnamed thing")
        name = local_name(term[1:-1])
        # schema.org's enumerations are phrases, such as InStock. Elsewhere a hump belongs to the name: McKay.
        return name if "://" in name else literal(in_words(name) if "//schema.org/" in term else name)

    def predicate(self, term: str) -> str:
        if term == TYPE:
            return IS_A
        if term == _FIRST or _MEMBER.fullmatch(term):
            return "item"
        return self._names.get(_labelled(term)) or (_words(term) if is_node(term) else term)

    def _object(self, fact: Statement, counted: Mapping[str, str] | None = None) -> str:
        term = fact.object
        if term == _NIL:
            return ""
        if not term.startswith("<"):
            return self.name(term, counted)
        if fact.predicate == TYPE:  # a class is a common noun, unless its label says more than its IRI
            words, label = in_words(local_name(term[1:-1])), self._names.get(term)
            return label if label and bare_text(label).lower() != words.lower() else literal(words)
        is_thing = term in self._about
        is_neighbour = _namespace(term) in (_namespace(fact.subject), _namespace(fact.predicate))
        return web_address(term[1:-1], self.predicate(fact.predicate), is_thing, is_neighbour) or self.name(term)

    def _facts_about(self, node: str) -> dict[int, Statement]:
        return {index: self.facts[index] for index in self._about.get(node, ()) if index in self.facts}

    def _drop_empty_classes(self) -> None:
        """Ontology editors make everything a named individual, which says nothing about it."""
        for index, fact in list(self.facts.items()):
            if (
                fact.predicate == TYPE
                and _EMPTY_CLASS.fullmatch(fact.object)
                and len(self._facts_about(fact.subject)) > 1
            ):
                del self.facts[index]

    def _choose_languages(self) -> None:
        """Of a value in several languages keep English, else the one without a language, else the first by code."""
        best: dict[tuple[str, str], tuple[int, str]] = {}
        tagged = {fact[:2] for fact in self.facts.values() if fact.language}
        rivals = [
            (index, fact) for index, fact in self.facts.items() if fact[:2] in tagged and not is_node(fact.object)
        ]
        for _, fact in rivals:
            rank = _language_rank(fact.language)
            best[fact[:2]] = min(rank, best.get(fact[:2], rank))
        for index, fact in rivals:
            if fact.language and _language_rank(fact.language) != best[fact[:2]]:
                del self.facts[index]

    def _take_labels(self, keep_unused: bool) -> None:
        labels: dict[str, list[int]] = defaultdict(list)
        used: set[str] = set()
        for index, (subject, predicate, value, _) in self.facts.items():
            role = _role(predicate)
            naming = role in _LABELS[:3] or (role in _LABELS and _TITLE.match(predicate))
            if naming and is_node(subject) and not is_node(value) and bare_text(value).strip():
                labels[subject].append(index)
            else:
                used.update((subject, _labelled(predicate), value))

        def rank(index: int) -> tuple[int, int, str]:
            fact = self.facts[index]
            return _language_rank(fact.language)[0] // 2, _LABELS.index(_role(fact.predicate)), fact.object

        for node, indices in labels.items():
            if node not in used and (keep_unused or not used):
                continue  # its label is all that there is to tell
            self._names[node] = name = self.facts[min(indices, key=rank)].object
            for index in indices:
                fact = self.facts[index]
                if (
                    node not in used
                    or rank(index)[0]
                    or bare_text(fact.object).casefold() == bare_text(name).casefold()
                ):
                    del self.facts[index]
                elif _role(fact.predicate) in _LABELS[:3]:
                    self.facts[index] = fact._replace(predicate="also known as")

    def _is_collection(self, node: str) -> bool:
        facts = self._facts_about(node).values() if len(self._links.get(node, ())) == 1 else ()
        members = [fact for fact in facts if not (fact.predicate == TYPE and fact.object in _COLLECTIONS)]
        return bool(members) and all(
            fact.predicate in (_FIRST, _REST) or _MEMBER.fullmatch(fact.predicate) for fact in members
        )

    def _flatten_lists(self) -> None:
        """Each member of a list or a container becomes a value of the predicate that had the list."""
        collections = {node for node in self._links if self._is_collection(node)}
        for index, head in list(self.facts.items()):
            if head.subject in collections or not (head.object in collections or head.predicate == _REST):
                continue
            predicate = _FIRST if head.predicate == _REST else head.predicate
            waiting = [index]
            while waiting:
                fact = self.facts.pop(member := waiting.pop())
                if fact.object in collections:
                    waiting += self._facts_about(fact.object)
                elif fact.predicate != TYPE and (fact.predicate, fact.object) != (_REST, _NIL):
                    self.facts[member] = fact._replace(subject=head.subject, predicate=predicate)
                    self._about[head.subject] += [member] * (member != index)

    def _fold_quantities(self) -> None:
        """A blank node that is only an amount and its unit becomes one value."""
        for node, links in self._links.items():
            facts = self._facts_about(node)
            amounts = [fact.object for fact in facts.values() if _role(fact.predicate) in _AMOUNTS]
            units = [fact.object for fact in facts.values() if _role(fact.predicate) in _UNITS]
            others = sum(fact.predicate != TYPE for fact in facts.values()) - len(amounts) - len(units)
            if node in self._names or others or len(amounts) != 1 or len(units) > 1 or is_node(amounts[0]):
                continue
            if any(unit.startswith("_:") for unit in units):
                continue
            names = [bare_text(self.name(unit)) for unit in units]
            value = f"{bare_text(amounts[0])} {_UNIT_CODES.get(names[0], names[0])}" if units else amounts[0]
            for index in facts:
                del self.facts[index]
            for index in links:
                self.facts[index] = self.facts[index]._replace(object=value)

    def _fold_pairs(self) -> None:
        """schema.org parts a price from its currency, and a blank node's name into a given and a family name."""
        pairs = {"price currency": "price", "family name": "given name"}
        for node in dict.fromkeys(fact.subject for fact in self.facts.values() if _role(fact.predicate) in pairs):
            facts = self._facts_about(node) if is_node(node) else {}
            for later, earlier in pairs.items():
                found = [[i for i, fact in facts.items() if _role(fact.predicate) == role] for role in (earlier, later)]
                if any(len(indices) != 1 or is_node(facts[indices[0]].object) for indices in found):
                    continue
                [first], [second] = found
                joined = literal(f"{bare_text(facts[first].object)} {bare_text(facts[second].object)}")
                if earlier == "price":
                    self.facts[first] = facts[first]._replace(object=joined)
                    del self.facts[second]
                elif node.startswith("_:") and node not in self._names and (len(facts) > 2 or self._links.get(node)):
                    self._names[node] = joined
                    del self.facts[first], self.facts[second]

    def _name_blank_nodes(self) -> None:
        """Call a blank node after its owner and its role, as "Tallow Hall's address", or else after its class."""
        terms = (term for fact in self.facts.values() for term in (fact.subject, fact.object))
        unnamed = dict.fromkeys(term for term in terms if term.startswith("_:") and term not in self._names)
        # What a node says tells it from its siblings in an order that owes nothing to its id.
        contents = {
            node: sorted((p, "" if o.startswith("_:") else o) for _, p, o, _ in self._facts_about(node).values())
            for node in unnamed
        }
        children: dict[str, dict[str, list[str]]] = {}
        for rank, node in enumerate(sorted(unnamed, key=contents.__getitem__)):
            link = self._only_link(node)
            role = link and self._noun(link.predicate, node)
            if not contents[node] and len(self._links[node]) == 1:
                self._names[node] = "unnamed" if role else "something"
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
                        self._owners[node] = owner, _counted(role, number, len(nodes))
                        del self.facts[self._links[node][0]]
                    waiting.append((node, (depth + 1) % (_MOST_OWNERS + 1)))
        for node, (kind, _) in self._classes.items():
            self._drop_types(node, self._owners[node][1] if node in self._owners else kind)

    def _only_link(self, node: str) -> Statement | None:
        links = self._links.get(node, [])
        return self.facts.get(links[0]) if len(links) == 1 else None

    def _class(self, node: str) -> str:
        types = [fact for fact in self._facts_about(node).values() if fact.predicate == TYPE]
        return min((bare_text(self._object(fact)) for fact in types if fact.object[:2] != "_:"), default="thing")

    def _noun(self, predicate: str, node: str) -> str | None:
        """The predicate as what its object is to its subject, unless it is a verb."""
        role = in_words(bare_text(self.predicate(predicate))).removeprefix("has ")
        if role.endswith("s") and self._class(node).endswith(role[:-1]):  # schema.org's "offers"
            return role[:-1]
        return None if _VERB_PHRASE.search(role) else role

    def _drop_types(self, node: str, title: str) -> None:
        """Drop a class that the node's name tells. One fact stays, or the name would be lost."""
        facts = self._facts_about(node)
        types = [index for index, fact in facts.items() if fact.predicate == TYPE and fact.object[:2] != "_:"]
        for index in types if len(types) < len(facts) else ():
            kind = bare_text(self._object(facts[index]))
            # The W3C's own classes mark a node as part of an ontology, which gets no text.
            if (title in kind or kind in title) and "//www.w3.org/" not in facts[index].object:
                del self.facts[index]


def _namespace(term: str) -> str:
    return term[: max(term.rfind("/"), term.rfind("#")) + 1]


def _labelled(predicate: str) -> str:
    """Wikidata keeps a predicate's label on the entity of the same number."""
    return predicate.replace("wikidata.org/prop/direct/", "wikidata.org/entity/")


def _counted(noun: str, number: int, count: int) -> str:
    if number > len(_ORDINALS):
        return f"{noun} {number}"
    return f"{_ORDINALS[number - 1]} {noun}" if count > 1 else noun
