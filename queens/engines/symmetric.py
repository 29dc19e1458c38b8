"""Counts the solutions that a turn of the board leaves unchanged.

Work is a range of the pairs of columns in which the first two orbits of queens start.
"""

from __future__ import annotations

from queens import kernels
from queens.engines.base import Engine, Resources, Work, Worker
from queens.engines.prefixes import seconds_below
from queens.puzzle import TURNS, Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop


class Symmetric(Engine):
    method = "symmetric"

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        super().__init__(puzzle, resources)
        self.turns = TURNS[puzzle.turn or ""]
        self.splits = self.n >= 2 * self.turns

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.turn is not None and puzzle.is_open and puzzle.variant == "plain"

    def whole(self) -> list[Work]:
        """A mirror keeps the symmetry, so the first orbit starts in the left half only."""
        if self.n % self.turns > 1:  # the queens, less the centre, are no whole number of orbits
            return []
        return [Work(0, range(self.n // 2 * self.n if self.splits else 1))]

    def modelled_seconds(self, work: Work) -> float:
        nodes = (seconds_below(self.n)[0] / seconds_below(0)[0]) ** (1 / self.turns)
        return float(nodes * 5e-8 * len(work.ranges[0]) / max(1, self.n**2))

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        span = work.ranges[0]
        return work.cut(0, span[len(span) // 2]) if len(span) > 1 else None

    def shard(self, index: int, shards: int) -> list[Work]:
        pairs = (pair for work in self.whole() for pair in work.ranges[0][index - 1 :: shards])
        return [Work(0, range(pair, pair + 1)) for pair in pairs]

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        return None

    def worker(self, stop: Stop) -> Worker:
        return SymmetricWorker(self, stop)


class SymmetricWorker(Worker):
    def __init__(self, engine: Symmetric, stop: Stop) -> None:
        self._engine = engine
        self._stop = stop

    def compute(self, work: Work) -> int:
        n, turns = self._engine.n, self._engine.turns
        count = kernels.built_for(self._engine.kernel, kernels.symmetric.count_symmetric)
        if not self._engine.splits:
            return count(n, turns, (), self._stop)
        return 2 * sum(count(n, turns, divmod(pair, n), self._stop) for pair in work.ranges[0])
