"""Cuts the work of one class into tiles, and into units along the same seams."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

from queens.engines.base import Work
from queens.engines.split.rules import A, B, C, D, Rules
from queens.engines.split.shape import Shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Tile = list[list[int]]  # the ranks on each axis


def replaced(tile: Tile, axis: int, ranks: list[int]) -> Tile:
    """The same tile with other ranks on one axis."""
    return [*tile[:axis], ranks, *tile[axis + 1 :]]


class Tiling:
    """One class of one board, as one kind of processor cuts it up."""

    def __init__(self, rules: Rules, shape_of: Callable[[Rules], Shape]) -> None:
        self.rules, self._shape_of = rules, shape_of

    @cached_property
    def shape(self) -> Shape:
        return self._shape_of(self.rules)

    def seconds(self, work: Work) -> float:
        if not self.rules.is_possible or not (c_ranks := self.rules.kept_c(work.ranges[C])):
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

    def halve(self, work: Work, within_tile: bool = True) -> tuple[Work, Work] | None:
        """Between tiles if there are several. Within one, between its A's."""
        if not self.rules.is_possible or not (c_ranks := self.rules.kept_c(work.ranges[C])):
            return None
        if len(runs := self._c_runs(c_ranks)) > 1:
            return work.cut(C, runs[len(runs) // 2][0])
        ranks = self._kept(work, c_ranks)
        for axis in (self.shape.v_axis, self.shape.u_axis):
            if len(runs := self._column_runs(axis, ranks[axis])) > 1:
                return work.cut(axis, runs[len(runs) // 2][0])
        for axis in (A, C, B, D) if within_tile else ():
            if len(ranks[axis]) > 1:
                return work.cut(axis, ranks[axis][len(ranks[axis]) // 2])
        return None

    def tiles(self, work: Work) -> Iterator[Tile]:
        if not self.rules.is_possible:
            return
        for c_ranks in self._c_runs(self.rules.kept_c(work.ranges[C])):
            ranks = self._kept(work, c_ranks)
            if all(ranks) and not self.shape.tallied:  # where many pairs fit, it trims nothing
                ranks = self._trimmed(ranks)
            if all(ranks):
                for b_ranks in self._column_runs(B, ranks[B]):
                    for d_ranks in self._column_runs(D, ranks[D]):
                        yield from self._ties_apart([ranks[C], ranks[A], b_ranks, d_ranks])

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

    def _ties_apart(self, tile: Tile) -> list[Tile]:
        """Ties on two axes need weights in sixths, and so larger cells. This keeps them few."""
        shape, families = self.shape, self.rules.families
        keys, u_keys = families[shape.v_axis].keys, families[shape.u_axis].keys
        if not shape.parts_ties or all(u_keys[rank] <= tile[C][0] for rank in tile[shape.u_axis]):
            return [tile]
        ranks = sorted(tile[shape.v_axis], key=keys.__getitem__)
        below = bisect_right(ranks, tile[C][0], key=keys.__getitem__)
        if below == len(ranks) or not (cut := below // shape.column_step * shape.column_step):
            return [tile]
        return [replaced(tile, shape.v_axis, part) for part in (ranks[:cut], ranks[cut:])]

    def _trimmed(self, ranks: Tile) -> Tile:
        """Against the best of all the A's, so that units with other A's get the same tiles."""
        rivals = [ranks[C], list(self.rules.families[A].ranks), ranks[B], ranks[D]]
        return self.rules.bounds[self.shape.light_is_summed].trim(ranks, rivals)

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
        """As few runs as the shape allows, of nearly equal length, in whole steps if they fit."""
        most = self.shape.u_sets if axis == self.shape.u_axis else self.shape.v_sets
        if len(ranks) <= most:
            return [ranks]
        step = self.shape.column_step if most >= self.shape.column_step else 1
        steps, runs = -(-len(ranks) // step), -(-len(ranks) // most)
        seams = [steps * run // runs * step for run in range(runs + 1)]
        return [ranks[start:end] for start, end in pairwise(seams)]
