"""The size of a class's tiles on a card, and a model of what a tuple costs there.

The model counts the kernels' operations, in cycles of one of the card's processors. It has not been
compared with a card. It chooses the tiles and sizes the units, and cannot change a sum.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from math import ceil, log2, perm

from queens.engines.cuda import colour, layout, lists
from queens.engines.cuda.counter import PROBE_MARGIN, SHARES
from queens.engines.split.rules import A, C, Rules
from queens.engines.split.shape import (
    Shape,
    chance_of_fit,
    chance_of_peace,
    share_reaching,
)

CACHE_PER_CELL = 12  # bytes: a cell has four, and shares the cache with the lists
MOST_COLUMN_SETS = 512

# In a cycle a processor moves 128 bytes of shared memory, which is one look-up for a whole leaf.
CYCLES_PER_SECOND = 1.5e9
BUILD_CYCLES = 3  # for an entry of the look-up tables: two loads and a store
QUEUE_CYCLES = 3  # for a probe that reaches a leaf: its code and cell are fetched, queued and read
COUNT_CYCLES = 2  # for the 32 population counts of a probe and a leaf
CELL_CYCLES = 1  # to read or add to a cell of the table, which is one sector of the cache
WEIGH_CYCLES = 0.4  # to clear, read and write a cell, in order
STEP_CYCLES = 0.6  # a backtracker's step is 20 instructions, with a quarter of the lanes in use
MEMBER_CYCLES = 4  # to sort and slice one


@dataclass(frozen=True)
class Capacity:
    """What a card offers. The defaults stand for a cluster's cards, which are out of sight."""

    memory: int = 6 << 30
    processors: int = 100
    cache_bytes: int = 48 << 20
    shared_bytes: int = 99 << 10


class ColourCost:
    """One colour of a tile, whose probes and members have so many queens and so long lists."""

    def __init__(
        self,
        queens: tuple[int, int],
        lengths: tuple[float, float],
        width: float,
        filling: bool,
        shared_bytes: int,
    ) -> None:
        self._probe_queens, self._width = queens[0], width
        self._probes, self._members = lengths
        self._fits = self._probes * self._members * chance_of_fit(*queens, width)
        self._dense = filling and colour.is_dense(*queens, width)
        if self._dense:
            self._members = 32 * ceil(self._members / 32)
        paired = colour.is_paired(queens[0], ceil(width), shared_bytes)
        self._lookups = max(1, ceil(queens[0] / 2) if paired else queens[0])
        self._entries = layout.table_bytes(queens[0], ceil(width), paired) // (layout.LEAF // 8)
        self.probe_bytes = lists.list_bytes(queens[0], self._probes)
        self.member_bytes = lists.list_bytes(queens[1], self._members)
        self.probe_listing = _listing(queens[0], width)
        self.member_listing = _listing(queens[1], width) + MEMBER_CYCLES * self._members

    def cycles(self, member_lists: float, probe_lists: float) -> float:
        """Returns the cost of one list of members against one of probes, in a tile of so many."""
        leaves = self._members / layout.LEAF
        building = BUILD_CYCLES * self._entries / probe_lists
        if self._dense:
            counting = self._probes * (self._lookups + COUNT_CYCLES)
            return leaves * (building + counting + 32 * CELL_CYCLES)
        all_leaves = max(1.0, leaves * member_lists)
        filtering = (2 + log2(all_leaves) / layout.BRANCH) / layout.LEAF
        reaching = share_reaching(self._probe_queens, all_leaves, self._width)
        visiting = self._probes * (filtering + reaching * (self._lookups + QUEUE_CYCLES))
        return leaves * (building + visiting) + CELL_CYCLES * self._fits


class CardShape(Shape):
    """Takes, of the tiles that fit the memory and the cache, the one that the model likes best."""

    def __init__(self, rules: Rules, card: Capacity) -> None:
        super().__init__(rules)
        self._card, width, shared = card, self.width, card.shared_bytes
        self._summed = ColourCost(self.summed, self.summed_lists, width, False, shared)
        self._counted = ColourCost(self.counted, self.counted_lists, width, True, shared)
        cs, a_sets, us, vs = (
            len(rules.families[axis].ranks) for axis in (C, A, self.u_axis, self.v_axis)
        )

        def cycles_per_tuple(sets: tuple[int, int]) -> float:
            u, v = min(sets[0], us), min(sets[1], vs)
            c = min(self._fitting_c_sets(u, v), self.useful_c_sets(cs // 2))
            return self._cycles(c, a_sets, u, v) / (u * v) if c else float("inf")

        powers = [1 << bits for bits in range(MOST_COLUMN_SETS.bit_length())]
        self.u_sets, self.v_sets = min(product(powers, powers), key=cycles_per_tuple)
        self.most_c_sets = max(1, self._fitting_c_sets(min(self.u_sets, us), min(self.v_sets, vs)))

    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        u_sets, v_sets = (d_sets, b_sets) if self.light_is_summed else (b_sets, d_sets)
        if not (a_sets and u_sets and v_sets):
            return 0.0
        u_runs, v_runs = ceil(u_sets / self.u_sets), ceil(v_sets / self.v_sets)
        cycles = u_runs * v_runs * self._cycles(c_sets, a_sets, u_sets / u_runs, v_sets / v_runs)
        return cycles / self._card.processors / CYCLES_PER_SECOND

    def _cycles(self, c: int, a: int, u: float, v: float) -> float:
        """Returns one C's share of the cost of a tile with so many sets on each axis."""
        summed, counted = self._summed, self._counted
        for_each_tuple = counted.cycles(c * u, v) + WEIGH_CYCLES + summed.cycles(c * v, u)
        probes = (u * summed.probe_listing + v * counted.probe_listing) / c
        members = v * summed.member_listing + u * counted.member_listing
        return a * (u * v * for_each_tuple + probes) + members

    def _fitting_c_sets(self, u: int, v: int) -> int:
        """Returns how many C's fit beside these column sets, with room for longer lists."""
        summed, counted, room = self._summed, self._counted, self._card.memory // SHARES
        typical = room / PROBE_MARGIN
        if max(u * summed.probe_bytes, v * counted.probe_bytes) > typical:
            return 0
        cells = min(self._card.cache_bytes / CACHE_PER_CELL, room / 4)
        by_memory = typical / max(v * summed.member_bytes, u * counted.member_bytes)
        return int(min(cells / (u * v), by_memory))


def _listing(queens: int, width: float) -> float:
    """Returns the cycles to count one list and then write it. Each step tries one square."""
    tries = (perm(queens, placed + 1) * chance_of_peace(placed, width) for placed in range(queens))
    return 2 * STEP_CYCLES * (1 + sum(tries))
