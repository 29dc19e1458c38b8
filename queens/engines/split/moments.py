"""Rules out tuples whose lines lie too near the centre to hold their queens.

Measured from the centre, a queen's row r, column c and diagonals r + c and r - c satisfy
(r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2. Summed over one colour's queens, the right side depends on
the lines alone, and the left is least when the queens take the innermost diagonals.
A line's *moment* is the square of twice its distance from the centre.
"""

from __future__ import annotations

from functools import cached_property

from queens.engines.split.rules import Family, Rules


class MomentBound:
    """The bound for the colour with more queens."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        n, dark = rules.n, rules.dark_queens
        self._light = 2 * dark < n
        queens = max(dark, n - dark)
        self._needed = 2 * (
            _innermost(queens, odd=self._light) + _innermost(queens, odd=self._light == bool(n % 2))
        )

    def rules_out_class(self) -> bool:
        reach = 0
        for family in self._rules.families[:2]:  # the columns' families are the rows' again
            taken = len(family.lines) - family.size if self._light else family.size
            reach += 2 * sum(sorted(self._line_moments(family), reverse=True)[:taken])
        return reach < self._needed

    def trim(self, ranks: list[list[int]]) -> list[list[int]]:
        """Of each axis's ranks, those that reach the bound with the best of the other axes."""
        best = [
            max(map(moments.__getitem__, axis))
            for moments, axis in zip(self._moments, ranks, strict=True)
        ]
        slack = sum(best) - self._needed
        return [
            [rank for rank in axis if moments[rank] >= top - slack]
            for moments, axis, top in zip(self._moments, ranks, best, strict=True)
        ]

    @cached_property
    def _moments(self) -> tuple[list[int], ...]:
        odd, even = (self._set_moments(family) for family in self._rules.families[:2])
        return odd, even, even, odd

    def _set_moments(self, family: Family) -> list[int]:
        by_mask = [0]
        for moment in self._line_moments(family):
            by_mask += [total + moment for total in by_mask]
        return [by_mask[~lines if self._light else lines] for lines in family.sets]

    def _line_moments(self, family: Family) -> list[int]:
        return [(2 * line - self._rules.n + 1) ** 2 for line in family.lines]


def _innermost(count: int, *, odd: bool) -> int:
    """The least sum of squares of `count` different integers, all odd or all even."""
    off_centre = count % 2 == odd  # then they cannot lie evenly about zero
    return count * (count * count - 1) // 3 + count * off_centre
