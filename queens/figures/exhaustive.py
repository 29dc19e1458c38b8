"""Counts and lists all the figures of one type."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np

from queens import arguments, kernels, pieces
from queens.burnside import count_fundamental
from queens.kernels.control import Watch
from queens.lines import Numbers
from queens.squares import Placement, images, listed
from queens.watching import Progress, reporter, watch

if TYPE_CHECKING:
    from queens.kernels.figures import FigureSearch

LARGEST_SEARCHED = arguments.MAX_SEARCHED_SIZE
EFFORT = 10**9


def count(
    n: SupportsIndex,
    k: SupportsIndex,
    w: SupportsIndex,
    *,
    fundamental: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """W(n, k, w), the number of figures. A moved, turned or mirrored copy counts as another.

    With `fundamental`, those that the board's eight symmetries take to each other count as one.
    After `timeout` seconds it raises TimeoutError.

    >>> count(6, 4, 2), count(6, 4, 2, fundamental=True)
    (15, 6)
    """
    k, w = checked_width(k, w)
    if w == 1 and not fundamental:
        return pieces.count("queen", n, k, timeout=timeout, progress=progress)
    n, report = arguments.board_size(n), reporter(timeout, progress)
    if not w <= k <= n:
        return 0
    if w == 1 and k == n:
        return count_fundamental(n, timeout=timeout, progress=progress)
    # Queens have a faster counter, and any symmetric placement of them has a half turn.
    kept = _kept_on(n, start_search(n, k, w, Watch(report), turned=w == 1).count(n))
    if w == 1:
        kept[0] = pieces.count("queen", n, k, progress=report)
    return sum(kept) // len(kept) if fundamental else kept[0]  # Burnside's lemma


def counts_up_to(n: int, k: int, w: int, limit: Watch) -> Iterator[int]:
    """Yields W(0, k, w) to W(n, k, w), each as soon as one search has gone far enough."""
    search = start_search(n, k, w, limit) if w <= k <= n else None
    for size in range(n + 1):
        yield _kept_on(size, search.count(size))[0] if search else 0


def _kept_on(n: int, shapes: dict[tuple[int, int, int], int]) -> list[int]:
    """How many figures on the board each of its symmetries keeps, the identity first."""
    kept = [0] * 8
    for (height, breadth, symmetry), number in shapes.items():
        down, across = n - height + 1, n - breadth + 1  # the places for such a shape
        centred_down, centred_across = down % 2, across % 2
        places = (  # in the order in which the kernel numbers the symmetries
            down * across,
            centred_down * across,  # mirrored top to bottom
            down * centred_across,  # mirrored left to right
            centred_down * centred_across,  # a half turn
            down,  # mirrored in a diagonal
            centred_down,  # a quarter turn
            centred_down,  # the other quarter turn
            down,  # mirrored in the other diagonal
        )
        kept[symmetry] += number * places[symmetry]
    return kept


def iter_figures(
    n: SupportsIndex,
    k: SupportsIndex,
    w: SupportsIndex,
    *,
    fundamental: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[Placement]:
    """Yields each of the W(n, k, w) figures once; with `fundamental`, the least of each class."""
    n = arguments.board_size(n)
    every = _every(n, *checked_width(k, w), watch(timeout, progress))
    return (figure for figure in every if _is_least(figure, n)) if fundamental else every


def _is_least(figure: Placement, n: int) -> bool:
    return all(figure <= tuple(sorted(listed(image))) for image in images(np.array(figure).T, n))


def checked_width(k: SupportsIndex, w: SupportsIndex) -> tuple[int, int]:
    return arguments.whole_number(k, "k", 1), arguments.whole_number(w, "w", 1)


def start_search(n: int, k: int, w: int, limit: Watch, turned: bool = False) -> FigureSearch:
    return kernels.figures.FigureSearch(n, k, w, turned, comb(n - 1, k - 1), limit)


def next_figure(search: FigureSearch, effort: int) -> Placement | None:
    rows = search.find(effort) or []
    squares = ((row, c) for row, mask in rows for c in range(mask.bit_length()) if (mask >> c) & 1)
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
