"""`nlg realize --fast` on a large file, in chunks, with a process for each core."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from functools import cache, partial
from itertools import islice
from pathlib import Path

from nlg_recipes.cli.parts import start
from nlg_recipes.cores import usable_cores
from nlg_recipes.errors import InputError, NlgError
from nlg_recipes.pipelines.realizer import Realization, Realizer
from nlg_recipes.trees.formats.blocks import Block
from nlg_recipes.trees.formats.reader import parse_block, scan_blocks
from nlg_recipes.trees.tree import Tree

_LARGE = 500_000  # bytes; for less, processes cost more than they save
_CHUNK = 64  # trees
_MOST_PROCESSES = 8  # as many as one reader can feed


def is_large(file: str) -> bool:
    return file != "-" and Path(file).is_file() and Path(file).stat().st_size > _LARGE


def of_track(item: Tree | InputError, number: int, track: str, source: str) -> Tree | InputError:
    if isinstance(item, Tree) and item.kind not in ("ud", track):
        return InputError(source, None, f"tree {number} is {item.kind}, and the checkpoint is for {track} trees")
    return item


def shared_drafts(file: str, model: str, alternatives: int | None) -> Iterator[Realization | InputError]:
    """Each tree's sentence or error, in order. Only a few chunks are under way, whatever the file's size."""
    unreadable: list[InputError] = []

    def readable() -> Iterator[Block]:
        try:
            yield from scan_blocks(file)
        except InputError as error:  # it must wait for the sentences before it
            unreadable.append(error)

    blocks, count = enumerate(readable(), 1), min(usable_cores(), _MOST_PROCESSES)
    chunks = iter(lambda: list(islice(blocks, _CHUNK)), [])
    draft = partial(_draft, file=file, model=model, alternatives=alternatives)
    # The first lines come at once, and forked processes inherit the tables that they loaded.
    for chunk in islice(chunks, 1 if count > 1 else None):
        yield from draft(chunk)
    gc.freeze()
    pool = ProcessPoolExecutor(count, initializer=_start_worker)  # it starts no process until it has a job
    try:
        jobs = (pool.submit(draft, chunk) for chunk in chunks)
        waiting = deque(islice(jobs, 3 * count))
        while waiting:
            while not wait([waiting[0]], timeout=1).done:
                _end_if_one_died(pool)
            yield from waiting.popleft().result()
            waiting.extend(islice(jobs, 1))
    except BrokenExecutor:
        raise NlgError("a worker process was killed, perhaps for lack of memory; the output is incomplete") from None
    finally:
        pool.shutdown(cancel_futures=True)
    if unreadable:
        raise unreadable[0]


def _end_if_one_died(pool: ProcessPoolExecutor) -> None:
    """A worker killed while it sends leaves the pool waiting for the rest, until all ends that can write are closed."""
    workers = list(pool._processes.values())
    if not all(worker.is_alive() for worker in workers):
        for worker in workers:
            worker.kill()
        pool._result_queue._writer.close()  # type: ignore[attr-defined]


def _start_worker() -> None:
    """Leave Ctrl-C to the main process, and end with it: if it is killed, nothing else would end the wait for work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


@cache
def _realizer(model: str) -> Realizer:
    return start(partial(Realizer.from_pretrained, model, fast=True))


def _draft(
    blocks: list[tuple[int, Block]], file: str, model: str, alternatives: int | None
) -> list[Realization | InputError]:
    realizer = _realizer(model)
    items = [of_track(parse_block(block, file), number, realizer.track, file) for number, block in blocks]
    sentences = realizer.stream([item for item in items if isinstance(item, Tree)], alternatives=alternatives)
    return [item if isinstance(item, InputError) else next(sentences) for item in items]
