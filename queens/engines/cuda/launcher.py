"""Cuts a grid into launches so short that Ctrl-C works and a desktop's watchdog stays quiet."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any

from queens.engines.cuda.layout import THREADS, rounded_up

if TYPE_CHECKING:
    from queens.engines.cuda.card import Card
    from queens.kernels.control import Stop

AIM = 0.04  # seconds, which leaves room for blocks that take twenty times as long as the last
FIRST_BLOCKS = 4  # for each processor
GROWTH = 4
LARGEST_GRID = 2**31 - 1


class Launcher:
    def __init__(self, card: Card, stop: Stop) -> None:
        self.card, self._stop = card, stop
        self._blocks: dict[tuple[str, object], int] = {}

    def forget(self) -> None:
        """Starts small again, for work whose blocks may cost far more than the last."""
        self._blocks.clear()

    def run(
        self, kernel: str, kind: object, blocks: int, shared_bytes: int, *arguments: Any
    ) -> None:
        """Runs a grid to its end. Grids of one `kind` are taken to have blocks of like cost."""
        if blocks > LARGEST_GRID:
            raise MemoryError(f"a grid of {blocks:,} blocks is too large")
        first, least = 0, self.card.processors
        while first < blocks:
            self._stop.poll()
            allowed = self._blocks.get((kernel, kind), FIRST_BLOCKS * least)
            count, start = min(allowed, blocks - first), time.perf_counter()
            self.card.launch(kernel, count, shared_bytes, first, *arguments)
            fitting = int(count * AIM / max(time.perf_counter() - start, 1e-6))
            if count == allowed or fitting < count:  # a short launch that was quick says little
                self._blocks[kernel, kind] = max(least, min(fitting, GROWTH * count))
            first += count

    def run_threads(self, kernel: str, kind: object, threads: int, *arguments: Any) -> None:
        self.run(kernel, kind, rounded_up(threads, THREADS), 0, *arguments)
