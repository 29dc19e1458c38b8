"""Sources of solutions in lexicographic order: on the calling thread, or ahead on others."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from math import log
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from queens import kernels
from queens.engines.prefixes import children, least_extensions, rows_for
from queens.kernels.control import Stop
from queens.run.places import choose_place
from queens.threads import run_on_threads

if TYPE_CHECKING:
    from queens.kernels.search import Search

Rows = NDArray[np.int8]

THREADED_FROM = 14  # a smaller board takes less time than threads would save
THREADED_FROM_ROWS = 100
UNIT_SECONDS = 0.001
UNIT_BYTES = 1 << 21
UNIT_CALLS = 40  # of the kernel, each a millisecond or more
ALL = 1 << 30


class Stream(ABC):
    finished = False

    @abstractmethod
    def read_some(self, rows: Rows) -> int:
        """Writes the next solutions into `rows`. Returns how many, maybe 0, within moments."""

    @abstractmethod
    def close(self) -> None:
        """Stops any threads."""

    def read(self, rows: Rows) -> int:
        """Fills `rows` unless the solutions run out. Returns how many it wrote."""
        written = 0
        while written < len(rows) and not self.finished:
            written += self.read_some(rows[written:])
        return written


def open_stream(
    n: int, fundamental: bool, threads: int | None, wanted: int | None = None
) -> Stream:
    """`wanted` is how many solutions will be read, if not all."""
    wanted = ALL if wanted is None else min(wanted, ALL)
    if n >= THREADED_FROM and wanted >= THREADED_FROM_ROWS:
        threads = choose_place(threads).cores
        if threads > 1:
            return Threaded(n, fundamental, threads)
    return Direct(n, fundamental, wanted)


def _roots(n: int, fundamental: bool) -> list[bytes]:
    return least_extensions(n, b"") if fundamental else [b""]


class Direct(Stream):
    def __init__(self, n: int, fundamental: bool, wanted: int) -> None:
        self._search = kernels.search.Search(n, fundamental)
        self._roots = iter(_roots(n, fundamental))
        self._wanted = wanted

    def read_some(self, rows: Rows) -> int:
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

    def __init__(self, n: int, fundamental: bool, threads: int) -> None:
        self._units = units = Units(n, fundamental)
        self._results = run_on_threads(
            units.tasks(), units.start_worker, units.stop, threads, in_order=True
        )
        self._buffer: Rows | None = None
        self._unread: Rows = np.empty((0, n), np.int8)
        self._unfinished: Search | None = None

    def read_some(self, rows: Rows) -> int:
        if len(self._unread):
            taken, self._unread = self._unread[: len(rows)], self._unread[len(rows) :]
            rows[: len(taken)] = taken
            return len(taken)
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

    def __init__(self, n: int, fundamental: bool) -> None:
        self._n = n
        self._fundamental = fundamental
        self._rows = float(rows_for(n, 2 * UNIT_SECONDS))
        self.stop = Stop()
        self.spare_buffers: list[Rows] = []  # fresh memory is slow to touch

    def tasks(self) -> Iterator[tuple[bytes, Rows]]:
        n, spare = self._n, self.spare_buffers
        prefixes = _roots(n, self._fundamental)[::-1]
        while prefixes:
            if len(prefix := prefixes.pop()) < min(round(self._rows), n):
                prefixes += reversed(children(n, prefix))
            else:
                yield prefix, spare.pop() if spare else np.empty((UNIT_BYTES // n, n), np.int8)

    def start_worker(self) -> Callable[[tuple[bytes, Rows]], tuple[int, Search | None]]:
        search = kernels.search.Search(self._n, self._fundamental)

        def run(task: tuple[bytes, Rows]) -> tuple[int, Search | None]:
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
            unfinished, search = search, kernels.search.Search(self._n, self._fundamental)
            return found, unfinished

        return run

    def _adapt(self, rows: int, seconds: float) -> None:
        """Moves the prefixes' length towards the right one; a row more divides a search by about 4.

        The model is not enough: on a large board the first prefixes hold almost nothing.
        """
        self._rows += 0.1 * (rows + log(max(seconds / UNIT_SECONDS, 0.1), 4) - self._rows)
