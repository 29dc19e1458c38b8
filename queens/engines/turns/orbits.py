"""Symmetric solutions in plain Python, on the whole board. The kernels use none of this.

A queen's *orbit* is she and her images under the turn. Two queens of an orbit on a main diagonal
attack each other, so those diagonals are free for the centre queen of an odd board.
"""

from __future__ import annotations

from math import exp

from queens.puzzle import TURNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from queens.puzzle import Puzzle, Square

LARGEST = {"half": 44, "quarter": 64}
MOST_NODES = 150_000  # of a plain count: about half a second
THINNING = 2.1  # how fast the diagonals close a row's squares as the board fills
SECONDS_PER_NODE = 1.2e-8


def is_turned(puzzle: Puzzle, turn: str) -> bool:
    """Whether the puzzle is the n-queens problem with this turn imposed, and nothing else."""
    return puzzle.turn == turn and puzzle.is_open and puzzle.variant == "plain"


def orbit_lines(n: int, turn: str, square: Square) -> int | None:
    """A bit for each line that the square's orbit takes; None if its queens attack each other."""
    (row, column), taken = square, 0
    for _ in range(TURNS[turn]):
        numbers = row, column, row + column, row - column + n - 1
        lines = sum(1 << (4 * number + direction) for direction, number in enumerate(numbers))
        if lines & taken:
            return None
        taken |= lines
        row, column = (n - 1 - row, n - 1 - column) if turn == "half" else (column, n - 1 - row)
    return taken


def count_orbits(n: int, turn: str, choices: Iterable[list[Square]], weight: int) -> int | None:
    """`weight` times the ways to take one orbit from each choice of squares, with no attack.

    The squares of a choice share a row. It is passed over if another orbit fills that row.
    Returns None if that takes too long.
    """
    rows = []  # each row's line, and the lines of each of its open orbits
    for squares in choices:
        orbits = (orbit_lines(n, turn, square) for square in squares)
        rows.append((1 << (4 * squares[0][0]) if squares else 0, list(filter(None, orbits))))
    total, stack = 0, [rows] if weight else []
    for _ in range(MOST_NODES):
        if not stack:
            return weight * total
        if not (rows := stack.pop()):
            total += 1
            continue
        (_line, fewest), *rest = sorted(rows, key=lambda row: len(row[1]))
        stack += (
            [
                (line, [lines for lines in orbits if not lines & taken])
                for line, orbits in rest
                if not line & taken
            ]
            for taken in fewest
        )
    return None


def seconds_below(n: int, turn: str) -> list[float]:
    """A guess at the time that listing takes below a prefix, by its length."""
    half, nodes = n // 2, [1.0]
    for row in reversed(range(half)):
        choices = 2 * (half - row) * exp(-THINNING * row / half)
        nodes.append(1 + choices ** (2 / TURNS[turn]) * nodes[-1])
    return [count * SECONDS_PER_NODE for count in reversed(nodes)]
