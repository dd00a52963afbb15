"""IRIs: which of a user's fields are some, what they call a thing, and which are really web addresses."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SCHEMA = "http://schema.org/"
# Only the namespaces that the naming rules look at are spelled out.
_NAMESPACES = {
    "rdf": RDF,
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "schema": SCHEMA,
    "sdo": SCHEMA,
    "dbr": "http://dbpedia.org/resource/",
    "dbpedia": "http://dbpedia.org/resource/",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
}
_OTHER_PREFIXES = "dbc dbo dbp dbpedia-owl dbpprop dc dcat dct dcterms eg ex foaf gr owl prov qudt urn vcard xsd yago"
KNOWN_PREFIXES = frozenset([*_NAMESPACES, *_OTHER_PREFIXES.split()])

_IRI = re.compile(r"<([A-Za-z][\w+.-]*:[^\s<>]*)>|(https?://[^\s<>]+)")
_PREFIXED = re.compile(r"((?:[a-z][\w-]*)?):([^\W][^\s]*)")
_BLANK = re.compile(r"_:[\w.-]+")
_LINKED_DATA = re.compile(
    r"urn:|https?://(?:(?:[\w-]+\.)?(?:dbpedia|schema|purl|w3id)\.org/|www\.w3\.org/(?:\d{4}|ns)/|xmlns\.com/"
    r"|[^/]+/(?:[^?#]*/)?(?:resource|entity|ontology)[/#]|(?:www\.)?example\.\w+/(?:\w+[/#])?[A-Z])[^?]+$"
)
_DOCUMENT = re.compile(
    r"^https?://[^/]*$|[/?]$|\?.*=|wikipedia\.org/wiki/"
    r"|\.(?:html?|php|aspx?|pdf|jpe?g|png|gif|svg|webp|mp[34]|zip|csv|txt|docx?|xlsx?)$",
    re.IGNORECASE,
)
_ALWAYS_ADDRESS = re.compile(r"\b(?:urls?|uri|web ?sites?|home ?page|web ?page|web address|weblog|links?)$")
_OFTEN_ADDRESS = re.compile(
    r"\b(?:page|site|blog|image|logo|photo|picture|depiction|thumbnail|video|download|documentation|repository"
    r"|licen[cs]e|source|same as|see also)\b"
)
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SELF = re.compile(r"#(?:me|i|id|it|this)$")


def is_node(term: str) -> bool:
    """Whether a statement's term is an `<IRI>` or a `_:blank` node, and so no literal."""
    return term.startswith(("<", "_:"))


def is_iri(field: str) -> bool:
    return bool(_IRI.fullmatch(field))


def linked_fields(triples: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """The fields of a typed set that are IRIs, prefixed names or blank nodes, each with its term.

    A colon or a URL proves nothing by itself (`nginx:latest`, a shop's page). Such a value counts if its prefix or
    its shape is one of linked data, if it is in angle brackets, or if its predicate is an IRI.
    """
    terms = {}
    for subject, predicate, value in triples:
        in_rdf = _term(predicate, sure=True)
        for field, sure in ((predicate, True), (subject, bool(in_rdf)), (value, bool(in_rdf))):
            if term := _term(field, sure):
                terms[field] = term
    return terms


def _term(field: str, sure: bool) -> str | None:
    if _BLANK.fullmatch(field):
        return field
    if match := _IRI.fullmatch(field):
        iri = match[1] or match[2]
        return f"<{iri}>" if sure or ((match[1] or _LINKED_DATA.match(iri)) and not _DOCUMENT.search(iri)) else None
    if (match := _PREFIXED.fullmatch(field)) and (sure or match[1] in KNOWN_PREFIXES):
        return f"<{_NAMESPACES.get(match[1], match[1] + ':')}{match[2]}>"
    return None


def local_name(iri: str) -> str:
    """The decoded last part of an IRI, or the whole of one that has only a host."""
    iri = _SELF.sub("", iri).rstrip("/#")
    if re.fullmatch(r"\w+://[^/#]*", iri):
        return iri
    # DBpedia's names may hold slashes and colons: AC/DC.
    if match := re.match(r"https?://(?:\w+\.)?dbpedia\.org/resource/(?:Category:)?(.+)", iri):
        last = match[1]
    else:
        last = re.split("[/#]" if "://" in iri else "[/#:]", iri)[-1]
    return " ".join(re.sub(r"[_\x00-\x1f]", " ", unquote(last)).split()) or "unnamed"


def in_words(name: str) -> str:
    """`LocalBusiness` as `local business`. An acronym keeps its capitals."""
    words = _HUMP.sub(" ", name.replace("_", " ")).split()
    return " ".join(word if len(word) > 1 and word.isupper() else word.lower() for word in words)


def web_address(iri: str, predicate: str, described: bool, is_neighbour: bool) -> str | None:
    """The address to write out, if this object is a page, a file, a mailbox or a telephone and no thing with a name.

    Args:
        iri: The object, without angle brackets.
        predicate: Its predicate's name.
        described: Whether the graph has a label or facts for the object.
        is_neighbour: Whether it is in the namespace of its subject or its predicate, as things are and pages are not.
    """
    if iri.startswith(("mailto:", "tel:")):
        return unquote(iri.partition(":")[2])
    if not iri.startswith(("http://", "https://", "ftp://")):
        return None
    role = in_words(predicate).lower()
    if _ALWAYS_ADDRESS.search(role):
        return iri
    likely = _OFTEN_ADDRESS.search(role) and not is_neighbour and not _LINKED_DATA.match(iri)
    return iri if not described and (likely or _DOCUMENT.search(iri)) else None
