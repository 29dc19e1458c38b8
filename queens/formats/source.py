"""What every reader is told about its file, and how it complains."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board
from queens.lines import Numbers

# Boards with one queen a row stay together in arrays of columns: a listing has millions.
Part = Board | NDArray[np.integer]
Contents = list[Part]


class BoardFileError(ValueError):
    """A file that is no board, or that could be more than one."""


@dataclass(frozen=True)
class Source:
    name: str
    n: int | None = None
    base: int | None = None

    def error(self, cause: str, line: int | np.integer | None = None) -> BoardFileError:
        where = self.name if line is None else f"{self.name}, line {line}"
        return BoardFileError(f"{where}: {cause}")

    def sized(self, n: int, line: int | np.integer | None = None) -> Source:
        """The same source, once the file has shown its size."""
        if not 0 <= n <= arguments.MAX_SIZE:
            raise self.error(f"the size must be from 0 to {arguments.MAX_SIZE}, not {n}", line)
        if self.n not in (None, n):
            raise self.error(f"this board is of size {n}, but the size given is {self.n}", line)
        return replace(self, n=n)

    def size(self) -> int:
        if self.n is None:
            raise self.error("a list of squares does not show the board's size; give --size (n=)")
        return self.n

    def squares(self, pairs: Numbers, convention: int | None, lines: Numbers | None) -> Numbers:
        """The (row, column) pairs counted from 0. With no convention, a 0 or n must settle it."""
        n, base = self.size(), convention if self.base is None else self.base
        if base is None and pairs.size and pairs.min() > 0 and pairs.max() < n:
            raise self.error("these squares could count from 0 or from 1; give --base (base=)")
        if base is None:
            base = int(not (pairs == 0).any())
        if (outside := ((pairs < base) | (pairs >= n + base)).any(axis=1)).any():
            at = outside.argmax()
            raise self.error(
                f"the square ({spelled(pairs[at, 0])}, {spelled(pairs[at, 1])}) is off the board, "
                f"whose rows and columns are {base} to {n - 1 + base}",
                None if lines is None else lines[at],
            )
        return pairs - base


def each_board(parts: Iterable[Part]) -> Iterator[Board]:
    for part in parts:
        yield from [part] if isinstance(part, Board) else map(Board.from_solution, part)


def boards_in(parts: Iterable[Part], limit: int | None = None) -> list[Board]:
    return list(islice(each_board(parts), limit))


def board_count(contents: Contents) -> int:
    return sum(1 if isinstance(part, Board) else len(part) for part in contents)


def spelled(number: int | np.integer) -> str:
    """The reader of numbers stops counting at 2^31 - 1."""
    return "a huge number" if abs(int(number)) == 2**31 - 1 else str(number)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def quoted(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
