"""Proofs by counting that a board has no completion. A search would need ages to find them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from queens import lines
from queens.engines.search.problem import Problem
from queens.kernels.matching import Matching

ROUNDING = 1e-9  # far more than sums of floats lose, so a proof never rests on it


def lines_are_too_few(problem: Problem) -> bool:
    """Whether some rows or columns share fewer lines of another direction than they need."""
    problem.check_fits("proofs")
    return not Matching(problem.remainder, problem.watch).always_exists()


def diagonals_cannot_add_up(problem: Problem) -> bool:
    """With r and c measured from the centre, the free rows and columns fix three totals.

    They are those of r + c, of r - c, and of (r + c)^2 + (r - c)^2 = 2r^2 + 2c^2. Each queen needs
    diagonals of her own, so the least and the greatest free ones bound each total.
    """
    problem.check_fits("proofs")
    n, queens = problem.board.n, problem.free_rows
    free = np.empty(lines.LINES_PER_SIDE * n, np.uint8)
    for stretch in problem.stretches(len(free)):
        free[stretch] = 1
    for stretch in problem.stretches(len(problem.closed)):
        free[problem.closed[stretch]] = 0
    rows, columns = free[:n], free[n : 2 * n]
    diagonals = free[2 * n : 4 * n - 1], free[4 * n + 1 : 6 * n]
    if min(map(np.count_nonzero, diagonals)) < queens:
        return True

    def first_sum(counts: NDArray[np.uint8], start: float, step: int, power: int) -> float:
        """The sum of the first `queens` values; counts[i] of them are (start + i step)^power."""
        total, left = 0.0, queens
        for stretch in problem.stretches(len(counts)):
            taken = np.diff(np.minimum(counts[stretch].cumsum(dtype=np.int64), left), prepend=0)
            values = start + step * np.arange(stretch.start, stretch.stop, dtype=np.float64)
            total += (taken * values**power).sum()
            if not (left := left - taken.sum()):
                break
        return total

    def bounds(counts: NDArray[np.uint8], start: float, power: int) -> NDArray[np.float64]:
        """The least and the greatest such sum, where the values ascend."""
        last = start + len(counts) - 1
        return np.array(
            [first_sum(counts, start, 1, power), first_sum(counts[::-1], last, -1, power)]
        )

    def out_of_reach(total: float, reach: NDArray[np.float64], power: int) -> bool:
        slack = ROUNDING * n ** (power + 1)
        return not reach[0] - slack <= total <= reach[1] + slack

    def by_distance(counts: NDArray[np.uint8]) -> NDArray[np.uint8]:
        folded = counts[n - 1 :] + counts[n - 1 :: -1]
        folded[0] = counts[n - 1]
        return folded

    r, c = (
        [first_sum(side, (1 - n) / 2, 1, power) for power in (1, 2)] for side in (rows, columns)
    )
    sums, differences = (bounds(counts, 1 - n, 1) for counts in diagonals)
    first, second = (bounds(by_distance(counts), 0, 2) for counts in diagonals)
    return (
        out_of_reach(r[0] + c[0], sums, 1)
        or out_of_reach(r[0] - c[0], differences, 1)
        or out_of_reach(2 * (r[1] + c[1]), first + second, 2)
    )
