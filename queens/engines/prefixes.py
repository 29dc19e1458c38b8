"""Splits the row-by-row search by its first rows. A prefix has one byte, a column, for each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import exp, gcd

SECONDS_PER_NODE = 3e-10  # of the textbook search, as the pruned vector search covers them
# These are fitted to timings.
TORUS_POWER, TORUS_PACE = 2.1, 0.4
KNIGHTS_SQUARES = 4.5


def children(n: int, prefix: bytes, variant: str = "plain") -> list[bytes]:
    """The prefixes one row longer whose last queen is unattacked, in order."""
    row = len(prefix)
    attacked = {
        column + step * (row - above) for above, column in enumerate(prefix) for step in (-1, 0, 1)
    }
    if variant == "torus":
        attacked = {column % n for column in attacked}
    elif variant == "superqueens":
        for column, across in zip(reversed(prefix), (2, 1), strict=False):
            attacked |= {column - across, column + across}
    return [prefix + bytes([column]) for column in range(n) if column not in attacked]


def is_ruled_out(n: int, variant: str) -> bool:
    """Whether there is no solution by Polya's theorem: a torus needs n to be prime to 6."""
    return variant == "torus" and n > 0 and gcd(n, 6) > 1


def least_extensions(n: int, prefix: bytes) -> Sequence[bytes]:
    """The same solutions, as prefixes long enough to prune by symmetry, less those ruled out."""
    if not prefix:
        return _least_starts(n)
    if prefix == b"\0" and n > 1:
        return _least_starts(n)[: n - 2]
    return [prefix] if 2 * prefix[0] < n else []


@cache
def _least_starts(n: int) -> tuple[bytes, ...]:
    in_corner = (bytes([0, column]) for column in range(2, n))
    others = (bytes([column]) for column in range(1, (n + 1) // 2))
    return (*in_corner, *others) if n > 1 else (bytes(n),)


def unattacked_share(fill: float) -> float:
    """The share of a row's free squares that the diagonals leave, on a board this full."""
    return exp(fill * (0.1 * fill - 2))


def seconds_below(n: int, variant: str = "plain") -> list[float]:
    """A guess at the search time below a prefix, by its length.

    The share of a row's free columns that no diagonal attacks follows the board's fill closely.
    """
    nodes = [1.0]
    for row in reversed(range(n)):
        fill = row / n
        share = (1 - fill) ** TORUS_POWER if variant == "torus" else unattacked_share(fill)
        if variant == "superqueens" and row:
            share *= exp(-KNIGHTS_SQUARES / n)
        nodes.append(1 + (n - row) * share * nodes[-1])
    seconds = SECONDS_PER_NODE * (TORUS_PACE if variant == "torus" else 1)
    return [count * seconds for count in reversed(nodes)]


def rows_for(n: int, seconds: float, variant: str = "plain") -> int:
    """The length of the shortest prefixes whose searches take about this long, or less."""
    return next(rows for rows, below in enumerate(seconds_below(n, variant)) if below <= seconds)
