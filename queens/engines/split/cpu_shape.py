"""The size of a class's tiles on a CPU, and a model of what a tuple costs in them."""

from __future__ import annotations

from math import ceil

from queens.engines.split.budget import LIST_MARGIN
from queens.engines.split.rules import C
from queens.engines.split.shape import BLOCK, WINDOW, Shape, share_reaching

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.engines.split.budget import Budget
    from queens.engines.split.rules import Rules

MAX_COLUMN_SETS = 256
CYCLES_PER_SECOND = 4e9
TALLY_CYCLES = 2.6, 45.0  # for each pair-table look-up, and for each set of probes and block


class CpuShape(Shape):
    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules)
        self._budget = budget
        summed, counted, width, matches = self.summed, self.counted, self.width, self.matches
        summed_probes, summed_members = self.summed_lists
        counted_probes, counted_members = self.counted_lists
        members = min(budget.tile_members / LIST_MARGIN, 1_300_000 if rules.n <= 22 else 4_000_000)
        probes = min(budget.probes, members / 8)
        most_u = 4 * WINDOW if self.tallied else MAX_COLUMN_SETS
        self.u_sets = _column_sets(min(most_u, probes / summed_probes))
        self.v_sets = _column_sets(
            min(MAX_COLUMN_SETS, probes / max(summed_members, counted_probes))
        )
        u_sets = min(self.u_sets, len(rules.families[self.u_axis].ranks))
        v_sets = min(self.v_sets, len(rules.families[self.v_axis].ranks))
        # Where few pairs fit, the table is seldom read, and may spill out of the cache.
        cells = budget.cache_bytes * (1 if self.tallied else 3)
        by_cache = cells / max(u_sets, WINDOW) / max(v_sets, WINDOW)
        by_memory = members / (v_sets * summed_members + u_sets * counted_members)
        self.most_c_sets = max(1, int(min(by_cache, by_memory)))

        c_sets = self.c_sets(len(rules.families[C].ranks) // 2)
        cycles = 2 + _cycles(counted[0], self.counted_lists, c_sets * u_sets, width, TALLY_CYCLES)
        summing = TALLY_CYCLES if self.tallied else (1.2, 6 + 2.5 * matches)
        cycles += _cycles(summed[0], self.summed_lists, c_sets * v_sets, width, summing)
        self._cycles_per_tuple = cycles
        self._cycles_per_u = 60 * summed[0] + 10 * summed_probes  # to list one set's probes
        self._cycles_per_v = 60 * counted[0] + 10 * counted_probes

    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        u_sets, v_sets = (d_sets, b_sets) if self.light_is_summed else (b_sets, d_sets)
        listing = u_sets * self._cycles_per_u * ceil(v_sets / self.v_sets)
        listing += v_sets * self._cycles_per_v * ceil(u_sets / self.u_sets)
        cycles = u_sets * v_sets * self._cycles_per_tuple + listing / c_sets
        return a_sets * cycles / CYCLES_PER_SECOND

    def room(self, c: int, a: int, u: int, v: int) -> int:
        """The members to make room for in a tile with so many sets on each axis."""
        if c * u * v == 1:
            return self._budget.tile_members
        typical = (c * v + 30) * self.summed_lists[1] + (c * u + 30) * self.counted_lists[1]
        return min(int(LIST_MARGIN * typical) + 20_000, self._budget.tile_members)

    def cautions(self, c: int, a: int, u: int, v: int) -> tuple[float, float]:
        return 0, 0


def _column_sets(limit: float) -> int:
    return int(limit) // WINDOW * WINDOW or max(1, int(limit))


def _cycles(
    probe_queens: int,
    lists: tuple[float, float],
    member_sets: int,
    width: float,
    kernel: tuple[float, float],
) -> float:
    """For one colour of one tuple."""
    per_lookup, per_set = kernel
    blocks = lists[1] / BLOCK
    reaching = share_reaching(probe_queens, blocks * member_sets, width)
    lookups = reaching * lists[0] * ceil(probe_queens / 2)
    return blocks * (per_lookup * lookups + per_set)
