"""Counts quarter-turn solutions by the pairs of lines that their orbits take.

Number the rows of the top half from the centre outwards, and let line u stand for that row and
the three rows and columns that the turn makes of it. An orbit of four queens takes two lines
u < v, and all the diagonals at the distances v - u and v + u + 1 + n % 2 from the centre. Its
mirror image takes just the same. So a solution is a pairing of the lines with no distance used
twice, and a free choice between two orbits for each pair.

A pairing's digits are the partners of the innermost line that is left, in turn.
"""

from __future__ import annotations

from functools import cache, cached_property
from math import exp

from queens import kernels
from queens.engines.base import Work, Worker
from queens.engines.by_prefixes import ByPrefixes
from queens.engines.turns import orbits
from queens.engines.turns.base import TurnEngine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop
    from queens.kernels.quarter_turn import QuarterTurnCounter

OPEN_PAIRS = 6  # of a spot check
THINNING = 1.98
SECONDS_PER_NODE = 2.7e-10


class QuarterTurn(TurnEngine, ByPrefixes):
    turn = "quarter"

    @property
    def is_instant(self) -> bool:
        return self.n < 44 or not self.whole()

    @property
    def base(self) -> int:
        return self.n // 2

    @property
    def depth(self) -> int:
        return self.n // 4

    def whole(self) -> list[Work]:
        """There is none unless the queens, less the centre, make whole orbits."""
        return super().whole() if self.n % 4 < 2 else []

    def children(self, prefix: bytes) -> list[bytes]:
        pairs, lines = self._pairs(prefix)
        taken = {distance for pair in pairs for distance in self._distances(*pair)}
        return [
            prefix + bytes([partner])
            for partner in lines[1:]
            if taken.isdisjoint(self._distances(lines[0], partner))
        ]

    def modelled_seconds(self, work: Work) -> float:
        return sum(self._seconds_below[len(prefix)] for prefix in self.prefixes(work))

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        """The search takes one orbit of each of the prefix's pairs, and both of every other."""
        if (prefix := self.random_prefix(work, OPEN_PAIRS, rng)) is None:
            return None
        (pairs, lines), innermost = self._pairs(prefix), self.base - 1
        choices = [[(innermost - u, innermost - v)] for u, v in pairs]
        choices += [[(innermost - u, column) for column in range(self.n)] for u in lines]
        total = orbits.count_orbits(self.n, "quarter", choices, 1 << len(pairs))
        return None if total is None else (self.work_below(prefix), total)

    def worker(self, stop: Stop) -> Worker:
        return QuarterTurnWorker(self, stop)

    @cached_property
    def _seconds_below(self) -> list[float]:
        """A guess by a prefix's length. The share of open partners falls as the lines pair up."""
        nodes = [1.0]
        for pairs in reversed(range(self.depth)):
            partners = (self.base - 2 * pairs - 1) * exp(-THINNING * pairs / self.depth)
            nodes.append(1 + partners * nodes[-1])
        return [count * SECONDS_PER_NODE for count in reversed(nodes)]

    def _pairs(self, prefix: bytes) -> tuple[list[tuple[int, int]], list[int]]:
        """The prefix's pairs, and the lines that they leave."""
        pairs, lines = [], list(range(self.base))
        for partner in prefix:
            pairs.append((lines.pop(0), partner))
            lines.remove(partner)
        return pairs, lines

    def _distances(self, u: int, v: int) -> tuple[int, int]:
        return v - u, v + u + 1 + self.n % 2


@cache
def _counter_kind(kernel: str) -> type[QuarterTurnCounter]:
    return kernels.built_for(kernel, kernels.quarter_turn.QuarterTurnCounter)


class QuarterTurnWorker(Worker):
    def __init__(self, engine: QuarterTurn, stop: Stop) -> None:
        self._engine, self._counter = engine, _counter_kind(engine.kernel)(engine.n, stop)

    def compute(self, work: Work) -> int:
        return sum(map(self._counter.count, self._engine.prefixes(work))) << self._engine.depth
