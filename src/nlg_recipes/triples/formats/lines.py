"""`subject | predicate | object` lines, with a blank line after each set."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from nlg_recipes.triples.fields import Item, Lines, make_entry, make_triple, or_fault, split_line
from nlg_recipes.triples.graph_words import GraphWords


def scan_lines(lines: Lines, name: str, words: GraphWords) -> Iterator[Item]:
    wanted = (line for line in lines if not is_comment(line[1]) and not _is_header(line[1]))
    blocks = (block for is_filled, block in groupby(wanted, key=lambda line: bool(line[1].strip())) if is_filled)
    for count, block in enumerate(blocks, 1):
        triples = ((number, make_triple(split_line(line), name, number)) for number, line in block)
        yield or_fault(partial(make_entry, words=words), str(count), triples, name)


def is_comment(line: str) -> bool:
    """`#1 Record | artist | Big Star` is none."""
    line = line.strip()
    return line.startswith(("#", "//")) and (line.lstrip("#/")[:1] in ("", " ") or len(split_line(line)) != 3)


def _is_header(line: str) -> bool:
    return [field.strip().lower() for field in split_line(line)] == ["subject", "predicate", "object"]
