"""RDF statements and their terms, as the readers of graphs give them."""

import re
from functools import lru_cache
from typing import NamedTuple

from nlg_recipes.triples.iris import RDF, XSD, in_words, local_name

TYPE, FIRST, REST, NIL = (f"<{RDF}{name}>" for name in ("type", "first", "rest", "nil"))
MEMBER = re.compile(rf"<{re.escape(RDF)}_(\d{{1,9}})>")  # of a container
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
    if datatype in (f"{XSD}integer", f"{XSD}decimal"):  # Wikidata writes every amount with its sign
        text = re.sub(r"^\+?0*(?=\d)", "", text)
    if datatype and datatype not in (f"{XSD}string", f"{XSD}anyURI", f"{RDF}langString") and text:
        return f'"{text}"^^xsd:{datatype.removeprefix(XSD)}' if datatype.startswith(XSD) else f'"{text}"^^<{datatype}>'
    return f'"{text}"^^xsd:string' if _MISREAD.search(text) else text


def bare_text(value: str) -> str:
    """A literal without its quotes, language and datatype."""
    return match[1] if (match := _QUOTED.fullmatch(value)) else value


@lru_cache(maxsize=4096)
def predicate_words(predicate: str) -> str:
    """What a predicate without a label is called."""
    return in_words(local_name(predicate[1:-1]) if predicate[:1] == "<" else bare_text(predicate))


def label_holder(predicate: str) -> str:
    """Wikidata keeps a predicate's label on the entity of the same number."""
    return predicate.replace("wikidata.org/prop/direct/", "wikidata.org/entity/")
