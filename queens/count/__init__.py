"""`queens.count`, the function. It is a package so that `python -m queens.count` works too."""

from __future__ import annotations

from queens import arguments, engines
from queens.run.job import run_count
from queens.run.places import Threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex

    from queens.run.job import Progress


def count(
    n: SupportsIndex,
    *,
    method: str = "auto",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of ways to place n non-attacking queens on an n x n board, for n up to 32.

    >>> count(12)
    14200
    """
    arguments.callback(progress)
    engine = engines.choose(arguments.board_size(n), method)
    return run_count(engine, Threads(arguments.thread_count(threads)), progress)
