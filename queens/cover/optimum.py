"""The best placements on one board, by a search of all of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from struct import Struct
from typing import TYPE_CHECKING

import numpy as np

from queens import kernels, pieces
from queens.board import Board
from queens.cover.losses import loss, most_covered
from queens.draw.picture import Picture, Pictured
from queens.kernels.climb import Climb
from queens.lines import Numbers, Square
from queens.squares import Placement, images
from queens.words import counted

if TYPE_CHECKING:
    from queens.kernels.control import Watch

MOST_KEPT = 250_000  # placements; their images come on top
MOVES_PER_PAIR = 30  # of queens, in the climb
SIDE = 256  # the kernel numbers squares as on a board of this size
SQUARES_AT_ONCE = 1 << 13


@dataclass(frozen=True, eq=False)
class Cover(Pictured):
    """The placements of q queens that cover most, or the best seen if it is not `proved`."""

    n: int
    q: int
    covered: int
    proved: bool
    found: Numbers = field(repr=False)  # by placement and queen: SIDE * row + column
    too_many: bool = field(default=False, repr=False)
    margin: int = field(default=0, repr=False)  # round the board that `found` was found on

    @property
    def loss(self) -> int:
        return most_covered(self.n, self.q) - self.covered

    @property
    def placement(self) -> Placement:
        """One of the best placements."""
        return tuple(map(self._square, sorted(self.found[0].tolist())))

    @cached_property
    def placements(self) -> list[Placement]:
        """All of the best placements, in order."""
        return self._listed(key for orbit in self._orbits() for key in orbit)

    @cached_property
    def classes(self) -> list[Placement]:
        """The first placement of each class under the board's symmetries."""
        return self._listed(self._class_sizes)

    @property
    def ways(self) -> int:
        """The length of `placements`, without making that list."""
        return sum(self._class_sizes.values())

    @property
    def summary(self) -> str:
        cover = "covers" if self.q == 1 else "cover"
        words = f"{counted(self.q, 'queen')} {cover} {self.covered:,} of the {self.n**2:,} squares"
        is_most = self.proved or self.covered == self.n**2
        return words if is_most else f"{words} (not proved the most)"

    def picture(self) -> Picture:
        return Picture(Board(self.n, self.placement), attacked=True)

    def centred_on(self, n: int) -> Cover:
        """The same placements on a larger board of the same parity, where nothing is proved yet."""
        covered = most_covered(n, self.q) - loss_centred_on(n, self.placement, self.n)
        margin = self.margin + (n - self.n) // 2
        return replace(self, n=n, covered=covered, proved=False, margin=margin)

    @cached_property
    def _class_sizes(self) -> dict[bytes, int]:
        return {min(orbit): len(set(orbit)) for orbit in self._orbits()}

    def _orbits(self) -> Iterator[tuple[bytes, ...]]:
        """The eight images of each placement found, as keys that sort as the placements do."""
        if self.too_many:
            raise MemoryError(
                f"over {MOST_KEPT:,} placements of {self.q} queens cover {self.covered} squares, "
                "too many to list; .placement is one of them"
            )
        step = SQUARES_AT_ONCE // self.q
        for start in range(0, len(self.found), step):
            squares = np.array(np.divmod(self.found[start : start + step], SIDE))
            keys = (
                np.sort(SIDE * rows + columns).astype(">u2").view(f"V{2 * self.q}")[:, 0].tolist()
                for rows, columns in images(squares, self.n - 2 * self.margin)
            )
            yield from zip(*keys, strict=True)

    def _listed(self, keys: Iterable[bytes]) -> list[Placement]:
        """The different placements among these, in order."""
        by_first_square = defaultdict(set)  # Ctrl-C cannot stop a sort, so each must be short
        for key in keys:
            by_first_square[key[:2]].add(key)
        unpack, square = Struct(f">{self.q}H").unpack, cache(self._square)  # shared, to save memory
        return [
            tuple(map(square, unpack(key)))
            for first in sorted(by_first_square)
            for key in sorted(by_first_square[first])
        ]

    def _square(self, number: int) -> Square:
        return self.margin + number // SIDE, self.margin + number % SIDE


def search(n: int, q: int, non_attacking: bool, watch: Watch, keep: int = MOST_KEPT) -> Cover:
    """The best cover of one board. A small `keep` is quicker where the placements are many."""
    climb = Climb(n, _start(n, q, non_attacking), non_attacking, watch)
    exact, proved = kernels.cover.CoverSearch(n, q, non_attacking, keep, watch), False
    with suppress(TimeoutError):
        watch.poll()
        climb.run(MOVES_PER_PAIR * q * q)
        exact.run(most_covered(n, q) - climb.most)
        proved = True
    if not exact.found:
        return Cover(n, q, climb.most, False, np.array([climb.best]) @ (SIDE, 1))
    found, too_many = np.frombuffer(exact.placements(), np.int32).reshape(-1, q), exact.found > keep
    if too_many or not proved:  # when time is up, there is none to list many
        found = found[: SQUARES_AT_ONCE // q].copy()
    return Cover(n, q, most_covered(n, q) - exact.least, proved, found, too_many)


def loss_centred_on(n: int, placement: Placement, size: int) -> int:
    """The loss of a placement from a board of this size, at the centre of a larger one."""
    margin = min((n - size) // 2, size)  # with that much, all their lines' crossings are on it
    board = Board(size + 2 * margin, [(row + margin, column + margin) for row, column in placement])
    repeated_lines = 4 * len(placement) - len(board.attacked_lines())  # lost along all their length
    return loss(board).total + repeated_lines * (n - board.n)


def _start(n: int, q: int, non_attacking: bool) -> list[Square]:
    if not non_attacking:
        return [divmod(square, n) for square in range(q)]
    return list(pieces.maximum("queen", n).placement[:q])
