"""Running jobs in two lanes, side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Protocol, TypeVar

import torch

from nlg_recipes.engines.interface import Engine
from nlg_recipes.machine import trim_heaps

_LANES = 2  # the search is Python, for which more would wait
_FEW_TOKENS = 200  # of sources; so few take no longer in one lane with all the cores


class _Job(Protocol):
    source: list[int]


_J = TypeVar("_J", bound=_Job)
_R = TypeVar("_R")


def in_lanes(engine: Engine, run: Callable[[list[_J]], list[_R]], jobs: Sequence[_J]) -> list[_R]:
    """Each job's result, in the order of the jobs.

    A step's products are too small to keep several cores busy, so each lane gets a share of the cores. The lanes
    are the same on any number of cores, since other neighbours in a step round otherwise and can turn a near tie.

    Args:
        engine: It says whether lanes may run side by side.
        run: Gives a result for each job of a lane.
        jobs: Anything with the token ids of a `source`.
    """
    if not engine.parallel or len(jobs) < _LANES or sum(len(job.source) for job in jobs) < _FEW_TOKENS:
        return run(list(jobs)) if jobs else []
    by_length = sorted(range(len(jobs)), key=lambda place: len(jobs[place].source))
    # The lanes take turns at the longer job of a pair.
    places = [by_length[0::4] + by_length[3::4], by_length[1::4] + by_length[2::4]]
    threads, lanes = torch.get_num_threads(), [[jobs[place] for place in lane] for lane in places]
    if threads < _LANES:
        results = list(map(run, lanes))
    else:
        try:
            with ThreadPoolExecutor(_LANES, initializer=_take_threads, initargs=(threads // _LANES,)) as pool:
                results = list(pool.map(run, lanes))
        finally:
            torch.set_num_threads(threads)
        trim_heaps()  # each thread has a heap of its own, which the next call's threads may not get
    found = dict(zip(chain(*places), chain(*results), strict=True))
    return [found[place] for place in range(len(jobs))]


def _take_threads(count: int) -> None:
    torch.get_num_threads()  # the first call in a thread sets its default, which would undo the next
    torch.set_num_threads(count)
