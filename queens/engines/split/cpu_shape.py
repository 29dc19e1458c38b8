"""The size of a class's tiles on a CPU, and a model of what a tuple costs in them.

The constants are fitted to a Zen 5.
"""

from __future__ import annotations

from math import ceil

from queens.engines.split.budget import LIST_MARGIN
from queens.engines.split.rules import B, C, D
from queens.engines.split.shape import BLOCK, WINDOW, Shape, chance_of_fit, share_reaching

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.engines.split.budget import Budget
    from queens.engines.split.rules import Rules

MOST_COLUMN_SETS = 256
MOST_CELLS = 1 << 21  # in the table, as ext/split/table.pxi has it
MOST_MEMBERS = 80_000_000  # each doubling gains a fifth at best, and these take seconds to load
MOST_PROBES = 1_200_000
# The typical counts up to which bytes hold them: as they are, and weighted in halves and in sixths.
BYTE_CELLS_UP_TO, HALVES_FIT_UP_TO, SIXTHS_FIT_UP_TO = 20, 12, 3
CYCLES_PER_SECOND = 4e9
TALLY_CYCLES = 1.5, 60.0  # for each pair-table look-up, and for each set of probes and block
# How hard to sieve (ext/split/grouping.pxi), by the cycles that will be spent on each member.
CAUTIONS = (10_000, 1.7), (3_000, 2.2), (0, 0.0)


class CpuShape(Shape):
    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules)
        self.budget = budget
        summed_probes, summed_members = self.summed_lists
        counted_probes, counted_members = self.counted_lists
        counts = counted_probes * counted_members * chance_of_fit(*self.counted, self.width)
        # A symmetry leaves a tile about half of an axis's sets.
        least_sets = 2 * WINDOW if len(rules.layout.symmetries) > 1 else WINDOW
        fills_lines = all(len(rules.families[axis].ranks) > least_sets for axis in (B, D))
        self.cell_size = 1 if counts <= BYTE_CELLS_UP_TO and fills_lines else 2
        self.column_step = 2 * WINDOW // self.cell_size
        # Where the counts are small, the table's cost outweighs what a larger sieve would gain.
        gains_little = self.tallied and self.cell_size == 1 and counts < HALVES_FIT_UP_TO
        self.parts_ties = gains_little and counts > SIXTHS_FIT_UP_TO

        members = min(budget.tile_members / LIST_MARGIN, MOST_MEMBERS)
        probes = min(budget.probes, MOST_PROBES, members / 8)
        most_u = MOST_COLUMN_SETS // self.cell_size if self.tallied else MOST_COLUMN_SETS
        self.u_sets = self._column_sets(min(most_u, probes / summed_probes))
        self.v_sets = self._column_sets(
            min(MOST_COLUMN_SETS, probes / max(summed_members, counted_probes))
        )
        u_sets, v_sets = (
            min(most, len(rules.families[axis].ranks))
            for most, axis in ((self.u_sets, self.u_axis), (self.v_sets, self.v_axis))
        )
        cells = min(MOST_CELLS, budget.cache_bytes * (1 if gains_little else 2))
        by_cache = cells / self._whole_lines(u_sets) / self._whole_lines(v_sets)
        by_memory = members / (v_sets * summed_members + u_sets * counted_members)
        self.most_c_sets = max(1, int(min(by_cache, by_memory)))

        c_sets = self.c_sets(len(rules.families[C].ranks) // 2)
        summing = TALLY_CYCLES if self.tallied else (1.2, 6 + 2.5 * self.matches)
        self._colour_cycles = (
            self._cycles(self.counted[0], self.counted_lists, c_sets * u_sets, TALLY_CYCLES),
            self._cycles(self.summed[0], self.summed_lists, c_sets * v_sets, summing),
        )
        self._cycles_per_u = 60 * self.summed[0] + 10 * summed_probes  # to list one set's probes
        self._cycles_per_v = 60 * self.counted[0] + 10 * counted_probes

    def useful_c_sets(self, top_rank: int) -> int:
        return 8 + top_rank // 20 if self.is_cut else super().useful_c_sets(top_rank)

    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        u_sets, v_sets = (d_sets, b_sets) if self.light_is_summed else (b_sets, d_sets)
        listing = u_sets * self._cycles_per_u * ceil(v_sets / self.v_sets)
        listing += v_sets * self._cycles_per_v * ceil(u_sets / self.u_sets)
        cycles = u_sets * v_sets * (1 + sum(self._colour_cycles)) + listing / c_sets
        return a_sets * cycles / CYCLES_PER_SECOND

    def room(self, c: int, u: int, v: int) -> int:
        """Returns the members to make room for in a tile with so many sets on each axis."""
        if c * u * v == 1:
            return self.budget.tile_members
        typical = (c * v + 30) * self.summed_lists[1] + (c * u + 30) * self.counted_lists[1]
        return min(int(LIST_MARGIN * typical) + 20_000, self.budget.tile_members)

    def cautions(self, a: int, u: int, v: int) -> tuple[float, float]:
        """Returns how hard to sieve the counted and the summed colour, for so many A's."""
        counted, summed = (
            next(caution for least, caution in CAUTIONS if a * sets * cycles >= least * lists[1])
            for sets, cycles, lists in zip(
                (v, u), self._colour_cycles, (self.counted_lists, self.summed_lists), strict=True
            )
        )
        return counted, summed

    def _column_sets(self, limit: float) -> int:
        return int(limit) // self.column_step * self.column_step or max(1, int(limit))

    def _whole_lines(self, sets: int) -> int:
        return ceil(sets / self.column_step) * self.column_step

    def _cycles(
        self, queens: int, lists: tuple[float, float], member_sets: int, kernel: tuple[float, float]
    ) -> float:
        """For one colour of one tuple, whose probes have so many `queens`."""
        per_lookup, per_set = kernel
        blocks = lists[1] / BLOCK
        reaching = share_reaching(queens, blocks * member_sets, self.width)
        return blocks * (per_lookup * reaching * lists[0] * ceil(queens / 2) + per_set)
