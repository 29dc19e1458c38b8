"""Counts a variant's symmetric solutions, for Burnside's lemma, by sifting the plain puzzle's."""

from collections.abc import Callable
from contextlib import closing
from typing import SupportsIndex

import numpy as np

from queens import arguments
from queens.enumeration.listings import listing_of
from queens.enumeration.streams import open_stream
from queens.symmetry import is_solution

ROWS_AT_ONCE = 1 << 14


def half_and_quarter(
    n: int, variant: str, threads: SupportsIndex | None, report: Callable[[float], object]
) -> tuple[int, int]:
    """How many of the variant's solutions each turn keeps. `report` gets the fraction done.

    >>> half_and_quarter(5, "torus", 1, lambda done: None)
    (2, 2)
    """
    if n < 2:
        return 1, 1
    listing, rows = listing_of(n, True, "half"), np.empty((ROWS_AT_ONCE, n), np.int8)
    classes = quarter_classes = seen = 0
    with closing(open_stream(listing, arguments.thread_count(threads))) as stream:
        while not stream.finished:
            least = rows[: stream.read_some(rows)]
            kept = least[is_solution(least, variant=variant)]
            turned = np.take_along_axis(kept, kept, 1) == np.arange(n)[::-1]
            classes += len(kept)
            quarter_classes += int(turned.all(axis=1).sum())
            seen += len(least)
            report(seen / max(listing.expected_rows(), 1))
    # A class has 4 members, or 2 if a quarter turn keeps them.
    return 4 * classes - 2 * quarter_classes, 2 * quarter_classes
