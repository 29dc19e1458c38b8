"""The row-by-row counter. It shares no counting logic with `split`, so each checks the other.

Read a board's columns, from the top row down, as the digits of a number in base n. Work is a
range of such numbers. Its sum is over the solutions in that range that are the least of their
class under the eight symmetries, each counted as many times as its class has members.
"""

from __future__ import annotations

from functools import cached_property

from queens import kernels
from queens.engines.base import Engine, Work, Worker, cut_before
from queens.engines.prefixes import children, least_extensions, seconds_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

PREFIXES_PER_SHARD = 100
OPEN_ROWS = 9  # of a spot check


class Backtrack(Engine):
    method = "backtrack"

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return puzzle.is_plain

    def whole(self) -> list[Work]:
        return [Work(0, range(self.n**self.n))]

    def modelled_seconds(self, work: Work) -> float:
        # The farther the first queen is from the corner, the more the symmetries prune.
        return sum(
            self._seconds_below[len(prefix)] * (1 - 2 * prefix[0] / self.n if prefix else 1)
            for prefix in self.prefixes(work)
        )

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        prefixes = self.prefixes(work)
        while len(prefixes) == 1 and len(prefixes[0]) < self.n:
            prefixes = children(self.n, prefixes[0])
        if len(prefixes) < 2:
            return None
        return work.cut(0, self.first_number(prefixes[len(prefixes) // 2]))

    def shard(self, index: int, shards: int) -> list[Work]:
        n, (whole,) = self.n, self.whole()
        prefixes = [bytes([column]) for column in range((n + 1) // 2)]
        while 0 < len(prefixes) < PREFIXES_PER_SHARD * shards and len(prefixes[0]) < n // 2:
            prefixes = [child for prefix in prefixes for child in children(n, prefix)]
        spans = cut_before(whole.ranges[0], list(map(self.first_number, prefixes)))
        return [Work(0, span) for span in spans[index - 1 :: shards]]

    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        n = self.n
        if not (prefixes := self.prefixes(work)):
            return None
        prefix = rng.choice(prefixes)
        while len(prefix) < n - OPEN_ROWS and (longer := children(n, prefix)):
            prefix = rng.choice(longer)
        solutions = [prefix]
        for _ in range(n - len(prefix)):
            solutions = [child for parent in solutions for child in children(n, parent)]
        classes = [(solution, _images(solution)) for solution in solutions]
        first = self.first_number(prefix)
        piece = Work(0, range(first, first + n ** (n - len(prefix))))
        return piece, sum(len(images) for solution, images in classes if solution == min(images))

    def worker(self, stop: Stop) -> Worker:
        return BacktrackWorker(self, stop)

    def prefixes(self, work: Work) -> list[bytes]:
        """In order, the prefixes that hold the work's least solutions."""
        span = work.ranges[0]
        return [
            extension
            for prefix in self._covering(b"", span.start, span.stop)
            for extension in least_extensions(self.n, prefix)
        ]

    @cached_property
    def _seconds_below(self) -> list[float]:
        return seconds_below(self.n)

    def _covering(self, prefix: bytes, start: int, stop: int) -> list[bytes]:
        """`start` and `stop` are measured from the prefix's first number."""
        size = self.n ** (self.n - len(prefix))
        if start <= 0 and size <= stop:
            return [prefix]
        if start >= size or stop <= 0:
            return []
        size //= self.n
        return [
            covering
            for child in children(self.n, prefix)
            for covering in self._covering(child, start - child[-1] * size, stop - child[-1] * size)
        ]

    def first_number(self, prefix: bytes) -> int:
        return sum(column * self.n ** (self.n - 1 - row) for row, column in enumerate(prefix))


class BacktrackWorker(Worker):
    def __init__(self, engine: Backtrack, stop: Stop) -> None:
        self._engine = engine
        self._stop = stop
        self._search = kernels.built_for(engine.kernel, kernels.search.Search)(engine.n, True)

    def compute(self, work: Work) -> int:
        search, total = self._search, 0
        for prefix in self._engine.prefixes(work):
            search.start(prefix)
            while not search.finished:
                self._stop.poll()
                total += search.count()
        return total


def _images(solution: bytes) -> set[bytes]:
    images = set()
    for _ in range(4):
        solution = bytes(map(solution.index, range(len(solution))))[::-1]  # a quarter turn
        images |= {solution, solution[::-1]}
    return images
