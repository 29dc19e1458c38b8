"""The interface between the counting engines and the runner."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from itertools import pairwise
from math import prod

from queens import kernels
from queens.arguments import MAX_SEARCHED_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random

    from queens.kernels.control import Stop
    from queens.puzzle import Puzzle

# Roughly how much longer each build takes than the one that the cost models describe.
SLOWDOWN = {"avx512": 1.0, "avx2": 1.5, "portable": 3.5}


class Work:
    """A piece of a count: a numbered part, and a range on each of the method's axes."""

    __slots__ = ("part", "ranges")

    def __init__(self, part: int, *ranges: range) -> None:
        self.part = part
        self.ranges = ranges

    def __repr__(self) -> str:
        return f"Work({', '.join(map(repr, (self.part, *self.ranges)))})"

    def __str__(self) -> str:
        """The work's text in a journal."""
        return " ".join([str(self.part), *(f"{span.start}-{span.stop}" for span in self.ranges)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Work) and (self.part, self.ranges) == (other.part, other.ranges)

    def __hash__(self) -> int:
        return hash((self.part, self.ranges))

    @property
    def size(self) -> int:
        return prod(span.stop - span.start for span in self.ranges)

    def overlap(self, other: Work) -> Work | None:
        """The work that it shares with other work of the same part, if any."""
        shared = []
        for ours, theirs in zip(self.ranges, other.ranges, strict=True):
            if not (span := range(max(ours.start, theirs.start), min(ours.stop, theirs.stop))):
                return None
            shared.append(span)
        return Work(self.part, *shared)

    def along(self, axis: int, span: range) -> Work:
        """The same work with another range on one axis."""
        return Work(self.part, *self.ranges[:axis], span, *self.ranges[axis + 1 :])

    def cut(self, axis: int, at: int) -> tuple[Work, Work]:
        span = self.ranges[axis]
        return self.along(axis, range(span.start, at)), self.along(axis, range(at, span.stop))


def cut_before(whole: range, firsts: list[int]) -> list[range]:
    """`whole` in pieces, cut before each of `firsts` but the first so that nothing is left out."""
    return [range(*ends) for ends in pairwise([whole.start, *firsts[1:], whole.stop])]


class Resources:
    """What a place lets its engine use on one machine. None leaves the choice to the engine."""

    __slots__ = ("ceiling", "kernel", "memory", "threads")

    def __init__(
        self,
        kernel: str | None = None,
        threads: int | None = 1,
        memory: int | None = None,
        ceiling: int | None = None,
    ) -> None:
        self.kernel = kernel
        self.threads = threads  # that run at once; None for every usable core
        self.memory = memory  # in bytes, for all of them
        self.ceiling = ceiling  # a limit that the system does not know, such as Dask's


class Engine(ABC):
    """One method of counting one puzzle. Threads may share it."""

    method: str
    scale = 1  # the sums of all the work add up to this many times the count
    longest_sample = 0.01  # the modelled seconds of work that `Worker.sample` takes in its stride

    def __init__(self, puzzle: Puzzle, resources: Resources | None = None) -> None:
        self.puzzle, self.n = puzzle, puzzle.n
        self.resources = resources or Resources()
        self.kernel = self.resources.kernel or kernels.chosen()
        self.poll: Callable[[], object] = lambda: None  # may raise, to stop a slow `shard`

    @classmethod
    @abstractmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        """Whether it counts this kind of puzzle, whatever its size."""

    @classmethod
    def largest(cls, puzzle: Puzzle) -> int:
        """The largest n at which it counts this kind of puzzle."""
        return MAX_SEARCHED_SIZE

    @classmethod
    def suits(cls, puzzle: Puzzle) -> bool:
        """False if a later engine counts the puzzle faster."""
        return True

    def or_faster(self) -> Engine:
        """This engine, or another that a closer look at the puzzle shows to be faster."""
        return self

    @property
    def is_instant(self) -> bool:
        """Whether all the work takes a millisecond or two, less than planning it would."""
        return self.n < 15

    def sum_at_once(self, stop: Stop) -> int:
        """The sum of all the work, on this thread. It is for an instant count with no journal."""
        return sum(map(self.worker(stop).compute, self.whole()))

    @abstractmethod
    def whole(self) -> list[Work]:
        """All the work, one piece for each part."""

    def seconds(self, work: Work) -> float:
        """A guess at one core's time. It is 0 only if the work's sum is certainly 0."""
        return self.modelled_seconds(work) * SLOWDOWN[self.kernel]

    @abstractmethod
    def modelled_seconds(self, work: Work) -> float:
        """`seconds` for the fastest build on a recent processor."""

    @abstractmethod
    def halve(self, work: Work) -> tuple[Work, Work] | None:
        """Two pieces that make up `work`, cut where it costs least; None if it is too small."""

    def halve_to_sample(self, work: Work) -> tuple[Work, Work] | None:
        """`halve`, but None where `Worker.sample` needs the work whole to time it truly."""
        return self.halve(work)

    def random_piece(self, work: Work, seconds: float, rng: Random) -> Work:
        """A random piece that the model gives this long or less. Dearer pieces are likelier."""
        while self.modelled_seconds(work) > seconds and (halves := self.halve(work)):
            costs = [self.modelled_seconds(half) for half in halves]
            (work,) = rng.choices(halves, costs if any(costs) else None)
        return work

    @abstractmethod
    def shard(self, index: int, shards: int) -> list[Work]:
        """Share `index`, from 1, of `shards` that make up the whole.

        Shares computed by different releases must fit together, so the journal format fixes them.
        """

    @abstractmethod
    def spot_check(self, work: Work, rng: Random) -> tuple[Work, int] | None:
        """A tiny random piece of the work, and its sum by a plain search; None if there is none.

        Every vector kernel is built from one source, so agreement between them cannot show a
        mistake in that source. This search uses none of it.
        """

    @abstractmethod
    def worker(self, stop: Stop) -> Worker:
        """A worker for one thread. It gives up with `Stopped` once `stop` is set."""


class Worker(ABC):
    device = "cpu"  # one word

    @abstractmethod
    def compute(self, work: Work) -> int:
        """The exact sum of any piece of work."""

    def sample(self, work: Work, rng: Random) -> tuple[float, float]:
        """Unbiased estimates of the work's sum and seconds, at less cost where that is possible."""
        start = time.perf_counter()
        return self.compute(work), time.perf_counter() - start
