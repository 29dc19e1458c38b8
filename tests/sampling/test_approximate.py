import math
import random
from itertools import count, islice

import numpy as np
import plainly
import pytest

from queens import Board, approximate, count_completions, machine, oeis, sample
from queens.sampling import approximation
from queens.sampling.approximation import Approximation

Q = oeis.terms("A000170")


def blocked_at_random(n, share):
    return Board(n, blocked=np.argwhere(np.random.default_rng(n).random((n, n)) < share))


def with_free_rows(n, free):
    rows = np.random.default_rng(n).permutation(n)[free:]
    return Board(n, np.column_stack([rows, sample(n, 1, seed=n)[0, rows]]))


BOARDS = {
    "given": lambda: Board(16, [(2, 7), (9, 4)]),
    "blocked": lambda: blocked_at_random(15, 0.25),
    "banned": lambda: Board(13, banned_sums=[12, 3], banned_differences=[-5]),
    "several words": lambda: with_free_rows(70, 20),
}


def errors_off(result, exact):
    return (10 ** (math.log10(exact) - result.log10) - 1) / result.error


def assert_honest(misses):
    """About 95% are within two errors, and the bars are neither too wide nor off centre."""
    misses, slack = np.array(misses), 3 / math.sqrt(len(misses))
    assert (abs(misses) < 2).mean() > 0.95 - 0.22 * slack
    assert 0.9 - slack < misses.std() < 1.05 + slack
    assert abs(misses.mean()) < 0.1 + slack


@pytest.mark.parametrize(
    ("error", "seeds"), [(0.1, 20), (0.03, 2), pytest.param(0.01, 10, marks=pytest.mark.slow)]
)
def test_the_error_bars_cover_the_published_counts(error, seeds):
    results = [
        (approximate(n, error=error, seed=100 * n + seed, threads=1), Q[n])
        for n in range(20, 28)
        for seed in range(seeds)
    ]
    assert all(result.reached and 0 < result.error <= error for result, _ in results)
    assert_honest([errors_off(*pair) for pair in results])


@pytest.mark.parametrize(
    ("error", "seeds"), [(0.1, 40), pytest.param(0.02, 60, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("name", BOARDS)
def test_the_error_bars_cover_the_counts_of_boards(name, error, seeds):
    exact = count_completions(board := BOARDS[name]())
    results = [approximate(board, error=error, seed=seed, threads=1) for seed in range(seeds)]
    assert_honest([errors_off(result, exact) for result in results])


@pytest.mark.parametrize("n", [12, 27])  # the larger board's walkers are thinned more often
def test_a_long_run_shows_no_bias(n):
    assert abs(errors_off(approximate(n, error=0.004, seed=1), Q[n])) < 3.5


@pytest.mark.slow
def test_the_error_bars_cover_the_count_of_a_tight_board(monkeypatch):
    monkeypatch.setattr(approximation, "STRUGGLING", math.inf)
    exact = count_completions(board := blocked_at_random(22, 0.52))
    assert_honest([errors_off(approximate(board, error=0.1, seed=s), exact) for s in range(80)])


@pytest.fixture
def time_for_runs(monkeypatch):
    """Lets the time run out after so many runs."""

    def allow(runs):
        def cut_short(*arguments):
            yield from islice(filter(None, all_runs(*arguments)), runs)
            raise TimeoutError

        monkeypatch.setattr(approximation, "_runs", cut_short)

    all_runs = approximation._runs
    return allow


def test_the_shortest_runs_have_honest_bars_too(time_for_runs):
    time_for_runs(1)
    results = [approximate(24, seed=seed, threads=1) for seed in range(120)]
    assert all(not result.reached and result.error > 0.05 for result in results)
    assert_honest([errors_off(result, Q[24]) for result in results])


def test_the_time_limit_gives_what_there_is_or_raises():
    result = approximate(30, error=1e-6, timeout=0.3)
    assert (result.reached, round(result.log10 - 0.5)) == (False, 20)
    with pytest.raises(TimeoutError):
        approximate(10_000, timeout=0.05)


def test_random_boards_against_brute_force():
    rng = random.Random(2)
    for seed in range(80):
        arguments = plainly.random_board(rng)
        exact = len(plainly.completions(*arguments))
        result = approximate(Board(*arguments), error=0.05, seed=seed, threads=1)
        assert 10**result.log10 == pytest.approx(exact, rel=4.5 * result.error + 1e-9)


def test_a_board_whose_walkers_die_is_counted_exactly():
    exact = count_completions(board := blocked_at_random(26, 0.66))
    assert exact
    assert approximate(board, seed=1) == Approximation(math.log10(exact), 0)


@pytest.mark.parametrize(
    "board", [27, 64, 100, with_free_rows(70, 20), blocked_at_random(40, 0.2)], ids=count()
)
def test_the_seed_alone_decides(board, kernel, monkeypatch):
    monkeypatch.setattr(machine, "usable_cores", lambda: 3)
    result = approximate(board, error=0.1, seed=1, threads=3)
    monkeypatch.setenv("QUEENS_SIMD", "portable")
    assert approximate(board, error=0.1, seed=1, threads=1) == result


@pytest.mark.parametrize(
    ("n", "log10", "error"),
    [(100, math.log10(2.41e117), 0.03), pytest.param(1000, 2158.08, 0.08, marks=pytest.mark.slow)],
)
def test_large_boards_agree_with_annealing(n, log10, error):
    assert approximate(n, error=error, seed=1).log10 == pytest.approx(log10, abs=2 * error)


def test_it_prints_like_no_count():
    assert str(Approximation(math.log10(2.41e117), 0.005)) == "2.41e117 +/- 0.5%"
    assert str(Approximation(math.log10(2.34907e17), 0.00012)) == "2.3491e17 +/- 0.012%"
    assert str(Approximation(31560.99999, 0.2)) == "1.00e31561 +/- 20%"
    assert str(Approximation(math.log10(73_712), 0)) == "7.3712e4 +/- 0%"
    assert str(approximate(3)) == "0 +/- 0%"


@pytest.mark.parametrize("error", [0, -0.1, 1, math.nan, "1%", None, True])
def test_errors_that_are_refused(error):
    with pytest.raises((ValueError, TypeError), match="error must be"):
        approximate(20, error=error)
