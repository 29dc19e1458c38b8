"""What there is to draw, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from queens.board import Board
from queens.lines import Numbers
from queens.squares import Squares

LARGEST_CHEQUERED = 64  # a larger board is a dot plot
MOST_ON_A_SHEET = 2000


@dataclass(frozen=True, eq=False)
class Picture:
    """The board's queens stand for the pieces, which may be of another kind."""

    board: Board
    piece: str = "queen"  # a chess piece's name, or "square" for the squares of a figure
    conflicts: bool = False  # mark the pieces that share a line or stand where they may not
    attacked: bool = False  # shade the squares that queens there would attack
    rays: bool = False  # draw their lines
    heat: NDArray[np.int64] | None = None  # a number for each square
    caption: str = ""

    @property
    def is_dot_plot(self) -> bool:
        return self.board.n > LARGEST_CHEQUERED

    @property
    def description(self) -> str:
        n, count = self.board.n, self.board.queen_array.shape[1]
        if self.heat is not None:
            return f"How many solutions use each square of the {n} x {n} board"
        return f"{count:,} {self.piece}{'s' * (count != 1)} on the {n:,} x {n:,} board"

    def marks(self) -> NDArray[np.bool_]:
        """For each piece."""
        if not self.conflicts:
            return np.zeros(self.board.queen_array.shape[1], np.bool_)
        return self.board.in_conflict | self.board.forbids(*self.board.queen_array)

    def banned(self) -> Squares:
        return np.array(self.board.forbids(*np.indices((self.board.n,) * 2)).nonzero(), np.int32)

    def shaded(self) -> Squares:
        squares = self.board.attacked() if self.attacked else []
        return np.array(squares, np.int32).reshape(-1, 2).T

    def __str__(self) -> str:
        from queens.draw import text

        return text(self)

    def _repr_svg_(self) -> str:
        from queens.draw import svg

        return svg(self)


def pictures_of(what: Board | Picture | Iterable[Board | Picture], attacked: bool) -> list[Picture]:
    pictures: list[Picture] = []
    for item in what if isinstance(what, Iterable) else [what]:
        if not isinstance(item, Board | Picture):
            raise TypeError(
                f"expected a Board, not {type(item).__name__}; Board.from_solution(s) makes one"
            )
        check_sheet(len(pictures) + 1)
        pictures.append(
            Picture(item, conflicts=True, attacked=attacked) if isinstance(item, Board) else item
        )
    return pictures


def check_sheet(count: int, advice: str = "give a limit (--limit)") -> None:
    if count > MOST_ON_A_SHEET:
        raise ValueError(f"a sheet holds up to {MOST_ON_A_SHEET:,} boards; {advice}")


def is_dark(squares: Numbers, n: int) -> NDArray[np.bool_]:
    """As on a chessboard, the bottom left square is."""
    dark: NDArray[np.bool_] = (squares[0] + squares[1] + n) % 2 == 1
    return dark


def coarsened(squares: Squares, n: int, rows: int, columns: int) -> NDArray[np.intp]:
    """How many of the squares fall in each cell of a coarser grid."""
    cells = (
        squares[0].astype(np.int64) * rows // n * columns
        + squares[1].astype(np.int64) * columns // n
    )
    return np.bincount(cells, minlength=rows * columns).reshape(rows, columns)


def printable(text: str) -> str:
    """Control characters would break an SVG, and could command a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
