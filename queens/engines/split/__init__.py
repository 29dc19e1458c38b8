"""The colour-split counter (docs/method.md).

A part is a class of one of the puzzle's terms, and its ranges are ranks of the sets C, A, B and D.
"""

from __future__ import annotations

from functools import partial

from queens.engines.base import Engine, Resources, Work, Worker
from queens.engines.split.budget import USUAL_BUDGET, budget_for
from queens.engines.split.cpu_shape import CpuShape
from queens.engines.split.layout import Layout, terms_of
from queens.engines.split.pool import TilePool
from queens.engines.split.rules import SCALE, Rules, rules_of
from queens.engines.split.tiles import Tiling
from queens.engines.split.worker import CpuWorker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random

    from queens.engines.split.shape import Shape
    from queens.engines.split.shards import Band
    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

FASTEST_FROM = 14  # below this, making the lists costs more than the whole search
PARTS_PER_TERM = 20  # more than any class's number
SET_UP_SECONDS = 1.5e-4  # for each class


class Split(Engine):
    method = "split"
    scale = SCALE
    longest_sample = 0.0  # a sample is a few A's of one whole tile
    is_traced = False  # whether its tiles keep where their members' queens stand

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        super().__init__(puzzle, resources)
        all_rules = {
            PARTS_PER_TERM * term + a: rules
            for term, layout in enumerate(self.terms())
            for a, rules in rules_of(layout).items()
        }
        shape_of = self.shapes([rules for rules in all_rules.values() if rules.is_possible])
        self.tilings = {part: Tiling(rules, shape_of) for part, rules in all_rules.items()}
        self.pool = TilePool()
        self._bands: dict[int, list[Band]] = {}

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.turn is None and puzzle.variant == "plain"

    @classmethod
    def suits(cls, puzzle: Puzzle) -> bool:
        return puzzle.is_open and puzzle.n >= FASTEST_FROM  # a board's search may hand over

    def usual_seconds(self) -> float:
        """The whole count's modelled time. It is the same on every machine, so shards agree."""
        shape_of = partial(CpuShape, budget=USUAL_BUDGET)
        return sum(
            SET_UP_SECONDS + Tiling(self.tilings[work.part].rules, shape_of).seconds(work)
            for work in self.whole()
        )

    def terms(self) -> list[Layout]:
        return terms_of(self.puzzle)

    def shapes(self, possible: list[Rules]) -> Callable[[Rules], Shape]:
        """What gives the size and the cost of a class's tiles on this processor.

        It must not refer to the engine: a cycle would keep the tiles' memory after the count.
        """
        return partial(CpuShape, budget=budget_for(possible, self.resources, self.is_traced))

    def whole(self) -> list[Work]:
        return [
            Work(part, *(family.ranks for family in tiling.rules.families))
            for part, tiling in self.tilings.items()
        ]

    def modelled_seconds(self, work: Work) -> float:
        return self.tilings[work.part].seconds(work)

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        return self.tilings[work.part].halve(work)

    def halve_to_sample(self, work: Work) -> tuple[Work, Work] | None:
        return self.tilings[work.part].halve(work, within_tile=False)

    def shard(self, index: int, shards: int) -> list[Work]:
        from queens.engines.split.shards import bands, deal

        if shards not in self._bands:  # a merge asks for every shard in turn
            self._bands[shards] = [
                band
                for work in self.whole()
                for band in bands(self.tilings[work.part].rules, work, shards)
            ]
        return deal(self._bands[shards], index, shards)

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        from queens.engines.split.spot_check import check_tuple

        return check_tuple(self.tilings[work.part].rules, work, rng)

    def worker(self, stop: Stop) -> Worker:
        return CpuWorker(self, stop)
