"""A guess at the time of any piece of a half-turn count. It steers plans, and changes no sum."""

from itertools import product
from math import exp, prod, sqrt

PARITIES = 0x555555, 0xAAAAAA  # the even lines and the odd lines
SIZE_VARIANCE = 3.0  # of the number of dark queens, among all the placements
LEAST_DENSITY = 0.05  # even a tile with no placement takes time


def seconds(n: int, a: range, b: range, *, complemented: bool) -> float:
    """One core's time for these ranges of row sets and column sets."""
    every, past_28 = range(1 << (n // 2)), n // 2 - 14
    density = _density(n, a, b, complemented) / _density(n, every, every, False) + LEAST_DENSITY
    each_pair = 1.75e-9 * 1.42**past_28 * 1.034 ** (past_28**2)  # fitted to n = 22 to 44
    return _kept_pairs(a, b) * density * each_pair * (0.35 if n % 2 else 1)


def _density(n: int, a: range, b: range, complemented: bool) -> float:
    """A guess at the placements for each pair of sets from the ranges, up to a constant factor.

    They need sets of one size, or on an odd board of one size in each parity, and are most if
    that is half the lines. So it is the overlap of normal curves: that one, and one for each size.
    """
    groups = PARITIES if n % 2 else (PARITIES[0] | PARITIES[1],)
    curves = [(0.0, SIZE_VARIANCE / len(groups) ** 2)]
    for (span, sign), group in product(((a, 1), (b, -1 if complemented else 1)), groups):
        free = (1 << (span.start ^ (span.stop - 1)).bit_length()) - 1
        fixed = ((1 << (n // 2)) - 1) & group & ~free
        excess = (span.start & fixed).bit_count() - fixed.bit_count() / 2
        excess += 0.5 if n % 4 == 3 and group == PARITIES[1] else 0  # it has one line fewer
        curves.append((sign * excess, (free & group).bit_count() / 4 + 0.1))
    precision = sum(1 / variance for _, variance in curves)
    centre = sum(mean / variance for mean, variance in curves) / precision
    distance = sum((mean - centre) ** 2 / variance for mean, variance in curves)
    return exp(-distance / 2) / sqrt(precision * prod(variance for _, variance in curves))


def _kept_pairs(a: range, b: range) -> int:
    """The number of pairs from the two ranges with B <= A."""

    def below(a_stop: int, b_stop: int) -> int:
        side = min(a_stop, b_stop)
        return side * a_stop - side * (side - 1) // 2

    inside = below(a.stop, b.stop) + below(a.start, b.start)
    return inside - below(a.start, b.stop) - below(a.stop, b.start)
