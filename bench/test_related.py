import pytest

from bench.related_tables import RIVALS
from queens import cover, domination, figures, pieces


@pytest.mark.parametrize("side", [0, 1], ids=["queens", "cp-sat"])
@pytest.mark.parametrize("problem", RIVALS)
def test_beside_a_solver(benchmark, problem, side):
    benchmark.group = problem
    assert benchmark(RIVALS[problem][side]) == RIVALS[problem][0]()


def test_cover(benchmark):
    assert benchmark(cover.maximum, 40, 8).loss == 252


def test_domination(benchmark):
    assert benchmark(domination.minimum, 15).size == 9


def test_pieces(benchmark):
    assert benchmark(pieces.count, "knight", 10, 10) == 1120204619108


def test_figures(benchmark):
    assert benchmark(figures.count, 12, 10, 3) == 128
