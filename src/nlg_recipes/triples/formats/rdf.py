"""Turtle, N-Triples and RDF/XML, and rdflib's graphs and terms, as statements. rdflib is imported on first use."""

import io
import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin
from xml.parsers import expat

from nlg_recipes.errors import InputError, first_line
from nlg_recipes.triples.statements import Statement, literal

MAX_STATEMENTS = 5_000_000
_LONGEST_ENTITY = 200
_BEYOND_TURTLE = re.compile(r"^[^\"']*(?:\{|<<)")
_ODD_REFERENCE = re.compile(r"\?|[^:?#]+/\.\.?/|(?:[^:?#]*/)?\.\.?(?:[?#]|$)")


def parse_turtle(text: str, name: str) -> list[Statement]:
    """Turtle, of which N-Triples is a part."""
    try:
        return collect(lambda graph, base: graph.parse(data=text, format="turtle", publicID=base), name, "Turtle")
    except InputError as error:
        line = next(islice(io.StringIO(text), error.line - 1, None), "") if error.line else ""
        if _BEYOND_TURTLE.search(line):
            raise InputError(name, error.line, f"{error.cause}; TriG and RDF-star are not read") from None
        raise


def parse_rdf_xml(text: str, name: str) -> list[Statement]:
    # The text is decoded already, whatever the document declares. Its lines keep their numbers.
    text = re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text)
    _check_entities(text, name)
    return collect(lambda graph, base: graph.parse(data=text, format="xml", publicID=base), name, "RDF/XML")


def collect(parse: Callable[[Any, str], object], name: str, syntax: str) -> list[Statement]:
    """Run one of rdflib's parsers, and keep its statements in the file's order and without rdflib's indexes.

    Args:
        parse: Parses into the graph that it is given, with the base for relative IRIs.
        name: How messages name the input.
        syntax: How messages name the format.
    """
    import rdflib

    statements: dict[Statement, None] = {}

    class Collector(rdflib.Graph):
        def add(self, triple: Any) -> "Collector":
            statements[_statement(triple)] = None
            if len(statements) > MAX_STATEMENTS:
                raise _too_large(name)
            return self

    try:
        with _mended_rdflib():
            parse(Collector(bind_namespaces="none"), f"file:///{quote(Path(name).stem.strip('<>'))}")
    except InputError:
        raise
    except RecursionError:
        raise InputError(name, None, f"the {syntax} is nested too deep") from None
    except Exception as error:  # on bad input the parsers raise all kinds, such as IndexError at a cut end
        line, cause = _fault(error)
        raise InputError(name, line, f"broken {syntax}: {cause}") from None
    return list(statements)


def graph_statements(graph: Any, name: str) -> list[Statement]:
    """An rdflib Graph's statements. They are sorted, since its own order changes from run to run."""
    if len(graph) > MAX_STATEMENTS:
        raise _too_large(name)
    return sorted({_statement(triple[:3]) for triple in graph})


def typed_field(term: Any) -> str:
    """An rdflib term as a user would type it in a triple."""
    language = getattr(term, "language", None)
    return f'"{term}"@{language}' if language and literal(str(term)) == str(term) else _term(term)


def _statement(triple: Any) -> Statement:
    subject, predicate, value = triple
    return Statement(_term(subject), _term(predicate), _term(value), getattr(value, "language", None) or "")


def _term(term: Any) -> str:
    kind = type(term).__name__
    if kind == "Literal":
        return literal(term.replace("\x00", " "), term.datatype and str(term.datatype))
    return sys.intern(f"_:{term}" if kind == "BNode" else f"<{term}>")


def _too_large(name: str) -> InputError:
    return InputError(name, None, f"the graph has over {MAX_STATEMENTS:,} triples; part it into several")


@contextmanager
def _mended_rdflib() -> Iterator[None]:
    """For one parse, mend three habits of rdflib that it has no argument for.

    It respells typed literals, even "yes" as false, logs a traceback for each that it cannot, and resolves a relative
    IRI in Turtle wrongly if that is a query or has dots for a segment.
    """
    import rdflib
    from rdflib.plugins.parsers import notation3

    log, join = logging.getLogger("rdflib.term"), notation3.join
    before = rdflib.NORMALIZE_LITERALS, log.disabled, join

    def resolve(here: str, there: str) -> str:
        if not _ODD_REFERENCE.match(there):
            return join(here, there)
        return urljoin(here, there) + "#" * there.endswith("#")

    rdflib.NORMALIZE_LITERALS, log.disabled, notation3.join = False, True, resolve
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        rdflib.NORMALIZE_LITERALS, log.disabled, notation3.join = before


def _fault(error: Exception) -> tuple[int | None, str]:
    if match := re.match(r"at line (\d+) of .*\nBad syntax \((.*)\) at \^", str(error)):
        return int(match[1]), match[2]
    if match := re.search(r":(\d+):\d+: (.*)", str(error)):
        return int(match[1]), match[2]
    return None, "it ends within a statement" if isinstance(error, IndexError) else first_line(error)[:200]


def _check_entities(text: str, name: str) -> None:
    """Ontology editors abbreviate namespaces as entities. Any other entity could fill the memory, or read a file."""
    parser = expat.ParserCreate()

    def declared(entity: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or "&" in value or len(value) > _LONGEST_ENTITY:
            cause = f"the XML declares an entity, {entity}, that is more than a namespace, and it is not expanded"
            raise InputError(name, parser.CurrentLineNumber, cause)

    parser.EntityDeclHandler = declared
    if "<!ENTITY" in text:
        with suppress(expat.ExpatError):  # rdflib's parser reports it
            parser.Parse(text, True)
