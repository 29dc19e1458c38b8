"""Deals the colour split's work into K shares, for machines that do not talk to each other.

A share depends on the puzzle, I and K alone. Changing anything here needs a new journal format,
since shares computed by different releases must still fit together.
"""

from __future__ import annotations

from queens.engines.base import Work, cut_before
from queens.engines.split.rules import A, B, C, D, Rules

CELL = {C: 32, B: 128, D: 256}  # sets on each axis, doubled until there are few enough cells
CELLS_PER_SHARD = 1024  # in a class, at most
PIECES_PER_SHARD = 256  # in a class, about


# A part, a range of C, and the ranges that A, B and D are cut into for it.
Band = tuple[int, range, list[range], list[range], list[range]]


def deal(all_bands: list[Band], index: int, shards: int) -> list[Work]:
    """Share `index`, from 1 to `shards`, of the work that the bands make up."""
    share, dealt = [], 0
    for part, c, a, b, d in all_bands:
        pieces = len(a) * len(b) * len(d)
        for piece in range((index - 1 - dealt) % shards, pieces, shards):
            cell, turn = divmod(piece, len(a))
            # Each cell starts elsewhere, by the golden ratio, so no share keeps the same A's.
            turn += ((dealt // len(a) + cell) * 40503 % 65536 * len(a)) >> 16
            share.append(Work(part, c, a[turn % len(a)], b[cell // len(d)], d[cell % len(d)]))
        dealt += pieces
    return share


def bands(rules: Rules, whole: Work, shards: int) -> list[Band]:
    """The bands of one class."""
    scale = 1
    while (cells := _cells(whole, scale)) > CELLS_PER_SHARD * shards:
        scale *= 2
    slices = -(-PIECES_PER_SHARD * shards // cells)
    if slices > shards:  # then every share gets the same number from each cell
        slices -= slices % shards
    found: list[Band] = []
    for c in cut_before(whole.ranges[C], rules.kept_c(whole.ranges[C])[:: CELL[C] * scale]):
        key = rules.kept_c(c)[-1] + 1
        a, b, d = (rules.families[axis].kept(whole.ranges[axis], key) for axis in (A, B, D))
        cuts = min(slices, len(a))
        found.append(
            (
                whole.part,
                c,
                cut_before(whole.ranges[A], [a[len(a) * i // cuts] for i in range(cuts)]),
                cut_before(whole.ranges[B], b[:: CELL[B] * scale]),
                cut_before(whole.ranges[D], d[:: CELL[D] * scale]),
            )
        )
    return found


def _cells(whole: Work, scale: int) -> int:
    c, b, d = (-(-len(whole.ranges[axis]) // (sets * scale)) for axis, sets in CELL.items())
    return c * b * d
