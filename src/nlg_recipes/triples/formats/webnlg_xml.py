"""Streaming the XML of WebNLG, and of its enriched edition with plans."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from nlg_recipes.errors import InputError
from nlg_recipes.triples.fields import make_entry, make_triple, split_line
from nlg_recipes.triples.triple import Entry, Reference, Triple

_LINE = " line"  # no attribute of a document can have this name


def scan_xml(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Entry | InputError]:
    for count, element in enumerate(_Entries(name).read(lines), 1):
        try:
            yield _entry(element, count, name)
        except InputError as error:
            yield error


class _Entries:
    """Builds one <entry> at a time, with line numbers, which ElementTree's own parser does not keep."""

    def __init__(self, name: str) -> None:
        self._name, self._above, self._depth = name, 0, 0
        self._builder = TreeBuilder()
        self._done: list[Element] = []
        # The lines are decoded already, whatever the document declares.
        self._parser = expat.ParserCreate("utf-8")
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.CharacterDataHandler, self._parser.EntityDeclHandler = self._text, self._refuse

    def read(self, lines: Iterable[tuple[int, str]]) -> Iterator[Element]:
        try:
            for count, (number, line) in enumerate(lines, 1):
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
        if self._depth or tag == "entry":
            self._depth += 1
            self._builder.start(tag, {**attributes, _LINE: str(self._line)})

    def _text(self, text: str) -> None:
        if self._depth:
            self._builder.data(text)

    def _end(self, tag: str) -> None:
        if self._depth:
            self._depth -= 1
            element = self._builder.end(tag)
            if not self._depth:
                self._done.append(element)
                self._builder = TreeBuilder()

    def _refuse(self, *_: object) -> None:
        raise InputError(self._name, self._line, "the XML declares an entity, and those are not expanded")


def _entry(element: Element, count: int, name: str) -> Entry:
    found = element.findall("modifiedtripleset/mtriple") or element.findall("originaltripleset[1]/otriple")
    numbered = ((int(own.attrib[_LINE]), split_line(own.text or "")) for own in found)
    triples = ((line, make_triple(fields, name, line)) for line, fields in numbered)
    line = int(element.attrib[_LINE])
    entry = make_entry(element.get("eid") or str(count), triples, name, line, (), element.get("category"))
    spelled = {(own.text or "").strip(): triple for own, triple in zip(found, entry.triples, strict=True)}
    english = [lex for lex in element.findall("lex") if lex.get("lang", "") in ("", "en")]
    return replace(entry, references=tuple(_reference(lex, spelled) for lex in english))


def _reference(lex: Element, spelled: dict[str, Triple]) -> Reference:
    text = _tidy(lex.findtext("text") or lex.text)
    if (plan := lex.find("sortedtripleset")) is None:
        return Reference(text)
    # A triple that the entry does not spell just so makes the plan unusable, and no more.
    rows = [[(own.text or "").strip() for own in sentence] for sentence in plan.findall("sentence")]
    return Reference(text, [[spelled.get(line, Triple(line, "", "")) for line in row] for row in rows])


def _tidy(text: str | None) -> str:
    return unicodedata.normalize("NFC", " ".join((text or "").split()))
