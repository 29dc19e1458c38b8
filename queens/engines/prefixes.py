"""Splits the row-by-row search by its first rows. A prefix has one byte, a column, for each."""

from __future__ import annotations

from math import exp

SECONDS_PER_NODE = 4e-10  # of the textbook search, as the pruned vector search covers them


def children(n: int, prefix: bytes) -> list[bytes]:
    """The prefixes one row longer whose last queen is unattacked, in order."""
    row = len(prefix)
    attacked = {
        column + step * (row - above) for above, column in enumerate(prefix) for step in (-1, 0, 1)
    }
    return [prefix + bytes([column]) for column in range(n) if column not in attacked]


def least_extensions(n: int, prefix: bytes) -> list[bytes]:
    """The same solutions, as prefixes long enough to prune by symmetry, less those ruled out."""
    if not prefix and n > 1:
        return [
            *least_extensions(n, b"\0"),
            *(bytes([column]) for column in range(1, (n + 1) // 2)),
        ]
    if not prefix:
        return [bytes(n)]
    if prefix == b"\0" and n > 1:
        return [bytes([0, column]) for column in range(2, n)]
    return [prefix] if 2 * prefix[0] < n else []


def seconds_below(n: int) -> list[float]:
    """A guess at the search time below a prefix, by its length.

    The share of a row's free columns that no diagonal attacks follows the board's fill closely.
    """
    nodes = [1.0]
    for row in reversed(range(n)):
        nodes.append(1 + (n - row) * exp(row / n * (0.1 * row / n - 2)) * nodes[-1])
    return [count * SECONDS_PER_NODE for count in reversed(nodes)]


def rows_for(n: int, seconds: float) -> int:
    """The length of the shortest prefixes whose searches take about this long, or less."""
    return next(rows for rows, below in enumerate(seconds_below(n)) if below <= seconds)
