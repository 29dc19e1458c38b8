"""Counts of symmetric solutions, and from them the number of classes under the eight symmetries."""

from __future__ import annotations

from queens import arguments
from queens.count import count
from queens.engines.symmetric import Symmetric
from queens.errors import DisagreementError
from queens.run.job import run_count
from queens.run.places import choose_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import SupportsIndex

    from distributed import Client

    from queens.run.job import Progress

MAIN_SHARE = 63 / 64  # of the progress; the symmetric counts take the rest


def count_symmetric(
    n: SupportsIndex,
    symmetry: str,
    *,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of solutions that a "half" or a "quarter" turn of the board leaves unchanged.

    >>> count_symmetric(12, "half"), count_symmetric(12, "quarter")
    (80, 8)
    """
    engine = Symmetric(arguments.board_size(n), symmetry)
    arguments.callback(progress)
    return run_count(engine, choose_place(threads), progress)


def count_fundamental(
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
    """The number of solutions that differ by more than a turn or a mirror, at about `count`'s cost.

    It takes the options of `count`, and its journal is that of `count`.

    >>> count_fundamental(8)
    12
    """
    arguments.callback(progress)
    deadline = arguments.deadline(timeout)
    total = count(
        n,
        method=method,
        threads=threads,
        progress=_scaled(progress, 0, MAIN_SHARE),
        checkpoint=checkpoint,
        timeout=timeout,
        client=client,
        device=device,
    )
    rest = _scaled(progress, MAIN_SHARE, 1)
    return classes_among(arguments.board_size(n), total, threads, rest, deadline)


def classes_among(
    n: int,
    total: int,
    threads: SupportsIndex | None,
    progress: Progress | None,
    deadline: float | None,
) -> int:
    """The number of classes among a board's `total` solutions."""
    place = choose_place(threads)
    quarter = run_count(Symmetric(n, "quarter"), place, _scaled(progress, 0, 0), deadline)
    half = run_count(Symmetric(n, "half"), place, progress, deadline)
    return sum(classes_by_size(n, total, half, quarter).values())


def classes_by_size(n: int, total: int, half: int, quarter: int) -> dict[int, int]:
    """The number of classes of each size, from the counts of all and of symmetric solutions.

    Past n = 1 no reflection keeps a solution, so the turns alone decide a class's size. The
    classes add up to Burnside's (total + half + 2 * quarter) / 8.
    """
    members = {1: total} if n < 2 else {8: total - half, 4: half - quarter, 2: quarter}
    if any(solutions % size for size, solutions in members.items()):
        raise DisagreementError(
            f"n = {n}: {total} solutions cannot include {half} with half-turn symmetry and "
            f"{quarter} with quarter-turn symmetry"
        )
    return {size: solutions // size for size, solutions in members.items()}


def _scaled(progress: Progress | None, start: float, end: float) -> Progress | None:
    return progress and (lambda done: progress(start + (end - start) * done))
