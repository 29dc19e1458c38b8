"""A board as the colour split sees it: its free lines, its open squares and its symmetries.

Stored sums depend on every choice made here; docs/method.md states them.
"""

from __future__ import annotations

from functools import cache, cached_property
from itertools import combinations, product

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from queens.puzzle import Puzzle, Square

    Symmetry = tuple[bool, bool, bool]  # reverses the rows, reverses the columns, then transposes

SYMMETRIES: tuple[Symmetry, ...] = tuple(
    (rows, columns, transposes) for transposes, rows, columns in product((False, True), repeat=3)
)
MOST_SUBTRACTED = 5  # closed squares; each costs nearly as much as the empty board


def image(square: Square, symmetry: Symmetry, n: int) -> Square:
    row = n - 1 - square[0] if symmetry[0] else square[0]
    column = n - 1 - square[1] if symmetry[1] else square[1]
    return (column, row) if symmetry[2] else (row, column)


class Layout:
    """A board whose `queens` do not attack each other. Its count is wanted `multiple` times."""

    def __init__(
        self,
        n: int,
        queens: Iterable[Square] = (),
        closed: Iterable[Square] = (),
        multiple: int = 1,
    ) -> None:
        self.n, self.queens, self.multiple = n, tuple(queens), multiple
        masks = [(1 << n) - 1] * n
        for row, column in closed:
            masks[row] &= ~(1 << column)
        for row, column in self.queens:
            for other in range(n):
                queen, distance = 1 << column, abs(other - row)
                masks[other] &= ~(queen | (queen << distance) | (queen >> distance))
            masks[row] = 0
        self.open_rows = tuple(masks)  # bit c is set if a queen may stand in column c
        self.is_empty = all(mask == (1 << n) - 1 for mask in masks)
        self.rows = tuple(sorted(set(range(n)) - {row for row, _ in self.queens}))
        self.columns = tuple(sorted(set(range(n)) - {column for _, column in self.queens}))

    @cached_property
    def symmetries(self) -> frozenset[Symmetry]:
        """Those that keep the free lines and the open squares."""
        if not self.rows:
            return frozenset(SYMMETRIES[:1])
        if self.is_empty:
            return frozenset(SYMMETRIES)
        squares = {square: self.is_open(*square) for square in product(self.rows, self.columns)}
        return frozenset(
            symmetry
            for symmetry in SYMMETRIES
            if all(squares.get(image(one, symmetry, self.n)) == squares[one] for one in squares)
        )

    @cached_property
    def open_diagonals(self) -> list[list[list[int]]]:
        """By colour, dark first, and direction: each open diagonal's squared offset, ascending."""
        n, sums, differences = self.n, 0, 0
        for row, mask in enumerate(self.open_rows):
            sums, differences = sums | (mask << row), differences | (mask << (n - 1 - row))
        return [
            [
                sorted((at - n + 1) ** 2 for at in range(first % 2, 2 * n, 2) if (used >> at) & 1)
                for used, first in ((sums, colour), (differences, colour + n - 1))
            ]
            for colour in (0, 1)
        ]

    def is_open(self, row: int, column: int) -> bool:
        return bool((self.open_rows[row] >> column) & 1)

    def open_share(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> float:
        """The share of the squares on these lines that are open."""
        if self.is_empty or not (rows and columns):
            return 1.0
        wanted = sum(1 << column for column in columns)
        squares = sum((self.open_rows[row] & wanted).bit_count() for row in rows)
        return squares / len(rows) / len(columns)


def terms_of(puzzle: Puzzle, merged: bool = True) -> list[Layout]:
    """Layouts whose counts, times their multiples, add up to the puzzle's.

    A closed square breaks the symmetries, which costs a factor of eight. With only a few, it is
    cheaper to count the empty board and take away, by inclusion and exclusion, the solutions that
    use them. With `merged`, terms that are images of each other become one.
    """
    n, queens = puzzle.n, puzzle.queens
    if puzzle.is_open:
        return [_empty(n)]
    closed = {
        *puzzle.blocked,
        *((row, total - row) for total in puzzle.sums for row in range(n)),
        *((row, row - difference) for difference in puzzle.differences for row in range(n)),
    }
    closed = {(row, column) for row, column in closed if 0 <= column < n}
    if closed.intersection(queens) or not _are_peaceful(queens):
        return []
    whole = Layout(n, queens, closed)
    if queens or len(closed) > MOST_SUBTRACTED:
        return [whole]

    def name(squares: tuple[Square, ...]) -> tuple[Square, ...]:
        ways = SYMMETRIES if merged else SYMMETRIES[:1]
        return min(tuple(sorted(image(square, way, n) for square in squares)) for way in ways)

    if len({name((square,)) for square in closed}) * len(whole.symmetries) > MOST_SUBTRACTED:
        return [whole]
    multiples: dict[tuple[Square, ...], int] = {}
    for size in range(len(closed) + 1):
        for taken in map(name, filter(_are_peaceful, combinations(sorted(closed), size))):
            multiples[taken] = multiples.get(taken, 0) + (-1) ** size
    return [Layout(n, taken, (), multiple) for taken, multiple in multiples.items()]


@cache
def _empty(n: int) -> Layout:
    return Layout(n)


def _are_peaceful(queens: tuple[Square, ...]) -> bool:
    lines = ((row, column, row + column, row - column) for row, column in queens)
    return all(len(set(taken)) == len(queens) for taken in zip(*lines, strict=True))
