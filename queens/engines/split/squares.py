"""Counts, by the colour split, how many solutions use each square.

A unit's sum is one integer that holds every square's count, SQUARE_BYTES to each. So the runner
adds these up as it does any other sums.
"""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from queens.engines.base import Work, Worker
from queens.engines.split import Split
from queens.engines.split.layout import Layout, image, terms_of
from queens.engines.split.rules import SCALE
from queens.engines.split.worker import CpuWorker

if TYPE_CHECKING:
    from queens.engines.split.tiles import Tiling
    from queens.kernels.control import Stop

SQUARE_BYTES = 16  # no sum passes 24 * 32! < 2^123
SLOWDOWN = 3  # against a count


class SquareSplit(Split):
    scale = 8 * SCALE  # each sum is spread evenly over up to eight images
    is_traced = True

    def terms(self) -> list[Layout]:
        return terms_of(self.puzzle, merged=False)

    def modelled_seconds(self, work: Work) -> float:
        return SLOWDOWN * super().modelled_seconds(work)

    def worker(self, stop: Stop) -> Worker:
        return SquareWorker(self, stop)

    def unpacked(self, total: int) -> list[int]:
        """The squares' counts in a whole count's total, in reading order."""
        data = total.to_bytes(SQUARE_BYTES * self.n**2, "little")
        starts = range(0, len(data), SQUARE_BYTES)
        return [int.from_bytes(data[start : start + SQUARE_BYTES], "little") for start in starts]


class SquareWorker(CpuWorker):
    def compute(self, work: Work, total: int = 0) -> int:
        n, layout = self._engine.n, self._engine.tilings[work.part].rules.layout
        self._shares = [0] * n**2
        if not (solutions := super().compute(work) // layout.multiple):
            return total
        # Each kept tuple stands for its images, and so does each of its queens.
        counts, copies = [0] * n**2, 8 // len(layout.symmetries)
        for square, symmetry in product(product(layout.rows, layout.columns), layout.symmetries):
            row, column = image(square, symmetry, n)
            counts[row * n + column] += copies * self._shares[square[0] * n + square[1]]
        for row, column in layout.queens:
            counts[row * n + column] = 8 * solutions
        data = b"".join(count.to_bytes(SQUARE_BYTES, "little") for count in counts)
        return total + layout.multiple * int.from_bytes(data, "little")

    def add(self, total: int, tiling: Tiling, a_ranks: list[int]) -> int:
        assert self._entry
        sets, weight = tiling.packed_a(a_ranks), tiling.rules.weight
        added, shares = self._counter.share(self._entry.tile, sets, weight, tiling.shape.tallied)
        self._shares = [old + new for old, new in zip(self._shares, shares, strict=True)]
        return total + added
