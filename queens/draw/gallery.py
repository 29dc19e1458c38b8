"""Pictures of all the solutions of a board."""

from __future__ import annotations

from typing import SupportsIndex

from queens import arguments
from queens.board import Board
from queens.completion.usage import square_counts
from queens.draw.picture import LARGEST_CHEQUERED, Picture, check_sheet
from queens.enumeration.arrays import fundamental_solutions
from queens.enumeration.sizes import expected_rows
from queens.symmetry import orbit
from queens.watching import Progress

# By the number of different images.
SYMMETRIES = {8: "no symmetry", 4: "half turn", 2: "quarter turn", 1: "every symmetry"}


def fundamentals(n: SupportsIndex, *, limit: SupportsIndex | None = None) -> list[Picture]:
    """The fundamental solutions in order, each with its number and its symmetry."""
    n = arguments.board_size(n)
    most = expected_rows(n, fundamental=True)
    check_sheet(most if limit is None else min(most, arguments.whole_number(limit, "limit", 0)))
    return [
        Picture(
            Board.from_solution(solution), caption=f"{number}. {SYMMETRIES[len(orbit(solution))]}"
        )
        for number, solution in enumerate(fundamental_solutions(n, limit=limit), 1)
    ]


def heatmap(
    board: Board | SupportsIndex, *, timeout: float | None = None, progress: Progress | None = None
) -> Picture:
    """How many solutions use each square; for a board, how many completions. `.heat` has them."""
    board = board if isinstance(board, Board) else Board(board)
    if board.n > LARGEST_CHEQUERED:
        raise ValueError(f"a heatmap goes up to n = {LARGEST_CHEQUERED}, not {board.n}")
    heat = square_counts(board, timeout, progress)
    total = int(heat[0].sum()) if board.n else 1
    caption = f"{total:,} solution{'s' * (total != 1)} in all"
    return Picture(Board(board.n), heat=heat, caption=caption)
