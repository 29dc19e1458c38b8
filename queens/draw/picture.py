"""What there is to draw, whatever it is drawn on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board
from queens.lines import Numbers
from queens.squares import Squares
from queens.words import counted

LARGEST_CHEQUERED = 64  # a larger board is a dot plot
MOST_ON_A_SHEET = 2000
SQUARES_AT_ONCE = 1 << 18  # between chances for Ctrl-C


class Drawing:
    """Prints as a drawing in text, and shows in a notebook as one in SVG."""

    def __str__(self: Any) -> str:
        from queens.draw import text

        return text(self)

    def _repr_svg_(self: Any) -> str:
        from queens.draw import svg

        return svg(self)


@dataclass(frozen=True, eq=False)
class Picture(Drawing):
    """A board and how to draw it. Its queens stand for the pieces, which may be of another kind."""

    board: Board
    piece: str = "queen"  # a chess piece's name, or "square" for the squares of a figure
    conflicts: bool = False  # mark the pieces that share a line or stand where they may not
    attacked: bool = False  # shade the squares that queens there would attack
    rays: bool = False  # draw their lines
    heat: NDArray[Any] | None = None  # a count for each square: int64, or Python's integers
    caption: str = ""

    @property
    def is_dot_plot(self) -> bool:
        return self.board.n > LARGEST_CHEQUERED

    @property
    def description(self) -> str:
        n, count = self.board.n, self.board.queen_array.shape[1]
        if self.heat is not None:
            return f"How many solutions use each square of the {n} x {n} board"
        return f"{counted(count, self.piece)} on the {n:,} x {n:,} board"

    def marks(self) -> NDArray[np.bool_]:
        """For each piece, whether it is marked as at fault."""
        if not self.conflicts:
            return np.zeros(self.board.queen_array.shape[1], np.bool_)
        return self.board.in_conflict | self.board.forbids(*self.board.queen_array)

    def banned(self) -> Squares:
        return np.array(self.board.forbids(*np.indices((self.board.n,) * 2)).nonzero(), np.int32)

    def shaded(self) -> Squares:
        squares = self.board.attacked() if self.attacked else []
        return np.array(squares, np.int32).reshape(-1, 2).T


class Sheet(Drawing, list[Picture]):
    """A list of pictures, which is drawn as one image. So is a slice of it."""

    @overload
    def __getitem__(self, place: SupportsIndex, /) -> Picture: ...
    @overload
    def __getitem__(self, place: slice, /) -> Sheet: ...
    def __getitem__(self, place: SupportsIndex | slice, /) -> Picture | Sheet:
        if isinstance(place, slice):
            return Sheet(super().__getitem__(place))
        return super().__getitem__(place)


class Pictured(ABC):
    """A result that has a picture, which a notebook shows with the summary below it."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """The result in one line."""

    @abstractmethod
    def picture(self) -> Picture:
        """The result's board, drawn to suit it."""

    def _repr_svg_(self) -> str:
        return replace(self.picture(), caption=self.summary)._repr_svg_()


OneDrawable = Board | Picture | Pictured | Iterable[SupportsIndex] | NDArray[np.integer]
Drawable = OneDrawable | Iterable[OneDrawable]


def pictures_of(what: Drawable, attacked: bool, base: SupportsIndex = 0) -> list[Picture]:
    """A picture of each board, solution or result in `what`. Pictures stay as they are."""
    base = arguments.whole_number(base, "base", 0, 1)
    items = list(islice(_items(what), MOST_ON_A_SHEET + 1))
    check_sheet(len(items), "draw only the first few (--limit)")
    return [_picture_of(item, attacked, base) for item in items]


def _items(what: Any) -> Iterator[object]:
    """Each thing to draw. A collection of numbers is one thing, a solution."""
    one_solution = isinstance(what, np.ndarray) and what.ndim == 1 and what.dtype != object
    if one_solution or isinstance(what, str | bytes) or not isinstance(what, Iterable):
        return iter([what])
    rest = iter(what)
    first = list(islice(rest, 1))
    if all(isinstance(item, Board | Picture | Pictured | Iterable) for item in first):
        return chain(first, rest)
    return iter([chain(first, rest) if rest is what else what])


def _picture_of(item: Any, attacked: bool, base: int) -> Picture:
    if isinstance(item, Picture):
        return item
    if isinstance(item, Pictured):
        return replace(item.picture(), attacked=True) if attacked else item.picture()
    if not isinstance(item, Board):
        if not isinstance(item, Iterable) or isinstance(item, str | bytes | Set | Mapping):
            raise TypeError(f"expected a Board or a solution, not {type(item).__name__}")
        item = Board.from_solution(item, base=base)  # type: ignore[arg-type]
    return Picture(item, conflicts=True, attacked=attacked)


def check_sheet(count: int, advice: str = "give a limit (--limit)") -> None:
    if count > MOST_ON_A_SHEET:
        raise ValueError(f"a sheet holds up to {MOST_ON_A_SHEET:,} boards; {advice}")


def is_dark(squares: Numbers, n: int) -> NDArray[np.bool_]:
    """Which of the squares are dark. As on a chessboard, the bottom left one is."""
    dark: NDArray[np.bool_] = (squares[0] + squares[1] + n) % 2 == 1
    return dark


def coarsened(squares: Squares, n: int, rows: int, columns: int) -> NDArray[np.intp]:
    """How many of the squares fall in each cell of a coarser grid."""
    counts = np.zeros(rows * columns, np.intp)
    for start in range(0, squares.shape[1], SQUARES_AT_ONCE):
        down, across = squares[:, start : start + SQUARES_AT_ONCE].astype(np.int64)
        cells = (down * rows // n) * columns + across * columns // n
        counts += np.bincount(cells, minlength=len(counts))
    return counts.reshape(rows, columns)


def printable(text: str) -> str:
    """The text without control characters, which would break an SVG or command a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
