from itertools import islice, pairwise

import numpy as np
import pytest

import queens
from queens.enumeration.listings import listing_of


def kept_by(turn, rows):
    last = rows.shape[1] - 1
    turned = last - rows[:, ::-1] if turn == "half" else last - np.argsort(rows, axis=1)
    return (turned == rows).all(axis=1)


@pytest.mark.parametrize("turn", ["half", "quarter"])
@pytest.mark.parametrize("listed", [queens.solutions, queens.fundamental_solutions])
def test_a_listing_is_a_filter_of_the_whole(kernel, turn, listed):
    for n in range(14):
        every = listed(n)
        assert np.array_equal(listed(n, symmetry=turn), every[kept_by(turn, every)])
        counter = queens.count_symmetric if listed is queens.solutions else queens.count_fundamental
        assert counter(n, symmetry=turn) == kept_by(turn, every).sum()


@pytest.mark.parametrize(("turn", "n"), [("half", 18), ("half", 19), ("quarter", 29)])
@pytest.mark.parametrize("fundamental", [False, True])
def test_threads_and_arrays_give_the_same_rows(turn, n, fundamental):
    alone, threaded = (
        np.concatenate([*queens.iter_batches(n, fundamental=fundamental, symmetry=turn, threads=t)])
        for t in (1, 3)
    )
    listed = queens.fundamental_solutions if fundamental else queens.solutions
    assert np.array_equal(alone, threaded)
    assert np.array_equal(alone, listed(n, symmetry=turn))
    listing = listing_of(n, fundamental, turn)
    assert len(alone) == listing.count(1) == listing.expected_rows()


@pytest.mark.parametrize(
    ("turn", "n"), [("half", 43), ("half", 44), ("quarter", 61), ("quarter", 64)]
)
def test_the_largest_boards_start_in_order(turn, n):
    first = list(islice(queens.iter_solutions(n, symmetry=turn, threads=2), 300))
    rows = queens.solutions(n, symmetry=turn, limit=300, threads=1)
    assert list(map(tuple, rows.tolist())) == first
    assert all(before < after for before, after in pairwise(first))
    assert all(map(queens.is_solution, first))
    assert kept_by(turn, rows).all()


def test_a_size_with_no_whole_orbits_has_no_rows():
    assert queens.solutions(63, symmetry="quarter").shape == (0, 63)


@pytest.mark.parametrize(
    ("n", "turn", "error", "message"),
    [
        (45, "half", ValueError, "from 0 to 44"),
        (65, "quarter", ValueError, "from 0 to 64"),
        (8, "mirror", ValueError, '"half" or "quarter"'),
        (44, "half", MemoryError, "iter_batches"),
        (64, "quarter", MemoryError, "iter_batches"),
    ],
)
def test_what_cannot_be_listed_is_refused_at_once(n, turn, error, message):
    with pytest.raises(error, match=message):
        queens.solutions(n, symmetry=turn)
