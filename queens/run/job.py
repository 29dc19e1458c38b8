"""One count, from its plan to its total."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from contextlib import closing

from queens.errors import DisagreementError
from queens.run.places import Threads
from queens.run.plan import LONGEST_UNIT, plan, weigh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from queens.engines.base import Engine, Work
    from queens.run.places import Place
    from queens.run.record import Record

    Progress = Callable[[float], object]

PLANNED_FROM = 15  # a smaller board takes a millisecond or two, less than threads would save


class Ledger(ABC):
    """Where a job's records are kept."""

    records: list[Record]  # those from before the job

    @abstractmethod
    def append(self, record: Record) -> None:
        """Keeps a newly finished record."""

    @abstractmethod
    def tick(self) -> None:
        """Called several times a second while the job runs."""


class Job:
    """The work that the ledger's records leave, of the whole count or of one share of it."""

    def __init__(
        self,
        engine: Engine,
        place: Place,
        ledger: Ledger | None = None,
        share: list[Work] | None = None,
    ) -> None:
        self._engine = place.adapt(engine)
        self._place = place
        self._ledger = ledger
        self._is_share = share is not None
        self._goal = self._left = engine.whole() if share is None else share
        self._total = 0
        if ledger and ledger.records:
            from queens.run.coverage import common, cover

            coverage = cover(engine.whole(), ledger.records)
            self._total, self._left = coverage.total, common(self._goal, coverage.missing)

    @property
    def kernel(self) -> str:
        return self._engine.kernel

    def expected_seconds(self) -> float:
        return sum(map(self._engine.seconds, self._left)) / self._place.cores

    def run(self, progress: Progress | None = None, deadline: float | None = None) -> None:
        """Raises TimeoutError if `time.monotonic()` passes `deadline` first."""
        engine = self._engine
        if engine.n < PLANNED_FROM and isinstance(self._place, Threads) and not self._ledger:
            self._total += sum(map(engine.worker(engine.kernels.Stop()).compute, self._left))
        else:
            self._run_planned(progress, deadline)
        self._left = []
        if progress:
            progress(1.0)

    def count(self) -> int:
        if self._left or self._is_share:
            raise RuntimeError("a partial sum is no count")
        return unscale(self._engine, self._total)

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
                        ledger.append(record)
                    self._total += record.total
                    done = min(1.0, done + unit.share)
                if ledger:
                    ledger.tick()
                if progress:
                    progress(done)
                if deadline is not None and time.monotonic() >= deadline and done < 1 - 1e-12:
                    raise TimeoutError(f"the time ran out with {done:.1%} of the work done")


def run_count(
    engine: Engine,
    place: Place,
    progress: Progress | None = None,
    deadline: float | None = None,
    ledger: Ledger | None = None,
) -> int:
    job = Job(engine, place, ledger)
    job.run(progress, deadline)
    return job.count()


def share_of(engine: Engine, some: list[Work], whole: list[Work]) -> float:
    """The modelled fraction of `whole` that `some` of it is."""
    if some is whole or not some:
        return float(bool(some))
    seconds = sum(map(engine.seconds, whole))
    return min(1.0, sum(map(engine.seconds, some)) / seconds) if seconds else 1.0


def unscale(engine: Engine, total: int) -> int:
    count, remainder = divmod(total, engine.scale)
    if remainder:
        raise DisagreementError(
            f"the sums add up to {total}, which is no multiple of {engine.scale}"
        )
    return count
