"""Counts a board's completions in turns, and draws from them once it has counted them all."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from queens.completion.every import exact_batches

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from queens.engines.search.problem import Problem

ROWS_AT_ONCE = 1 << 19  # between chances for Ctrl-C


class Census:
    """Its turns are measured in effort, so which turn finishes does not depend on the machine."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._search = problem, problem.exact_search()
        self.count = 0

    def finishes(self, effort: int) -> bool:
        """Counts on for about this many nanoseconds. Returns whether `count` is now complete."""
        self.count += self._search.count(effort)
        return self._search.finished

    def draw(self, solutions: NDArray[np.int64], seed: int) -> None:
        """Fills the rows with completions whose places in the list are uniform."""
        random = np.random.default_rng(seed)
        for first in range(0, len(solutions), ROWS_AT_ONCE):
            part = solutions[first : first + ROWS_AT_ONCE]
            self._fetch(part, random.integers(self.count, size=len(part)))
            self._problem.watch.poll()

    def _fetch(self, solutions: NDArray[np.int64], places: NDArray[np.int64]) -> None:
        """Goes through the list again, since it may be too long to keep."""
        rows = np.argsort(places)
        places, passed = places[rows], 0
        for batch in exact_batches(self._problem):
            first, last = places.searchsorted([passed, passed + len(batch)])
            solutions[rows[first:last]] = batch[places[first:last] - passed]
            passed += len(batch)
            if last == len(places):
                return
