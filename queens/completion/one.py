"""Finds one completion, or proves that there is none.

A repair search finishes loose boards of any size at once, but proves little. The exact search
proves, but is slow to fill a large board. They take turns, measured in steps and not in seconds,
so the answer does not depend on the machine or its load.
"""

from __future__ import annotations

from itertools import cycle
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board, require_board
from queens.completion.obstacles import diagonals_cannot_add_up, lines_are_too_few
from queens.completion.problem import Problem
from queens.kernels.repair import Repair
from queens.watching import Progress, watch

# For each free row and turn: the repair's effort and the exact search's.
SMALL_EFFORTS, LARGE_EFFORTS = (250, 2000), (400, 250)
LARGEST_SMALL = 64  # free rows
HEAD_START = 100_000  # the repair's: its last few queens cost about this much on any board
LONGEST_TURN = 50
TURNS_BEFORE_COUNTING = 3
SETBACKS = 0.01, 0.002, 0.03, 0.0005  # blocked squares like many, and banned diagonals few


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
    repair = Repair(problem.remainder, seed, problem.watch)
    is_large = size > LARGEST_SMALL
    repair_effort, exact_effort = LARGE_EFFORTS if is_large else SMALL_EFFORTS
    adding_turn = 1 if is_large else TURNS_BEFORE_COUNTING
    for turn, setbacks in enumerate(cycle(SETBACKS), 1):
        length = size * min(turn, LONGEST_TURN)
        if repair.run(length * repair_effort + HEAD_START * (turn == 1), setbacks, solutions):
            break
        if repair.hopeless or (turn == adding_turn and diagonals_cannot_add_up(problem)):
            return None
        exact = exact or problem.exact_search()
        if exact.fill(length * exact_effort, solutions):
            break
        if exact.finished or (turn == TURNS_BEFORE_COUNTING and lines_are_too_few(problem)):
            return None
        problem.watch.done = exact.done
    solution: NDArray[np.int64] = problem.checked(solutions)[0]
    return solution
