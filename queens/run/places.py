"""Where units run."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property

from queens import arguments, engines, machine
from queens.engines.base import Resources
from queens.kernels.control import Stop
from queens.run.record import Record
from queens.threads import run_on_threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from typing import SupportsIndex

    from distributed import Client

    from queens.engines.base import Engine
    from queens.engines.cuda.card import Card
    from queens.puzzle import Puzzle
    from queens.run.plan import Unit

    # Each unit with its record; None now and then while there is no news.
    Results = Generator[tuple[Unit, Record] | None, None, None]


class Place(ABC):
    worker_noun = "thread"
    is_local = True

    @property
    @abstractmethod
    def cores(self) -> int:
        """The number of units that run at once."""

    @abstractmethod
    def engine(self, puzzle: Puzzle, method: str, kernel: str | None = None) -> Engine:
        """The engine that counts the puzzle here. If none can, a ValueError says why.

        `kernel` names a CPU's build, in place of the fastest.
        """

    @abstractmethod
    def run(self, engine: Engine, units: Iterable[Unit]) -> Results:
        """Yields the units' records. Closing the generator abandons the units in flight."""


class Threads(Place):
    def __init__(self, threads: int | None, memory: int | None = None) -> None:
        self.threads, self.memory = threads, memory

    @cached_property
    def cores(self) -> int:
        return self.threads or machine.usable_cores()

    def engine(self, puzzle: Puzzle, method: str, kernel: str | None = None) -> Engine:
        return engines.choose(puzzle, method, Resources(kernel, self.threads, self.memory))

    def run(self, engine: Engine, units: Iterable[Unit]) -> Results:
        stop = Stop()

        def start_worker() -> Callable[[Unit], Record]:
            worker = engine.worker(stop)
            return lambda unit: Record(
                unit.work, worker.compute(unit.work), engine.kernel, worker.device
            )

        return run_on_threads(units, start_worker, stop, self.cores)


class Cards(Threads):
    """A thread for each card."""

    worker_noun = "card"

    def __init__(self, device: str, memory: int | None = None) -> None:
        super().__init__(None, memory)
        self._device = device

    @cached_property
    def cores(self) -> int:
        return len(self._cards)

    def engine(self, puzzle: Puzzle, method: str, kernel: str | None = None) -> Engine:
        from queens.engines.cuda import check_countable, on_cards

        check_countable(puzzle, method)  # before anyone is told to install CuPy for it
        return on_cards(puzzle, method, self._cards, self.memory)

    @cached_property
    def _cards(self) -> list[Card]:
        from queens.engines.cuda.card import find_cards

        return find_cards(self._device)


def choose_place(
    threads: SupportsIndex | None,
    client: Client | None = None,
    device: str = "cpu",
    memory: SupportsIndex | str | None = None,
) -> Place:
    """The place that these options of `count` name."""
    cap = None if memory is None else arguments.byte_count(memory)
    if client is None and device == "cpu":
        return Threads(arguments.thread_count(threads), cap)
    if not isinstance(device, str):
        raise TypeError(f'device must be a name such as "cuda", not {device!r}')
    if threads is not None and client is None:
        raise ValueError("each card gets one thread: give threads or a GPU device")
    if threads is not None:
        raise ValueError("a cluster's workers have their own threads: give threads or client")
    if client is None:
        return Cards(device, cap)
    from queens.run.cluster import Cluster

    return Cluster(client, device, cap)
