"""Counts kings and knights, whose reach is short."""

from __future__ import annotations

from itertools import pairwise, product
from math import comb
from typing import TYPE_CHECKING

from queens import machine
from queens.kernels.frontier import Frontier
from queens.pieces.largest import most

if TYPE_CHECKING:
    from queens.kernels.control import Watch

# The moves to later squares, in reading order.
MOVES = {"king": [(0, 1), (1, -1), (1, 0), (1, 1)], "knight": [(1, -2), (1, 2), (2, -1), (2, 1)]}
REACH = {"king": 1, "knight": 2}
FRONTIER_BITS = 64


def boards_to_search(piece: str, n: int, k: int) -> range:
    """The sizes whose counts give that of size n. Raises ValueError if they are too large."""
    if k == most(piece, n) and n >= 5 and (piece == "knight" or n % 2):
        return range(0)
    # Pieces that attack each other form clusters, each of which fits in (n - a)(n - b) places.
    # So from the largest cluster's size on, the count is a polynomial in n of degree 2k.
    first = max(1, REACH[piece] * (k - 1))
    sizes = range(first, first + 2 * k + 1) if n > first + 2 * k else range(n, n + 1)
    if REACH[piece] * sizes[-1] + 1 > FRONTIER_BITS:
        largest = (FRONTIER_BITS - 1) // REACH[piece]
        raise ValueError(f"{k} {piece}s are counted up to n = {largest}, not {n}")
    return sizes


def count_leapers(piece: str, n: int, k: int, limit: Watch) -> int:
    if not (sizes := boards_to_search(piece, n, k)):
        return 2 - n % 2  # docs/pieces.md has the proofs
    values, total = [_transfer(piece, size, k, limit) for size in sizes], 0
    for order in range(len(sizes)):  # Newton's formula
        total += values[0] * comb(n - sizes[0], order)
        values = [after - before for before, after in pairwise(values)]
    return total


def _transfer(piece: str, n: int, k: int, limit: Watch) -> int:
    words = comb(n * n, min(k, n * n // 2)).bit_length() // 64 + 1
    frontier = Frontier(k, words, machine.usable_memory(), limit)
    for row, column in product(range(n), range(n)):
        attacked = sum(
            1 << (down * n + across - 1)
            for down, across in MOVES[piece]
            if row + down < n and 0 <= column + across < n
        )
        limit.done = (row * n + column) / n**2
        room = _room(piece, n - row - (column == n - 1), n)
        frontier.advance(attacked, k - min(room, n * n - 1 - row * n - column))
    return frontier.total()


def _room(piece: str, rows: int, n: int) -> int:
    """No more pieces than this fit on so many rows."""
    if piece == "king":
        return (rows + 1) // 2 * ((n + 1) // 2)
    return rows * n if rows <= 2 else (rows * n + 1) // 2
