"""Rules out tuples whose lines lie too near the centre to hold their queens.

Measured from the centre, a queen's row r, column c and diagonals r + c and r - c satisfy
(r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2. Summed over one colour's queens, the right side depends on
the lines alone, and the left is least when the queens take the innermost open diagonals.
A line's *moment* is the square of twice its distance from the centre.
"""

from __future__ import annotations

from functools import cached_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.engines.split.families import Family
    from queens.engines.split.layout import Layout


class MomentBound:
    """The bound for one colour of a class."""

    def __init__(self, layout: Layout, families: tuple[Family, ...], light: bool) -> None:
        self._n, self._families, self._light = layout.n, families, light
        queens, directions = sum(map(self._taken, families)) // 2, layout.open_diagonals[light]
        self._needed = (
            2 * sum(sum(squares[:queens]) for squares in directions)
            if queens <= min(map(len, directions))
            else float("inf")
        )

    def rules_out_class(self) -> bool:
        reach = sum(
            sum(sorted(self._line_moments(family), reverse=True)[: self._taken(family)])
            for family in self._families
        )
        return reach < self._needed

    def trim(self, ranks: list[list[int]], rivals: list[list[int]]) -> list[list[int]]:
        """Of each axis's ranks, those that reach the bound with the best `rivals` on the others."""
        best = [
            max(map(moments.__getitem__, axis))
            for moments, axis in zip(self._moments, rivals, strict=True)
        ]
        slack = sum(best) - self._needed
        return [
            [rank for rank in axis if moments[rank] >= top - slack]
            for moments, axis, top in zip(self._moments, ranks, best, strict=True)
        ]

    @cached_property
    def _moments(self) -> list[list[int]]:
        families = self._families
        by_family = {family: self._set_moments(family) for family in set(families)}
        return [by_family[family] for family in families]

    def _taken(self, family: Family) -> int:
        """The number of the family's lines that have a queen of this colour."""
        return len(family.lines) - family.size if self._light else family.size

    def _set_moments(self, family: Family) -> list[int]:
        by_mask = [0]
        for moment in self._line_moments(family):
            by_mask += [total + moment for total in by_mask]
        return [by_mask[~lines if self._light else lines] for lines in family.sets]

    def _line_moments(self, family: Family) -> list[int]:
        return [(2 * line - self._n + 1) ** 2 for line in family.lines]
