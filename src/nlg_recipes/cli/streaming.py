"""A line of output for every item of input, whatever faults lie among them."""

import logging
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from nlg_recipes.errors import InputError

logger = logging.getLogger(__name__)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def peek(items: Iterator[_Item | InputError], skip: bool) -> tuple[_Item | None, Iterator[_Item | InputError]]:
    """The first good item, and all items again. Before anything is loaded, this makes a bad file fail at once."""
    opening: list[_Item | InputError] = []
    for item in items:
        opening.append(item)
        if not isinstance(item, InputError):
            return item, chain(opening, items)
        if not skip:
            raise item
    return None, iter(opening)


def aligned(
    stream: Callable[[Iterable[_Item]], Iterable[_Result]], items: Iterable[_Item | InputError], skip: bool, noun: str
) -> Iterator[tuple[_Item, _Result] | tuple[None, None]]:
    """Each item with its result, or nothing for a skipped one. Another fault is raised once those before it are out."""
    waiting: deque[_Item | None] = deque()
    faults: list[InputError] = []
    skipped = 0

    def good() -> Iterator[_Item]:
        nonlocal skipped
        try:
            for item in items:
                if not isinstance(item, InputError):
                    waiting.append(item)
                    yield item
                elif skip:
                    logger.warning("skipped: %s", item)
                    waiting.append(None)
                    skipped += 1
                else:
                    raise item
        except InputError as error:
            faults.append(error)

    results = stream(good())
    if sys.stderr.isatty() and not sys.stdout.isatty():
        from tqdm import tqdm

        results = tqdm(results, unit=f" {noun}s", leave=False)
    for result in results:
        while (item := waiting.popleft()) is None:
            yield None, None
        yield item, result
    yield from [(None, None)] * len(waiting)
    if skipped:
        logger.warning("%d bad %s skipped", skipped, f"{noun} was" if skipped == 1 else f"{noun}s were")
    if faults:
        raise faults[0]
