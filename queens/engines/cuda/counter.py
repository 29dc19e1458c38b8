"""Sums one tile on a card. Its sets come in the form that the CPU's kernel reads.

A quarter of the memory goes to each of: the two colours' members, a batch's probes, and its table.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from queens.engines.cuda.colour import Colour
from queens.engines.cuda.launcher import Launcher
from queens.engines.cuda.lists import LARGEST_ARRAY, Array, OpenRows, Sets

if TYPE_CHECKING:
    from queens.engines.cuda.card import Card
    from queens.kernels.control import Stop

SHARES = 4
PROBE_MARGIN = 3  # the next A's may have longer lists


class Axis:
    """The sets as the summed colour has them, and their complements for the counted one."""

    def __init__(self, card: Card, lines: tuple[int, ...], packed: bytes) -> None:
        words = np.frombuffer(packed, np.uint32)
        sets, size = words[: len(words) // 3], int(words[0]).bit_count()
        self.words: Array = card.arrays.asarray(words)
        self.summed = Sets(lines, size, self.words[: len(sets)])
        others = sets ^ np.uint32((1 << len(lines)) - 1)
        self.counted = Sets(lines, len(lines) - size, card.arrays.asarray(others))

    def __len__(self) -> int:
        return len(self.summed)


class CardCounter:
    def __init__(self, card: Card, memory: int, stop: Stop) -> None:
        self._card, self._room, self._launcher = card, memory // SHARES, Launcher(card, stop)
        self._colours: tuple[Colour, ...] = ()
        self._class: object = None

    def load(
        self, board: OpenRows, lines: tuple[tuple[int, ...], ...], c: bytes, u: bytes, v: bytes
    ) -> None:
        """Lists the members. This and `add` raise MemoryError if the tile is too large."""
        self.unload()
        self._a_lines = lines[0]
        self._axes = cs, us, vs = [
            Axis(self._card, *axis) for axis in zip(lines[1:], (c, u, v), strict=True)
        ]
        self._cells = len(cs) * len(us) * len(vs)
        if 4 * self._cells > self._room or self._cells > LARGEST_ARRAY:
            raise MemoryError(f"the table does not fit on {self._card.name}")
        # A block's cost follows the class, and the number of probes that it takes.
        if self._class != (kind := (cs.summed.size, len(us).bit_length(), len(vs).bit_length())):
            self._class = kind
            self._launcher.forget()
        launcher, room, c_stride, v_stride = self._launcher, self._room, len(us), len(cs) * len(us)
        self._colours = (
            Colour(
                launcher,
                board,
                (cs.counted, us.counted),
                (c_stride, 1),
                vs.counted,
                v_stride,
                room,
                filling=True,
            ),
            Colour(
                launcher,
                board,
                (cs.summed, vs.summed),
                (c_stride, v_stride),
                us.summed,
                1,
                room,
                filling=False,
            ),
        )

    def unload(self) -> None:
        self._colours = ()

    def add(self, total: int, a: bytes, weight: int, tallied: bool) -> int:
        """Returns `total` plus the tile's sum over the sets `a`. `tallied` is for the CPU alone."""
        if not all(colour.members.leaves for colour in self._colours):
            return total
        arrays, axis = self._card.arrays, Axis(self._card, self._a_lines, a)
        outcome = arrays.zeros(3, arrays.uint64)  # the sum's low and high words, and an overflow
        first, batch = 0, 1
        while first < len(axis):
            batch = min(batch, len(axis) - first)
            needed = self._add_batch(axis, first, batch, weight, outcome)
            first += batch
            batch = max(1, self._room // max(4 * self._cells, PROBE_MARGIN * needed // batch))
            batch = min(batch, LARGEST_ARRAY // self._cells)
        low, high, overflowed = outcome.tolist()
        if overflowed:
            raise OverflowError("a weighted table entry does not fit in 32 bits")
        return total + int((high << 64) | low)

    def _add_batch(self, a: Axis, first: int, count: int, weight: int, outcome: Array) -> int:
        """Adds some A's sums to `outcome`. Returns the bytes that their probes took."""
        (counted, summed), (c, u, v), arrays = self._colours, self._axes, self._card.arrays
        table = arrays.zeros(count * self._cells, arrays.uint32)
        needed = counted.visit(a.counted.part(first, first + count), table, outcome)
        rows = count * len(v) * len(c)
        axes = a.words, len(a), first, v.words, len(v), c.words, len(c), u.words, len(u)
        self._launcher.run_threads(
            "weigh_table", None, 32 * rows, rows, weight, *axes, table, outcome[2:]
        )
        return max(needed, summed.visit(a.summed.part(first, first + count), table, outcome))
