"""Runs tasks on threads, around kernels that release the GIL.

The calling thread only hands out tasks and takes results, so it stays free for signals and
callbacks. Threads live for one call: nothing is shared between calls, or inherited by a fork.
"""

from __future__ import annotations

import os
import sys
from itertools import count, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from threading import Thread
    from typing import TypeVar

    from queens.kernels.control import Stop

    Task = TypeVar("Task")
    Result = TypeVar("Result")

TICK = 0.1  # seconds
AHEAD = 3  # tasks drawn for each thread before their results are taken


def run_on_threads(
    tasks: Iterable[Task],
    start_worker: Callable[[], Callable[[Task], Result]],
    stop: Stop,
    threads: int,
    *,
    in_order: bool = False,
) -> Generator[tuple[Task, Result] | None, None, None]:
    """Yields each task with its result, and None for each TICK in which none arrives.

    Each thread calls `start_worker` once. Tasks are drawn only a few ahead of the results taken.
    Closing the generator sets `stop` and waits for the threads.
    """
    from queue import Empty, SimpleQueue  # a count too small for threads starts faster without
    from threading import current_thread

    inbox: SimpleQueue[tuple[int, Task] | None] = SimpleQueue()
    outbox: SimpleQueue[tuple[int, Task, Result] | BaseException] = SimpleQueue()

    def serve() -> None:
        try:
            work = start_worker()
            for number, task in iter(inbox.get, None):
                stop.poll()
                outbox.put((number, task, work(task)))
        except BaseException as error:
            outbox.put(error)

    numbered, process = enumerate(tasks), os.getpid()
    workers: list[Thread] = []
    arrived: dict[int, tuple[Task, Result]] = {}
    sent = 0
    try:
        for taken in count():
            for item in islice(numbered, AHEAD * threads - (sent - taken)):
                inbox.put(item)
                sent += 1
                if len(workers) < threads:
                    workers.append(_start(serve))
            if taken == sent:
                return
            while taken not in arrived:
                try:
                    message = outbox.get(timeout=TICK)
                except Empty:
                    if os.getpid() != process:
                        raise RuntimeError(
                            "a search begun before a fork cannot go on after it"
                        ) from None
                    yield None
                    continue
                if isinstance(message, BaseException):
                    raise message
                arrived[message[0] if in_order else taken] = message[1:]
            yield arrived.pop(taken)
    finally:
        stop.set()
        for _ in range(len(workers) + 1):  # one more, for a thread whose start was interrupted
            inbox.put(None)
        for worker in workers:
            if worker is not current_thread() and not sys.is_finalizing():
                worker.join()


def _start(target: Callable[[], None]) -> Thread:
    from threading import Thread

    thread = Thread(target=target, name="queens", daemon=True)
    try:
        thread.start()
    except RuntimeError as error:
        raise MemoryError("there is no room to start another thread; ask for fewer") from error
    return thread
