"""The size of the textbook search, depth by depth."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing

from queens import arguments, kernels
from queens.engines.prefixes import children, rows_for
from queens.kernels.control import Stop
from queens.run.places import choose_place
from queens.threads import run_on_threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex

UNIT_SECONDS = 0.01

Branch = tuple[bytes, int, float]  # a prefix, how many its mirror makes it, and its share


def search_profile(
    n: SupportsIndex,
    *,
    threads: SupportsIndex | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[int]:
    """For each row, how often plain backtracking places a queen there. The last is the count.

    >>> search_profile(8)
    [8, 42, 140, 344, 568, 550, 312, 92]
    """
    size = arguments.board_size(n)
    cores = choose_place(threads).cores
    arguments.callback(progress)
    depth = max(1, rows_for(size, UNIT_SECONDS))
    stop, placed, done = Stop(), [0] * size, 0.0

    def branches(prefix: bytes, copies: int, share: float) -> Iterator[Branch]:
        placed[len(prefix) - 1] += copies
        if len(prefix) == depth:
            yield prefix, copies, share
        else:
            for child in (longer := children(size, prefix)):
                yield from branches(child, copies, share / len(longer))

    def left_half() -> Iterator[Branch]:
        for column in range(half := (size + 1) // 2):
            yield from branches(bytes([column]), 2 if 2 * column < size - 1 else 1, 1 / half)

    def placed_below(branch: Branch) -> list[int]:
        search = kernels.search.Search(size, False, False)
        search.start(branch[0])
        while not search.finished:
            stop.poll()
            search.count()
        return search.placed

    with closing(run_on_threads(left_half(), lambda: placed_below, stop, cores)) as results:
        for result in results:
            if result:
                (_, copies, share), below = result
                done += share
                for row, queens in enumerate(below):
                    placed[row] += copies * queens
            if progress:
                progress(min(done, 1.0))
    if progress:
        progress(1.0)
    return placed
