"""The row-by-row counter. It shares no counting logic with `split`, so each checks the other.

Read a board's columns, from the top row down, as the digits of a number in base n. Work is a
range of such numbers. Its sum is over the solutions in that range that are the least of their
class under the eight symmetries, each counted as many times as its class has members.
"""

from __future__ import annotations

from functools import cache, cached_property

from queens import kernels
from queens.engines.base import Work, Worker
from queens.engines.by_prefixes import ByPrefixes
from queens.engines.prefixes import children, least_extensions, seconds_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop
    from queens.kernels.search import Search, TorusSearch
    from queens.puzzle import Puzzle

OPEN_ROWS = 9  # of a spot check


class Backtrack(ByPrefixes):
    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.is_open and not puzzle.turn and puzzle.variant != "torus"

    def children(self, prefix: bytes) -> list[bytes]:
        return children(self.n, prefix, self.puzzle.variant)

    def first_choices(self) -> list[bytes]:
        return [bytes([column]) for column in range((self.n + 1) // 2)]

    def modelled_seconds(self, work: Work) -> float:
        # The farther the first queen is from the corner, the more the symmetries prune.
        return sum(
            self._seconds_below[len(prefix)] * (1 - 2 * prefix[0] / self.n if prefix else 1)
            for prefix in self.prefixes(work)
        )

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        if (prefix := self.spot_prefix(work, rng)) is None:
            return None
        solutions = [prefix]
        for _ in range(self.n - len(prefix)):
            solutions = [child for parent in solutions for child in self.children(parent)]
        return self.work_below(prefix), sum(map(self.class_size, solutions))

    def spot_prefix(self, work: Work, rng: Random) -> bytes | None:
        """A random prefix of the work, with few enough rows left for a search in Python."""
        return self.random_prefix(work, OPEN_ROWS, rng)

    def class_size(self, solution: bytes) -> int:
        """The number of the solution's images, or 0 if one is less, worked out plainly."""
        image, images = solution, set()
        for _ in range(4):
            image = bytes(map(image.index, range(len(image))))[::-1]  # a quarter turn
            images |= {image, image[::-1]}
        return len(images) if solution == min(images) else 0

    def search(self) -> Search | TorusSearch:
        """A new kernel that counts the classes whose least members are below a prefix."""
        return _search_kind(self.kernel)(self.n, True, True, self.puzzle.variant)

    def worker(self, stop: Stop) -> Worker:
        return BacktrackWorker(self, stop)

    def prefixes(self, work: Work) -> list[bytes]:
        """In order, the prefixes that hold the work's least solutions."""
        return [
            extension
            for prefix in super().prefixes(work)
            for extension in least_extensions(self.n, prefix)
        ]

    @cached_property
    def _seconds_below(self) -> list[float]:
        return seconds_below(self.n, self.puzzle.variant)


@cache
def _search_kind(kernel: str) -> type[Search]:
    return kernels.built_for(kernel, kernels.search.Search)


class BacktrackWorker(Worker):
    def __init__(self, engine: Backtrack, stop: Stop) -> None:
        self._engine = engine
        self._stop = stop
        self._search = engine.search()

    def compute(self, work: Work) -> int:
        search, total = self._search, 0
        for prefix in self._engine.prefixes(work):
            search.start(prefix)
            while not search.finished:
                self._stop.poll()
                total += search.count()
        return total
