import numpy as np
import plainly
import pytest

import queens
from queens import machine, oeis

Q, FUNDAMENTAL = oeis.terms("A000170"), oeis.terms("A002562")


def as_tuples(rows):
    return list(map(tuple, rows.tolist()))


def strictly_ascending(rows):
    keys = np.ascontiguousarray(rows + 1).view(f"S{rows.shape[1]}")[:, 0]
    return bool((keys[:-1] < keys[1:]).all())


@pytest.mark.parametrize("n", range(10))
def test_small_boards_match_a_brute_force(kernel, n):
    for rows, expected in [
        (queens.solutions(n), plainly.solutions(n)),
        (queens.fundamental_solutions(n), plainly.fundamental_solutions(n)),
    ]:
        assert (rows.dtype, rows.shape) == (np.int8, (len(expected), n))
        assert as_tuples(rows) == expected


@pytest.mark.parametrize("n", range(10, 15))
@pytest.mark.parametrize("threads", [1, 3])
def test_larger_boards_are_whole_valid_and_in_order(kernel, n, threads):
    rows = queens.solutions(n, threads=threads)
    assert len(rows) == Q[n]
    assert queens.is_solution(rows).all()
    assert strictly_ascending(rows)
    least = queens.fundamental_solutions(n, threads=threads)
    assert len(least) == FUNDAMENTAL[n]
    assert np.array_equal(least, rows[(queens.canonical(rows) == rows).all(axis=1)])


@pytest.mark.parametrize("listing", [queens.solutions, queens.fundamental_solutions])
@pytest.mark.parametrize("n", [0, 1, 2, 4, 8, 14])
def test_a_limit_gives_the_start_of_the_listing(listing, n):
    whole = listing(n)
    for limit in {0, 1, 2, 150, len(whole) // 2 + 1, max(0, len(whole) - 1), len(whole), 10**30}:
        assert np.array_equal(listing(n, limit=limit), whole[:limit]), limit


@pytest.mark.parametrize(("n", "limit"), [(16, 50_000), (17, 50_000), (23, 2000), (32, 1)])
def test_the_start_of_a_large_board_is_the_same_on_any_threads(kernel, n, limit):
    rows = queens.solutions(n, limit=limit, threads=1)
    assert len(rows) == limit
    assert queens.is_solution(rows).all()
    assert strictly_ascending(rows)
    assert np.array_equal(rows, queens.solutions(n, limit=limit, threads=4))


@pytest.mark.parametrize(
    ("call", "size"),
    [
        (lambda: queens.solutions(20), "781 GB"),
        (lambda: queens.solutions(32), "GB"),
        (lambda: queens.solutions(24, limit=10**12), "24,000 GB"),
        (lambda: queens.fundamental_solutions(21), "826 GB"),
        (lambda: queens.iter_batches(24, 10**12), "24,000 GB"),
        (lambda: queens.solutions(16), "236 MB"),
    ],
)
def test_an_array_too_large_for_memory_is_refused(monkeypatch, call, size):
    monkeypatch.setattr(machine, "usable_memory", lambda: 10**8)
    with pytest.raises(MemoryError, match=f"{size}.*iter_batches"):
        call()


@pytest.mark.parametrize(
    ("options", "error"),
    [({"limit": -1}, ValueError), ({"limit": 2.5}, TypeError), ({"threads": 0}, ValueError)],
)
def test_bad_options(options, error):
    with pytest.raises(error, match=next(iter(options))):
        queens.solutions(8, **options)
