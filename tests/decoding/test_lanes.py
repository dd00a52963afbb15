from types import SimpleNamespace

import pytest
import torch

from nlg_recipes.decoding.lanes import in_lanes

ENGINE = SimpleNamespace(parallel=True)
JOBS = [SimpleNamespace(source=[0] * (number * 7 % 23), number=number) for number in range(40)]


@pytest.fixture(autouse=True)
def restored_threads():
    threads = torch.get_num_threads()
    yield
    torch.set_num_threads(threads)


def test_lanes_share_the_threads_and_keep_the_order():
    torch.set_num_threads(6)
    found = in_lanes(ENGINE, lambda lane: [(job.number, torch.get_num_threads()) for job in lane], JOBS)
    assert found == [(number, 3) for number in range(40)]
    assert torch.get_num_threads() == 6


def test_the_lanes_are_the_same_on_any_number_of_cores():
    neighbours = []
    for cores in (1, 2, 8):
        torch.set_num_threads(cores)
        neighbours.append(in_lanes(ENGINE, lambda lane: [[job.number for job in lane]] * len(lane), JOBS))
    assert neighbours[0] == neighbours[1] == neighbours[2]
    assert len(neighbours[0][0]) == 20


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_few_jobs_get_all_the_threads(count):
    torch.set_num_threads(4)
    assert in_lanes(ENGINE, lambda lane: [torch.get_num_threads()] * len(lane), JOBS[:count]) == [4] * count
