"""Counts of symmetric solutions, and from them the number of classes under the eight symmetries."""

from __future__ import annotations

from queens import arguments, engines
from queens.count import count
from queens.errors import InternalError
from queens.watching import reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex, Unpack

    from queens.count import Count, Options
    from queens.run.job import Progress

MAIN_SHARE = 63 / 64  # of the progress; the symmetric counts take the rest


def count_symmetric(
    n: SupportsIndex, symmetry: str, *, variant: str = "plain", **options: Unpack[Options]
) -> Count:
    """The number of solutions that a "half" or a "quarter" turn of the board leaves unchanged.

    It takes the options of `count`.

    >>> count_symmetric(12, "half"), count_symmetric(12, "quarter")
    (80, 8)
    """
    return count(engines.open_puzzle(n, str(symmetry), variant), **options)


def count_fundamental(
    n: SupportsIndex,
    *,
    variant: str = "plain",
    symmetry: str | None = None,
    **options: Unpack[Options],
) -> int:
    """The number of solutions that differ by more than a turn or a mirror, at about `count`'s cost.

    It takes the options of `count` except `shard`, and its journal is that of `count`. A variant's
    classes are under the same eight symmetries, although the torus has more. With `symmetry`
    it counts only the classes of the solutions that this turn leaves unchanged.

    >>> count_fundamental(8)
    12
    """
    if options.get("shard") is not None:
        raise ValueError("the classes need the whole count, so they cannot be counted in shards")
    progress, deadline = options.get("progress"), arguments.deadline(options.get("timeout"))
    arguments.callback(progress)
    puzzle = engines.open_puzzle(n, symmetry, variant)
    total = count(puzzle, **options | {"progress": _scaled(progress, 0, MAIN_SHARE)})

    def symmetric(turn: str, end: float) -> int:
        turned: int = count_symmetric(
            n,
            turn,
            threads=options.get("threads"),
            memory=options.get("memory"),
            progress=_scaled(progress, MAIN_SHARE, end),
            timeout=arguments.time_left(deadline),
        )
        return turned

    if variant == "plain":
        quarter = total if symmetry == "quarter" else symmetric("quarter", MAIN_SHARE)
        half = total if symmetry else symmetric("half", 1)
    elif total:
        from queens.enumeration.variants import half_and_quarter

        report = reporter(arguments.time_left(deadline), _scaled(progress, MAIN_SHARE, 1))
        half, quarter = half_and_quarter(puzzle.n, variant, options.get("threads"), report)
    else:
        half = quarter = 0
    if progress:
        progress(1.0)
    return sum(classes_by_size(puzzle.n, total, half, quarter).values())


def classes_by_size(n: int, total: int, half: int, quarter: int) -> dict[int, int]:
    """The number of classes of each size, from the counts of all and of symmetric solutions.

    Past n = 1 no reflection keeps a solution, so the turns alone decide a class's size. The
    classes add up to Burnside's (total + half + 2 * quarter) / 8.
    """
    members = {1: total} if n < 2 else {8: total - half, 4: half - quarter, 2: quarter}
    if any(solutions % size for size, solutions in members.items()):
        raise InternalError(
            f"n = {n}: {total} solutions cannot include {half} with half-turn symmetry and "
            f"{quarter} with quarter-turn symmetry"
        )
    return {size: solutions // size for size, solutions in members.items()}


def _scaled(progress: Progress | None, start: float, end: float) -> Progress | None:
    return progress and (lambda done: progress(start + (end - start) * done))
