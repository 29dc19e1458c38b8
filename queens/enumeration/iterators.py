"""Solutions as they are found, in constant memory."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from struct import Struct
from typing import SupportsIndex

import numpy as np

from queens import arguments
from queens.enumeration.arrays import Rows
from queens.enumeration.listings import Listing, listing_of
from queens.enumeration.streams import iter_found, open_stream
from queens.machine import ALWAYS_FITS

TUPLES_AT_ONCE = 1024
USUAL_BATCH = 65536


def iter_solutions(
    n: SupportsIndex,
    *,
    fundamental: bool = False,
    variant: str = "plain",
    symmetry: str | None = None,
    threads: SupportsIndex | None = None,
) -> Generator[tuple[int, ...], None, None]:
    """Yields each solution as a tuple, in lexicographic order. `iter_batches` is far faster.

    >>> next(iter_solutions(8))
    (0, 4, 7, 5, 2, 6, 1, 3)
    """
    return _tuples(listing_of(n, fundamental, symmetry, variant), arguments.thread_count(threads))


def iter_batches(
    n: SupportsIndex,
    size: SupportsIndex = USUAL_BATCH,
    *,
    fundamental: bool = False,
    variant: str = "plain",
    symmetry: str | None = None,
    threads: SupportsIndex | None = None,
) -> Generator[Rows, None, None]:
    """Yields new int8 arrays of `size` solutions, the last maybe fewer, in lexicographic order.

    >>> [len(batch) for batch in iter_batches(8, 40)]
    [40, 40, 12]
    """
    listing = listing_of(n, fundamental, symmetry, variant)
    size = arguments.whole_number(size, "size", 1)
    if size * max(listing.n, 1) > ALWAYS_FITS:
        expected = listing.expected_rows()  # a little low for a variant's classes
        size = min(size, expected + expected // 64 + USUAL_BATCH)
        listing.check_fits(size)
    return _batches(listing, size, arguments.thread_count(threads))


def _tuples(listing: Listing, threads: int | None) -> Generator[tuple[int, ...], None, None]:
    with closing(iter_found(listing, TUPLES_AT_ONCE, threads)) as found:
        for rows in found:
            yield from Struct(f"{listing.n}b").iter_unpack(bytes(rows)) if listing.n else [()]


def _batches(listing: Listing, size: int, threads: int | None) -> Generator[Rows, None, None]:
    with closing(open_stream(listing, threads)) as stream:
        while not stream.finished:
            batch = np.empty((size, listing.n), np.int8)
            if found := stream.read(batch):
                yield batch if found == size else batch[:found].copy()
