"""Where units run."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property

from queens import arguments, machine
from queens.run.record import Record
from queens.threads import run_on_threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from typing import SupportsIndex

    from distributed import Client

    from queens.engines.base import Engine
    from queens.run.plan import Unit

    # Each unit with its record; None now and then while there is no news.
    Results = Generator[tuple[Unit, Record] | None, None, None]


class Place(ABC):
    @property
    @abstractmethod
    def cores(self) -> int:
        """How many units run at once."""

    def adapt(self, engine: Engine) -> Engine:
        """What does the same work here."""
        return engine

    @abstractmethod
    def run(self, engine: Engine, units: Iterable[Unit]) -> Results:
        """Closing the generator abandons the units in flight."""


class Threads(Place):
    def __init__(self, threads: int | None) -> None:
        self.threads = threads

    @cached_property
    def cores(self) -> int:
        return self.threads or machine.usable_cores()

    def run(self, engine: Engine, units: Iterable[Unit]) -> Results:
        stop = engine.kernels.Stop()

        def start_worker() -> Callable[[Unit], Record]:
            worker = engine.worker(stop)
            return lambda unit: Record(
                unit.work, worker.compute(unit.work), engine.kernel, worker.device
            )

        return run_on_threads(units, start_worker, stop, self.cores)


class Cards(Threads):
    """A thread for each card."""

    def __init__(self, device: str) -> None:
        from queens.engines.cuda.card import find_cards

        self._cards = find_cards(device)
        super().__init__(len(self._cards))

    def adapt(self, engine: Engine) -> Engine:
        from queens.engines.cuda import on_cards

        return on_cards(engine, self._cards)


def choose_place(
    threads: SupportsIndex | None, client: Client | None = None, device: str = "cpu"
) -> Place:
    if client is None and device == "cpu":
        return Threads(arguments.thread_count(threads))
    if threads is not None and client is None:
        raise ValueError("each card gets one thread: give threads or a GPU device")
    if threads is not None:
        raise ValueError("a cluster's workers have their own threads: give threads or client")
    if client is None:
        return Cards(device)
    from queens.run.cluster import Cluster

    return Cluster(client, device)
