"""`queens.estimate`: what a count would come to, and how long it would take."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from queens import arguments, engines
from queens.puzzle import Puzzle
from queens.run.estimate import SAMPLING_SECONDS, Estimate, sample_units
from queens.run.places import choose_place

if TYPE_CHECKING:
    from queens.board import Board
    from queens.run.job import Progress


def estimate(
    n: SupportsIndex | Board | Puzzle,
    *,
    symmetry: str | None = None,
    variant: str = "plain",
    method: str = "auto",
    threads: SupportsIndex | None = None,
    memory: SupportsIndex | str | None = None,
    shard: tuple[int, int] | None = None,
    device: str = "cpu",
    seed: SupportsIndex = 0,
    seconds: float = SAMPLING_SECONDS,
    progress: Progress | None = None,
) -> Estimate:
    """The count and the run time, with error bars, from `seconds` or more of random units.

    `n` is a size or a Board. The other options are those of `count` and `count_symmetric`.
    For a `shard` it estimates that share's time alone, and `.count` is None.

    >>> result = estimate(16, seconds=0.1)
    >>> 1e7 < result.count < 2e7
    True
    """
    place = choose_place(threads, None, device, memory)
    engine = place.engine(_puzzle(n, symmetry, variant), method)
    arguments.callback(progress)
    arguments.deadline(seconds, "seconds")
    share = None if shard is None else engine.shard(*arguments.shard(shard))
    seed = arguments.whole_number(seed, "seed")
    return sample_units(engine, place, share, seed, seconds, progress)


def _puzzle(n: SupportsIndex | Board | Puzzle, symmetry: str | None, variant: str) -> Puzzle:
    if isinstance(n, Puzzle):
        return n
    if hasattr(n, "as_puzzle"):  # a Board, whose module would import NumPy
        return n.as_puzzle(symmetry, variant)
    return engines.open_puzzle(n, symmetry, variant)
