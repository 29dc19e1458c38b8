"""The attacks that a variant adds to a queen's: round the torus, or by a knight's move."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from queens.board import Board
from queens.lines import Numbers, Square

KNIGHTS_MOVES = (1, -2), (1, 2), (2, -1), (2, 1)  # down the board; the others are their reverses


def added_pairs(board: Board, variant: str, limit: int) -> list[tuple[Square, Square]]:
    """Up to `limit` pairs of queens that attack each other in the variant alone, upper first.

    >>> added_pairs(Board.from_solution([1, 3, 0, 2]), "torus", 1)
    [((0, 1), (3, 2))]
    """
    if variant == "plain":
        return []
    queens = board.queen_array.astype(np.int64)
    queens = queens[:, np.argsort(queens[0] * board.n + queens[1], kind="stable")]
    rows, columns = queens
    find = _wrapped_neighbours if variant == "torus" else _knights_apart
    places = (pair for found in find(rows, columns, board.n) for pair in zip(*found, strict=True))
    return [
        ((int(rows[upper]), int(columns[upper])), (int(rows[lower]), int(columns[lower])))
        for upper, lower in islice(places, limit)
    ]


def _wrapped_neighbours(
    rows: Numbers, columns: Numbers, n: int
) -> Iterator[tuple[Numbers, Numbers]]:
    """For each direction, the places of neighbours on a diagonal that are on its two parts."""
    for lines in rows + columns, rows - columns:
        order = np.argsort(lines % n, kind="stable")
        upper, lower = order[:-1], order[1:]
        across = abs(lines[upper] - lines[lower]) == n
        across &= 2 * (rows[lower] - rows[upper]) != n  # those share a plain diagonal too
        yield upper[across], lower[across]


def _knights_apart(rows: Numbers, columns: Numbers, n: int) -> Iterator[tuple[Numbers, Numbers]]:
    """For each move, the places of the queens that it joins. They must be in reading order."""
    width = n + 2  # so that no move runs on into another row
    numbers = rows * width + columns
    for down, across in KNIGHTS_MOVES:
        targets = numbers + down * width + across
        lower = np.minimum(np.searchsorted(numbers, targets), len(numbers) - 1)
        upper = np.flatnonzero(numbers[lower] == targets)
        yield upper, lower[upper]
