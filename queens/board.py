"""A board with some queens on it, and squares that they may not use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NoReturn, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from queens import arguments, lines, machine
from queens.lines import Numbers, Square
from queens.puzzle import Puzzle
from queens.squares import (
    Squares,
    SquaresLike,
    advice_on_base,
    as_integers,
    as_squares,
    distinct,
    from_numbers,
    listed,
    numbers_of,
)
from queens.symmetry import is_solution

BYTES_PER_LISTED_SQUARE = 200  # a tuple of two ints, and the arrays behind it


class Board:
    """An immutable n x n board. Its memory grows with what is on it, and not with n.

    Squares are (row, column), from 0, with row 0 on top, or names such as "b4", with a1 at the
    bottom left. `banned_sums` and `banned_differences` ban the diagonals with that row + column or
    row - column.

    >>> board = Board(4, [(0, 1), (1, 2)], blocked=[(3, 3)])
    >>> board.conflicts()
    [(0, 1), (1, 2)]
    """

    n: int
    queen_array: Squares
    blocked_array: Squares
    banned_lines: Numbers  # ascending, as queens.lines numbers them

    def __init__(
        self,
        n: SupportsIndex,
        queens: SquaresLike = (),
        blocked: SquaresLike = (),
        banned_sums: Iterable[SupportsIndex] = (),
        banned_differences: Iterable[SupportsIndex] = (),
    ) -> None:
        n = arguments.any_board_size(n)
        sums = _diagonals(banned_sums, "banned_sums", 0, n)
        differences = _diagonals(banned_differences, "banned_differences", 1 - n, n)
        banned = (
            sums + lines.origin(lines.SUMS, n),
            differences + lines.origin(lines.DIFFERENCES, n),
        )
        self._hold(
            n,
            as_squares(queens, n, "queens"),
            as_squares(blocked, n, "blocked"),
            np.concatenate(banned),
        )

    @classmethod
    def from_solution(cls, s: ArrayLike, *, base: SupportsIndex = 0) -> Board:
        """The board with a queen at (row, s[row]) for each row. They may attack each other.

        Pass `base=1` for columns that count from 1, as the command line prints them.
        """
        base = arguments.whole_number(base, "base", 0, 1)
        columns = as_integers(s, "a solution")  # type: ignore[arg-type]
        if columns.ndim != 1:
            raise ValueError(f"a solution is a sequence of columns; this is {columns.ndim}-D")
        board = cls(n := len(columns))
        if n and (columns.min() < base or columns.max() >= n + base):
            row = ((columns < base) | (columns >= n + base)).argmax()
            raise ValueError(
                f"row {row} has column {columns[row]}, but the columns are {base} to "
                f"{n - 1 + base}{advice_on_base(columns, base)}"
            )
        queens = np.empty((2, n), np.int32)
        queens[0], queens[1] = np.arange(n, dtype=np.int32), columns
        if base:
            queens[1] -= base
        board._hold(n, queens, board.blocked_array, board.banned_lines)
        return board

    @classmethod
    def from_puzzle(cls, puzzle: Puzzle) -> Board:
        """The board of a puzzle, without its turn and its variant."""
        n, board = puzzle.n, cls.__new__(cls)
        queens, blocked = (
            from_numbers(np.frombuffer(numbers, np.int64), n)
            for numbers in (puzzle.queen_numbers, puzzle.blocked_numbers)
        )
        banned = [total + lines.origin(lines.SUMS, n) for total in puzzle.sums]
        banned += [gap + lines.origin(lines.DIFFERENCES, n) for gap in puzzle.differences]
        board._hold(n, queens, blocked, np.array(banned, np.int64))
        return board

    def with_queens(self, queens: SquaresLike) -> Board:
        """The same board with these queens in place of its own."""
        board = Board(self.n, queens)
        board._hold(self.n, board.queen_array, self.blocked_array, self.banned_lines)
        return board

    def with_blocked(self, blocked: SquaresLike) -> Board:
        """The same board with these blocked squares in place of its own."""
        board = Board(self.n, blocked=blocked)
        board._hold(self.n, self.queen_array, board.blocked_array, self.banned_lines)
        return board

    def as_puzzle(self, turn: str | None = None, variant: str = "plain") -> Puzzle:
        """The question of its completions, in the form that counts and journals carry."""
        return Puzzle(
            self.n,
            queens=numbers_of(self.queen_array, self.n).tobytes(),
            blocked=self.blocked_numbers.tobytes(),
            sums=self.banned_sums,
            differences=self.banned_differences,
            turn=turn,
            variant=variant,
        )

    @cached_property
    def queens(self) -> tuple[Square, ...]:
        """In reading order."""
        return tuple(listed(self.queen_array))

    @cached_property
    def blocked(self) -> tuple[Square, ...]:
        return tuple(listed(self.blocked_array))

    @cached_property
    def banned_sums(self) -> tuple[int, ...]:
        sums = self.banned_lines[self.banned_lines < 4 * self.n]
        return tuple((sums - lines.origin(lines.SUMS, self.n)).tolist())

    @cached_property
    def banned_differences(self) -> tuple[int, ...]:
        differences = self.banned_lines[len(self.banned_sums) :]
        return tuple((differences - lines.origin(lines.DIFFERENCES, self.n)).tolist())

    def conflicts(self) -> list[Square]:
        """The queens that attack another."""
        return listed(self.queen_array[:, self.in_conflict])

    def attacking_pairs(self, limit: int | None = None) -> list[tuple[Square, Square]]:
        """The pairs of queens that are neighbours on a line, those on rows first."""
        return list(islice(self._attacking_pairs(), limit))

    def misplaced(self) -> list[Square]:
        """The queens on blocked squares and banned diagonals."""
        return listed(self.queen_array[:, self.forbids(*self.queen_array)])

    def attacked(self) -> list[Square]:
        """The squares that a queen attacks. Her own is among them only if another attacks it."""
        taken = self.attacked_lines()
        most = min(len(taken), self.n) * self.n
        machine.check_fits(most * BYTES_PER_LISTED_SQUARE, f"up to {most:,} attacked squares")
        covered = [numbers_of(lines.squares_on(line, self.n), self.n) for line in taken]
        numbers = distinct(np.concatenate([np.empty(0, np.int64), *covered]))
        safe = numbers_of(self.queen_array[:, ~self.in_conflict], self.n)
        return listed(from_numbers(numbers[~np.isin(numbers, safe)], self.n))

    def is_valid(self) -> bool:
        """Whether no queen attacks another, or stands where she may not."""
        return not (self.in_conflict.any() or self.forbids(*self.queen_array).any())

    def is_solved(self) -> bool:
        """Whether it is valid and has all n queens."""
        return self.queen_array.shape[1] == self.n and self.is_valid()

    def forbids(self, rows: Numbers, columns: Numbers) -> NDArray[np.bool_]:
        """Which of these squares are blocked or on a banned diagonal. The arrays broadcast."""
        forbidden = np.zeros(np.broadcast(rows, columns).shape, np.bool_)
        if self.blocked_array.size:
            forbidden |= _among(rows.astype(np.int64) * self.n + columns, self.blocked_numbers)
        if self.banned_lines.size:
            for numbers in islice(lines.lines_through(rows, columns, self.n), lines.SUMS, None):
                forbidden |= _among(numbers, self.banned_lines)
        return forbidden

    def taken_lines(self) -> Iterator[Numbers]:
        """For each direction in turn, each queen's line, as queens.lines numbers them."""
        return lines.lines_through(self.queen_array[0], self.queen_array[1], self.n)

    def attacked_lines(self) -> Numbers:
        """The same lines, ascending and without repeats."""
        return distinct(np.concatenate(list(self.taken_lines())))

    @cached_property
    def blocked_numbers(self) -> NDArray[np.int64]:
        """Each blocked square's place in reading order."""
        numbers = numbers_of(self.blocked_array, self.n)
        numbers.flags.writeable = False
        return numbers

    @cached_property
    def in_conflict(self) -> NDArray[np.bool_]:
        """For each queen, whether she attacks another."""
        rows, columns = self.queen_array
        found = np.zeros(len(rows), np.bool_)
        whole = len(rows) == self.n and (rows[1:] > rows[:-1]).all()
        if len(rows) > 1 and not (whole and is_solution(columns)):
            for numbers in self.taken_lines():
                found |= lines.shared(numbers)
        found.flags.writeable = False
        return found

    def _attacking_pairs(self) -> Iterator[tuple[Square, Square]]:
        queens = self.queen_array[:, self.in_conflict]
        for numbers in lines.lines_through(queens[0], queens[1], self.n):
            order = np.argsort(numbers, kind="stable")
            at = np.flatnonzero(np.diff(numbers[order]) == 0)
            for place in at[np.argsort(order[at])]:
                first, second = listed(queens[:, order[place : place + 2]])
                yield first, second

    def _hold(self, n: int, queens: Squares, blocked: Squares, banned: Numbers) -> None:
        for array in queens, blocked, banned:
            array.flags.writeable = False
        vars(self).update(n=n, queen_array=queens, blocked_array=blocked, banned_lines=banned)

    def _key(self) -> tuple[object, ...]:
        arrays = self.queen_array, self.blocked_array, self.banned_lines
        return self.n, *(array.tobytes() for array in arrays)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Board cannot be changed; make a new one")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[object, ...]:
        squares = self.queen_array.T, self.blocked_array.T
        return Board, (self.n, *squares, self.banned_sums, self.banned_differences)

    def __repr__(self) -> str:
        names = "queens", "blocked", "banned_sums", "banned_differences"
        given = [f", {name}={list(value)}" for name in names if (value := getattr(self, name))]
        return f"Board({self.n}{''.join(given)})"

    def __str__(self) -> str:
        from queens.draw import text

        return text(self)

    def _repr_svg_(self) -> str:
        from queens.draw import svg

        return svg(self)


def require_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"expected a queens.Board, not {type(board).__name__}")
    return board


def _diagonals(given: Iterable[SupportsIndex], name: str, first: int, n: int) -> Numbers:
    numbers, last = as_integers(given, name), first + 2 * n - 2
    if numbers.ndim != 1:
        raise ValueError(f"{name} must be a flat collection of integers")
    if len(numbers) and len(outside := numbers[(numbers < first) | (numbers > last)]):
        raise ValueError(f"{name} must be from {first} to {last} on this board, not {outside[0]}")
    return distinct(numbers.astype(np.int64))


def _among(numbers: Numbers, ascending: Numbers) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = (
        ascending.take(ascending.searchsorted(numbers), mode="clip") == numbers
    )
    return found
