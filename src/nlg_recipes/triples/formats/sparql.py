"""The results of a SPARQL query in JSON: a graph if its variables are a triple's parts, and otherwise a table."""

import logging
from collections.abc import Iterator, Mapping
from math import prod
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.triples.descriptions import graph_entries
from nlg_recipes.triples.fields import Item, checked_entry, or_fault, tidy
from nlg_recipes.triples.formats.options import ReadOptions, listed
from nlg_recipes.triples.formats.table import Table, triple_columns
from nlg_recipes.triples.iris import is_node
from nlg_recipes.triples.naming import named_in_place
from nlg_recipes.triples.statements import TYPE, Statement, bare_text, literal
from nlg_recipes.triples.triple import Entry, Reference

logger = logging.getLogger(__name__)

_Binding = dict[str, tuple[str, str]]  # for each bound variable, its term and its language


def is_sparql_result(value: Any) -> bool:
    return (
        isinstance(value, Mapping)
        and isinstance(value.get("head"), Mapping)
        and bool({"results", "boolean"} & {*value})
    )


def scan_sparql_result(result: Mapping[str, Any], name: str, options: ReadOptions) -> Iterator[Item]:
    if "results" not in result:
        raise InputError(name, None, "the answer to an ASK query holds no facts")
    try:
        rows = [{key: _term(term) for key, term in row.items()} for row in result["results"]["bindings"]]
        variables = list(dict.fromkeys([*map(str, result["head"].get("vars", ())), *(k for row in rows for k in row)]))
    except (AttributeError, KeyError, TypeError):
        raise InputError(
            name, None, 'expected "bindings" whose values have the "type" uri, literal or bnode, and a text as "value"'
        ) from None
    # Wikidata's query service gives the label of ?item as ?itemLabel.
    labels = {f"{variable}{suffix}": variable for variable in variables for suffix in ("Label", "_label")}
    things = {key for row in rows for key, (term, _) in row.items() if is_node(term)}
    labels |= {f"{variable}{suffix}": variable for variable in things for suffix in ("Name", "_name")}
    variables = [variable for variable in variables if variable not in labels]
    if not rows or not variables:
        return
    if places := triple_columns(variables):
        parts = [variables[place] for place in places]
        if unread := [variable for variable in variables if variable not in parts]:
            logger.warning("%s: these variables are not read: %s", name, listed(unread))
        whole = [row for row in rows if all(part in row for part in parts)]
        facts = [Statement(row[parts[0]][0], row[parts[1]][0], *row[parts[2]]) for row in whole]
        yield from graph_entries(dict.fromkeys([*facts, *_labels(whole, labels)]), name, options)
    elif triple_columns([*variables, "s", "subject"]) and not options.subject:
        raise InputError(name, None, "the results have predicates and objects but no subject; select that too")
    else:
        yield from _table_entries(rows, variables, labels, name, options)


def _table_entries(
    rows: list[_Binding], variables: list[str], labels: dict[str, str], name: str, options: ReadOptions
) -> Iterator[Item]:
    """A set for each value of the subject's variable, which is the first unless one is named."""
    options.allow(name, "a query's result", "subject", "columns", "exclude", "references")
    table = Table(name, variables, iter(()))

    def named(wanted: Any) -> list[str]:
        return [variables[place] for place in table.places(labels.get(v.lstrip("?"), v.lstrip("?")) for v in wanted)]

    subject, *more = named(options.subject) or variables[:1]
    if more:
        raise InputError(name, None, "--subject takes one variable of a query's result")
    texts = named(options.references)
    skipped = {subject, *texts, *named(options.exclude)}
    predicates = [variable for variable in named(options.columns) or variables if variable not in skipped]
    if not predicates:
        raise InputError(name, None, "no variable is left to be a predicate")

    def entry(members: list[_Binding], number: int) -> Entry:
        if subject not in members[0]:
            raise InputError(name, None, f"the subject, ?{subject}, is not bound in result {number}")
        node = members[0][subject][0]
        bound = [
            (_predicate(key, row[key][0], subject), *row[key]) for key in predicates for row in members if key in row
        ]
        facts = [Statement(node, *fact) for fact in bound or [(predicates[0], "", "")]]
        used = {term for fact in facts for term in fact}
        facts += [label for label in _labels(members, labels) if label.subject in used]
        references = dict.fromkeys(tidy(bare_text(row[key][0])) for key in texts for row in members if key in row)
        triples = dict.fromkeys(named_in_place(list(dict.fromkeys(facts)), options.words))
        return checked_entry(str(number), triples, f"{name}, set {number}", None, map(Reference, references))

    about: dict[object, list[_Binding]] = {}
    for number, row in enumerate(rows):
        about.setdefault(row.get(subject, number), []).append(row)
    sets = (part for members in about.values() for part in _independent(members, predicates))
    for number, members in enumerate(sets, 1):
        yield or_fault(entry, members, number)


def _independent(rows: list[_Binding], predicates: list[str]) -> list[list[_Binding]]:
    """Rows that list every combination of their values are one set. Others pair values, as a year with its count."""
    combinations = {tuple(row.get(key) for key in predicates) for row in rows}
    complete = len(combinations) == prod(len(set(column)) for column in zip(*combinations, strict=True))
    return [rows] if complete else [[row] for row in rows]


def _labels(rows: list[_Binding], labels: dict[str, str]) -> Iterator[Statement]:
    for row in rows:
        for key, label in row.items():
            if labels.get(key) in row and is_node(node := row[labels[key]][0]):
                yield Statement(node, "label", *label)


def _predicate(variable: str, value: str, subject: str) -> str:
    if variable in (f"{subject}Description", f"{subject}AltLabel"):  # as Wikidata's label service names them
        return f"<{variable.removeprefix(subject)}>"
    return TYPE if variable in ("type", "class") and is_node(value) else variable.removesuffix("Label") or variable


def _term(term: Mapping[str, Any]) -> tuple[str, str]:
    kind, value = term["type"], term["value"]
    if not isinstance(value, str) or kind not in ("uri", "bnode", "literal", "typed-literal"):
        raise TypeError
    if kind in ("uri", "bnode"):
        return f"<{value}>" if kind == "uri" else f"_:{value}", ""
    return literal(str(value), term.get("datatype")), str(term.get("xml:lang", ""))
