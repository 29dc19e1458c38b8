"""Counts the placements of k pieces of which none attacks another."""

from __future__ import annotations

from math import comb, perm
from typing import TYPE_CHECKING, SupportsIndex

from queens import arguments, kernels
from queens.count import count as count_solutions
from queens.pieces.largest import most
from queens.pieces.leapers import MOVES, boards_to_search, count_leapers
from queens.watching import Progress, watch

if TYPE_CHECKING:
    from queens.kernels.control import Watch

LARGEST_BOARD = 10_000
LARGEST_FOR_QUEENS = 64


def count(
    piece: str,
    n: SupportsIndex,
    k: SupportsIndex | None = None,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of ways to place k of the piece, by default the most that fit.

    After `timeout` seconds it raises TimeoutError.
    """
    (n, k), limit = checked_sizes(piece, n, k), watch(timeout, progress)
    if k > most(piece, n):
        return 0
    if k <= 1:
        return comb(n * n, k)
    match piece:
        case "rook":
            return comb(n, k) * perm(n, k)
        case "bishop":
            return _bishops(n, k, limit)
        case "queen" if k == n:
            return count_solutions(n, timeout=timeout, progress=progress)
        case "queen":
            return _queens(n, k, limit)
    return count_leapers(piece, n, k, limit)


def checked_sizes(piece: str, n: SupportsIndex, k: SupportsIndex | None) -> tuple[int, int]:
    """The n and k of a count, as integers. Raises ValueError if they are past its limits."""
    n = arguments.whole_number(n, "n", 0, LARGEST_BOARD)
    largest = most(piece, n)
    k = largest if k is None else arguments.whole_number(k, "k", 0)
    if piece == "queen" and k == n:
        arguments.board_size(n)
    elif piece == "queen" and 2 < k < n and n > LARGEST_FOR_QUEENS:
        raise ValueError(
            f"three queens or more are counted up to n = {LARGEST_FOR_QUEENS}, not {n}"
        )
    elif piece in MOVES and 1 < k <= largest:
        boards_to_search(piece, n, k)
    return n, k


def _bishops(n: int, k: int, limit: Watch) -> int:
    """The placements of k bishops, from those of each number on each colour.

    The diagonals of one colour, from the shortest up, each cross all that the last one did.
    """
    ways = []
    for colour in range(2):
        by_count = [1]
        for length in sorted(n - abs(offset) for offset in range(1 - n + colour, n, 2)):
            added = [0] + [(length - placed) * before for placed, before in enumerate(by_count[:k])]
            by_count = [old + new for old, new in zip([*by_count, 0], added, strict=False)]
            limit.done = (colour + (length / n) ** 3) / 2
            limit.poll()
        ways.append(dict(enumerate(by_count)))
    total = 0
    for placed, dark in ways[0].items():
        total += dark * ways[1].get(k - placed, 0)
        limit.poll()
    return total


def _queens(n: int, k: int, limit: Watch) -> int:
    if k == 2:  # all pairs, less those on a row, a column or a diagonal
        return comb(n * n, 2) - 2 * n * comb(n, 2) - 2 * (comb(n, 2) + 2 * comb(n, 3))
    total, half = 0, (n + 1) // 2
    for rows in range(n - 1, k - 2, -1):  # below the first queen
        for column in range(half):
            below = kernels.fewer_queens.count_below_queen(n, rows, column, k - 1, limit)
            total += below * (1 if 2 * column == n - 1 else 2)
            limit.done += comb(rows, k - 1) / comb(n, k) / half
    return total
