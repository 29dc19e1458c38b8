"""Finds one completion, or proves that there is none.

A repair search finishes loose boards of any size at once, but proves nothing. The exact search
proves, but is slow to fill a large board. They take turns, measured in steps and not in seconds,
so the answer does not depend on the machine or its load.
"""

from __future__ import annotations

from itertools import count
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board, require_board
from queens.completion.obstacles import is_obstructed
from queens.completion.problem import MOST_MASKED, Problem
from queens.watching import Progress, watch

REPAIR_EFFORT = 250, 1000  # for each free row and turn: where masks are used, and where not
EXACT_EFFORT = 2000
HEAD_START = 100_000  # the repair's: its last few queens cost about this much on any board
TURNS_BEFORE_COUNTING = 3


def complete(
    board: Board,
    *,
    timeout: float | None = None,
    seed: SupportsIndex = 0,
    progress: Progress | None = None,
) -> NDArray[np.int64] | None:
    """A solution that keeps the board's queens and avoids what is blocked or banned.

    None means that there is provably none; a board that is undecided after `timeout` seconds
    raises TimeoutError. The same seed gives the same answer.

    >>> complete(Board(4, [(0, 1)]))
    array([1, 3, 0, 2])
    >>> print(complete(Board(4, [(0, 0)])))
    None
    """
    limit, seed = watch(timeout, progress), arguments.seed(seed)
    return find_one(Problem(board, limit), seed) if require_board(board).is_valid() else None


def find_one(problem: Problem, seed: int) -> NDArray[np.int64] | None:
    size, solutions, exact = problem.free_rows, problem.blank(), None
    repair = problem.kernels.Repair(problem.puzzle, seed, problem.watch)
    for turn in count(1):
        effort = size * min(turn, 50)
        if repair.run(
            effort * REPAIR_EFFORT[size > MOST_MASKED] + HEAD_START * (turn == 1), solutions
        ):
            break
        exact = exact or problem.exact_search()
        if exact.fill(effort * EXACT_EFFORT, solutions):
            break
        if exact.finished or (turn == TURNS_BEFORE_COUNTING and is_obstructed(problem)):
            return None
        problem.watch.done = exact.done
    solution: NDArray[np.int64] = problem.checked(solutions)[0]
    return solution
