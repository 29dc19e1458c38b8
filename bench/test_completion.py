import pytest

import queens
from bench import baselines, boards
from queens import Board

TIGHT = Board(18, banned_sums=range(1, 34, 3), banned_differences=range(-16, 17, 5))


@pytest.mark.parametrize(
    "decide",
    [lambda b: queens.complete(b) is not None, lambda b: baselines.cadical_completes(b)[0]],
    ids=["queens", "cadical"],
)
def test_a_tight_board_beside_a_sat_solver(benchmark, decide):
    benchmark.group = "complete 18"
    assert benchmark(decide, TIGHT) == (queens.count_completions(TIGHT) > 0)


@pytest.mark.parametrize(("n", "given"), [(1000, 500), (1000, 930), (10**6, 1000)])
def test_a_large_board(benchmark, n, given):
    assert queens.is_solution(benchmark(queens.complete, boards.part_of_a_solution(n, given, 0)))


def test_construct(benchmark):
    assert queens.is_solution(benchmark(queens.construct, 10**7))
