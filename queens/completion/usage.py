"""Counts how many completions use each square."""

from __future__ import annotations

from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board
from queens.completion.every import completion_batches
from queens.enumeration.listings import listing_of
from queens.enumeration.streams import iter_found
from queens.watching import Progress, reporter, watch

ROWS_AT_ONCE = 1 << 14


def square_counts(
    board: Board, timeout: float | None, progress: Progress | None
) -> NDArray[np.int64]:
    if 1 < board.n <= arguments.MAX_SEARCHED_SIZE and board == Board(board.n):
        return _of_empty_board(board.n, reporter(timeout, progress))
    counts = np.zeros((board.n, board.n), np.int64)
    for batch in completion_batches(board, watch(timeout, progress)):
        counts += _tally(batch)
    return counts


def _of_empty_board(n: int, report: Progress) -> NDArray[np.int64]:
    """From the fundamental solutions' eight images, of which a symmetric one's repeat."""
    quarters, seen = np.zeros((n, n), np.int64), 0
    listing = listing_of(n, fundamental=True)
    with closing(iter_found(listing, ROWS_AT_ONCE, threads=None)) as batches:
        for rows in map(np.asarray, batches):
            half = rows[rows[:, 0] + rows[:, -1] == n - 1]
            half = half[(half + half[:, ::-1] == n - 1).all(axis=1)]
            quarter = half[(np.take_along_axis(half, half, 1) == np.arange(n)[::-1]).all(axis=1)]
            quarters += 4 * _tally(rows) - 2 * _tally(half) - _tally(quarter)
            seen += len(rows)
            report(seen / listing.expected_rows())
    turned = np.sum([np.rot90(quarters, turns) for turns in range(4)], axis=0)
    counts: NDArray[np.int64] = (turned + turned.T) // 4
    return counts


def _tally(solutions: NDArray[np.integer]) -> NDArray[np.int64]:
    n = solutions.shape[1]
    squares = solutions + np.arange(n) * n
    return np.bincount(squares.ravel(), minlength=n * n).reshape(n, n)
