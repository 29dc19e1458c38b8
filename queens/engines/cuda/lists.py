"""Quarter lists on the card, in leaves."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from queens.engines.cuda.launcher import Launcher
from queens.engines.cuda.layout import LEAF, SLICES, WIDEST, rounded_up

Array = Any  # on the card
OpenRows = tuple[int, ...]  # for each row, a mask of the columns where a queen may stand

ROWS_FOR_A_THREAD = 6  # a longer list is shared among threads by its first rows
MOST_PREFIX_ROWS = 5
BYTES_PER_PLACEMENT = 64  # with its slices, and a sort's copies
BYTES_PER_THREAD = 40
LARGEST_ARRAY = 2**31 - 1


@dataclass(frozen=True)
class Sets:
    """Some sets of lines, all of one size."""

    lines: tuple[int, ...]
    size: int
    masks: Array

    def __len__(self) -> int:
        return len(self.masks)

    def part(self, start: int, stop: int) -> Sets:
        return Sets(self.lines, self.size, self.masks[start:stop])


def list_bytes(queens: int, length: float) -> float:
    """Returns the memory that a list of so many placements takes while it is made."""
    threads: int = max(queens, 1) ** _prefix_rows(queens)
    return max(length * BYTES_PER_PLACEMENT, threads * BYTES_PER_THREAD)


def _prefix_rows(queens: int) -> int:
    return min(max(queens - ROWS_FOR_A_THREAD, 0), MOST_PREFIX_ROWS)


class Lists:
    """One list for each row set and column set, in that order. They are counted, then written."""

    masks: Array
    cells: Array
    codes: Array
    slices: Array
    common: Array

    def __init__(
        self, launcher: Launcher, board: OpenRows, rows: Sets, columns: Sets, room: int
    ) -> None:
        """Raises MemoryError, now or when they are written, if they need more bytes than `room`."""
        self._launcher, self._arrays, self._room = launcher, launcher.card.arrays, room
        self._n = len(board)
        self.rows, self.columns = rows, columns
        arrays = self._arrays
        prefix_rows = _prefix_rows(rows.size)
        prefixes = max(rows.size, 1) ** prefix_rows
        self._threads = len(rows) * len(columns) * prefixes
        self._check_room(self._threads, BYTES_PER_THREAD)
        self.quarter = arrays.asarray(_squares(board, rows.lines, columns.lines), arrays.uint64)
        self._search = (
            self._threads,
            self.quarter,
            rows.masks,
            columns.masks,
            len(columns),
            prefixes,
            prefix_rows,
        )
        self._counts = arrays.empty(self._threads, arrays.uint32)
        launcher.run_threads("count_lists", rows.size, self._threads, *self._search, self._counts)
        self._prefixes = prefixes

    def write(
        self, groups: int, padding: int, strides: tuple[int, int], paired: bool | None = None
    ) -> None:
        """Writes the lists in so many equal groups, each padded to a multiple of `padding`.

        Probes say whether their tables are `paired`, and get codes.
        """
        arrays = self._arrays
        counts = self._counts.astype(arrays.int64)
        before = (counts.cumsum() - counts).reshape(groups, -1)
        sizes = (counts.reshape(groups, -1).sum(axis=1) + (padding - 1)) // padding * padding
        self.group_ends = sizes.cumsum()
        self.leaves = rounded_up(int(self.group_ends[-1]), LEAF)
        self._check_room(self.leaves * LEAF, BYTES_PER_PLACEMENT)
        shifts = self.group_ends - sizes - before[:, 0]
        self._places = (before + shifts[:, None]).astype(arrays.uint32).ravel()
        length = self.leaves * LEAF
        self.masks = arrays.full(length, -1, arrays.int64)  # absent, until it is written
        self.cells = arrays.zeros(length, arrays.uint32)
        self.codes = arrays.empty(1 if paired is None else length, arrays.int64)
        coding = int(paired is not None), len(self.columns.lines) if paired else 0
        written = self.masks, self.cells, self.codes
        self._launcher.run_threads(
            "write_lists",
            self.rows.size,
            self._threads * bool(length),
            *self._search,
            self._places,
            *strides,
            *coding,
            *written,
        )

    def spans(self) -> tuple[Array, Array]:
        """Returns where each list starts, and its length."""
        arrays, lengths = self._arrays, self._counts.reshape(-1, self._prefixes).sum(axis=1)
        return self._places[:: self._prefixes].copy(), lengths.astype(arrays.uint32)

    def sieve(self) -> None:
        """Sorts the placements, which must be one group, into the order of the sieve tree."""
        arrays, count, n = self._arrays, int(self.group_ends[-1]), self._n
        if count <= LEAF:
            return
        by_centrality = sorted(range(64), key=lambda bit: abs(2 * (bit % 32) + bit // 32 - (n - 1)))
        diagonals = arrays.asarray(by_centrality, arrays.int32)
        keys = arrays.empty(count, arrays.uint32)
        self._launcher.run_threads("sieve_keys", None, count, count, self.masks, diagonals, keys)
        order = arrays.argsort(keys)
        self.masks[:count], self.cells[:count] = self.masks[order], self.cells[order]

    def slice(self) -> None:
        arrays, leaves = self._arrays, self.leaves
        self.slices = arrays.empty(leaves * SLICES * 32, arrays.uint32)
        self.common = arrays.empty(leaves, arrays.int64)
        self._launcher.run_threads(
            "slice_leaves", None, 32 * leaves, leaves, self.masks, self.slices, self.common
        )
        del self.masks

    @property
    def bytes_needed(self) -> int:
        return max(self.leaves * LEAF * BYTES_PER_PLACEMENT, self._threads * BYTES_PER_THREAD)

    def _check_room(self, count: int, bytes_each: int) -> None:
        if count > LARGEST_ARRAY or count * bytes_each > self._room:
            raise MemoryError(f"the lists of one tuple do not fit on {self._launcher.card.name}")


@lru_cache(16)
def _squares(board: OpenRows, rows: tuple[int, ...], columns: tuple[int, ...]) -> list[int]:
    """Returns the squares of a quarter, as common.cu's `Quarter` reads them."""
    squares = [0] * WIDEST**2
    for (i, row), (j, column) in product(enumerate(rows), enumerate(columns)):
        if (board[row] >> column) & 1:
            rising, falling = (row + column) // 2, (row - column + len(board) - 1) // 2
            squares[i * WIDEST + j] = (1 << rising) | (1 << (32 + falling))
    return squares
