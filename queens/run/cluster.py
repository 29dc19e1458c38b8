"""Runs units on a Dask cluster. The plan, the sums and the journal stay with the client.

A call to a frozen scheduler never returns. So each is made on a thread of its own, which the
caller can abandon at a time limit or Ctrl-C.
"""

from __future__ import annotations

import pkgutil
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

import queens
from queens import arguments, engines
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
PATIENCE = 0.4  # seconds, for an answer that can be done without
MOST_DEATHS = 3  # of a unit, each after Dask's own retries: then it is the unit that kills
NOT_INSTALLED = (
    f"the cluster cannot load the work; install queens {queens.__version__} on its scheduler and "
    "on every worker"
)

Answer = TypeVar("Answer")
_on_this_thread, _building = threading.local(), threading.Lock()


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
        self._threads: dict[str, int] = {}  # by worker
        self._census: Future[dict[str, int]] | None = None
        self._survey_at = 0.0
        self._survey(PATIENCE)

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
            future.add_done_callback(fetch)

        def fetch(future: Any) -> None:
            # The result lives on its worker, and is computed again if that one dies.
            if future in flying:
                _in_background(future.result).add_done_callback(
                    lambda fetched: arrivals.put((future, fetched))
                )

        try:
            while True:
                self._survey()
                while len(flying) < IN_FLIGHT_PER_THREAD * self.cores and (
                    unit := next(waiting, None)
                ):
                    submit(unit)
                if not flying:
                    return
                try:
                    future, fetched = arrivals.get(timeout=TICK)
                    answer = fetched.result()
                except Empty:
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
                except (RuntimeError, ImportError) as error:
                    if isinstance(error, ImportError) or "deserializ" in str(error):
                        raise ValueError(NOT_INSTALLED) from error
                    raise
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
            while flying:
                flying.popitem()[0].release()

    def _survey(self, patience: float = 0.0) -> None:
        """Asks now and then which workers there are, and takes the answer once it has come."""
        if self._client.status != "running":
            raise ConnectionError("the connection to the Dask scheduler was lost")
        if self._census is None and time.monotonic() >= self._survey_at:
            self._census = _in_background(self._count_threads)
        if self._census and wait([self._census], patience).done:
            threads = self._census.result()
            self._threads = {name: threads[name] for name in threads.keys() - self._refused}
            self._census, self._survey_at = None, time.monotonic() + SURVEY_EVERY

    def _count_threads(self) -> dict[str, int]:
        """The workers' threads. A worker without the package would take work and never answer."""
        threads: dict[str, int] = self._client.nthreads()
        if newcomers := list(threads.keys() - self._threads.keys() - self._refused):
            found = self._client.run(
                pkgutil.resolve_name, "queens:__version__", workers=newcomers, on_error="return"
            )
            if any(isinstance(answer, ImportError) for answer in found.values()):
                raise ValueError(NOT_INSTALLED)
        return threads

    def _refuse(self, worker: str, release: str) -> None:
        message = f"worker {worker} has queens {release}, not {queens.__version__}"
        news = worker not in self._refused
        self._refused.add(worker)
        self._threads.pop(worker, None)
        self._census, self._survey_at = None, 0.0
        self._survey(PATIENCE)
        if self._census is None and not self._threads:
            raise ValueError(f"{message}, and no other worker is left")
        if news:
            warnings.warn(f"{message}; it gets no work", stacklevel=2)


@contextmanager
def connect(address: str, deadline: float | None = None) -> Iterator[distributed.Client]:
    """A client of this scheduler. Raises TimeoutError if there is none by the deadline."""
    connecting = _in_background(lambda: distributed.Client(address, set_as_default=False))  # type: ignore[no-untyped-call]
    while not wait([connecting], TICK).done:
        if arguments.has_passed(deadline):
            raise TimeoutError(f"the time ran out with no answer from the scheduler at {address}")
    try:
        client = connecting.result()
    except OSError as error:
        raise ConnectionError(f"the scheduler at {address} cannot be reached: {error}") from None
    try:
        yield client
    finally:
        wait([_in_background(client.close)], PATIENCE)


def _in_background(call: Callable[[], Answer]) -> Future[Answer]:
    """Makes the call on a daemon thread. An executor's threads would hold up the exit."""
    future = Future[Answer]()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="queens", daemon=True).start()
    return future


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
        with _building:
            engine = _engine_here(*job)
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


@lru_cache(maxsize=1)
def _engine_here(text: str, method: str, where: tuple[str, int | None]) -> Engine:
    """One engine for all of a worker's threads, so that they share its tiles and its memory."""
    puzzle, (device, memory), worker = Puzzle.parse(text), where, distributed.get_worker()
    if device != "cpu":
        return choose_place(None, None, device, memory).engine(puzzle, method)
    resources = Resources(None, worker.state.nthreads, memory, worker.memory_manager.memory_limit)
    return engines.choose(puzzle, method, resources)
