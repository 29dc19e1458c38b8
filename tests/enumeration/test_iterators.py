import threading
from itertools import islice

import numpy as np
import plainly
import pytest

import queens
from queens.enumeration import streams


@pytest.mark.parametrize("n", range(9))
def test_tuples_match_a_brute_force(n):
    assert list(queens.iter_solutions(n)) == plainly.solutions(n)
    assert list(queens.iter_solutions(n, fundamental=True)) == plainly.fundamental_solutions(n)


@pytest.mark.parametrize("fundamental", [False, True])
@pytest.mark.parametrize(
    ("n", "size", "threads"),
    [(0, 5, 1), (8, 1, 1), (8, 46, 1), (8, 10**15, 1), (14, 9999, 1), (14, 9999, 3)],
)
def test_kept_batches_make_up_the_array(kernel, fundamental, n, size, threads):
    batches = list(queens.iter_batches(n, size, fundamental=fundamental, threads=threads))
    whole = (queens.fundamental_solutions if fundamental else queens.solutions)(n, threads=1)
    assert np.array_equal(np.concatenate(batches), whole)
    assert all(len(batch) == size for batch in batches[:-1])
    assert 0 < len(batches[-1]) <= size


def test_units_that_outgrow_their_buffers_are_finished_by_the_reader(monkeypatch):
    monkeypatch.setattr(streams, "UNIT_BYTES", 14 * 50)
    assert np.array_equal(queens.solutions(14, threads=2), queens.solutions(14, threads=1))


def test_a_board_without_solutions_yields_no_batch():
    assert list(queens.iter_batches(3)) == []


@pytest.mark.parametrize(
    "start", [queens.iter_solutions, lambda n, **kw: queens.iter_batches(n, 2, **kw)]
)
def test_the_largest_board_is_lazy_and_dropping_it_stops_its_threads(start):
    before = threading.active_count()
    iterator = start(32, threads=2)
    assert np.all([queens.is_solution(item) for item in islice(iterator, 2)])
    assert threading.active_count() > before
    del iterator
    assert threading.active_count() == before


def test_an_iterator_left_open_does_not_hold_up_the_exit(python):
    process = python("-c", "import queens; kept = queens.iter_solutions(20, threads=2); next(kept)")
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)


def test_arguments_are_checked_before_the_first_item():
    with pytest.raises(ValueError, match="size must be at least 1"):
        queens.iter_batches(8, 0)
    with pytest.raises(ValueError, match="not 33"):
        queens.iter_solutions(33)
