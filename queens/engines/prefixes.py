"""Splits the row-by-row search by its first rows. A prefix has one byte, a column, for each."""

from __future__ import annotations

from math import exp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SECONDS_PER_NODE = 3.5e-10  # of the textbook search, as the pruned vector search covers them


def children(n: int, prefix: bytes) -> list[bytes]:
    """The prefixes one row longer whose last queen is unattacked, in order."""
    row = len(prefix)
    attacked = {
        column + step * (row - above) for above, column in enumerate(prefix) for step in (-1, 0, 1)
    }
    return [prefix + bytes([column]) for column in range(n) if column not in attacked]


def extensions(n: int, prefix: bytes, rows: int) -> Iterator[bytes]:
    """The valid prefixes of at least `rows` rows that start with this one, in order."""
    if len(prefix) >= min(rows, n):
        yield prefix
    else:
        for child in children(n, prefix):
            yield from extensions(n, child, rows)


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
