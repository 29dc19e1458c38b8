"""Why queens cover less than they would alone, at the centre of an odd board."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from queens import lines, machine
from queens.board import Board, require_board
from queens.squares import distinct, numbers_of


@dataclass(frozen=True)
class Loss:
    """total = internal + decentralization, and internal = balance + concentration.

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
    machine.check_fits(32 * most_covered(n, q), f"the lines of {q:,} queens")
    reaches, decentralization = [np.empty(0, np.int64)], 0
    for own_lines in zip(*board.taken_lines(), strict=True):
        squares = [numbers_of(lines.squares_on(line, n), n) for line in own_lines]
        reaches.append(distinct(np.concatenate(squares)))
        decentralization += sum(n - len(diagonal) for diagonal in squares[lines.SUMS :])
    _, m = np.unique(np.concatenate(reaches), return_counts=True)
    return Loss(
        covered=len(m),
        total=most_covered(n, q) - len(m),
        internal=int((m - 1).sum()),
        decentralization=decentralization,
        balance=int((m * (m - 1) // 2).sum()),  # each square, once for each pair that covers it
        concentration=-int(((m - 1) * (m - 2) // 2).sum()),
    )
