"""Sharing a command's work among the processes of `accelerate launch`.

The first process alone runs the command, so it alone reads, writes and reports. In each round it hands every process
a part of the input, and collects the results. The others know nothing but their job and their parts.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial, wraps
from itertools import islice
from pathlib import Path
from typing import Any

import typer

from nlg_recipes.cli.parts import FinishedParts, Job, start
from nlg_recipes.errors import NlgError, first_line

# A process that dies closes its connections, which is noticed at once. This is for a machine that falls silent.
_LONGEST_WAIT = timedelta(hours=2)

_Part = list[Any]
_Order = tuple[Job, _Part] | None  # None sends a process home


class _ProcessLostError(NlgError):
    """No further message can be sent."""


def process_count() -> int:
    """How many processes were launched, on all machines."""
    return int(os.environ.get("WORLD_SIZE", 1)) if "LOCAL_RANK" in os.environ else 1


def launchable(command: Callable[..., None]) -> Callable[..., None]:
    """The command as the first process runs it, while any others work on the parts that `spread` sends them."""

    @wraps(command)
    def run(**options: Any) -> None:
        if process_count() == 1:
            return command(**options)
        if _join():
            return _serve()
        try:
            command(**options)
        except _ProcessLostError:
            raise
        except (NlgError, OSError, typer.Exit):  # these come between rounds, and the first process reports them
            _dismiss()
            raise
        return _dismiss()

    return run


def spread(job: Job, pipeline: Any, folder: Path | None) -> Callable[[Iterable[Any]], Iterable[Any]]:
    """A function from items to their results, in order, which uses every process.

    Args:
        job: What to do.
        pipeline: What `job.load` has returned in this process.
        folder: Where finished parts are kept and looked for, if anywhere.
    """
    if process_count() == 1 and not folder:
        return partial(job.run, pipeline)
    return partial(_in_rounds, job, pipeline, FinishedParts(folder, job) if folder else None)


def _in_rounds(job: Job, pipeline: Any, finished: FinishedParts | None, items: Iterable[Any]) -> Iterator[Any]:
    parts, count = job.parts(items), process_count()
    while taken := list(islice(parts, count)):
        kept = [finished.load(part) if finished else None for part in taken]
        wanted = [[] if results else part for part, results in zip(taken, kept, strict=True)]
        _scatter([(job, part) for part in wanted + [[]] * (count - len(taken))])
        outcomes = _gather(_attempt(job, pipeline, wanted[0]))
        # All are saved before any is written, since writing may fail or wait.
        for part, outcome in zip(wanted, outcomes, strict=False):
            if finished and part and not isinstance(outcome, NlgError):
                finished.save(part, outcome)
        for results, outcome in zip(kept, outcomes, strict=False):
            if isinstance(outcome, NlgError):
                raise outcome
            yield from results or outcome
    if finished:
        finished.report()


def _serve() -> None:
    pipeline = None
    while order := _scatter(None):
        job, part = order
        if part and pipeline is None:
            pipeline = start(job.load)
        _gather(_attempt(job, pipeline, part))
    _leave()


def _attempt(job: Job, pipeline: Any, part: _Part) -> list[Any] | NlgError:
    """An error waits for its turn, so that the lines before it are written and the round is completed."""
    try:
        return list(job.run(pipeline, part)) if part else []
    except NlgError as error:
        return error


def _join() -> int:
    """Connect to the other processes, take a GPU if there is one, and return this process's rank."""
    import torch

    from nlg_recipes.machine import best_device

    with _connection() as distributed:
        distributed.init_process_group("gloo", timeout=_LONGEST_WAIT)  # only Python objects travel, even among GPUs
    if best_device() == "cuda":
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
    return int(distributed.get_rank())


def _dismiss() -> None:
    _scatter([None] * process_count())
    _leave()


def _leave() -> None:
    with _connection() as distributed:
        distributed.destroy_process_group()


def _scatter(orders: list[_Order] | None) -> _Order:
    """The first process gives an order for each process, and each of the others gets its own."""
    received: list[_Order] = [None]
    if process_count() > 1:
        with _connection() as distributed:
            distributed.scatter_object_list(received, orders and [None, *orders[1:]], src=0)
    return received[0]


def _gather(outcome: Any) -> list[Any]:
    """In the first process, the outcome of each."""
    outcomes = [outcome] * process_count()
    if process_count() > 1:
        with _connection() as distributed:
            distributed.gather_object(outcome, None if distributed.get_rank() else outcomes, dst=0)
    return outcomes


@contextmanager
def _connection() -> Iterator[Any]:
    from torch import distributed

    try:
        yield distributed
    except RuntimeError as error:
        cause = f"another process has died or cannot be reached, and the output is incomplete ({first_line(error)})"
        raise _ProcessLostError(cause) from None
