"""Cuts the work of one class into tiles, and into units along the same seams."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from queens.engines.base import Work
from queens.engines.split.moments import MomentBound
from queens.engines.split.rules import A, B, C, D, Rules
from queens.engines.split.shape import WINDOW, Shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Tile = list[list[int]]  # the ranks on each axis


class Tiling:
    """One class of one board, as one kind of processor cuts it up."""

    def __init__(self, rules: Rules, shape_of: Callable[[Rules], Shape]) -> None:
        self.rules, self._shape_of = rules, shape_of
        self._bounds = [MomentBound(rules, light) for light in (False, True)]
        self.is_possible = not any(bound.rules_out_class() for bound in self._bounds)

    @cached_property
    def shape(self) -> Shape:
        return self._shape_of(self.rules)

    def seconds(self, work: Work) -> float:
        if not self.is_possible or not (c_ranks := self.rules.kept_c(work.ranges[C])):
            return 0.0
        sampled = c_ranks[:: -max(1, len(c_ranks) // 8)]  # the top one keeps the most
        axes = list(zip(self.rules.families, work.ranges, strict=True))[1:]
        seconds = sum(
            self.shape.seconds(
                min(len(c_ranks), self.shape.c_sets(c)),
                *(family.count(span, c + 1) for family, span in axes),
            )
            for c in sampled
        )
        return seconds / len(sampled) * len(c_ranks)

    def halve(self, work: Work) -> tuple[Work, Work] | None:
        """Between tiles if there are several. Within one, between its A's."""
        if not self.is_possible or not (c_ranks := self.rules.kept_c(work.ranges[C])):
            return None
        if len(runs := self._c_runs(c_ranks)) > 1:
            return work.cut(C, runs[len(runs) // 2][0])
        ranks = self._kept(work, c_ranks)
        for axis in (self.shape.v_axis, self.shape.u_axis):
            if len(runs := self._column_runs(axis, ranks[axis])) > 1:
                return work.cut(axis, runs[len(runs) // 2][0])
        for axis in (A, C, B, D):
            if len(ranks[axis]) > 1:
                return work.cut(axis, ranks[axis][len(ranks[axis]) // 2])
        return None

    def tiles(self, work: Work) -> Iterator[Tile]:
        if not self.is_possible:
            return
        for c_ranks in self._c_runs(self.rules.kept_c(work.ranges[C])):
            ranks = self._kept(work, c_ranks)
            if all(ranks) and not self.shape.tallied:  # where many pairs fit, it trims nothing
                ranks = self._trimmed(ranks)
            if all(ranks):
                for b_ranks in self._column_runs(B, ranks[B]):
                    for d_ranks in self._column_runs(D, ranks[D]):
                        yield [ranks[C], ranks[A], b_ranks, d_ranks]

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """Those of A, C, U and V."""
        axes = A, C, self.shape.u_axis, self.shape.v_axis
        return tuple(self.rules.families[axis].lines for axis in axes)

    def packed(self, tile: Tile) -> tuple[bytes, bytes, bytes]:
        """The summed colour's sets of C, U and V, in the form that the kernels read."""
        families, shape = self.rules.families, self.shape
        c, u, v = (
            families[axis].packed(tile[axis], shape.light_is_summed)
            for axis in (C, shape.u_axis, shape.v_axis)
        )
        return c, u, v

    def packed_a(self, ranks: list[int]) -> bytes:
        """The same for some sets of A."""
        return self.rules.families[A].packed(ranks, self.shape.light_is_summed)

    def _trimmed(self, ranks: Tile) -> Tile:
        """Against the best of all the A's, so that units with other A's get the same tiles."""
        rivals = [ranks[C], list(self.rules.families[A].ranks), ranks[B], ranks[D]]
        return self._bounds[self.shape.light_is_summed].trim(ranks, rivals)

    def _kept(self, work: Work, c_ranks: list[int]) -> Tile:
        families, c_key = self.rules.families, c_ranks[-1] + 1
        return [c_ranks, *(families[axis].kept(work.ranges[axis], c_key) for axis in (A, B, D))]

    def _c_runs(self, c_ranks: list[int]) -> list[list[int]]:
        """Cut from the top, so that either side of a seam is cut the same way on its own."""
        runs, end = [], len(c_ranks)
        while end:
            start = max(0, end - self.shape.c_sets(c_ranks[end - 1]))
            runs.append(c_ranks[start:end])
            end = start
        return runs[::-1]

    def _column_runs(self, axis: int, ranks: list[int]) -> list[list[int]]:
        """As few runs as the shape allows, of nearly equal length, in whole windows if they fit."""
        most = self.shape.u_sets if axis == self.shape.u_axis else self.shape.v_sets
        if len(ranks) <= most:
            return [ranks]
        step = WINDOW if most >= WINDOW else 1
        steps, runs = -(-len(ranks) // step), -(-len(ranks) // most)
        seams = [steps * run // runs * step for run in range(runs + 1)]
        return [ranks[start:end] for start, end in pairwise(seams)]
