"""The colour split on NVIDIA cards (docs/gpu.md).

Its work, rules and weights are the CPU's. Only the size of a tile, and what sums one, differ.
"""

from __future__ import annotations

import time
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from queens.engines.base import Work, Worker
from queens.engines.cuda.card import Card
from queens.engines.cuda.counter import SHARES, CardCounter
from queens.engines.cuda.lists import BYTES_PER_PLACEMENT
from queens.engines.split import Split, SplitWorker
from queens.engines.split.rules import A, B, C, D
from queens.engines.split.shape import Room
from queens.errors import DisagreementError

if TYPE_CHECKING:
    from queens.engines.split.tiles import Tile, Tiling
    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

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

    is_instant = False

    def __init__(self, puzzle: Puzzle, cards: list[Card], memory: int | None = None) -> None:
        """`memory` caps the bytes that it takes on each card."""
        free = [card.free_bytes() for card in cards] or [USUAL_MEMORY]
        self.memory, self._cards = min(memory or MOST_MEMORY, *free), cards
        super().__init__(puzzle)
        self.on_the_cpu, self.kernel = Split(puzzle), KERNEL

    def room(self) -> Room:
        cache = min((card.cache_bytes for card in self._cards), default=USUAL_CACHE)
        # A tile may hold three times the typical number of members.
        members = self.memory // SHARES // BYTES_PER_PLACEMENT // 3
        return Room(cache // CACHE_PER_CELL, members, MOST_COLUMN_SETS, MOST_COLUMN_SETS)

    def seconds(self, work: Work) -> float:
        return self.modelled_seconds(work) / SPEED_UP

    def worker(self, stop: Stop) -> Worker:
        return CudaWorker(self, self._cards[next(_turns) % len(self._cards)], stop)


def on_cards(puzzle: Puzzle, method: str, cards: list[Card], memory: int | None) -> CudaSplit:
    """The engine that counts the puzzle on these cards. If none does, a ValueError says why."""
    if method not in ("auto", CudaSplit.method):
        raise ValueError("a GPU counts by the split method only")
    if not CudaSplit.takes(puzzle) or puzzle.n > CudaSplit.largest(puzzle):
        raise ValueError(f"a GPU cannot count {puzzle.title}")
    return CudaSplit(puzzle, cards, memory)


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
