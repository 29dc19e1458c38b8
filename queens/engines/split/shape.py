"""The size of a class's tiles, and a model of what a tuple costs in them.

Larger tiles sieve better. They are held back by the cache, which should keep the table; by
memory; and by the symmetry rules, since a tile's top C decides how far its other axes reach.
Nothing here can change a sum.
"""

from __future__ import annotations

from math import ceil, factorial, prod

from queens.engines.split.rules import B, D, Rules

WINDOW = 32  # the kernels take column sets this many at a time
MAX_COLUMN_SETS = 256
BLOCK = 512
CYCLES_PER_SECOND = 4e9
TALLY_CYCLES = 2.6, 45.0  # for each pair-table look-up, and for each set of probes and block
TALLY_FROM = 20  # fitting pairs, between one block and one set's probes


class Room:
    """What a tile may take on one kind of processor."""

    __slots__ = ("cache_bytes", "column_sets", "members", "tallied_sets")

    def __init__(self, cache_bytes: int, members: int, column_sets: int, tallied_sets: int) -> None:
        self.cache_bytes, self.members = cache_bytes, members
        self.column_sets, self.tallied_sets = column_sets, tallied_sets  # the latter, of U alone


def room_on_cpu(n: int, cache_bytes: int) -> Room:
    """Members take about 35 bytes each, and a tile may hold three times the typical number."""
    return Room(cache_bytes, 1_300_000 if n <= 22 else 4_000_000, MAX_COLUMN_SETS, 4 * WINDOW)


class Shape:
    def __init__(self, rules: Rules, room: Room) -> None:
        n, (odd, even, _, _) = rules.n, rules.families
        self.light_is_summed = 2 * rules.dark_queens < n
        self.u_axis, self.v_axis = (D, B) if self.light_is_summed else (B, D)
        dark = even.size, odd.size
        light = len(even.lines) - even.size, len(odd.lines) - odd.size
        summed, counted = (light, dark) if self.light_is_summed else (dark, light)
        self._odd_board = bool(n % 2)
        width = max(n / 2, 2)
        summed_probes, summed_members = (_list_length(queens, width) for queens in summed)
        counted_probes, counted_members = (_list_length(queens, width) for queens in counted)
        matches = BLOCK * summed_probes * chance_of_fit(*summed, width)
        self.tallied = matches >= TALLY_FROM

        members, most_u = room.members, room.tallied_sets if self.tallied else room.column_sets
        self.u_sets = _column_sets(min(most_u, members / 8 / summed_probes))
        self.v_sets = _column_sets(
            min(room.column_sets, members / 8 / max(summed_members, counted_probes))
        )
        u_sets = min(self.u_sets, len(rules.families[self.u_axis].ranks))
        v_sets = min(self.v_sets, len(rules.families[self.v_axis].ranks))
        # Where few pairs fit, the table is seldom read, and may spill out of the cache.
        cells = room.cache_bytes * (1 if self.tallied else 3)
        by_cache = cells / max(u_sets, WINDOW) / max(v_sets, WINDOW)
        by_memory = members / (v_sets * summed_members + u_sets * counted_members)
        self._c_sets = max(1, int(min(by_cache, by_memory)))

        c_sets = self.c_sets(len(odd.ranks) // 2)
        cycles = 2 + _cycles(*counted, c_sets * u_sets, width, TALLY_CYCLES)
        summing = TALLY_CYCLES if self.tallied else (1.2, 6 + 2.5 * matches)
        cycles += _cycles(*summed, c_sets * v_sets, width, summing)
        self._cycles_per_tuple = cycles
        self._cycles_per_u = 60 * summed[0] + 10 * summed_probes  # to list one set's probes
        self._cycles_per_v = 60 * counted[0] + 10 * counted_probes

    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        """For one C, whose tile has `c_sets` of them to share the listing of probes."""
        u_sets, v_sets = (d_sets, b_sets) if self.light_is_summed else (b_sets, d_sets)
        listing = u_sets * self._cycles_per_u * ceil(v_sets / self.v_sets)
        listing += v_sets * self._cycles_per_v * ceil(u_sets / self.u_sets)
        cycles = u_sets * v_sets * self._cycles_per_tuple + listing / c_sets
        return a_sets * cycles / CYCLES_PER_SECOND

    def c_sets(self, top_rank: int) -> int:
        """How many C's share a tile that reaches up to this rank."""
        # Tuples past a lower C are wasted work. An odd board has them on one axis only.
        return self._c_sets if self._odd_board else min(self._c_sets, 10 + top_rank // 12)


def _column_sets(limit: float) -> int:
    return int(limit) // WINDOW * WINDOW or max(1, int(limit))


def _list_length(queens: int, width: float) -> float:
    """Placements on given lines: two queens share a diagonal about 3 times in 2 * width."""
    length: float = factorial(queens) * (1 - 1.5 / width) ** (queens * (queens - 1) / 2)
    return max(length, 1.0)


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
    blocks = _list_length(member_queens, width) / BLOCK
    reaching: float = min(1, 1.5 * (blocks * member_sets) ** (-0.83 * probe_queens / width))
    lookups = reaching * _list_length(probe_queens, width) * ceil(probe_queens / 2)
    return blocks * (per_lookup * lookups + per_set)
