"""The colour-split counter (docs/method.md).

A part is a class, and its four ranges are ranks of the sets C, A, B and D.
"""

from __future__ import annotations

import time

from queens import kernels
from queens.engines.base import Engine, Resources, Work, Worker
from queens.engines.split.rules import SCALE, A, C, Rules, classes
from queens.engines.split.shape import CpuShape, Shape
from queens.engines.split.tiles import Tiling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.engines.cuda.counter import CardCounter
    from queens.engines.split.tiles import Tile
    from queens.kernels.control import Stop
    from queens.kernels.split import TileCounter
    from queens.puzzle import Puzzle

# Shared caches are reported whole, and some systems report none.
CACHE_RANGE = 1 << 19, 1 << 21
SAMPLED_SECONDS = 0.05
FASTEST_FROM = 14  # below this, making the lists costs more than the whole search


class Split(Engine):
    method = "split"
    scale = SCALE
    longest_sample = float("inf")

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        super().__init__(puzzle, resources)
        self.tilings = {a: Tiling(self.n, a, self.shape_of) for a in classes(self.n)}

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.is_plain

    @classmethod
    def suits(cls, puzzle: Puzzle) -> bool:
        return puzzle.n >= FASTEST_FROM

    def shape_of(self, rules: Rules) -> Shape:
        """Returns the size and the cost of a class's tiles on this processor."""
        return CpuShape(rules, min(max(kernels.cache_bytes(), CACHE_RANGE[0]), CACHE_RANGE[1]))

    def whole(self) -> list[Work]:
        return [
            Work(a, *(family.ranks for family in tiling.rules.families))
            for a, tiling in self.tilings.items()
        ]

    def modelled_seconds(self, work: Work) -> float:
        return self.tilings[work.part].seconds(work)

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        return self.tilings[work.part].halve(work)

    def shard(self, index: int, shards: int) -> list[Work]:
        from queens.engines.split.shards import deal

        return deal([(self.tilings[work.part].rules, work) for work in self.whole()], index, shards)

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        from queens.engines.split.spot_check import check_tuple

        return check_tuple(self.tilings[work.part].rules, work, rng)

    def worker(self, stop: Stop) -> Worker:
        return SplitWorker(self, kernels.built_for(self.kernel, kernels.split.TileCounter)(stop))


class SplitWorker(Worker):
    def __init__(self, engine: Split, counter: TileCounter | CardCounter) -> None:
        self._engine = engine
        self._counter = counter

    def compute(self, work: Work, total: int = 0) -> int:
        tiling = self._engine.tilings[work.part]
        for tile in tiling.tiles(work):
            total = self.sum_tile(total, tiling, tile)
        return total

    def sum_tile(self, total: int, tiling: Tiling, tile: Tile) -> int:
        self._load(tiling, tile)
        return self._add(total, tiling, tile[A])

    def sample(self, work: Work, rng: Random) -> tuple[float, float]:
        """Runs a few A's of one tile. The whole unit loads a tile once, however many A's it has."""
        tiling = self._engine.tilings[work.part]
        if not (tiles := list(tiling.tiles(work))):
            return 0.0, 0.0
        tile = rng.choice(tiles)
        share = min(1, SAMPLED_SECONDS * len(tiles) / self._engine.seconds(work))
        a_ranks = rng.sample(tile[A], max(1, round(share * len(tile[A]))))
        start = time.perf_counter()
        self._load(tiling, tile)
        loaded = time.perf_counter()
        total = self._add(0, tiling, a_ranks)
        repeats = len(tile[A]) / len(a_ranks)
        seconds = loaded - start + (time.perf_counter() - loaded) * repeats
        return total * repeats * len(tiles), seconds * len(tiles)

    def _load(self, tiling: Tiling, tile: Tile) -> None:
        families, shape = tiling.rules.families, tiling.shape
        axes = A, C, shape.u_axis, shape.v_axis
        self._counter.load(
            self._engine.n,
            tuple(families[axis].lines for axis in axes),
            *(families[axis].packed(tile[axis], shape.light_is_summed) for axis in axes[1:]),
        )

    def _add(self, total: int, tiling: Tiling, a_ranks: list[int]) -> int:
        rules, shape = tiling.rules, tiling.shape
        a_sets = rules.families[A].packed(a_ranks, shape.light_is_summed)
        return self._counter.add(total, a_sets, rules.weight, shape.tallied)
