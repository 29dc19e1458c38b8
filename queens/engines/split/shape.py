"""The size of a class's tiles, and a model of what a tuple costs in them.

Larger tiles sieve better. They are held back by the cache, which should keep the table; by
memory; and by the symmetry rules, since a tile's top C decides how far its other axes reach.
Nothing here can change a sum.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import ceil, factorial, prod

from queens.engines.split.rules import B, C, D, Rules

WINDOW = 32  # the kernels take column sets this many at a time
MAX_COLUMN_SETS = 256
BLOCK = 512
CYCLES_PER_SECOND = 4e9
TALLY_CYCLES = 2.6, 45.0  # for each pair-table look-up, and for each set of probes and block
TALLY_FROM = 20  # fitting pairs, between one block and one set's probes


class Shape(ABC):
    """The part that each colour plays in a class's tiles. Each kind of processor sizes them."""

    u_sets: int  # the most in a tile, like the next two
    v_sets: int
    most_c_sets: int

    def __init__(self, rules: Rules) -> None:
        n, (odd, even, _, _) = rules.n, rules.families
        self.light_is_summed = 2 * rules.dark_queens < n
        self.u_axis, self.v_axis = (D, B) if self.light_is_summed else (B, D)
        dark = even.size, odd.size
        light = len(even.lines) - even.size, len(odd.lines) - odd.size
        # The queens of a colour's probes, and of its members.
        self.summed, self.counted = (light, dark) if self.light_is_summed else (dark, light)
        self._odd_board, self._all_c_sets = bool(n % 2), len(odd.ranks)
        self.width = max(n / 2, 2)
        probes = list_length(self.summed[0], self.width)
        self.matches = BLOCK * probes * chance_of_fit(*self.summed, self.width)
        self.tallied = self.matches >= TALLY_FROM

    @abstractmethod
    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        """Returns the time for one C, whose tile has `c_sets` to share the listing of probes."""

    def c_sets(self, top_rank: int) -> int:
        """Returns how many C's share a tile that reaches up to this rank."""
        return min(self.most_c_sets, self.useful_c_sets(top_rank))

    def useful_c_sets(self, top_rank: int) -> int:
        # Tuples past a lower C are wasted work. An odd board has them on one axis only.
        return self._all_c_sets if self._odd_board else 10 + top_rank // 12


class CpuShape(Shape):
    def __init__(self, rules: Rules, cache_bytes: int) -> None:
        super().__init__(rules)
        summed, counted, width, matches = self.summed, self.counted, self.width, self.matches
        summed_probes, summed_members = (list_length(queens, width) for queens in summed)
        counted_probes, counted_members = (list_length(queens, width) for queens in counted)
        # Members take about 35 bytes each, and a tile may hold three times the typical number.
        members = 1_300_000 if rules.n <= 22 else 4_000_000
        most_u = 4 * WINDOW if self.tallied else MAX_COLUMN_SETS
        self.u_sets = _column_sets(min(most_u, members / 8 / summed_probes))
        self.v_sets = _column_sets(
            min(MAX_COLUMN_SETS, members / 8 / max(summed_members, counted_probes))
        )
        u_sets = min(self.u_sets, len(rules.families[self.u_axis].ranks))
        v_sets = min(self.v_sets, len(rules.families[self.v_axis].ranks))
        # Where few pairs fit, the table is seldom read, and may spill out of the cache.
        cells = cache_bytes * (1 if self.tallied else 3)
        by_cache = cells / max(u_sets, WINDOW) / max(v_sets, WINDOW)
        by_memory = members / (v_sets * summed_members + u_sets * counted_members)
        self.most_c_sets = max(1, int(min(by_cache, by_memory)))

        c_sets = self.c_sets(len(rules.families[C].ranks) // 2)
        cycles = 2 + _cycles(*counted, c_sets * u_sets, width, TALLY_CYCLES)
        summing = TALLY_CYCLES if self.tallied else (1.2, 6 + 2.5 * matches)
        cycles += _cycles(*summed, c_sets * v_sets, width, summing)
        self._cycles_per_tuple = cycles
        self._cycles_per_u = 60 * summed[0] + 10 * summed_probes  # to list one set's probes
        self._cycles_per_v = 60 * counted[0] + 10 * counted_probes

    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        u_sets, v_sets = (d_sets, b_sets) if self.light_is_summed else (b_sets, d_sets)
        listing = u_sets * self._cycles_per_u * ceil(v_sets / self.v_sets)
        listing += v_sets * self._cycles_per_v * ceil(u_sets / self.u_sets)
        cycles = u_sets * v_sets * self._cycles_per_tuple + listing / c_sets
        return a_sets * cycles / CYCLES_PER_SECOND


def _column_sets(limit: float) -> int:
    return int(limit) // WINDOW * WINDOW or max(1, int(limit))


def list_length(queens: int, width: float) -> float:
    """Returns the typical number of placements on given lines."""
    return max(factorial(queens) * chance_of_peace(queens, width), 1.0)


def chance_of_peace(queens: int, width: float) -> float:
    """Returns the chance that no two share a diagonal, as a pair does 3 times in 2 * width."""
    return (1 - 1.5 / width) ** (queens * (queens - 1) // 2)


def share_reaching(probe_queens: int, blocks: float, width: float) -> float:
    """Returns the share of the probes that reach each block of a sieve tree with so many."""
    share: float = min(1, 1.5 * blocks ** (-0.83 * probe_queens / width))
    return share


def chance_of_fit(first: int, second: int, width: float) -> float:
    """As if each placement drew its diagonals from the 1.5 * width most used in each direction."""
    return prod(max(0.0, 1 - first / (1.5 * width - i)) for i in range(second)) ** 2


def _cycles(
    probe_queens: int,
    member_queens: int,
    member_sets: int,
    width: float,
    kernel: tuple[float, float],
) -> float:
    """For one colour of one tuple."""
    per_lookup, per_set = kernel
    blocks = list_length(member_queens, width) / BLOCK
    reaching = share_reaching(probe_queens, blocks * member_sets, width)
    lookups = reaching * list_length(probe_queens, width) * ceil(probe_queens / 2)
    return blocks * (per_lookup * lookups + per_set)
