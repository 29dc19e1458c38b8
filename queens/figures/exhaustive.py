"""Counts and lists all the figures of one type."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np

from queens import arguments, kernels, pieces
from queens.lines import Numbers
from queens.squares import Placement, images, listed
from queens.watching import Progress, watch

if TYPE_CHECKING:
    from queens.kernels.control import Watch
    from queens.kernels.figures import FigureSearch

LARGEST_SEARCHED = arguments.MAX_SEARCHED_SIZE
EFFORT = 10**9


def count(
    n: SupportsIndex,
    k: SupportsIndex,
    w: SupportsIndex,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """W(n, k, w). A moved, turned or mirrored copy counts as another figure.

    After `timeout` seconds it raises TimeoutError.
    """
    k, w = checked_width(k, w)
    if w == 1:
        return pieces.count("queen", n, k, timeout=timeout, progress=progress)
    return counts_up_to(arguments.board_size(n), k, w, watch(timeout, progress))[-1]


def counts_up_to(n: int, k: int, w: int, limit: Watch) -> list[int]:
    """W(0, k, w) to W(n, k, w), from one search."""
    by_extent = start_search(n, k, w, limit).count() if w <= k <= n else {}
    return [
        sum(
            figures * max(0, size - height + 1) * max(0, size - breadth + 1)
            for (height, breadth), figures in by_extent.items()
        )
        for size in range(n + 1)
    ]


def iter_figures(
    n: SupportsIndex,
    k: SupportsIndex,
    w: SupportsIndex,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[Placement]:
    """Yields each of the W(n, k, w) figures once."""
    return _every(arguments.board_size(n), *checked_width(k, w), watch(timeout, progress))


def checked_width(k: SupportsIndex, w: SupportsIndex) -> tuple[int, int]:
    return arguments.whole_number(k, "k", 1), arguments.whole_number(w, "w", 1)


def start_search(n: int, k: int, w: int, limit: Watch, turned: bool = False) -> FigureSearch:
    return kernels.figures.FigureSearch(n, k, w, turned, comb(n - 1, k - 1), limit)


def next_figure(search: FigureSearch, effort: int) -> Placement | None:
    rows = search.find(effort) or []
    squares = ((row, c) for row, mask in rows for c in range(mask.bit_length()) if mask >> c & 1)
    return tuple(squares) or None


def _every(n: int, k: int, w: int, limit: Watch) -> Iterator[Placement]:
    search = start_search(n, k, w, limit) if w <= k <= n else None
    while search and not search.finished:
        if figure := next_figure(search, EFFORT):
            # The search covers one choice of rows and columns for all its images.
            by_lines: dict[tuple[frozenset[int], ...], Numbers] = {}
            for image in images(np.array(figure).T, n):
                image = image - image.min(axis=1, keepdims=True)
                by_lines.setdefault(tuple(map(frozenset, image.tolist())), image)
            for image in by_lines.values():
                squares = sorted(listed(image))
                for down, across in product(*map(range, n - image.max(axis=1))):
                    yield tuple((row + down, column + across) for row, column in squares)
            limit.poll()
