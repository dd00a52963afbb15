"""JSON-LD, read without the network: schema.org's context is built in, and any other remote one is refused."""

import re
from collections.abc import Mapping
from typing import Any

from nlg_recipes.errors import InputError
from nlg_recipes.triples.formats.rdf import collect
from nlg_recipes.triples.iris import SCHEMA
from nlg_recipes.triples.statements import Statement

_SCHEMA_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?schema\.org/?(?:docs/jsonldcontext\.json(?:ld)?)?")
_SCHEMA_CONTEXT = {"@vocab": SCHEMA, "schema": SCHEMA, "id": "@id", "type": "@type"}
_SCHEMA_TERM = re.compile(r"https?://schema\.org/\w+")


def is_json_ld(value: Any) -> bool:
    keywords = {"@context", "@graph", "@id", "@type"}
    return isinstance(value, Mapping) and "triples" not in value and not keywords.isdisjoint(value)


def parse_json_ld(documents: list[Any], name: str) -> list[Statement]:
    """The statements of all the documents and of their named graphs."""

    def parse(graph: Any, base: str) -> None:
        from rdflib.plugins.parsers.jsonld import to_rdf

        for document in documents:
            if isinstance(document, InputError):
                raise document
            # Without a vocabulary, JSON-LD would silently drop every key that its context does not define.
            to_rdf(_offline(document, name), graph, base, {"@vocab": SCHEMA}, version=1.1)

    # Pages give schema.org's enumerations as plain texts: "availability": "https://schema.org/InStock".
    return [
        fact._replace(object=f"<{fact.object}>") if _SCHEMA_TERM.fullmatch(fact.object) else fact
        for fact in collect(parse, name, "JSON-LD")
    ]


def _offline(value: Any, name: str, is_context: bool = False) -> Any:
    """A copy in which no context, however deep it stands, is an address."""
    if isinstance(value, list | tuple):
        return [_offline(member, name, is_context) for member in value]
    if isinstance(value, Mapping):
        copy = {key: _offline(member, name, key in ("@context", "@import")) for key, member in value.items()}
        for key in ("@id", "@type"):  # rdflib would silently drop a node whose IRI has a blank
            if isinstance(copy.get(key), str):
                copy[key] = copy[key].strip().replace(" ", "%20")
        imported = copy.pop("@import", None)
        return {**imported, **copy} if isinstance(imported, dict) else copy
    if is_context and isinstance(value, str):
        if not _SCHEMA_ADDRESS.fullmatch(value):
            raise InputError(name, None, f"the context {value} is not fetched; put its content into the file")
        return dict(_SCHEMA_CONTEXT)
    return str(value) if isinstance(value, str | float) else value
