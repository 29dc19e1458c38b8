"""Draws independent, uniform solutions: exactly if they are few, or else from chains that mix."""

from __future__ import annotations

from dataclasses import replace
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments, machine
from queens.board import Board
from queens.engines.search.finding import find_one
from queens.engines.search.problem import Problem
from queens.errors import MixingError, NoSolutionError
from queens.sampling.chains import PER_CHAIN, Mixing, Tuning, run_chains
from queens.sampling.exact import Census
from queens.sampling.inputs import chosen_seed, chosen_threads, sampled_board
from queens.watching import Progress, reporter, watch

LARGEST_EXACT = 12  # of the empty boards
FIRST_TURN = 30_000_000  # the exact search's effort; enough for that board
TRIAL_CHAINS = 32
TRIAL_EXCESS = 0.15  # shared queens, at half the gap that is then used
EXCESS, EXCESS_ERRORS = 0.02, 6
COOLING = 0.6
MOST_MOVES = 4_000_000_000  # in trials that fail; ten to twenty seconds
LEAST_TRIALS = 3


def sample(
    n_or_board: SupportsIndex | Board,
    size: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int64]:
    """Returns `size` independent, uniform solutions or completions, one a row. They may repeat.

    Raises NoSolutionError if there are none, MixingError if they can be neither listed nor drawn
    fairly, and TimeoutError after `timeout` seconds. The same seed gives the same answer.

    >>> sample(100, 3, seed=1).shape
    (3, 100)
    >>> sample(Board(4, [(0, 1)]), 2)
    array([[1, 3, 0, 2],
           [1, 3, 0, 2]])
    """
    board, wanted = sampled_board(n_or_board), arguments.whole_number(size, "size", 0)
    seed, threads = chosen_seed(seed), chosen_threads(threads)
    report = reporter(timeout, progress)
    machine.check_fits(8 * wanted * board.n, f"{wanted:,} solutions of n = {board.n:,}")
    # The searches' own guesses at their progress say nothing about the whole.
    limit = watch(None, lambda _: report(0))
    if not board.is_valid() or find_one(problem := Problem(board, limit), 0) is None:
        raise NoSolutionError(
            f"there is no solution for n = {board.n}"
            if board == Board(board.n)
            else "the board has no completion"
        )
    solutions = np.empty((wanted, board.n), np.int64)
    if not problem.free_rows:
        solutions[:] = problem.blank()
    elif wanted:
        _fill(problem, solutions, seed, threads, report)
    if progress:
        progress(1.0)
    return solutions


def _fill(
    problem: Problem, solutions: NDArray[np.int64], seed: int, threads: int, report: Progress
) -> None:
    """The exact search and ever longer chains take turns, until one of them can be trusted."""
    board, census = problem.board, Census(problem)
    known_to_mix = board.n > LARGEST_EXACT and board == Board(board.n)
    tuning, effort, trials, moves = Tuning.first(problem.free_rows), FIRST_TURN, 0, 0
    while known_to_mix or not census.finishes(effort):
        if moves > MOST_MOVES and trials >= LEAST_TRIALS:
            raise MixingError(
                "cannot draw fairly from this board: its completions are too scattered for the "
                "chain to move between, and the search could not list them all"
            )
        trials += 1
        mixing = Mixing()
        if not known_to_mix:
            trial = problem.blank(TRIAL_CHAINS * PER_CHAIN)
            mixing = run_chains(
                problem, tuning, trial, (seed, 2 * trials), threads, lambda _: report(0)
            )
        longer = replace(tuning, gap=2 * tuning.gap)
        if mixing.is_within(TRIAL_EXCESS):
            mixing = run_chains(problem, longer, solutions, (seed, 2 * trials + 1), threads, report)
            if mixing.is_within(EXCESS, EXCESS_ERRORS):
                return
        effort = mixing.passes * problem.free_rows
        moves += effort
        tuning = replace(longer, heat=tuning.heat * COOLING) if mixing.stuck else longer
        known_to_mix = False
    census.draw(solutions, seed)
