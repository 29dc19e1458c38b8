"""Names the pieces of a board's search. Stored sums depend on every choice made here.

The free rows are put in order, those with the fewest open squares first. A solution's *digit* in a
row is the place of its queen among the row's open squares. The first rows' digits make a number,
and work is a range of such numbers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from queens.board import Board
from queens.lines import LINES_PER_SIDE, SUMS, Numbers, Square, lines_through

MOST_NUMBERS = 1 << 64  # rows are added while the numbers stay within this
MOST_DIGITS = 32
MOST_FREE_ROWS = 1024  # a board with more is one piece of work

Box = tuple[tuple[Square, ...], range]  # queens in the first rows, and a range of the next digit


class Numbering:
    """The numbers of a valid board that has a free row. `size` is 0 if a row has no square."""

    def __init__(self, board: Board) -> None:
        self.board = board
        rows, columns = (np.delete(np.arange(board.n), lines) for lines in board.queen_array)
        closed = board.forbids(rows[:, None], columns)
        taken = np.zeros(LINES_PER_SIDE * board.n, np.bool_)
        for numbers in board.taken_lines():
            taken[numbers] = True
        for numbers in islice(lines_through(rows[:, None], columns, board.n), SUMS, None):
            closed |= taken[numbers]
        self.open_columns: dict[int, Numbers] = {
            row: columns[is_open] for row, is_open in zip(rows.tolist(), ~closed, strict=True)
        }
        self.rows: list[int] = []  # those that have a digit
        self.size = 1
        for row in sorted(self.open_columns, key=lambda row: len(self.open_columns[row])):
            size = self.size * len(self.open_columns[row])
            if size > MOST_NUMBERS or len(self.rows) == MOST_DIGITS:
                break
            self.rows, self.size = [*self.rows, row], size
        self.columns = [self.open_columns[row] for row in self.rows]

    @cached_property
    def strides(self) -> list[int]:
        """For each row, how many numbers share one value of its digit."""
        strides = [self.size]
        for columns in self.columns:
            strides.append(strides[-1] // len(columns))
        return strides[1:]

    def boxes(self, span: range, queens: tuple[Square, ...] = ()) -> Iterator[Box]:
        """The pieces of a range, less those whose first queens attack each other."""
        stride = self.strides[depth := len(queens)]
        whole = range(-(-span.start // stride), span.stop // stride)
        if whole:
            yield queens, whole
        for digit in sorted({span.start // stride, (span.stop - 1) // stride}):
            square = self.rows[depth], int(self.columns[depth][digit])
            if digit not in whole and not any(attack(square, queen) for queen in queens):
                first = digit * stride
                inside = range(max(span.start - first, 0), min(span.stop - first, stride))
                yield from self.boxes(inside, (*queens, square))

    def board_of(self, box: Box) -> Board:
        """The board whose completions are those of the box."""
        (queens, digits), board = box, self.board
        columns = self.columns[len(queens)]
        if queens:
            board = board.with_queens(np.concatenate([board.queen_array.T, queens]))
        if len(digits) < len(columns):
            others = np.delete(columns, slice(digits.start, digits.stop))
            closed = np.column_stack([np.full_like(others, self.rows[len(queens)]), others])
            board = board.with_blocked(np.concatenate([board.blocked_array.T, closed]))
        return board


def attack(first: Square, second: Square) -> bool:
    """Whether queens in two different rows attack each other."""
    return abs(first[1] - second[1]) in (0, abs(first[0] - second[0]))
