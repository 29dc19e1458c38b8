"""The lines along which queens attack, in one numbering that ext/lines.pxd shares.

On an n x n board, rows are 0 to n - 1 and columns n to 2n - 1. Then come the diagonals of equal
row + column, from 2n, and those of equal row - column, around 5n.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
Numbers = NDArray[np.signedinteger[Any]]

ROWS, COLUMNS, SUMS, DIFFERENCES = range(4)
NAMES = "row", "column", "diagonal", "diagonal"
STEPS = (0, 1), (1, 0), (1, -1), (1, 1)  # from a square to the next along the line
LINES_PER_SIDE = 6  # times n


def origin(direction: int, n: int) -> int:
    """The number of the line through (0, 0)."""
    return (0, n, 2 * n, 5 * n)[direction]


def lines_through(rows: Numbers, columns: Numbers, n: int) -> Iterator[Numbers]:
    """For each direction in turn, the number of each square's line."""
    yield rows
    yield columns + origin(COLUMNS, n)
    yield rows + columns + origin(SUMS, n)
    yield rows - columns + origin(DIFFERENCES, n)


def ends_of(line: int, n: int) -> tuple[Square, Square]:
    last = n - 1
    if line < origin(COLUMNS, n):
        return (line, 0), (line, last)
    if line < origin(SUMS, n):
        return (0, line - n), (last, line - n)
    if line < 4 * n:
        top = max(0, (total := line - origin(SUMS, n)) - last)
        return (top, total - top), (total - top, top)
    row, column = max(0, line - origin(DIFFERENCES, n)), max(0, origin(DIFFERENCES, n) - line)
    return (row, column), (last - column, last - row)


def squares_on(line: int, n: int) -> Numbers:
    """The rows of a line's squares, and below them their columns."""
    first, last = np.array(ends_of(line, n))[:, :, None]
    squares: Numbers = first + np.sign(last - first) * np.arange(abs(last - first).max() + 1)
    return squares


def shared(numbers: Numbers) -> NDArray[np.bool_]:
    """Which of these line numbers occur more than once."""
    ordered = np.sort(numbers)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    return np.isin(numbers, repeated) if len(repeated) else np.zeros(numbers.shape, np.bool_)
