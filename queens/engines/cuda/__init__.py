"""The colour split on NVIDIA cards (docs/gpu.md).

Its work, rules and weights are the CPU's. The size and cost of a tile, and what sums one, differ.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from queens.engines.base import Work, Worker
from queens.engines.cuda.card import Card
from queens.engines.cuda.checks import Checker
from queens.engines.cuda.counter import CardCounter
from queens.engines.cuda.shape import Capacity, CardShape
from queens.engines.split import Split
from queens.engines.split.rules import Rules
from queens.engines.split.worker import SplitWorker

if TYPE_CHECKING:
    from queens.engines.split.tiles import Tile, Tiling
    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

KERNEL = "cuda"
MOST_MEMORY = 12 << 30  # more would only lengthen the launches of library calls

_turns = count()


class CudaSplit(Split):
    """The engine for cards, which its workers take in turn. With no cards, it can only plan."""

    is_instant = False

    def __init__(self, puzzle: Puzzle, cards: list[Card], memory: int | None = None) -> None:
        """`memory` caps the bytes that it takes on each card."""
        self._cards, self.capacity = cards, Capacity()
        if cards:
            self.capacity = Capacity(
                min(card.free_bytes() for card in cards),
                min(card.processors for card in cards),
                min(card.cache_bytes for card in cards),
                min(card.shared_bytes for card in cards),
            )
        self.memory = min(memory or MOST_MEMORY, self.capacity.memory)
        self.capacity = replace(self.capacity, memory=self.memory)
        super().__init__(puzzle)
        self.on_the_cpu, self.kernel = Split(puzzle), KERNEL

    def shapes(self, possible: list[Rules]) -> Callable[[Rules], CardShape]:
        return partial(CardShape, card=self.capacity)

    def seconds(self, work: Work) -> float:
        return self.modelled_seconds(work)

    def worker(self, stop: Stop) -> Worker:
        return CudaWorker(self, self._cards[next(_turns) % len(self._cards)], stop)


def on_cards(puzzle: Puzzle, method: str, cards: list[Card], memory: int | None) -> CudaSplit:
    """Returns the engine that counts the puzzle on these cards, or raises a ValueError."""
    check_countable(puzzle, method)
    return CudaSplit(puzzle, cards, memory)


def check_countable(puzzle: Puzzle, method: str) -> None:
    """Raises ValueError if no card counts the puzzle by this method."""
    if method not in ("auto", CudaSplit.method):
        raise ValueError("a GPU counts by the split method only")
    if not CudaSplit.takes(puzzle) or puzzle.n > CudaSplit.largest(puzzle):
        raise ValueError(f"a GPU cannot count {puzzle.title}")


class CudaWorker(SplitWorker):
    """Sums work on one card. It returns no sum while a check against the CPU is due."""

    def __init__(self, engine: CudaSplit, card: Card, stop: Stop) -> None:
        card.prepare()
        self._counter = CardCounter(card, engine.memory, stop)
        super().__init__(engine)
        self._card, self.device = card, card.name
        self._checker = Checker(card.name, engine.on_the_cpu, stop)

    def compute(self, work: Work, total: int = 0) -> int:
        with self._card.in_use():
            self._checker.begin(work)
            total = super().compute(work, total)
            self._checker.finish(work, super().compute)
        return total

    def sample(self, work: Work, rng: Random) -> tuple[float, float]:
        with self._card.in_use():
            if self._checker.passed_at is None:  # a check also has CuPy compile what it needs
                self._checker.begin(work)
                self._checker.finish(work, super().compute)
            return super().sample(work, rng)

    def load(self, tiling: Tiling, tile: Tile) -> bool:
        try:
            self._counter.load(tiling.rules.layout.open_rows, tiling.lines, *tiling.packed(tile))
        except MemoryError:
            return False
        return True

    def add(self, total: int, tiling: Tiling, a_ranks: list[int]) -> int | None:
        sets, weight = tiling.packed_a(a_ranks), tiling.rules.weight
        try:
            return self._counter.add(total, sets, weight, tiling.shape.tallied)
        except MemoryError:
            return None

    def unload(self) -> None:
        self._counter.unload()
