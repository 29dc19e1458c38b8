"""Counts a board's completions in turns, and draws from them once it has counted them all."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from queens.completion.every import exact_batches

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from queens.engines.search.problem import Problem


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
        """Fills the rows: it draws their places in the list, and then goes through that again."""
        places = np.random.default_rng(seed).integers(self.count, size=len(solutions))
        rows = np.argsort(places)
        places, passed = places[rows], 0
        for batch in exact_batches(self._problem):
            first, last = places.searchsorted([passed, passed + len(batch)])
            solutions[rows[first:last]] = batch[places[first:last] - passed]
            passed += len(batch)
            if last == len(places):
                return
