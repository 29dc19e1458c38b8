"""Sequences of rows that may be too long for memory: a record count has hundreds of millions."""

from __future__ import annotations

import marshal
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

# A box is the start and the stop on each axis in turn. A row is a box, and then facts about it.
Box = tuple[int, ...]
Row = tuple[int, ...]
Poll = Callable[[], object]

BATCH = 1000  # rows
SPILL_PAST = 1 << 19  # bytes


class Pile:
    """Rows in the order of their arrival, in a temporary file once they are many.

    `poll` is called for each batch that is written or read, and may raise to stop the work.
    """

    def __init__(self, poll: Poll, rows: Iterable[Row] = ()) -> None:
        self.poll = poll
        self._latest: list[Row] = []
        self._ends = [0]  # of the batches in the file
        self._file = tempfile.SpooledTemporaryFile(SPILL_PAST)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        for row in rows:
            self.append(row)

    def __len__(self) -> int:
        return BATCH * (len(self._ends) - 1) + len(self._latest)

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(self._batches())

    def append(self, row: Row) -> None:
        self._latest.append(row)
        if len(self._latest) == BATCH:
            self.poll()
            try:
                self._file.seek(self._ends[-1])
                self._file.write(marshal.dumps(self._latest, 2))  # later versions hash each object
            except OSError as error:
                error.filename = f"a temporary file in {tempfile.gettempdir()} (see TMPDIR)"
                raise
            self._ends.append(self._file.tell())
            self._latest = []

    def _batches(self) -> Iterator[list[Row]]:
        for start, end in zip(self._ends, self._ends[1:], strict=False):
            self.poll()
            self._file.seek(start)
            yield marshal.loads(self._file.read(end - start))
        yield self._latest
