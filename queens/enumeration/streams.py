"""Sources of solutions in lexicographic order: on the calling thread, or ahead on others.

They write into any 2-D buffer of bytes, so that a listing as text needs no NumPy.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from contextlib import closing
from math import log

from queens.kernels.control import Stop
from queens.kernels.memory import blank_rows, copy_rows
from queens.run.places import choose_place
from queens.threads import run_on_threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from queens.enumeration.listings import Int8Rows, Listing, Search

THREADED_FROM_ROWS = 100
UNIT_SECONDS = 0.001
UNIT_BYTES = 1 << 21
UNIT_CALLS = 40  # of the kernel, each a millisecond or more
ALL = 1 << 30


class Stream(ABC):
    finished = False

    @abstractmethod
    def read_some(self, rows: Int8Rows) -> int:
        """Writes the next solutions into `rows`. Returns how many, maybe 0, within moments."""

    @abstractmethod
    def close(self) -> None:
        """Stops any threads."""

    def read(self, rows: Int8Rows) -> int:
        """Fills `rows` unless the solutions run out. Returns how many it wrote."""
        written = 0
        while written < len(rows) and not self.finished:
            written += self.read_some(rows[written:])
        return written


def open_stream(listing: Listing, threads: int | None, wanted: int | None = None) -> Stream:
    """A stream of the listing. `wanted` is how many solutions will be read, if not all."""
    wanted = ALL if wanted is None else min(wanted, ALL)
    if not listing.is_brief and wanted >= THREADED_FROM_ROWS:
        threads = choose_place(threads).cores
        if threads > 1:
            return Threaded(listing, threads)
    return Direct(listing, wanted)


def iter_found(
    listing: Listing, size: int, threads: int | None, limit: int | None = None
) -> Generator[memoryview, None, None]:
    """Yields up to `size` solutions as soon as there are any. Each lot overwrites the last."""
    rows, left = blank_rows(size, listing.n), limit
    with closing(open_stream(listing, threads, limit)) as stream:
        while left != 0 and not stream.finished:
            if found := stream.read_some(rows[:left]):
                left = None if left is None else left - found
                yield rows[:found]


class Direct(Stream):
    def __init__(self, listing: Listing, wanted: int) -> None:
        self._search = listing.search()
        self._roots = iter(listing.roots())
        self._wanted = wanted

    def read_some(self, rows: Int8Rows) -> int:
        if self._search.finished:
            if (root := next(self._roots, None)) is None:
                self.close()
                return 0
            self._search.start(root, self._wanted)
        return self._search.fill(rows)

    def close(self) -> None:
        self.finished = True


class Threaded(Stream):
    """Each unit is a prefix. Only a few units run ahead of the reader, so memory is constant."""

    def __init__(self, listing: Listing, threads: int) -> None:
        self._units = units = Units(listing)
        self._results = run_on_threads(
            units.tasks(), units.start_worker, units.stop, threads, in_order=True
        )
        self._buffer: memoryview | None = None
        self._unread = blank_rows(0, listing.n)
        self._unfinished: Search | None = None

    def read_some(self, rows: Int8Rows) -> int:
        if len(self._unread):
            taken = copy_rows(rows, self._unread)
            self._unread = self._unread[taken:]
            return taken
        if self._unfinished and not self._unfinished.finished:
            return self._unfinished.fill(rows)
        if self._buffer is not None:
            self._units.spare_buffers.append(self._buffer)
            self._buffer = None
        try:
            if result := next(self._results):
                (_, self._buffer), (found, self._unfinished) = result
                self._unread = self._buffer[:found]
        except StopIteration:
            self.close()
        return 0

    def close(self) -> None:
        self.finished = True
        self._results.close()


class Units:
    """The threads' side of `Threaded`. It does not refer to the stream, which can be dropped."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._rows = float(listing.prefix_length(2 * UNIT_SECONDS))
        self.stop = Stop()
        self.spare_buffers: list[memoryview] = []  # fresh memory is slow to touch

    def tasks(self) -> Iterator[tuple[bytes, memoryview]]:
        n, spare = self._listing.n, self.spare_buffers
        prefixes = self._listing.roots()[::-1]
        while prefixes:
            if len(prefix := prefixes.pop()) < min(round(self._rows), n):
                prefixes += reversed(self._listing.children(prefix))
            else:
                yield prefix, spare.pop() if spare else blank_rows(UNIT_BYTES // n, n)

    def start_worker(self) -> Callable[[tuple[bytes, memoryview]], tuple[int, Search | None]]:
        search = self._listing.search()

        def run(task: tuple[bytes, memoryview]) -> tuple[int, Search | None]:
            """Returns the rows filled, and the search if the reader must finish it."""
            nonlocal search
            (prefix, rows), found, start = task, 0, time.thread_time()
            search.start(prefix)
            for _ in range(UNIT_CALLS):
                self.stop.poll()
                found += search.fill(rows[found:])
                if search.finished:
                    self._adapt(len(prefix), time.thread_time() - start)
                    return found, None
            self._adapt(len(prefix), UNIT_SECONDS * UNIT_CALLS)
            unfinished, search = search, self._listing.search()
            return found, unfinished

        return run

    def _adapt(self, rows: int, seconds: float) -> None:
        """Moves the prefixes' length towards the right one; a row more divides a search by about 4.

        The model is not enough: on a large board the first prefixes hold almost nothing.
        """
        self._rows += 0.1 * (rows + log(max(seconds / UNIT_SECONDS, 0.1), 4) - self._rows)
