"""The colour split on NVIDIA cards (docs/gpu.md).

Its work, rules and weights are the CPU's. Only the size of a tile, and what sums one, differ.
"""

from __future__ import annotations

import time
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from queens.engines import method_on
from queens.engines.base import Engine, Work, Worker
from queens.engines.cuda.card import Card
from queens.engines.cuda.counter import SHARES, CardCounter
from queens.engines.cuda.lists import BYTES_PER_PLACEMENT
from queens.engines.split import Split, SplitWorker
from queens.engines.split.rules import A, B, C, D
from queens.engines.split.shape import Room
from queens.errors import DisagreementError

if TYPE_CHECKING:
    from queens.engines.split.tiles import Tile, Tiling
    from queens.kernels.portable import Stop

KERNEL = "cuda"
SPEED_UP = 40  # a guess at a card against one core; it only sizes the units
USUAL_MEMORY, USUAL_CACHE = 6 << 30, 48 << 20  # to plan for a cluster's cards, which are not here
MOST_MEMORY = 12 << 30  # more would only lengthen the launches of library calls
CACHE_PER_CELL = 12  # bytes: a cell has four, and shares the cache with the lists
MOST_COLUMN_SETS = 512
CHECK_EVERY = 1.0  # seconds
CHECK_SECONDS = 0.005  # of one core, by its model
CHECK_TRIES = 3

_turns = count()


class CudaSplit(Split):
    """Its workers take the cards in turn. With no cards, it can only plan."""

    def __init__(self, n: int, cards: list[Card]) -> None:
        self.memory = min(
            [MOST_MEMORY, *(card.free_bytes() for card in cards)] if cards else [USUAL_MEMORY]
        )
        cache = min((card.cache_bytes for card in cards), default=USUAL_CACHE)
        # A tile may hold three times the typical number of members.
        members = self.memory // SHARES // BYTES_PER_PLACEMENT // 3
        room = Room(cache // CACHE_PER_CELL, members, MOST_COLUMN_SETS, MOST_COLUMN_SETS)
        super().__init__(n, room=room)
        self.on_the_cpu, self.kernel, self._cards = Split(n), KERNEL, cards

    def seconds(self, work: Work) -> float:
        return self.modelled_seconds(work) / SPEED_UP

    def worker(self, stop: Stop) -> Worker:
        return CudaWorker(self, self._cards[next(_turns) % len(self._cards)], stop)


def on_cards(engine: Engine, cards: list[Card]) -> CudaSplit:
    method_on("cuda", engine.method)
    return CudaSplit(engine.n, cards)


class CudaWorker(SplitWorker):
    """Checks a small piece against the CPU before its first sum, and then before it lets go of
    any sum that ends a second or more after the last check.
    """

    def __init__(self, engine: CudaSplit, card: Card, stop: Stop) -> None:
        card.prepare()
        self._card_counter = CardCounter(card, engine.memory, stop)
        super().__init__(engine, self._card_counter)
        self._card, self.device = card, card.name
        self._cpu, self._cpu_worker = engine.on_the_cpu, engine.on_the_cpu.worker(stop)
        self._checked_at: float | None = None
        self._rng = Random()

    def compute(self, work: Work, total: int = 0) -> int:
        with self._card.in_use():
            if self._checked_at is None:
                self._check(work)
            total = super().compute(work, total)
            if time.monotonic() - (self._checked_at or 0) >= CHECK_EVERY:
                self._check(work)
            self._card_counter.unload()
        return total

    def sample(self, work: Work, rng: Random) -> tuple[float, float]:
        with self._card.in_use():
            if self._checked_at is None:  # which also has CuPy compile what it needs
                self._check(work)
            return super().sample(work, rng)

    def sum_tile(self, total: int, tiling: Tiling, tile: Tile) -> int:
        """Lists can be longer than the model says, and other programs can take memory."""
        try:
            return super().sum_tile(total, tiling, tile)
        except MemoryError:
            axis = max((C, B, D), key=lambda axis: len(tile[axis]))
            axis = axis if len(tile[axis]) > 1 else A
            if not (half := len(tile[axis]) // 2):
                raise
        for ranks in tile[axis][:half], tile[axis][half:]:
            total = self.sum_tile(total, tiling, [*tile[:axis], ranks, *tile[axis + 1 :]])
        return total

    def _check(self, work: Work) -> None:
        """A sum of 0 shows little, so it tries a few pieces for one that is not."""
        for _ in range(CHECK_TRIES if self._cpu.modelled_seconds(work) else 0):
            piece = self._cpu.random_piece(work, CHECK_SECONDS, self._rng)
            found, expected = super().compute(piece), self._cpu_worker.compute(piece)
            if found != expected:
                raise DisagreementError(
                    f"{self.device} summed the work '{piece}' to {found}, and the CPU to "
                    f"{expected}; the run stops, and the card's work in hand is not kept"
                )
            self._checked_at = time.monotonic()
            if expected:
                return
