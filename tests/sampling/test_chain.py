"""The Markov chain itself is uniform, also on boards that `sample` would draw from exactly."""

import math
from collections import Counter

import numpy as np
import pytest

import queens
from queens import Board
from queens.engines.search.problem import Problem
from queens.kernels.chain import Chain
from queens.kernels.control import Stop
from queens.kernels.remainder import Remainder
from queens.sampling.chains import Tuning, run_chains
from queens.watching import watch

SLOW = pytest.mark.slow
MOST_DEVIATIONS = 4
BOARDS = {
    "8": Board(8),
    "10": Board(10),
    "given": Board(12, [(2, 7), (9, 4)]),
    "blocked": Board(10, blocked=[(row, 3 * row % 10) for row in range(10)] + [(4, 4), (0, 9)]),
    "banned": Board(10, banned_sums=[9], banned_differences=[-5]),
    "all three": Board(12, [(5, 1)], [(0, 0), (7, 7), (8, 3), (11, 5)], [4], [2]),
}


def drawn_by_chain(board, size, heat=0.37, gap=600):
    problem = Problem(board, watch(None))
    solutions, tuning = problem.blank(size), Tuning(heat / problem.free_rows, gap)
    mixing = run_chains(problem, tuning, solutions, (1, 0), 2, lambda _: None)
    assert not mixing.stuck
    return solutions, mixing


def deviations_from_uniform(solutions, board):
    """Chi-square against the full list, in standard deviations above its mean."""
    every, seen = list(queens.iter_completions(board)), Counter(map(tuple, solutions.tolist()))
    assert set(seen) <= set(every)
    expected, freedom = len(solutions) / len(every), len(every) - 1
    chi_square = sum((seen[solution] - expected) ** 2 / expected for solution in every)
    return (chi_square - freedom) / math.sqrt(2 * freedom)


def deviations_by_square(solutions, counts):
    """The same against how many solutions use each square."""
    n = solutions.shape[1]
    seen = np.array([np.bincount(row, minlength=n) for row in solutions.T])
    expected = np.array(counts, float) * len(solutions) / int(counts[0].sum())
    chi_square, mean = ((seen - expected) ** 2 / expected).sum(), n * (n - 1)
    return (chi_square - mean) / math.sqrt(2 * n * n)


# A hot chain goes uphill more often, so a wrong rule shows sooner.
@pytest.mark.parametrize(
    ("size", "heat", "gap"), [(3000, 0.9, 100), pytest.param(40_000, 0.37, 900, marks=SLOW)]
)
@pytest.mark.parametrize("name", BOARDS)
def test_each_solution_is_as_likely(name, size, heat, gap):
    solutions, _ = drawn_by_chain(board := BOARDS[name], size, heat, gap)
    assert abs(deviations_from_uniform(solutions, board)) < MOST_DEVIATIONS


@pytest.mark.parametrize(("n", "size"), [(5, 60_000), (7, 20_000)])
def test_many_draws_from_a_tiny_board_show_no_slight_bias(n, size):
    """It fails if a quarter of the uphill moves in one direction are refused."""
    solutions, _ = drawn_by_chain(Board(n), size, heat=0.9, gap=30)
    assert abs(deviations_from_uniform(solutions, Board(n))) < MOST_DEVIATIONS


@pytest.mark.parametrize(("n", "size"), [(13, 5000), pytest.param(18, 50_000, marks=SLOW)])
def test_each_square_gets_its_share(n, size):
    solutions = queens.sample(n, size, seed=1)
    assert abs(deviations_by_square(solutions, queens.square_counts(n))) < MOST_DEVIATIONS


def test_the_solver_s_random_solutions_fail_the_same_test():
    solutions = np.array([queens.complete(Board(8), seed=seed) for seed in range(1500)])
    assert deviations_from_uniform(solutions, Board(8)) > MOST_DEVIATIONS


@pytest.mark.parametrize(("gap", "mixed"), [(50, False), (600, True)])
def test_too_short_a_gap_is_noticed(gap, mixed):
    assert drawn_by_chain(Board(40), 320, gap=gap)[1].is_within(0.02, errors=6) == mixed


def test_both_parities_occur_where_no_move_is_refused():
    """These rows and columns meet on no common diagonal, and each pass makes four swaps."""
    rows, columns = {0, 1, 2, 3}, {0, 10, 20, 30}
    closed = [row for row in range(40) if row not in rows]
    closed += [40 + column for column in range(40) if column not in columns]
    rest = Remainder(40, np.array([closed]), np.empty((1, 0), np.int64), watch(None))
    Chain(rest, 0.1, Stop()).draw(1, 0, 20, 10**6, solutions := np.zeros((500, 40), np.int64))
    assert len(np.unique(solutions, axis=0)) == 24
