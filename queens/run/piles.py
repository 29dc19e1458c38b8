"""Sequences of rows that may be too long for memory: a record count has hundreds of millions."""

from __future__ import annotations

import marshal
import tempfile
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

# A box is the start and the stop on each axis in turn. A row is a box, and then facts about it.
Box = tuple[int, ...]
Row = tuple[int, ...]
Poll = Callable[[], object]

MOST_BUFFERED = 32_000  # rows, among all the piles of a store
LARGEST_BATCH = 1000  # rows
SPILL_PAST = 1 << 22  # bytes


class Store:
    """Holds the batches of this many piles, in a temporary file once they are large.

    `poll` is called for each batch that is written or read, and may raise to stop the work.
    """

    def __init__(self, poll: Poll, piles: int = 1) -> None:
        self.poll = poll
        self.batch = min(LARGEST_BATCH, MOST_BUFFERED // max(1, piles) + 1)
        self._ends = array("q", [0])
        self._file = tempfile.SpooledTemporaryFile(SPILL_PAST)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def write(self, rows: list[Row]) -> int:
        """Stores a batch, and returns its number."""
        self.poll()
        try:
            self._file.seek(self._ends[-1])
            self._file.write(marshal.dumps(rows, 2))  # later versions hash each object
            self._file.flush()
        except OSError as error:
            error.filename = f"a temporary file in {tempfile.gettempdir()} (see TMPDIR)"
            raise
        self._ends.append(self._file.tell())
        return len(self._ends) - 2

    def read(self, number: int) -> list[Row]:
        self.poll()
        self._file.seek(start := self._ends[number])
        rows: list[Row] = marshal.loads(self._file.read(self._ends[number + 1] - start))
        return rows


class Pile:
    """Rows in the order of their arrival."""

    def __init__(self, store: Store, rows: Iterable[Row] = ()) -> None:
        self.poll = store.poll
        self._store = store
        self._batches = array("q")
        self._latest: list[Row] = []
        for row in rows:
            self.append(row)

    def __len__(self) -> int:
        return self._store.batch * len(self._batches) + len(self._latest)

    def __iter__(self) -> Iterator[Row]:
        return chain(chain.from_iterable(map(self._store.read, self._batches)), self._latest)

    def append(self, row: Row) -> None:
        self._latest.append(row)
        if len(self._latest) == self._store.batch:
            self._batches.append(self._store.write(self._latest))
            self._latest = []
