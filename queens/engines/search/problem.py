"""A valid board in the form that the searches take."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from queens import kernels, lines, machine
from queens.board import Board
from queens.errors import InternalError
from queens.kernels.count_search import CountSearch
from queens.kernels.remainder import Remainder
from queens.symmetry import is_solution

if TYPE_CHECKING:
    from collections.abc import Iterator

    from queens.kernels.control import Watch
    from queens.kernels.exact import ExactSearch

LONGEST_STRETCH = 1 << 20
MOST_MASKED = 128  # free rows
BYTES_PER_ROW = {"repair": 75, "exact search": 85, "proofs": 120}  # the first, with the board


class Problem:
    def __init__(self, board: Board, watch: Watch) -> None:
        self.board, self.watch = board, watch
        self.check_fits("repair")
        rows, columns = board.queen_array
        self.closed = np.empty(4 * len(rows) + len(board.banned_lines), np.int64)
        self.closed[4 * len(rows) :] = board.banned_lines
        taken = self.closed[: 4 * len(rows)].reshape(4, -1)
        for queens in self.stretches(len(rows)):
            taken[:, queens] = list(lines.lines_through(rows[queens], columns[queens], board.n))
        self.remainder = Remainder(board.n, self.closed[None], board.blocked_numbers[None], watch)
        self.free_rows = self.remainder.size

    def check_fits(self, stage: str) -> None:
        n = self.board.n
        machine.check_fits(BYTES_PER_ROW[stage] * n, f"the arrays for the {stage} at n = {n:,}")

    def stretches(self, length: int) -> Iterator[slice]:
        """Slices of a long array, between which the time limit and Ctrl-C are heeded."""
        for start in range(0, length, LONGEST_STRETCH):
            if start:
                self.watch.poll()
            yield slice(start, min(length, start + LONGEST_STRETCH))

    def blank(self, count: int = 1) -> NDArray[np.int64]:
        """Rows for solutions, with the given queens in place and -1 elsewhere."""
        solutions = np.empty((count, self.board.n), np.int64)
        for stretch in self.stretches(solutions.size):
            solutions.reshape(-1)[stretch] = -1
        rows, columns = self.board.queen_array
        for stretch in self.stretches(len(rows)):
            solutions[:, rows[stretch]] = columns[stretch]
        return solutions

    def exact_search(self) -> ExactSearch:
        self.check_fits("exact search")
        search = kernels.mask_search.MaskSearch if self.free_rows <= MOST_MASKED else CountSearch
        return search(self.remainder, self.watch)

    def checked(self, solutions: NDArray[np.int64]) -> NDArray[np.int64]:
        """By code that shares nothing with the searches."""
        rows, columns = self.board.queen_array
        if not (
            np.all(is_solution(solutions))
            and (solutions[:, rows] == columns).all()
            and not self.board.forbids(np.arange(self.board.n, dtype=np.int32), solutions).any()
        ):
            raise InternalError("the search made a wrong completion; please report this board")
        return solutions
