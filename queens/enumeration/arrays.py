"""Solutions as one array."""

from __future__ import annotations

from contextlib import closing
from typing import SupportsIndex

import numpy as np

from queens import arguments, kernels
from queens.burnside import count_fundamental
from queens.count import count
from queens.enumeration.sizes import check_fits, expected_rows
from queens.enumeration.streams import Rows, open_stream
from queens.errors import InternalError

ROWS_AT_ONCE = 1 << 14  # mirrored while they are still in the cache
SIZED_FROM = 14  # a smaller board's array takes under a megabyte


def solutions(
    n: SupportsIndex, *, limit: SupportsIndex | None = None, threads: SupportsIndex | None = None
) -> Rows:
    """Every solution, or the first `limit`, as the rows of an int8 array in lexicographic order.

    An array too large for memory is refused with MemoryError; `iter_batches` has no such limit.

    >>> solutions(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=int8)
    """
    return _listing(arguments.board_size(n), False, limit, arguments.thread_count(threads))


def fundamental_solutions(
    n: SupportsIndex, *, limit: SupportsIndex | None = None, threads: SupportsIndex | None = None
) -> Rows:
    """Like `solutions`, but only the least member of each class under the eight symmetries.

    >>> fundamental_solutions(8).shape
    (12, 8)
    """
    return _listing(arguments.board_size(n), True, limit, arguments.thread_count(threads))


def row_count(n: int, fundamental: bool, limit: int | None, threads: int | None) -> int:
    """The length of a listing. It counts, unless the listing will plainly stop at its limit."""
    if limit is not None and (limit <= 1 < n - 2 or limit < expected_rows(n, fundamental)):
        return limit
    total = (count_fundamental if fundamental else count)(n, threads=threads)
    return total if limit is None else min(total, limit)


def _listing(n: int, fundamental: bool, limit: SupportsIndex | None, threads: int | None) -> Rows:
    limit = None if limit is None else arguments.whole_number(limit, "limit", 0)
    if n >= SIZED_FROM and limit != 1:
        expected = expected_rows(n, fundamental)
        check_fits(expected if limit is None else min(limit, expected), n)
    total = row_count(n, fundamental, limit, threads)
    rows = np.empty((total, n), np.int8)
    mirrored = total // 2 if not fundamental and total != limit else 0
    searched = total - mirrored
    with closing(
        open_stream(n, fundamental, threads, searched if total == limit else None)
    ) as stream:
        for start in range(0, searched, ROWS_AT_ONCE):
            stop = min(start + ROWS_AT_ONCE, searched)
            if stream.read(rows[start:stop]) < stop - start:
                raise InternalError(f"the search found fewer than the {total} solutions counted")
            if mirrored:
                kernels.solutions.mirror_to_end(rows, start, stop)
    return rows
