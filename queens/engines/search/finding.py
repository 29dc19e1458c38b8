"""Finds one completion, or proves that there is none.

A repair search finishes loose boards of any size at once, but proves little. The exact search
proves, but is slow to fill a large board. They take turns, measured in steps and not in seconds,
so the answer does not depend on the machine or its load.
"""

from __future__ import annotations

from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from queens.engines.search.obstacles import diagonals_cannot_add_up, lines_are_too_few
from queens.engines.search.problem import Problem
from queens.kernels.repair import Repair

# For each free row and turn: the repair's effort and the exact search's.
SMALL_EFFORTS, LARGE_EFFORTS = (250, 2000), (400, 250)
LARGEST_SMALL = 64  # free rows
HEAD_START = 100_000  # the repair's: its last few queens cost about this much on any board
LONGEST_TURN = 50
TURNS_BEFORE_COUNTING = 3
SETBACKS = 0.01, 0.002, 0.03, 0.0005  # blocked squares like many, and banned diagonals few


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
