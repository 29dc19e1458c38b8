"""The counter for the torus: the backtracker, with the torus's own group in place of the eight.

Work is a range of numbers, as there. Its sum is over the solutions in that range that are the
least of their class under all 8 phi(n) n^2 symmetries, each counted by the size of its class.
Nearly every least member starts 0, 2, 4 or 0, 2, 5, and so nearly all the work is there.
"""

from __future__ import annotations

from math import gcd

from queens import kernels
from queens.engines.backtrack import OPEN_ROWS, Backtrack
from queens.engines.by_prefixes import PREFIXES_PER_SHARD
from queens.engines.prefixes import is_ruled_out
from queens.kernels.memory import blank_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.engines.base import Work
    from queens.kernels.search import Search, TorusSearch
    from queens.puzzle import Puzzle

START = bytes([0, 2, 4])  # the least that there is
# Each later third column bans one more kind of triple, which leaves this share of the search.
SHARE_LEFT = 0.42
LEAST_SHARE = 1e-7  # for a later second column
THIRD_COLUMNS_PER_ROW = 3  # that shrink a search as much as one more row does; part of the format
SPOT_SOLUTIONS = 8  # at most, among which a spot check looks for a least member


class Torus(Backtrack):
    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.is_open and not puzzle.turn and puzzle.variant == "torus"

    @property
    def is_instant(self) -> bool:
        return self.n < 23 or not self._has_group

    def modelled_seconds(self, work: Work) -> float:
        return sum(
            self._seconds_below[len(prefix)] * _share_searched(prefix)
            for prefix in self.prefixes(work)
        )

    def prefixes(self, work: Work) -> list[bytes]:
        if not self._has_group:
            return [] if is_ruled_out(self.n, "torus") else super().prefixes(work)
        prefixes = self.covering(work)
        for row, most in enumerate([0, self.n // 2, self.n]):  # by a translation, and the mirror
            prefixes = [
                longer
                for prefix in prefixes
                for longer in (self.children(prefix) if len(prefix) == row else [prefix])
                if longer[row] <= most
            ]
        return prefixes

    def shard_prefixes(self, shards: int) -> list[bytes]:
        """Those that start 0, 2. The later their third column, the fewer rows they have."""
        prefixes = self.children(START[:2]) if self._has_group else []
        for rounds in range(1, self.n // 2 - 2):
            if len(prefixes) >= PREFIXES_PER_SHARD * shards:
                break
            end = START[2] + THIRD_COLUMNS_PER_ROW * rounds
            prefixes = [
                longer
                for prefix in self.polling(prefixes)
                for longer in (self.children(prefix) if prefix[2] < end else [prefix])
            ]
        return prefixes

    def spot_prefix(self, work: Work, rng: Random) -> bytes | None:
        """Solutions are too rare to meet by chance, so the listing's search finds one to go by."""
        n = self.n
        if (prefix := self.random_prefix(work, 2 * n // 3, rng)) is None:  # some milliseconds
            return None
        search, rows = kernels.search.Search(n, False, True, "torus"), blank_rows(SPOT_SOLUTIONS, n)
        search.start(prefix)
        while not search.finished:
            if found := [bytes(rows[i : i + 1]) for i in range(search.fill(rows))]:
                return max(found, key=self.class_size)[: max(len(prefix), n - OPEN_ROWS)]
        return self.random_prefix(self.work_below(prefix), OPEN_ROWS, rng)

    def class_size(self, solution: bytes) -> int:
        if not self._has_group:
            return 1
        n, starting_at_0 = self.n, set()
        units = [unit for unit in range(n) if gcd(unit, n) == 1]
        for top, left in enumerate(solution):
            moved = [(row - top, column - left) for row, column in enumerate(solution)]
            for _ in range(4):
                moved = [(row + column, column - row) for row, column in moved]  # by 45 degrees
                for unit in units:
                    image = sorted((unit * row % n, unit * column % n) for row, column in moved)
                    for sign in 1, -1:
                        starting_at_0.add(bytes(sign * column % n for _, column in image))
            if min(starting_at_0) < solution:
                return 0
        return n * len(starting_at_0)

    def search(self) -> Search | TorusSearch:
        if not self._has_group:
            return super().search()
        return kernels.built_for(self.kernel, kernels.search.TorusSearch)(self.n)

    @property
    def _has_group(self) -> bool:
        """False where there is no solution, or only the one of n = 0 or 1."""
        return self.n > 1 and not is_ruled_out(self.n, "torus")


def _share_searched(prefix: bytes) -> float:
    """How much of the search below a prefix its bans leave."""
    if prefix[:2] != START[:2]:
        return LEAST_SHARE
    return max(SHARE_LEFT ** (prefix[2] - START[2]), LEAST_SHARE)
