"""Counts half-turn solutions one by one. It shares no logic with the split, which it checks.

A solution's digits are the columns of its top half's queens. Work's sum is over those that start
in the left half, each counted with its mirror image.
"""

from __future__ import annotations

from functools import cached_property

from queens import kernels
from queens.engines.base import Work, Worker
from queens.engines.by_prefixes import ByPrefixes
from queens.engines.turns import orbits
from queens.engines.turns.base import TurnEngine
from queens.kernels.memory import blank_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop

OPEN_ROWS = 8  # of a spot check
ROWS_AT_ONCE = 1024


class HalfTurnByRows(TurnEngine, ByPrefixes):
    turn = "half"

    @property
    def depth(self) -> int:
        return self.n // 2

    @property
    def copies(self) -> int:
        return 2 if self.depth else 1

    def children(self, prefix: bytes) -> list[bytes]:
        n, row = self.n, len(prefix)
        taken = sum(orbits.orbit_lines(n, "half", square) or 0 for square in enumerate(prefix))
        return [
            prefix + bytes([column])
            for column in range(n if prefix else n // 2)
            if (lines := orbits.orbit_lines(n, "half", (row, column))) and not lines & taken
        ]

    def prefixes(self, work: Work) -> list[bytes]:
        prefixes = super().prefixes(work)
        return self.children(b"") if prefixes == [b""] and self.depth else prefixes

    def modelled_seconds(self, work: Work) -> float:
        return sum(self._seconds_below[len(prefix)] for prefix in self.prefixes(work))

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        if (prefix := self.random_prefix(work, OPEN_ROWS, rng)) is None:
            return None
        choices = [[square] for square in enumerate(prefix)]
        choices += [[(row, c) for c in range(self.n)] for row in range(len(prefix), self.depth)]
        total = orbits.count_orbits(self.n, "half", choices, self.copies)
        return None if total is None else (self.work_below(prefix), total)

    def worker(self, stop: Stop) -> Worker:
        return ByRowsWorker(self, stop)

    @cached_property
    def _seconds_below(self) -> list[float]:
        return orbits.seconds_below(self.n, "half")


class ByRowsWorker(Worker):
    def __init__(self, engine: HalfTurnByRows, stop: Stop) -> None:
        search = kernels.built_for(engine.kernel, kernels.turn_search.TurnSearch)
        self._engine, self._stop, self._search = engine, stop, search(engine.n, 2, False)
        self._rows = blank_rows(ROWS_AT_ONCE, engine.n)

    def compute(self, work: Work) -> int:
        search, total = self._search, 0
        for prefix in self._engine.prefixes(work):
            search.start(prefix)
            while not search.finished:
                self._stop.poll()
                total += search.fill(self._rows)
        return self._engine.copies * total
