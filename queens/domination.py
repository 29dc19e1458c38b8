"""Domination: the fewest queens that occupy or attack every square. See docs/domination.md.

>>> minimum(8).size, count(8)
(5, 4860)
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count as count_from
from math import comb
from typing import TYPE_CHECKING, SupportsIndex

from queens import arguments, kernels, pieces
from queens.board import Board
from queens.draw.picture import Picture, Pictured
from queens.kernels.climb import Climb
from queens.lines import Square
from queens.squares import Placement
from queens.watching import Progress, watch
from queens.words import counted

if TYPE_CHECKING:
    from queens.kernels.control import Watch

__all__ = ["Domination", "count", "minimum"]

MOVES = 4  # of the climb to one queen fewer, times n^3


@dataclass(frozen=True)
class Domination(Pictured):
    """A set of queens that dominates the board. It is a smallest one if it is `proved`."""

    n: int
    placement: Placement
    at_least: int  # no smaller set exists
    independent: bool = False

    @property
    def size(self) -> int:
        return len(self.placement)

    @property
    def proved(self) -> bool:
        return self.at_least == self.size

    @property
    def summary(self) -> str:
        queens = counted(self.size, "independent queen" if self.independent else "queen")
        bound = "no fewer can" if self.proved else f"it takes at least {self.at_least}"
        return f"{queens} can dominate the {self.n} x {self.n} board, and {bound}"

    def picture(self) -> Picture:
        return Picture(Board(self.n, self.placement), rays=True)


def minimum(
    n: SupportsIndex,
    *,
    independent: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Domination:
    """A smallest dominating set; with `independent`, of queens that do not attack each other.

    It takes about a second at n = 15. After `timeout` seconds it returns the smallest so far, with
    `.proved` false.
    """
    n, limit = arguments.board_size(n), watch(timeout, progress)
    # No queen can be added to the most that do not attack each other, so they dominate.
    best, at_least = list(pieces.maximum("queen", n).placement), min(n, 1)
    with suppress(TimeoutError):
        for smaller in _climbs(n, best, independent, limit):
            best = smaller
        while at_least < len(best):
            if example := _search(n, at_least, independent, limit, first_only=True)[1]:
                best = example
            else:
                at_least += 1
    return Domination(n, tuple(best), at_least, independent)


def count(
    n: SupportsIndex,
    *,
    independent: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of smallest dominating sets. After `timeout` seconds it raises TimeoutError."""
    n, limit = arguments.board_size(n), watch(timeout, progress)
    totals = (_search(n, k, independent, limit, first_only=False)[0] for k in count_from(1))
    return next(filter(None, totals)) if n else 1


def _climbs(
    n: int, queens: list[Square], independent: bool, limit: Watch
) -> Iterator[list[Square]]:
    while len(queens) > 1:
        climb = Climb(n, queens[1:], independent, limit)
        climb.run(MOVES * n**3)
        if climb.most < n * n:
            return
        yield (queens := climb.best)


def _search(
    n: int, k: int, independent: bool, limit: Watch, first_only: bool
) -> tuple[int, list[Square] | None]:
    """How many sets of k queens dominate, and one of them. No smaller set may."""
    search, total = kernels.domination.DominationSearch(n, k, independent, limit), 0
    limit.done = 0
    for empty_columns in range(n - k, n - k + 1 if independent else n):
        # Nearly all the work goes to the sets with a column for each queen.
        share = 1 / comb(n, k) if empty_columns == n - k else 0
        total += search.run(empty_columns, first_only, share)
        if total and first_only:
            break
    return total, search.example
