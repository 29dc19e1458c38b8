"""Makes puzzles: boards with exactly one completion, and no queen to spare."""

from __future__ import annotations

from itertools import cycle, islice
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments, machine
from queens.board import Board
from queens.engines.search.finding import find_one
from queens.engines.search.problem import Problem
from queens.sampling.inputs import chosen_seed
from queens.sampling.uniform import sample
from queens.watching import Progress, reporter, watch

MOST_REPEATS = 200  # in a row; then the board is taken to have no new puzzles
SOLUTIONS_AT_ONCE = 16
BYTES_PER_BOARD = 1000  # and 8 for each queen


def puzzles(
    n: SupportsIndex,
    size: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> list[Board]:
    """Returns `size` boards that have one completion, but several if any queen is taken off.

    They differ, unless n is so small that they run out. n = 2 and 3 raise NoSolutionError.

    >>> [len(board.queens) for board in puzzles(4, 3, seed=1)]
    [1, 1, 1]
    """
    n, wanted = arguments.sampled_size(n), arguments.whole_number(size, "size", 0)
    random, report = np.random.default_rng(chosen_seed(seed)), reporter(timeout, progress)
    machine.check_fits(wanted * (BYTES_PER_BOARD + 8 * n), f"{wanted:,} puzzles of n = {n:,}")
    boards: dict[Board, None] = {}
    repeats = 0

    def report_part(part: float) -> None:
        report((len(boards) + part) / wanted)

    while len(boards) < wanted and repeats < MOST_REPEATS:
        stream = int(random.integers(1 << 63))
        for solution in sample(
            n, min(wanted, SOLUTIONS_AT_ONCE), seed=stream, progress=lambda _: report_part(0)
        ):
            board = _thinned(solution, random.permutation(n), report_part)
            repeats = repeats + 1 if board in boards else 0
            boards[board] = None
            if len(boards) == wanted:
                break
    return list(islice(cycle(boards), wanted))


def _thinned(solution: NDArray[np.int64], order: NDArray[np.int64], report: Progress) -> Board:
    """Takes off each queen in turn, unless the board could then be completed without her.

    One pass is enough: a queen that is needed stays so when others go.
    """
    n, done = len(solution), 0.0
    squares, kept = np.column_stack([np.arange(n), solution]), np.ones(n, np.bool_)
    limit = watch(None, lambda _: report(done))
    for place, row in enumerate(order):
        report(done := place / n)
        kept[row] = False
        elsewhere = Board(n, squares[kept], blocked=squares[row, None])
        kept[row] = find_one(Problem(elsewhere, limit), 0) is not None
    return Board(n, squares[kept])
