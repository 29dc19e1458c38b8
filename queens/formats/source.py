"""What every reader is told about its file, and how it complains."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board
from queens.lines import Numbers, shared
from queens.squares import distinct

# Boards with one queen a row stay together in arrays of columns: a listing has millions.
Part = Board | NDArray[np.integer]
Contents = Iterator[Part]


class BoardFileError(ValueError):
    """A file that is no board, or that could be more than one."""


@dataclass(frozen=True)
class Source:
    """A file's name, and what the user or the file has said about its boards."""

    name: str
    n: int | None = None
    base: int | None = None
    format: str | None = None  # a notation's name
    allows_repeats: bool = False  # of a square in a list

    def error(self, cause: str, line: int | np.integer | None = None) -> BoardFileError:
        where = f"{self.name}, line {line}" if line else self.name
        return BoardFileError(f"{where}: {cause}")

    def sized(self, n: int, line: int | np.integer | None = None) -> Source:
        """The same source, once the file has shown its size."""
        if not 0 <= n <= arguments.MAX_SIZE:
            raise self.error(f"the size must be from 0 to {arguments.MAX_SIZE}, not {n}", line)
        if self.n not in (None, n):
            raise self.error(f"this board is of size {n}, but the size given is {self.n}", line)
        return self if self.n == n else replace(self, n=n)

    def size(self, line: int | np.integer | None = None) -> int:
        if self.n is None:
            cause = "a list of squares does not show the board's size; give --size (n=)"
            raise self.error(cause, line)
        return self.n

    def base_of(self, pairs: Numbers, convention: int | None) -> int:
        """What the pairs count from. With no convention, a 0 or an n among them must settle it."""
        if (base := convention if self.base is None else self.base) is not None:
            return base
        if pairs.size and pairs.min() > 0 and pairs.max() < self.size():
            raise self.error("these squares could count from 0 or from 1; give --base (base=)")
        return int(not (pairs == 0).any())

    def squares(self, pairs: Numbers, base: int, lines: Numbers | None) -> Numbers:
        """The (row, column) pairs counted from 0. `lines` has each one's line in the file."""
        n = self.size()
        if (outside := ((pairs < base) | (pairs >= n + base)).any(axis=1)).any():
            at = outside.argmax()
            raise self.error(
                f"the square ({spelled(pairs[at, 0])}, {spelled(pairs[at, 1])}) is off the board, "
                f"whose rows and columns are {base} to {n - 1 + base}",
                None if lines is None else lines[at],
            )
        return pairs - base

    def queens(self, pairs: Numbers, base: int, lines: Numbers | None) -> Numbers:
        """The same for queens. Two on one square would otherwise pass for one."""
        squares = self.squares(pairs, base, lines)
        places = squares[:, 0].astype(np.int64) * self.size() + squares[:, 1]
        if not self.allows_repeats and len(distinct(places)) < len(places):
            at = np.flatnonzero(shared(places))[-1]
            raise self.error("a queen is listed twice", None if lines is None else lines[at])
        return squares


def part_of(n: int, queens: Numbers) -> Part:
    """The board with these (row, column) pairs; as columns if it can be, which is far quicker."""
    if len(queens) == n:
        columns = np.full((1, n), -1, np.int64)
        columns[0, queens[:, 0]] = queens[:, 1]
        if n and columns.min() >= 0:
            return columns
    return Board(n, queens)


def each_board(parts: Iterable[Part]) -> Iterator[Board]:
    for part in parts:
        yield from [part] if isinstance(part, Board) else map(Board.from_solution, part)


def boards_in(parts: Iterable[Part], limit: int | None = None) -> list[Board]:
    return list(islice(each_board(parts), limit))


def only_board(parts: Iterable[Part], source: Source, advice: str = "") -> Board:
    """The one board among the parts."""
    count, last = 0, []
    for part in parts:
        count, last = count + (1 if isinstance(part, Board) else len(part)), [part]
    if count != 1:
        raise source.error(f"expected one board, and it holds {count:,}{advice if count else ''}")
    return next(each_board(last))


def spelled(number: int | np.integer) -> str:
    """A number for a message. The splitter of numbers stops counting at 2^31 - 1."""
    return "a huge number" if abs(int(number)) == 2**31 - 1 else str(number)


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word of which this one looks like a misspelling, if any."""
    from difflib import get_close_matches

    alike = [name for name in known if abs(len(name) - len(word)) <= 2]
    return next(iter(get_close_matches(word, alike, 1, 0.75)), None)


def quoted(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
