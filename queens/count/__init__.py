"""`queens.count`, which every count goes through. A package, so that `python -m` runs it too."""

from __future__ import annotations

from queens import arguments, engines
from queens.puzzle import Puzzle
from queens.run.job import Job, Ledger, time_limit
from queens.run.places import choose_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from os import PathLike
    from typing import Any, SupportsIndex, TypedDict

    from distributed import Client

    from queens.run.job import Progress

    Count = int | Any  # None for a shard; typed so that other callers need not test for that

    class Options(TypedDict, total=False):
        """What the other counting functions pass on to `count`."""

        method: str
        threads: SupportsIndex | None
        memory: SupportsIndex | str | None
        progress: Progress | None
        checkpoint: str | PathLike[str] | Ledger | None
        timeout: float | None
        shard: tuple[int, int] | None
        client: Client | None
        device: str
        on_start: Callable[[Job], object] | None


def count(
    n: SupportsIndex | Puzzle,
    *,
    variant: str = "plain",
    method: str = "auto",
    threads: SupportsIndex | None = None,
    memory: SupportsIndex | str | None = None,
    progress: Progress | None = None,
    checkpoint: str | PathLike[str] | Ledger | None = None,
    timeout: float | None = None,
    shard: tuple[int, int] | None = None,
    client: Client | None = None,
    device: str = "cpu",
    on_start: Callable[[Job], object] | None = None,
) -> Count:
    """The number of ways to place n non-attacking queens on an n x n board, for n up to 32.

    >>> count(12)
    14200

    With `variant` "torus" the diagonals wrap round, and "superqueens" also move as knights.

    `method` is "split", "backtrack", or "auto" for the faster. `threads` defaults to every core
    that the process may use; a Dask `client` runs the work on its cluster instead. `device` "cuda"
    counts on every visible NVIDIA card, and "cuda:1" on one. `memory` caps the working memory,
    in bytes or as "8G". After `timeout` seconds it raises TimeoutError.

    `checkpoint` names a journal that keeps finished work, and from which the count resumes.
    With `shard=(i, k)` it does only share i of k, into that journal, and returns None.

    `progress` is called on this thread with the fraction done. `on_start` is called before that,
    with the job, whose `method`, `kernel` and `expected_seconds` say what will run.

    The time grows about sevenfold with each n: a core takes seconds at 20, and a day at 26.
    """
    puzzle = n if isinstance(n, Puzzle) else engines.open_puzzle(n, None, variant)
    place, deadline = choose_place(threads, client, device, memory), arguments.deadline(timeout)
    engine = place.engine(puzzle, method)
    arguments.callback(progress)
    share = None if shard is None else arguments.shard(shard)
    if checkpoint is None:
        if share:
            raise ValueError("a shard needs a checkpoint, since its only result is its journal")
        return Job(engine, place).run(progress, deadline, on_start)
    with Ledger.of(checkpoint) as ledger:
        poll = time_limit(deadline)
        if (method := ledger.begin(puzzle, engine.method, method == "auto", poll)) != engine.method:
            engine = place.engine(puzzle, method)
        engine.poll = poll
        return Job(engine, place, ledger, share).run(progress, deadline, on_start)
