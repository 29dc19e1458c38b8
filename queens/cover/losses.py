"""Why queens cover less than they would alone, at the centre of an odd board."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from queens.board import Board, require_board
from queens.lines import Numbers

MOST_QUEENS_TIMES_SIZE = 10**9  # about a minute's work
CROSSINGS_AT_ONCE = 1 << 15


@dataclass(frozen=True)
class Loss:
    """The parts of a loss: total = internal + decentralization, internal = balance + concentration.

    Each is computed from its own definition, where m is the number of queens that cover a square.
    """

    covered: int
    total: int  # q * (4n - 3) - covered
    internal: int  # m - 1, summed over the covered squares
    decentralization: int  # n less its length, summed over each queen's two diagonals
    balance: int  # the squares that both cover, summed over the pairs of queens
    concentration: int  # minus (m - 1)(m - 2) / 2, summed over the covered squares


def most_covered(n: int, q: int) -> int:
    return q * (4 * n - 3)


def loss(board: Board) -> Loss:
    """The parts of the loss of the board's queens.

    >>> loss(Board(9, [(4, 4), (3, 6)]))
    Loss(covered=52, total=14, internal=10, decentralization=4, balance=10, concentration=0)
    """
    n, q = require_board(board).n, board.queen_array.shape[1]
    if q * n > MOST_QUEENS_TIMES_SIZE:
        raise ValueError(f"the loss takes q * n up to {MOST_QUEENS_TIMES_SIZE:,}, not {q * n:,}")
    rows, columns = board.queen_array.astype(np.int64)
    squares = _squares_by_cover(n, rows, columns)[1:]
    m, covered = np.arange(1, q + 1), int(squares.sum())
    return Loss(
        covered=covered,
        total=most_covered(n, q) - covered,
        internal=int(squares @ (m - 1)),
        decentralization=int((abs(rows + columns - (n - 1)) + abs(rows - columns)).sum()),
        balance=int(squares @ (m * (m - 1) // 2)),  # each square, once for each pair that covers it
        concentration=-int(squares @ ((m - 1) * (m - 2) // 2)),
    )


def _squares_by_cover(n: int, rows: Numbers, columns: Numbers) -> Numbers:
    """For m = 0 to q, how many squares exactly m of the queens cover. It goes by bands of rows."""
    squares, step = np.zeros(len(rows) + 1, np.int64), 1 + CROSSINGS_AT_ONCE // (len(rows) + 1)
    for top in range(0, n, step):
        band = np.arange(min(step, n - top))
        down = top + band[:, None] - rows
        in_row = (down == 0).sum(axis=1)  # these cover all of it, and others up to three squares
        reached = columns + np.multiply.outer([-1, 0, 1], down)
        numbers = (band[:, None] * n + reached)[(down != 0) & (reached >= 0) & (reached < n)]
        crossed, from_afar = np.unique(numbers, return_counts=True)
        np.add.at(squares, in_row[crossed // n] + from_afar, 1)
        np.add.at(squares, in_row, n - np.bincount(crossed // n, minlength=len(band)))
    return squares
