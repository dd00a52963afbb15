"""Trees from whatever a caller has in hand: our own, CoNLL-U text, or the objects of Stanza, spaCy and conllu.

None of those libraries is imported. Their objects are known by the names of their classes.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from nlg_recipes.errors import NlgError
from nlg_recipes.trees.formats.reader import parse_trees, tree_of_rows
from nlg_recipes.trees.tree import Tree


def as_trees(items: Any) -> Iterator[Tree]:
    """A tree for each sentence of an item, or of an iterable of items."""
    for item in items if isinstance(items, Iterable) and not _reader(items.__class__) else [items]:
        if not (read := _reader(item.__class__)):
            kinds = "a Tree, CoNLL-U text, or a parsed sentence or document of Stanza, spaCy or conllu"
            raise TypeError(f"expected {kinds}, not {type(item).__name__}; see read_trees")
        yield from read(item)


@lru_cache(maxsize=64)
def _reader(item_type: type[Any]) -> Callable[[Any], Iterable[Tree]] | None:
    names = (f"{kind.__module__.partition('.')[0]}.{kind.__name__}" for kind in item_type.__mro__)
    return next((_READERS[name] for name in names if name in _READERS), None)


def _from_stanza(sentence: Any) -> Iterator[Tree]:
    if any(word.head is None for word in sentence.words):
        raise NlgError("the Stanza sentence has no dependencies; its pipeline needs the processor `depparse`")
    words = [(w.id, w.text, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel) for w in sentence.words]
    yield _tree(words, sentence.text, "<Stanza sentence>")


def _from_spacy(text: Any) -> Iterator[Tree]:
    """A Doc, or a Span, of which a word whose head is outside is the root."""
    if len(text) and not text[0].doc.has_annotation("DEP"):
        raise NlgError("the spaCy Doc has no dependencies; its pipeline needs the component `parser`")
    for sentence in text.sents if len(text) else ():
        span = sentence.doc[max(sentence.start, text[0].i) : min(sentence.end, text[-1].i + 1)]
        if span.text.isspace():
            continue
        words = []
        for place, token in enumerate(span, 1):
            is_root = token.head.i == token.i or not span.start <= token.head.i < span.end
            head, relation = (0, "ROOT") if is_root else (token.head.i - span.start + 1, token.dep_)
            words.append((place, token.text, token.lemma_, token.pos_, token.tag_, token.morph, head, relation))
        yield _tree(words, span.text, "<spaCy sentence>")


def _tree(words: list[tuple[Any, ...]], text: str | None, source: str) -> Tree:
    """A UD tree from the first eight columns of its words. An error names a word's place where a line would be."""
    cells = (
        [unicodedata.normalize("NFC", "" if cell is None else str(cell)) or "_" for cell in word] for word in words
    )
    rows = [(place, [*row, "_", "_"]) for place, row in enumerate(cells, 1)]
    return tree_of_rows(rows, {"text": text or ""}, source, "ud")


_READERS: dict[str, Callable[[Any], Iterable[Tree]]] = {
    "nlg_recipes.Tree": lambda tree: [tree],
    "builtins.str": parse_trees,
    "conllu.TokenList": lambda tokens: parse_trees(tokens.serialize()),
    "conllu.SentenceList": lambda sentences: as_trees(list(sentences)),
    "stanza.Sentence": _from_stanza,
    "stanza.Document": lambda document: as_trees(document.sentences),
    "spacy.Doc": _from_spacy,
    "spacy.Span": _from_spacy,
}
