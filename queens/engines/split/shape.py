"""The size of a class's tiles, and a model of what a tuple costs in them.

Larger tiles sieve better. They are held back by the cache, which should keep the table; by
memory; and by the symmetry rules, since a tile's top C decides how far its other axes reach.
Nothing here can change a sum.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import factorial, prod

from queens.engines.split.rules import B, C, D, Rules

WINDOW = 32  # the kernels take column sets this many at a time
BLOCK = 512
TALLY_FROM = 16  # fitting pairs, between one block and one set's probes


class Shape(ABC):
    """The part that each colour plays in a class's tiles. Each kind of processor sizes them."""

    u_sets: int  # the most in a tile, like the next two
    v_sets: int
    most_c_sets: int
    parts_ties = False  # whether a tile is better off with ties on one column axis, not on both
    column_step = WINDOW  # a tile's column sets are best a multiple of this

    def __init__(self, rules: Rules) -> None:
        self.light_is_summed = rules.dark_queens < rules.light_queens
        self.u_axis, self.v_axis = (D, B) if self.light_is_summed else (B, D)
        dark, light = quarters(rules)
        summed, counted = (light, dark) if self.light_is_summed else (dark, light)
        # The queens of a colour's probes and of its members, and then their lists' lengths.
        self.summed, self.summed_lists = (summed[0][0], summed[1][0]), (summed[0][1], summed[1][1])
        self.counted = counted[0][0], counted[1][0]
        self.counted_lists = counted[0][1], counted[1][1]
        self._all_c_sets = len(rules.families[C].ranks)
        # Tuples past a lower C are wasted work. On one axis alone they are few.
        self.is_cut = sum(family.depends_on_c for family in rules.families[1:]) > 1
        self.width = max(rules.n / 2, 2)
        self.matches = BLOCK * self.summed_lists[0] * chance_of_fit(*self.summed, self.width)
        self.tallied = self.matches >= TALLY_FROM

    @abstractmethod
    def seconds(self, c_sets: int, a_sets: int, b_sets: int, d_sets: int) -> float:
        """Returns the time for one C, whose tile has `c_sets` to share the listing of probes."""

    def c_sets(self, top_rank: int) -> int:
        """Returns how many C's share a tile that reaches up to this rank."""
        return min(self.most_c_sets, self.useful_c_sets(top_rank))

    def useful_c_sets(self, top_rank: int) -> int:
        return 10 + top_rank // 12 if self.is_cut else self._all_c_sets


def quarters(rules: Rules) -> list[list[tuple[int, float]]]:
    """Returns the queens and the typical list length of each quarter.

    The dark colour comes first, and in each colour the probes.
    """
    c, a, b, d = rules.families
    colours = [
        [(a.size, a, b), (c.size, c, d)],
        [(len(a.lines) - a.size, a, d), (len(c.lines) - c.size, c, b)],
    ]
    width, share = max(rules.n / 2, 2), rules.layout.open_share
    return [
        [
            (
                queens,
                max(1.0, list_length(queens, width) * share(rows.lines, columns.lines) ** queens),
            )
            for queens, rows, columns in colour
        ]
        for colour in colours
    ]


def longest_list(rules: Rules) -> float:
    """Returns the typical length of the longest of a class's four kinds of list."""
    return max(length for colour in quarters(rules) for _, length in colour)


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
