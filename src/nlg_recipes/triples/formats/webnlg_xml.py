"""Streaming the XML of WebNLG, and of its enriched edition with plans."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import (
    MAX_TRIPLES,
    Item,
    Lines,
    make_entry,
    make_triple,
    or_fault,
    split_line,
    tidy,
    too_many_triples,
)
from nlg_recipes.triples.graph_words import GraphWords
from nlg_recipes.triples.triple import Entry, Reference, Triple

_LINE = " line"  # no attribute of a document can have this name
_TRIPLE_TAGS = ("mtriple", "otriple")


def scan_xml(lines: Lines, name: str, words: GraphWords) -> Iterator[Item]:
    count = 0
    for count, found in enumerate(_Entries(name).read(lines), 1):
        yield found if isinstance(found, InputError) else or_fault(_entry, found, count, name, words)
    if not count:
        raise InputError(name, None, "no triples in it; XML is read as WebNLG's, with <entry> elements, or as RDF/XML")


class _Entries:
    """Builds one <entry> at a time, with line numbers, which ElementTree's own parser does not keep."""

    def __init__(self, name: str) -> None:
        self._name, self._above, self._depth, self._triples = name, 0, 0, 0
        self._builder: TreeBuilder | None = None  # none between entries, and in the rest of one that was refused
        self._done: list[Element | InputError] = []
        # The lines are decoded already, whatever the document declares.
        self._parser = expat.ParserCreate("utf-8")
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.CharacterDataHandler, self._parser.EntityDeclHandler = self._text, self._refuse

    def read(self, lines: Lines) -> Iterator[Element | InputError]:
        count = 0
        try:
            for number, line in lines:
                if count or line.strip():
                    count += 1
                    self._above = number - count
                    self._parser.Parse(f"{line.lstrip() if count == 1 else line}\n".encode())
                    yield from self._done
                    self._done.clear()
            self._parser.Parse(b"", True)
        except expat.ExpatError as error:
            yield from self._done
            raise InputError(self._name, self._line, f"broken XML: {expat.ErrorString(error.code)}") from None
        yield from self._done

    @property
    def _line(self) -> int:
        return self._above + self._parser.CurrentLineNumber

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._depth:
            if tag != "entry":
                return
            self._builder = TreeBuilder()
        self._depth += 1
        self._triples = 0 if self._depth <= 2 else self._triples + (tag in _TRIPLE_TAGS)
        if self._builder and self._triples > MAX_TRIPLES:
            self._done.append(too_many_triples(self._name, self._line))
            self._builder = None
        if self._builder:
            self._builder.start(tag, {**attributes, _LINE: str(self._line)})

    def _text(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)

    def _end(self, tag: str) -> None:
        self._depth = max(self._depth - 1, 0)
        if self._builder:
            element = self._builder.end(tag)
            if not self._depth:
                self._done.append(element)
                self._builder = None

    def _refuse(self, *_: object) -> None:
        raise InputError(self._name, self._line, "the XML declares an entity, and those are not expanded")


def _entry(element: Element, count: int, name: str, words: GraphWords) -> Entry:
    sets = (element.findall("modifiedtripleset/*"), element.findall("originaltripleset[1]/*"), element)
    found = next(filter(None, ([child for child in parent if child.tag in _TRIPLE_TAGS] for parent in sets)), [])
    numbered = ((int(child.attrib[_LINE]), split_line(_text(child))) for child in found)
    triples = ((line, make_triple(fields, name, line)) for line, fields in numbered)
    line = int(element.attrib[_LINE])
    entry = make_entry(element.get("eid") or str(count), triples, name, line, (), element.get("category"), words=words)
    spelled = {_text(child): triple for child, triple in zip(found, entry.triples, strict=True)}
    return replace(
        entry, references=tuple(_reference(lex, spelled) for lex in element.findall("lex") if _is_english(lex))
    )


def _is_english(lex: Element) -> bool:
    language = lex.get("lang") or lex.get("xml:lang") or "en"
    return language.strip().lower().replace("_", "-").partition("-")[0] in ("en", "eng", "english")


def _reference(lex: Element, spelled: dict[str, Triple]) -> Reference:
    text, plan = lex.find("text"), lex.find("sortedtripleset")
    if plan is None:
        return Reference(tidy(_text(lex if text is None else text)))
    # A triple that the entry does not spell just so makes the plan unusable, and no more.
    rows = [[_text(child) for child in sentence] for sentence in plan.findall("sentence")]
    sentences = [[spelled.get(line, Triple(line, "", "")) for line in row] for row in rows]
    return Reference(tidy((lex.text or "") if text is None else _text(text)), sentences)


def _text(element: Element) -> str:
    """With the text of any markup inside."""
    return "".join(element.itertext()).strip()
