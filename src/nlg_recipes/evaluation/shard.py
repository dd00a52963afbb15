"""One process's share of an evaluation."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from accelerate import PartialState
from accelerate.utils import gather_object
from tqdm import tqdm

_T = TypeVar("_T")


class Shard(NamedTuple):
    rank: int
    processes: int

    def map(self, work: Callable[[Any], Iterable[_T]], rows: Any, label: str) -> list[_T]:
        """Each process works on its part of the rows, and all get every result, in order."""
        part = rows.shard(self.processes, self.rank, contiguous=True) if self.rank < len(rows) else []
        results = list(tqdm(work(part), label, len(part), leave=False, disable=self.rank > 0))
        return gather_object(results) if self.processes > 1 else results


WHOLE = Shard(0, 1)


def current_shard() -> Shard:
    """This process's, once the trainer's arguments have joined the processes."""
    state = PartialState()
    return Shard(state.process_index, state.num_processes)
