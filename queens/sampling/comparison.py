"""Compares an exact count with an approximation, whose method shares nothing with the counters'."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass

from queens.puzzle import Puzzle
from queens.sampling.approximation import WIDEST_ERROR, Approximation, approximate
from queens.sampling.inputs import board_of
from queens.watching import Progress

MOST_ERRORS = 5  # a right count is further off less than once in 100,000 times


class IncomparableError(Exception):
    """There is no approximation to compare with; the message says why."""


@dataclass(frozen=True)
class Comparison:
    approximation: Approximation
    count: int

    @property
    def agrees(self) -> bool:
        exact = math.log10(self.count) if self.count > 0 else -math.inf
        margin = MOST_ERRORS * self.approximation.error / math.log(10)
        return math.isclose(exact, self.approximation.log10, rel_tol=1e-12, abs_tol=margin)


def compare(
    puzzle: Puzzle,
    count: int,
    *,
    error: float,
    seed: int,
    threads: int | None,
    timeout: float | None,
    progress: Progress | None = None,
) -> Comparison:
    """Returns the count beside an approximation of the same puzzle, or raises IncomparableError."""
    try:
        board = board_of(puzzle)
    except ValueError as reason:
        raise IncomparableError(reason) from None
    with suppress(TimeoutError):
        result = approximate(
            board,
            error=error,
            seed=seed,
            threads=threads,
            timeout=timeout,
            progress=progress,
        )
        if result.error <= WIDEST_ERROR:
            return Comparison(result, count)
    raise IncomparableError("it was still too rough when its time ran out")
