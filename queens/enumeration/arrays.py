"""Solutions as one array."""

from __future__ import annotations

from contextlib import closing
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments, kernels
from queens.enumeration.listings import Listing, listing_of
from queens.enumeration.streams import open_stream
from queens.errors import InternalError

Rows = NDArray[np.int8]

ROWS_AT_ONCE = 1 << 14  # mirrored while they are still in the cache
MIRRORED_FROM = 9  # a smaller board is searched whole in less time than it takes to count


def solutions(
    n: SupportsIndex,
    *,
    variant: str = "plain",
    symmetry: str | None = None,
    limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
) -> Rows:
    """Every solution, or the first `limit`, as the rows of an int8 array in lexicographic order.

    `variant` "torus" or "superqueens" lists that puzzle's solutions instead.
    With `symmetry` "half" or "quarter", only those that this turn leaves unchanged.
    An array too large for memory is refused with MemoryError; `iter_batches` has no such limit.

    >>> solutions(4)
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]], dtype=int8)
    """
    return _array(listing_of(n, False, symmetry, variant), limit, arguments.thread_count(threads))


def fundamental_solutions(
    n: SupportsIndex,
    *,
    variant: str = "plain",
    symmetry: str | None = None,
    limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
) -> Rows:
    """Like `solutions`, but only the least member of each class under the eight symmetries.

    >>> fundamental_solutions(8).shape
    (12, 8)
    """
    return _array(listing_of(n, True, symmetry, variant), limit, arguments.thread_count(threads))


def _array(listing: Listing, limit: SupportsIndex | None, threads: int | None) -> Rows:
    limit = None if limit is None else arguments.whole_number(limit, "limit", 0)
    if listing.is_brief or (limit is not None and limit <= ROWS_AT_ONCE):
        room, is_whole = ROWS_AT_ONCE, limit is None
    else:
        room = listing.expected_rows() + 1  # so that the search decides where they end
        is_whole = limit is None or limit >= room
        listing.check_fits(room if limit is None else min(limit, room))
    if is_whole and not listing.fundamental and listing.n >= MIRRORED_FROM:
        rows = _mirrored(listing, threads)
        return rows if limit is None else rows[:limit]
    return _searched(listing, room, limit, threads)


def _searched(listing: Listing, room: int, limit: int | None, threads: int | None) -> Rows:
    """Every row from the search, in an array that starts with this much room."""
    rows, found = np.empty((room if limit is None else min(room, limit), listing.n), np.int8), 0
    with closing(open_stream(listing, threads, limit)) as stream:
        while (found := found + stream.read(rows[found:])) != limit and not stream.finished:
            room = found + found // 8 + ROWS_AT_ONCE
            rows.resize((room if limit is None else min(room, limit), listing.n), refcheck=False)
    rows.resize((found, listing.n), refcheck=False)
    return rows


def _mirrored(listing: Listing, threads: int | None) -> Rows:
    """The first half of the rows from the search, and the second half as their mirror images."""
    total = listing.count(threads)
    rows, searched = np.empty((total, listing.n), np.int8), (total + 1) // 2
    with closing(open_stream(listing, threads)) as stream:
        for start in range(0, searched, ROWS_AT_ONCE):
            stop = min(start + ROWS_AT_ONCE, searched)
            if stream.read(rows[start:stop]) < stop - start:
                raise InternalError(f"the search found fewer than the {total} solutions counted")
            kernels.solutions.mirror_to_end(rows, start, stop)
    return rows
