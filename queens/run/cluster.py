"""Runs units on a Dask cluster. The plan, the sums and the journal stay with the client."""

from __future__ import annotations

import threading
import time
import warnings
from collections.abc import Iterable
from concurrent.futures import CancelledError
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

import queens
from queens import engines
from queens.engines.base import Engine, Resources, Work, Worker
from queens.engines.cuda import on_cards
from queens.engines.cuda.card import card_number
from queens.kernels.control import Stop
from queens.puzzle import Puzzle
from queens.run.places import Place, choose_place
from queens.run.plan import Unit
from queens.run.record import Record
from queens.threads import TICK

try:
    import distributed
except ModuleNotFoundError:
    raise ValueError("a cluster needs Dask: in the clone, run `pip install '.[dask]'`") from None

if TYPE_CHECKING:
    from queens.run.places import Results

IN_FLIGHT_PER_THREAD = 3
SURVEY_EVERY = 1.0  # seconds
MOST_DEATHS = 3  # of a unit, each after Dask's own retries: then it is the unit that kills

_on_this_thread = threading.local()


class Cluster(Place):
    is_local = False

    def __init__(
        self, client: distributed.Client, device: str = "cpu", memory: int | None = None
    ) -> None:
        """`memory` caps the bytes that each worker takes."""
        if not isinstance(client, distributed.Client):
            raise TypeError(f"client must be a distributed.Client, not {type(client).__name__}")
        if device != "cpu":
            card_number(device)  # the cards themselves are the workers' concern
        self._client: Any = client
        self._device, self._memory = device, memory
        self._refused: set[str] = set()
        self._survey()

    @property
    def cores(self) -> int:
        return max(1, sum(self._threads.values()))

    def engine(self, puzzle: Puzzle, method: str, kernel: str | None = None) -> Engine:
        """An engine to plan with. Each worker builds its own."""
        if self._device == "cpu":
            return engines.choose(puzzle, method, Resources(kernel, memory=self._memory))
        return on_cards(puzzle, method, [], self._memory)

    def run(self, engine: Engine, units: Iterable[Unit]) -> Results:
        waiting, arrivals = iter(units), SimpleQueue[Any]()
        text = str(engine.puzzle)
        flying: dict[Any, tuple[Unit, int]] = {}  # with its deaths; a unit has one future at a time

        def submit(unit: Unit, deaths: int = 0) -> None:
            ends = [(span.start, span.stop) for span in unit.work.ranges]
            where = self._device, self._memory
            job = queens.__version__, text, engine.method, where, (unit.work.part, ends)
            wanted = {"workers": list(self._threads), "allow_other_workers": True}
            future = self._client.submit(
                compute, *job, pure=False, **wanted if self._refused else {}
            )
            flying[future] = unit, deaths
            future.add_done_callback(arrivals.put)

        try:
            while True:
                if time.monotonic() > self._surveyed_at + SURVEY_EVERY:
                    self._survey()
                while len(flying) < IN_FLIGHT_PER_THREAD * self.cores and (
                    unit := next(waiting, None)
                ):
                    submit(unit)
                if not flying:
                    return
                try:
                    future = arrivals.get(timeout=TICK)
                    # The result lives on its worker, and is computed again if that one dies.
                    answer = future.result(timeout=10 * TICK)
                except Empty:
                    yield None
                    continue
                except TimeoutError:
                    future.add_done_callback(arrivals.put)
                    yield None
                    continue
                except distributed.KilledWorker:
                    unit, deaths = flying.pop(future)
                    if deaths + 1 == MOST_DEATHS:
                        raise ConnectionError(
                            f"workers keep dying on the work '{unit.work}'"
                        ) from None
                    submit(unit, deaths + 1)
                    continue
                except CancelledError:
                    raise ConnectionError("the connection to the Dask scheduler was lost") from None
                unit, deaths = flying.pop(future)
                if answer["release"] == queens.__version__:
                    yield (
                        unit,
                        Record(unit.work, answer["total"], answer["kernel"], answer["device"]),
                    )
                else:
                    self._refuse(answer["worker"], answer["release"])
                    submit(unit, deaths)
        finally:
            for future in flying:
                future.release()

    def _survey(self) -> None:
        if self._client.status != "running":
            raise ConnectionError("the connection to the Dask scheduler was lost")
        threads = self._client.nthreads()
        self._threads = {
            name: count for name, count in threads.items() if name not in self._refused
        }
        self._surveyed_at = time.monotonic()

    def _refuse(self, worker: str, release: str) -> None:
        message = f"worker {worker} has queens {release}, not {queens.__version__}"
        news = worker not in self._refused
        self._refused.add(worker)
        self._survey()
        if not self._threads:
            raise ValueError(f"{message}, and no other worker is left")
        if news:
            warnings.warn(f"{message}; it gets no work", stacklevel=2)


def connect(address: str) -> distributed.Client:
    client: distributed.Client = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    return client


def compute(
    release: str,
    puzzle: str,
    method: str,
    where: tuple[str, int | None],
    work: tuple[int, list[tuple[int, int]]],
) -> dict[str, object]:
    """Sums one piece of work on a worker, with the device and the memory that `where` gives.

    So that any release can refuse another, its name, its first argument, their number and the
    refusal never change, and the arguments are built-in types.
    """
    if release != queens.__version__:
        return {"release": queens.__version__, "worker": distributed.get_worker().address}
    if getattr(_on_this_thread, "job", None) != (job := (puzzle, method, where)):
        engine = choose_place(None, None, *where).engine(Puzzle.parse(puzzle), method)
        _on_this_thread.worker = engine.worker(Stop())
        _on_this_thread.job, _on_this_thread.kernel = job, engine.kernel
    worker: Worker = _on_this_thread.worker
    total = worker.compute(Work(work[0], *(range(*ends) for ends in work[1])))
    return {
        "release": release,
        "total": total,
        "kernel": _on_this_thread.kernel,
        "device": worker.device,
    }
