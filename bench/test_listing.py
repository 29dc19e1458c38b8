import subprocess
import sys

import pytest

import queens
from bench import baselines
from queens import oeis

Q, FUNDAMENTAL = oeis.terms("A000170"), oeis.terms("A002562")


@pytest.mark.parametrize(
    "listing", [queens.solutions, baselines.python_solutions, baselines.ortools_solutions]
)
def test_beside_the_alternatives(benchmark, listing):
    benchmark.group = "list 11"
    assert len(benchmark(listing, 11)) == Q[11]


@pytest.mark.parametrize("threads", [1, None])
@pytest.mark.parametrize(
    ("listing", "counts"), [(queens.solutions, Q), (queens.fundamental_solutions, FUNDAMENTAL)]
)
def test_arrays(benchmark, listing, counts, threads):
    benchmark.group = "list 16"
    assert len(benchmark(listing, 16, threads=threads)) == counts[16]


def test_text(benchmark):
    benchmark.group = "list 16"
    command = [sys.executable, "-m", "queens", "list", "16", "--threads", "1"]
    assert benchmark(subprocess.call, command, stdout=subprocess.DEVNULL) == 0


def test_is_solution(benchmark):
    assert benchmark(queens.is_solution, queens.solutions(16, limit=10**6)).all()
