"""Recounts a tiny piece of a board's search by plain depth-first search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from queens.engines.base import Work
from queens.engines.search.numbering import Numbering, attack
from queens.lines import Square

if TYPE_CHECKING:
    from random import Random

OPEN_ROWS = 9
MOST_NODES = 20_000  # about a second


def check_prefix(numbering: Numbering, work: Work, rng: Random) -> tuple[Work, int] | None:
    """A random deep piece of the work and its sum; None if it has none, or that takes too long."""
    boxes = list(numbering.boxes(work.ranges[0]))
    if not boxes:
        return None
    queens, digits = rng.choice(boxes)
    first = sum(
        numbering.columns[depth].tolist().index(column) * numbering.strides[depth]
        for depth, (_, column) in enumerate(queens)
    )
    deepest = min(
        len(numbering.rows), max(len(queens) + 1, len(numbering.open_columns) - OPEN_ROWS)
    )
    for depth in range(len(queens), deepest):
        squares = [(numbering.rows[depth], column) for column in numbering.columns[depth].tolist()]
        safe = [d for d in digits if not any(attack(squares[d], queen) for queen in queens)]
        digit = rng.choice(safe or digits)
        first, queens = first + digit * numbering.strides[depth], (*queens, squares[digit])
        piece = Work(0, range(first, first + numbering.strides[depth]))
        if not safe:
            return piece, 0
        digits = range(len(numbering.columns[min(depth + 1, deepest - 1)]))
    rows = set(numbering.open_columns) - {row for row, _ in queens}
    choices = [[(row, column) for column in numbering.open_columns[row].tolist()] for row in rows]
    for queen in queens:
        choices = _unattacked(choices, queen)
    total = _placements(choices)
    return None if total is None else (piece, total)


def _placements(choices: list[list[Square]]) -> int | None:
    """The ways to take a square from each list, with no two attacking."""
    total, stack = 0, [choices]
    for _ in range(MOST_NODES):
        if not stack:
            return total
        if not (rest := sorted(stack.pop(), key=len)):
            total += 1
        stack += [_unattacked(rest[1:], queen) for squares in rest[:1] for queen in squares]
    return None


def _unattacked(choices: list[list[Square]], queen: Square) -> list[list[Square]]:
    return [[square for square in squares if not attack(square, queen)] for squares in choices]
