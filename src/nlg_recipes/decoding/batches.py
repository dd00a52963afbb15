"""Running jobs in batches, and batches side by side."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Protocol, TypeVar

import torch

from nlg_recipes.engines.interface import Engine
from nlg_recipes.machine import trim_heaps

_MOST_WORKERS = 3  # the search is Python, which more would wait for


class _Job(Protocol):
    source: list[int]


_J = TypeVar("_J", bound=_Job)
_R = TypeVar("_R")


def in_batches(engine: Engine, run: Callable[[list[_J]], list[_R]], jobs: Sequence[_J], width: int = 1) -> list[_R]:
    """Each job's result, in the order of the jobs.

    A step's products are too small to keep several cores busy, so each batch gets a share of the cores. The
    batches are the same on any number of cores, since another padding rounds otherwise and can turn a near tie.

    Args:
        engine: It sets the size of a batch, and whether batches may run side by side.
        run: Gives a result for each job of a batch.
        jobs: Anything with the token ids of a `source`.
        width: How many times as wide as usual the search is. Batches are smaller by that factor.
    """
    threads = torch.get_num_threads()
    shares = min(threads, _MOST_WORKERS) if engine.parallel else 1
    places = list(_batches(jobs, engine.batch_tokens // width))[::-1]  # the longest must not come last
    batches, workers = [[jobs[place] for place in batch] for batch in places], min(shares, len(places))

    def run_and_trim(batch: list[_J]) -> list[_R]:
        results = run(batch)
        trim_heaps()  # each thread has a heap of its own, and the holes that batches leave there add up
        return results

    if workers > 1:
        try:
            with ThreadPoolExecutor(workers, initializer=_take_threads, initargs=(threads // workers,)) as pool:
                results = list(pool.map(run_and_trim, batches))
        finally:
            torch.set_num_threads(threads)
    else:
        results = list(map(run, batches))
    found = dict(zip(chain(*places), chain(*results), strict=True))
    return [found[place] for place in range(len(jobs))]


def _take_threads(count: int) -> None:
    torch.get_num_threads()  # the first call in a thread sets its default, which would undo the next
    torch.set_num_threads(count)


def _batches(jobs: Sequence[_Job], budget: int) -> Iterator[list[int]]:
    """Sources of like length together, so that little is padding and a batch ends at about one time."""
    batch: list[int] = []
    for length, place in sorted((len(job.source), place) for place, job in enumerate(jobs)):
        if batch and (len(batch) + 1) * (length + 8) > budget:
            yield batch
            batch = []
        batch.append(place)
    if batch:
        yield batch
