"""The best placements on one board, by a search of all of it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from queens import kernels, pieces
from queens.board import Board
from queens.cover.losses import loss, most_covered
from queens.kernels.climb import Climb
from queens.lines import Numbers, Square
from queens.squares import Placement, from_numbers, images, listed, numbers_of

if TYPE_CHECKING:
    from queens.kernels.control import Watch

MOST_KEPT = 250_000  # placements; their images come on top
MOVES_PER_PAIR = 30  # of queens, in the climb


@dataclass(frozen=True, eq=False)
class Cover:
    """If it is not `proved`, time ran out, and these are the best placements that were seen."""

    n: int
    q: int
    covered: int
    proved: bool
    found: Numbers = field(repr=False)  # rows and columns, by placement and queen
    too_many: bool = field(default=False, repr=False)

    @property
    def loss(self) -> int:
        return most_covered(self.n, self.q) - self.covered

    @property
    def placement(self) -> Placement:
        """One of the best."""
        return tuple(sorted(listed(self.found[:, 0])))

    @cached_property
    def placements(self) -> list[Placement]:
        """All of the best, in order."""
        return self._listed(np.concatenate(self._images()))

    @cached_property
    def classes(self) -> list[Placement]:
        """The first placement of each class under the board's symmetries."""
        least, *others = self._images()
        for image in others:
            first_difference = (image != least).argmax(axis=1)[:, None]
            least = np.where(np.take_along_axis(image < least, first_difference, 1), image, least)
        return self._listed(least)

    def centred_on(self, n: int) -> Cover:
        """The same placements on a larger board of the same parity, where nothing is proved yet."""
        moved = replace(self, n=n, found=self.found + (n - self.n) // 2, proved=False)
        return replace(moved, covered=loss(Board(n, moved.placement)).covered)

    def _images(self) -> list[Numbers]:
        if self.too_many:
            raise MemoryError(
                f"over {MOST_KEPT:,} placements of {self.q} queens cover {self.covered} squares, "
                "too many to list; .placement is one of them"
            )
        return [np.sort(numbers_of(image, self.n)) for image in images(self.found, self.n)]

    def _listed(self, numbers: Numbers) -> list[Placement]:
        used, places = np.unique(np.unique(numbers, axis=0), return_inverse=True)
        squares = listed(from_numbers(used, self.n))  # shared, to save memory
        return [tuple(squares[i] for i in row) for row in places.reshape(-1, self.q).tolist()]


def search(n: int, q: int, non_attacking: bool, watch: Watch, keep: int = MOST_KEPT) -> Cover:
    """Keeping few placements is quicker where there are many."""
    climb = Climb(n, _start(n, q, non_attacking), non_attacking, watch)
    exact, proved = kernels.cover.CoverSearch(n, q, non_attacking, keep, watch), False
    with suppress(TimeoutError):
        climb.run(MOVES_PER_PAIR * q * q)
        exact.run(most_covered(n, q) - climb.most)
        proved = True
    if not exact.found:
        return Cover(n, q, climb.most, False, np.array(climb.best).T[:, None])
    found = np.array(np.divmod(np.frombuffer(exact.placements(), np.int32).reshape(-1, q), 256))
    return Cover(n, q, most_covered(n, q) - exact.least, proved, found, exact.found > keep)


def _start(n: int, q: int, non_attacking: bool) -> list[Square]:
    if not non_attacking:
        return [divmod(square, n) for square in range(q)]
    return list(pieces.maximum("queen", n).placement[:q])
