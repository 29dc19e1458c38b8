"""Counts the solutions that a turn of the board leaves unchanged.

Work is a range of the pairs of columns in which the first two orbits of queens start.
"""

from __future__ import annotations

from queens.engines.base import Engine, Work, Worker
from queens.engines.prefixes import seconds_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.kernels.portable import Stop

TURNS = {"half": 2, "quarter": 4}


class Symmetric(Engine):
    method = "symmetric"

    def __init__(self, n: int, symmetry: str) -> None:
        super().__init__(n)
        if symmetry not in TURNS:
            raise ValueError(f'the symmetry must be "half" or "quarter", not {symmetry!r}')
        self.turns = TURNS[symmetry]
        self.splits = n >= 2 * self.turns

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

    def worker(self, stop: Stop) -> Worker:
        return SymmetricWorker(self, stop)


class SymmetricWorker(Worker):
    def __init__(self, engine: Symmetric, stop: Stop) -> None:
        self._engine = engine
        self._stop = stop

    def compute(self, work: Work) -> int:
        n, turns, count = self._engine.n, self._engine.turns, self._engine.kernels.count_symmetric
        if not self._engine.splits:
            return count(n, turns, (), self._stop)
        return 2 * sum(count(n, turns, divmod(pair, n), self._stop) for pair in work.ranges[0])
