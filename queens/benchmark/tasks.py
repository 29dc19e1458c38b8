"""The calls that a benchmark times, and how their answers are checked."""

from __future__ import annotations

import io
import math
import zlib
from abc import ABC, abstractmethod
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray

from queens import oeis
from queens.count import count
from queens.enumeration.arrays import fundamental_solutions, solutions
from queens.enumeration.listings import listing_of
from queens.enumeration.streams import iter_found
from queens.errors import DisagreementError
from queens.formats.listing import write_text
from queens.formats.numbers import rows_of
from queens.formats.source import Source
from queens.symmetry import canonical, is_solution

GROWTH = 6  # of a task's time, from one n to the next
LARGEST_LISTED = 15  # whose text takes 82 MB
ROWS_AT_ONCE = 8192


class Task(ABC):
    name: str

    def __init__(self, n: int) -> None:
        self.n = n

    @abstractmethod
    def run(self, threads: int) -> object:
        """Returns the answer."""

    @abstractmethod
    def is_right(self, answer: Any) -> bool: ...

    def check(self, source: str, answer: object) -> None:
        if not self.is_right(answer):
            raise DisagreementError(f"{source} got `{self.name}` wrong at n = {self.n}")


class Count(Task):
    name, method = "count", "auto"

    def run(self, threads: int) -> object:
        return count(self.n, method=self.method, threads=threads)

    def is_right(self, answer: int) -> bool:
        return answer == oeis.terms("A000170")[self.n]


class Backtrack(Count):
    name, method = "count by backtracking", "backtrack"


class Solutions(Task):
    name, sequence = "list as an array", "A000170"
    _checksum: int | None = None  # of an answer that was found right

    def run(self, threads: int) -> object:
        return solutions(self.n, threads=threads)

    def is_right(self, answer: Any) -> bool:
        checksum = zlib.crc32(answer)
        if self._checksum is None and self.is_complete(self.rows_of(answer)):
            self._checksum = checksum
        return checksum == self._checksum

    def rows_of(self, answer: Any) -> NDArray[np.int8]:
        return np.asarray(answer)

    def is_complete(self, rows: NDArray[np.int8]) -> bool:
        """Returns whether these are as many solutions as published, in ascending order."""
        if rows.shape != (oeis.terms(self.sequence)[self.n], self.n):
            return False
        words = (rows + 1).view(f"S{self.n}")  # NumPy ignores zero bytes at the end
        return bool(np.all(is_solution(rows)) and np.all(words[:-1] < words[1:]))


class Fundamental(Solutions):
    name, sequence = "list fundamental", "A002562"

    def run(self, threads: int) -> object:
        return fundamental_solutions(self.n, threads=threads)

    def is_complete(self, rows: NDArray[np.int8]) -> bool:
        return super().is_complete(rows) and np.array_equal(canonical(rows), rows)


class Text(Solutions):
    """Writes what `queens list` does, into memory that each call reuses."""

    name = "list as text"

    def __init__(self, n: int) -> None:
        super().__init__(n)
        self._file = io.BytesIO()

    def run(self, threads: int) -> object:
        self._file.seek(0)
        with closing(iter_found(listing_of(self.n, False), ROWS_AT_ONCE, threads, None)) as batches:
            write_text(self._file, batches, self.n, "plain", 1)
        return self._file.getbuffer()[: self._file.tell()]

    def rows_of(self, answer: Any) -> NDArray[np.int8]:
        rows = rows_of(bytes(answer).decode(), 1, Source("the listing"))
        if not np.all(rows.widths == self.n):
            return np.empty((0, 0), np.int8)
        return rows.values.astype(np.int8).reshape(-1, self.n) - 1


def usual_tasks(share: float = 1) -> list[Task]:
    """Returns the tasks, on boards that suit a run of this share of the usual length.

    The sizes do not depend on the machine, so that two machines' figures compare.
    """
    larger = max(-6, min(round(math.log(share, GROWTH)), 4))
    listed = min(15 + larger, LARGEST_LISTED)
    listings = Solutions(listed), Fundamental(listed), Text(listed)
    return [Count(19 + larger), Backtrack(16 + larger), *listings]
