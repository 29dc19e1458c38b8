"""One count, from its plan to its total."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from contextlib import closing, nullcontext

from queens import arguments
from queens.errors import DisagreementError, InternalError
from queens.kernels.control import Stop
from queens.run.plan import LONGEST_UNIT, plan, weigh
from queens.run.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager
    from os import PathLike

    from queens.engines.base import Engine, Work
    from queens.puzzle import Puzzle
    from queens.run.places import Place
    from queens.run.records import Records

    Progress = Callable[[float], object]

GRACE = 0.5  # seconds


class Ledger(ABC):
    """Where a job's records are kept."""

    records: Records | None = None  # those from before the job

    @staticmethod
    def of(checkpoint: str | PathLike[str] | Ledger) -> AbstractContextManager[Ledger]:
        """The journal at a path, which is closed afterwards; or a ledger that its owner closes."""
        if isinstance(checkpoint, Ledger):
            return nullcontext(checkpoint)
        from queens.run.journal import Journal

        return Journal(checkpoint)

    @abstractmethod
    def begin(
        self,
        puzzle: Puzzle,
        method: str,
        any_method: bool = False,
        poll: Callable[[], object] = lambda: None,
    ) -> str:
        """Takes up any earlier `records`. Returns `method`, or with `any_method` theirs.

        `poll` is called often while they are read and surveyed, and may raise to stop that.
        """

    @abstractmethod
    def append(self, record: Record) -> None:
        """Keeps a newly finished record."""

    @abstractmethod
    def tick(self) -> None:
        """Called several times a second while the job runs."""


class Job:
    """The work that the ledger's records leave, of the whole count or of one shard of it."""

    def __init__(
        self,
        engine: Engine,
        place: Place,
        ledger: Ledger | None = None,
        shard: tuple[int, int] | None = None,
    ) -> None:
        self._engine, self._place, self._ledger, self._shard = engine, place, ledger, shard
        self._total = 0
        self._is_resumed = bool(ledger and ledger.records)
        self._is_instant = engine.is_instant and place.is_local and not self._is_resumed
        if self._is_instant and not ledger:
            return
        self._goal = self._left = engine.shard(*shard) if shard else engine.whole()
        if ledger and ledger.records:
            from queens.run.coverage import Coverage

            coverage = Coverage(ledger.records)
            self._total = coverage.total
            self._left = coverage.missing_of(self._goal) if shard else list(coverage.missing())

    @property
    def method(self) -> str:
        return self._engine.method

    @property
    def kernel(self) -> str | None:
        """The kernel's name, or None on a cluster, whose workers choose their own."""
        return self._engine.kernel if self._place.is_local else None

    @property
    def expected_seconds(self) -> float:
        """A rough guess at the time left, from the engine's model."""
        if self._engine.is_instant:
            return 0.0
        return sum(map(self._engine.seconds, self._left)) / self._place.cores

    def run(
        self,
        progress: Progress | None = None,
        deadline: float | None = None,
        on_start: Callable[[Job], object] | None = None,
    ) -> int | None:
        """Returns the count, or None for a shard, whose partial sum is no count.

        Raises TimeoutError if `time.monotonic()` passes `deadline` first.
        """
        if on_start:
            on_start(self)
        if not self._is_instant:
            self._run_planned(progress, deadline)
        elif self._ledger:
            self._record_at_once(self._ledger)
        else:
            self._total = self._engine.sum_at_once(Stop())
        if progress:
            progress(1.0)
        return None if self._shard else unscale(self._engine, self._total, self._is_resumed)

    def _record_at_once(self, ledger: Ledger) -> None:
        engine = self._engine
        worker = engine.worker(Stop())
        for work in self._left:
            self._total += (total := worker.compute(work))
            ledger.append(Record(work, total, engine.kernel, worker.device, shard=self._shard))

    def _run_planned(self, progress: Progress | None, deadline: float | None) -> None:
        engine, ledger = self._engine, self._ledger
        left = share_of(engine, self._left, self._goal)
        # A unit cut off by the deadline is lost, so short runs get short units.
        longest = LONGEST_UNIT if deadline is None else (deadline - time.monotonic()) / 8
        units = plan(engine, weigh(engine, self._left, left), self._place.cores, longest)
        done = 1 - left
        if progress:
            progress(done)
        with closing(self._place.run(engine, units)) as results:
            for result in results:
                if result:
                    unit, record = result
                    if ledger:
                        record.shard = self._shard
                        ledger.append(record)
                    self._total += record.total
                    done = min(1.0, done + unit.share)
                if ledger:
                    ledger.tick()
                if progress:
                    progress(done)
                if arguments.has_passed(deadline) and done < 1 - 1e-12:
                    raise TimeoutError(f"the time ran out with {done:.1%} of the work done")


def time_limit(deadline: float | None) -> Callable[[], None]:
    """A `poll` for reading the journal and dealing the shard. If those are quick, they finish."""
    until = deadline and max(deadline, time.monotonic() + GRACE)

    def poll() -> None:
        if arguments.has_passed(until):
            raise TimeoutError("the time ran out before the count could start")

    return poll


def share_of(engine: Engine, some: list[Work], whole: list[Work]) -> float:
    """The modelled fraction of `whole` that `some` of it is."""
    if some is whole or not some:
        return float(bool(some))
    seconds = sum(map(engine.seconds, whole))
    return min(1.0, sum(map(engine.seconds, some)) / seconds) if seconds else 1.0


def unscale(engine: Engine, total: int, is_from_journals: bool = True) -> int:
    """The count that the sums of all the work stand for."""
    count, remainder = divmod(total, engine.scale)
    if remainder:
        raise (DisagreementError if is_from_journals else InternalError)(
            f"the sums add up to {total}, which is no multiple of {engine.scale}"
        )
    return count
