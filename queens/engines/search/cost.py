"""Models of a search's time, for choosing between it and the colour split."""

from __future__ import annotations

from typing import TYPE_CHECKING

from queens.engines.prefixes import SECONDS_PER_NODE, unattacked_share

if TYPE_CHECKING:
    from queens.puzzle import Puzzle

SPLIT_SECONDS = 1e-3, 3e-11  # to start, and for each 4^f / f on a board with f free rows
MEAN_DIAGONAL = 2 / 3  # through a random square, as a share of n


def seconds_by_rows(n: int, open_squares: list[int] | list[float]) -> float:
    """For free rows with so many squares. Each queen takes a share of every later row."""
    nodes = 1.0
    for placed, squares in reversed(list(enumerate(open_squares))):
        free_columns = 1 - placed / len(open_squares)
        nodes = 1 + nodes * squares * free_columns * unattacked_share(placed / n)
    return nodes * SECONDS_PER_NODE


def looks_tight(puzzle: Puzzle) -> bool:
    """Whether the search would beat the split, if what is given and banned lay at random."""
    n, free = puzzle.n, puzzle.n - puzzle.queen_count
    squares = free * (1 - puzzle.blocked_count / n**2)
    for banned in puzzle.sums, puzzle.differences:
        squares *= max(0, 1 - MEAN_DIAGONAL * (puzzle.queen_count + len(banned)) / n)
    start, each = SPLIT_SECONDS
    return seconds_by_rows(n, [squares] * free) < start + each * 4.0**free / free
