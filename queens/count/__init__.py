"""`queens.count`, the function. It is a package so that `python -m queens.count` works too."""

from __future__ import annotations

from queens import arguments, engines
from queens.run.job import run_count
from queens.run.places import choose_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import SupportsIndex

    from distributed import Client

    from queens.run.job import Progress


def count(
    n: SupportsIndex,
    *,
    method: str = "auto",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
    checkpoint: str | PathLike[str] | None = None,
    timeout: float | None = None,
    client: Client | None = None,
    device: str = "cpu",
) -> int:
    """The number of ways to place n non-attacking queens on an n x n board, for n up to 32.

    >>> count(12)
    14200

    `method` is "split", "backtrack", or "auto" for the faster. `threads` defaults to every core
    that the process may use; a Dask `client` runs the work on its cluster instead. `progress` is
    called on this thread with the fraction done. `checkpoint` names a journal that keeps finished
    work, and from which the count resumes. After `timeout` seconds it raises TimeoutError.
    `device` "cuda" counts on every visible NVIDIA card, and "cuda:1" on one.

    The time grows about eightfold with each n: a core takes seconds at 20, and two days at 26.
    """
    method = engines.method_on(device, method)
    engine = engines.choose(arguments.board_size(n), method)
    arguments.callback(progress)
    place, deadline = choose_place(threads, client, device), arguments.deadline(timeout)
    if checkpoint is None:
        return run_count(engine, place, progress, deadline)
    from queens.run.journal import Journal

    with Journal(checkpoint, engine.n, method) as journal:
        return run_count(journal.engine, place, progress, deadline, journal)
