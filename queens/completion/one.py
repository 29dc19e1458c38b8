"""Finds one completion, or proves that there is none."""

from __future__ import annotations

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board, require_board
from queens.engines.search.finding import find_one
from queens.engines.search.problem import Problem
from queens.watching import Progress, watch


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
