"""The colour-split counter (docs/method.md).

A part is a class of one of the puzzle's terms, and its ranges are ranks of the sets C, A, B and D.
"""

from __future__ import annotations

from functools import cached_property, partial

from queens.engines.base import Engine, Resources, Work, Worker
from queens.engines.split.budget import USUAL_BUDGET, Budget, budget_for
from queens.engines.split.cpu_shape import CpuShape
from queens.engines.split.layout import Layout, terms_of
from queens.engines.split.pool import TilePool
from queens.engines.split.rules import SCALE, Rules, classes
from queens.engines.split.tiles import Tiling
from queens.engines.split.worker import CpuWorker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.engines.split.shape import Shape
    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

FASTEST_FROM = 14  # below this, making the lists costs more than the whole search
PARTS_PER_TERM = 20  # more than any class's number
SET_UP_SECONDS = 1.5e-4  # for each class


class Split(Engine):
    method = "split"
    scale = SCALE
    longest_sample = float("inf")
    is_traced = False  # whether its tiles keep where their members' queens stand

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        super().__init__(puzzle, resources)
        self.tilings = {
            PARTS_PER_TERM * term + a: Tiling(Rules(layout, a), self.shape_of)
            for term, layout in enumerate(self.terms())
            for a in classes(layout)
        }
        self.pool = TilePool()

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.turn is None and puzzle.variant == "plain"

    @classmethod
    def suits(cls, puzzle: Puzzle) -> bool:
        return puzzle.n - puzzle.queen_count >= FASTEST_FROM - (not puzzle.is_open)

    def or_faster(self) -> Engine:
        """The search is faster on a tight board."""
        if self.puzzle.is_open:
            return self
        from queens.engines.search import BoardSearch

        search = BoardSearch(self.puzzle, self.resources)
        return search if search.is_faster_than(self.usual_seconds()) else self

    def usual_seconds(self) -> float:
        """The whole count's modelled time. It is the same on every machine, so shards agree."""
        shape_of = partial(CpuShape, budget=USUAL_BUDGET)
        return sum(
            SET_UP_SECONDS + Tiling(self.tilings[work.part].rules, shape_of).seconds(work)
            for work in self.whole()
        )

    def terms(self) -> list[Layout]:
        return terms_of(self.puzzle)

    @cached_property
    def budget(self) -> Budget:
        rules = [tiling.rules for tiling in self.tilings.values() if tiling.is_possible]
        return budget_for(rules, self.resources, self.is_traced)

    def shape_of(self, rules: Rules) -> Shape:
        """The size and the cost of a class's tiles on this processor."""
        return CpuShape(rules, self.budget)

    def whole(self) -> list[Work]:
        return [
            Work(part, *(family.ranks for family in tiling.rules.families))
            for part, tiling in self.tilings.items()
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
        return CpuWorker(self, stop)
