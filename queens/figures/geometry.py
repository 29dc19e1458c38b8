"""The width of a figure, and the product of two."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import gcd

import numpy as np

from queens import arguments, lines, machine
from queens.board import BYTES_PER_LISTED_SQUARE, Board
from queens.lines import Numbers, Square
from queens.squares import Placement, SquaresLike, as_integers, as_squares, listed

Figure = Board | SquaresLike
Directions = Iterable[str | tuple[int, int]]

NAMED_STEPS = {
    "rows": [lines.STEPS[lines.ROWS]],
    "columns": [lines.STEPS[lines.COLUMNS]],
    "diagonals": lines.STEPS[lines.SUMS :],
}
LONGEST_STEP = 10**6


@dataclass(frozen=True)
class Breach:
    """A line with another number of squares than most have."""

    step: Square
    through: Square
    squares: int
    usual: int


def width(squares: Figure, directions: Directions = lines.STEPS) -> int | None:
    """The w such that each line has 0 or w of the squares, or None. No squares have width 0.

    A direction is "rows", "columns", "diagonals", or a step such as (1, 2).

    >>> block = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> width(block), width(block, directions=["rows", "columns"])
    (None, 2)
    """
    found = measure(squares, directions)
    return None if isinstance(found, Breach) else found


def measure(squares: Figure, directions: Directions = lines.STEPS) -> int | Breach:
    array, steps = _array(squares), _steps(directions)
    tallies = [
        np.unique(_keys(array, step), return_index=True, return_counts=True) for step in steps
    ]
    usual = int(
        np.bincount(np.concatenate([counts for _, _, counts in tallies]), minlength=1).argmax()
    )
    for step, (_, firsts, counts) in zip(steps, tallies, strict=True):
        if (odd := counts != usual).any():
            (through,) = listed(array[:, firsts[odd][:1]])
            return Breach(step, through, int(counts[odd][0]), usual)
    return usual


def compose(f: Figure, g: Figure, directions: Directions = lines.STEPS) -> Placement:
    """A copy of g in place of each square of f. Its width is the product of theirs.

    The copies are spread so far that a line meets two only where it joins their squares of f.

    >>> octagon = [(0, 1), (0, 2), (1, 0), (1, 3), (2, 0), (2, 3), (3, 1), (3, 2)]
    >>> width(compose(octagon, octagon))
    4
    """
    steps, outer, inner = _steps(directions), _array(f), _array(g)
    for name, array in ("f", outer), ("g", inner):
        if not width(array.T, steps):
            raise ValueError(f"{name} is no figure of constant width")
    outer, inner = (array - array.min(axis=1, keepdims=True) for array in (outer, inner))
    spread = 1 + max(int(np.ptp(_keys(inner, step))) for step in steps)
    spread = max(spread, 1 + int(inner.max()))  # with one direction, copies could still overlap
    if (size := spread * int(outer.max()) + int(inner.max()) + 1) > arguments.MAX_SIZE:
        raise ValueError(
            f"their product needs a board of size {size:,}, past {arguments.MAX_SIZE:,}"
        )
    count = outer.shape[1] * inner.shape[1]
    machine.check_fits(count * BYTES_PER_LISTED_SQUARE, f"{count:,} squares")
    return tuple(sorted(listed((spread * outer[:, :, None] + inner[:, None]).reshape(2, -1))))


def _array(figure: Figure) -> Numbers:
    """The figure's rows and columns. It needs no board, so they may be negative."""
    if isinstance(figure, Board):
        return figure.queen_array.astype(np.int64)
    given = as_integers(figure, "squares")
    shift = max(int(given.min(initial=0)), -arguments.MAX_SIZE)
    array: Numbers = as_squares(
        given.astype(object) - shift if shift else given, arguments.MAX_SIZE, "squares"
    )
    return array.astype(np.int64) + shift


def _keys(squares: Numbers, step: Square) -> Numbers:
    """A number for each square, equal for the squares of one line in this direction."""
    keys: Numbers = squares[0] * step[1] - squares[1] * step[0]
    return keys


def _steps(directions: Directions) -> list[Square]:
    steps: list[Square] = []
    for direction in [directions] if isinstance(directions, str) else directions:
        if isinstance(direction, str):
            if direction not in NAMED_STEPS:
                raise ValueError(
                    f"a direction is rows, columns, diagonals or a step, not {direction!r}"
                )
            steps += NAMED_STEPS[direction]
            continue
        step = as_integers(direction, "a step")
        if step.shape != (2,) or not 0 < abs(step).max() <= LONGEST_STEP:
            raise ValueError(
                f"a step is (rows, columns), not both 0 and up to 10^6; not {direction}"
            )
        down, across = step.tolist()
        steps.append((down // gcd(down, across), across // gcd(down, across)))
    if not steps:
        raise ValueError("give at least one direction")
    return steps
