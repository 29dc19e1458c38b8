"""Proofs by counting that a board has no completion. A search would need ages to find them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from queens import lines
from queens.completion.problem import Problem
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
    free = np.ones(lines.LINES_PER_SIDE * n, np.bool_)
    free[problem.closed] = False
    starts = 0, n, 2 * n, 4 * n + 1
    rows, columns, sums, differences = (
        np.flatnonzero(free[start : start + length]) - (length - 1) / 2
        for start, length in zip(starts, (n, n, 2 * n - 1, 2 * n - 1), strict=True)
    )

    def out_of_reach(total: float, *choices: NDArray[np.floating]) -> bool:
        least = sum(values[:queens].sum() for values in choices)
        most = sum(values[-queens:].sum() for values in choices)
        slack = ROUNDING * sum(abs(values).sum() for values in choices)
        return not least - slack <= total <= most + slack

    return (
        min(len(sums), len(differences)) < queens
        or out_of_reach(rows.sum() + columns.sum(), sums)
        or out_of_reach(rows.sum() - columns.sum(), differences)
        or out_of_reach(
            2 * ((rows**2).sum() + (columns**2).sum()), np.sort(sums**2), np.sort(differences**2)
        )
    )
