"""How the best placements depend on the board's size, and when they stop changing.

Take placements about the centre, and boards of one parity. A placement's loss never falls as the
board grows. A queen outside a board of size n loses at least n + 1 by her short diagonals alone.
So one board settles all larger ones, if its optima lose no more there and that n + 1 is too much.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, SupportsIndex

from queens import arguments, pieces
from queens.board import Board
from queens.cover.optimum import Cover, loss_centred_on, search
from queens.squares import Placement
from queens.watching import Progress, watch

if TYPE_CHECKING:
    from queens.kernels.control import Watch

LARGEST_BOARD = 100_000
LARGEST_SEARCHED = 200
MOST_QUEENS = 100
SEARCHED_AT_LEAST = 40


@dataclass(frozen=True)
class Thresholds:
    """Two board sizes. They hold for every n to `searched_to`, and if `proved` for all larger n."""

    q: int
    non_attacking: int | None  # from this n on, no optimum has queens that attack each other
    stabilizing: int | None  # from this n on, the optima of n are those of n + 2
    searched_to: int
    proved: bool


def maximum(
    n: SupportsIndex,
    q: SupportsIndex,
    *,
    non_attacking: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Cover:
    """The most squares that q queens cover, and every placement that does so.

    The time grows about twelvefold with each queen: a second for q = 9 on a large board. Boards
    that q queens can nearly cover take far longer. After `timeout` seconds it returns the best so
    far, with `.proved` false.
    """
    n = arguments.whole_number(n, "n", 1, LARGEST_BOARD)
    q, limit = arguments.whole_number(q, "q", 1, MOST_QUEENS), watch(timeout, progress)
    if q > (most := pieces.most("queen", n) if non_attacking else n * n):
        manner = " without attacking each other" if non_attacking else ""
        raise ValueError(f"the {n} x {n} board holds {most} queens{manner}, not {q}")
    size = min(8 * q + 4, LARGEST_SEARCHED - 1)  # a guess at the least that settles the rest
    size += (n - size) % 2
    while size < n:
        best = search(size, q, non_attacking, limit)
        needed = _size_that_settles(best, non_attacking, limit)
        if needed is None or needed <= size or size + 2 > LARGEST_SEARCHED:
            return replace(best.centred_on(n), proved=needed is not None and needed <= size)
        size = min(needed, LARGEST_SEARCHED - n % 2)
    return search(n, q, non_attacking, limit)


def thresholds(
    q: SupportsIndex,
    *,
    up_to: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Thresholds:
    """From which board size the optima are non-attacking, and from which they stay the same.

    It searches to n = `up_to`; by default to 40, and on until a bound proves the rest. A threshold
    that is not reached is None. After `timeout` seconds it raises TimeoutError.

    >>> thresholds(2)
    Thresholds(q=2, non_attacking=9, stabilizing=10, searched_to=40, proved=True)
    """
    q, limit = arguments.whole_number(q, "q", 1, MOST_QUEENS), watch(timeout, progress)
    optima: dict[int, Cover] = {}

    def optimum(n: int) -> Cover:
        if n not in optima:
            optima[n] = search(n, q, False, limit)
            if not optima[n].proved:
                limit.poll()
        return optima[n]

    def needed(top: int) -> int:
        sizes = [_size_that_settles(optimum(n), False, limit) for n in (top - 1, top)]
        limit.poll()
        return max(top + 1 if size is None else size for size in sizes)

    first = next(n for n in range(1, q + 1) if n * n >= q)
    top = (
        SEARCHED_AT_LEAST
        if up_to is None
        else arguments.whole_number(up_to, "up_to", first + 2, LARGEST_SEARCHED)
    )
    while (reach := needed(top)) > top and up_to is None and top < LARGEST_SEARCHED:
        top = min(reach, LARGEST_SEARCHED)
    # Downwards, since the small boards, which have the most optima, then need no search.
    peaceful, stable = top + 1, top - 1
    while peaceful > first and _is_peaceful(optimum(peaceful - 1), limit):
        peaceful -= 1
    while stable > first and _stays(optimum(stable - 1), optimum(stable + 1)):
        stable -= 1
    proved = reach <= top
    return Thresholds(
        q,
        peaceful if peaceful <= top else None,
        stable if proved or stable < top - 1 else None,
        top,
        proved,
    )


def _size_that_settles(best: Cover, non_attacking: bool, limit: Watch) -> int | None:
    """A size whose optima settle all larger boards, or None if time ran out.

    It is proved if it is at most the size of `best`'s board, and otherwise a guess.
    """
    n, least = best.n, 0  # that fewer queens lose, on any board from this size up
    if not best.proved:
        return None
    try:
        if best.too_many or any(
            loss_centred_on(3 * n, queens, n) > best.loss for queens in _classes(best, limit)
        ):
            return n + 2
    except TimeoutError:
        return None
    for fewer in range(1, best.q):
        if not (inside := search(n, fewer, non_attacking, limit, keep=1)).proved:
            return None
        least = min(inside.loss, n + 1 + least)
    needed = best.loss - least
    return needed + (n - needed) % 2


def _classes(best: Cover, limit: Watch) -> Iterator[Placement]:
    """Yields a placement of each class, while time lasts."""
    for placement in best.classes:
        limit.poll()
        yield placement


def _moved(placement: Placement, margin: int) -> Placement:
    return tuple((row + margin, column + margin) for row, column in placement)


def _is_peaceful(best: Cover, limit: Watch) -> bool:
    return not best.too_many and all(
        Board(best.n, queens).is_valid() for queens in _classes(best, limit)
    )


def _stays(best: Cover, larger: Cover) -> bool:
    return not (best.too_many or larger.too_many) and larger.classes == [
        _moved(placement, 1) for placement in best.classes
    ]
