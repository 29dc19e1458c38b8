"""Solutions as they are found, in constant memory."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from struct import Struct
from typing import SupportsIndex

import numpy as np

from queens import arguments
from queens.enumeration.sizes import check_fits, expected_rows
from queens.enumeration.streams import Rows, open_stream
from queens.machine import ALWAYS_FITS

TUPLES_AT_ONCE = 1024


def iter_solutions(
    n: SupportsIndex, *, fundamental: bool = False, threads: SupportsIndex | None = None
) -> Generator[tuple[int, ...], None, None]:
    """Yields each solution as a tuple, in lexicographic order. `iter_batches` is far faster.

    >>> next(iter_solutions(8))
    (0, 4, 7, 5, 2, 6, 1, 3)
    """
    return _tuples(arguments.board_size(n), fundamental, arguments.thread_count(threads))


def iter_batches(
    n: SupportsIndex,
    size: SupportsIndex = 65536,
    *,
    fundamental: bool = False,
    threads: SupportsIndex | None = None,
) -> Generator[Rows, None, None]:
    """Yields new int8 arrays of `size` solutions, the last maybe fewer, in lexicographic order.

    >>> [len(batch) for batch in iter_batches(8, 40)]
    [40, 40, 12]
    """
    n, size = arguments.board_size(n), arguments.whole_number(size, "size", 1)
    if size > ALWAYS_FITS // arguments.MAX_SEARCHED_SIZE:
        size = min(size, expected_rows(n, fundamental) + 1)
        check_fits(size, n)
    return _batches(n, size, fundamental, arguments.thread_count(threads))


def iter_found(
    n: int, size: int, fundamental: bool, threads: int | None, limit: int | None = None
) -> Generator[Rows, None, None]:
    """Yields up to `size` solutions as soon as there are any. Each array overwrites the last."""
    rows, left = np.empty((size, n), np.int8), limit
    with closing(open_stream(n, fundamental, threads, limit)) as stream:
        while left != 0 and not stream.finished:
            if found := stream.read_some(rows[:left]):
                left = None if left is None else left - found
                yield rows[:found]


def _tuples(
    n: int, fundamental: bool, threads: int | None
) -> Generator[tuple[int, ...], None, None]:
    with closing(iter_found(n, TUPLES_AT_ONCE, fundamental, threads)) as found:
        for rows in found:
            yield from Struct(f"{n}b").iter_unpack(rows.tobytes()) if n else [()]


def _batches(
    n: int, size: int, fundamental: bool, threads: int | None
) -> Generator[Rows, None, None]:
    with closing(open_stream(n, fundamental, threads)) as stream:
        while not stream.finished:
            batch = np.empty((size, n), np.int8)
            if found := stream.read(batch):
                yield batch if found == size else batch[:found].copy()
