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


def deal(classes: list[tuple[Rules, Work]], index: int, shards: int) -> list[Work]:
    """Share `index`, from 1 to `shards`, of the classes' whole work."""
    share, dealt = [], 0
    for rules, whole in classes:
        for c, a, b, d in _bands(rules, whole, shards):
            pieces = len(a) * len(b) * len(d)
            for piece in range((index - 1 - dealt) % shards, pieces, shards):
                cell, turn = divmod(piece, len(a))
                # Each cell starts elsewhere, by the golden ratio, so no share keeps the same A's.
                turn += ((dealt // len(a) + cell) * 40503 % 65536 * len(a)) >> 16
                ranges = c, a[turn % len(a)], b[cell // len(d)], d[cell % len(d)]
                share.append(Work(whole.part, *ranges))
            dealt += pieces
    return share


def _bands(
    rules: Rules, whole: Work, shards: int
) -> list[tuple[range, list[range], list[range], list[range]]]:
    """Each range of C, with the ranges that A, B and D are cut into for it."""
    scale = 1
    while (cells := _cells(whole, scale)) > CELLS_PER_SHARD * shards:
        scale *= 2
    slices = -(-PIECES_PER_SHARD * shards // cells)
    if slices > shards:  # then every share gets the same number from each cell
        slices -= slices % shards
    bands = []
    for c in cut_before(whole.ranges[C], rules.kept_c(whole.ranges[C])[:: CELL[C] * scale]):
        key = rules.kept_c(c)[-1] + 1
        a, b, d = (rules.families[axis].kept(whole.ranges[axis], key) for axis in (A, B, D))
        cuts = min(slices, len(a))
        bands.append(
            (
                c,
                cut_before(whole.ranges[A], [a[len(a) * i // cuts] for i in range(cuts)]),
                cut_before(whole.ranges[B], b[:: CELL[B] * scale]),
                cut_before(whole.ranges[D], d[:: CELL[D] * scale]),
            )
        )
    return bands


def _cells(whole: Work, scale: int) -> int:
    c, b, d = (-(-len(whole.ranges[axis]) // (sets * scale)) for axis, sets in CELL.items())
    return c * b * d
