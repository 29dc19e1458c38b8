"""Cuts a box into cells, so that each of a set of smaller boxes either covers a cell or misses it.

A cell that none covers is a gap, and one that several cover is an overlap. Plans and shards are
made by cutting, so the cuts can mostly be found again, and then there is a cell for each box.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice, pairwise
from operator import itemgetter

from queens.engines.base import Work
from queens.run.piles import Box, Pile, Row, Store

Cell = tuple[Box, list[Row]]  # with the rows that reach into it

MOST_IN_MEMORY = 50_000  # rows
MOST_SLABS = 64
SAMPLED = 4000  # rows, to place the slabs by


def box_of(work: Work) -> Box:
    return tuple(end for span in work.ranges for end in (span.start, span.stop))


def work_of(part: int, box: Box) -> Work:
    return Work(part, *map(range, box[::2], box[1::2]))


def flawed_cells(box: Box, rows: Pile) -> Iterator[Cell]:
    """The cells that do not have exactly one row. Memory stays bounded however many the rows."""
    if len(rows) <= MOST_IN_MEMORY or not (slabs := _slabs(box, rows)):
        yield from cells(box, list(rows), only_flawed=True)
        return
    while slabs:
        yield from flawed_cells(*slabs.pop())


def cells(box: Box, rows: list[Row], *, only_flawed: bool = False) -> Iterator[Cell]:
    """The cells of `box`. Every row must reach into it, and may reach out of it."""
    size, stack = len(box), [(box, rows, -1)]
    while stack:
        box, rows, seamless = stack.pop()
        if len(rows) > 1 or (rows and rows[0][:size] != box):
            for side in range(0, size, 2):
                if side != seamless and (parts := _cut_between(box, rows, side)):
                    break
            else:
                parts = _cut_through(box, rows)
            if parts:
                stack += parts
                continue
        if len(rows) != 1 or not only_flawed:
            yield box, rows


def _cut_between(box: Box, rows: list[Row], side: int) -> list[tuple[Box, list[Row], int]]:
    """Cuts the axis that starts at `box[side]` wherever that splits no row, if anywhere."""
    rows.sort(key=itemgetter(side))
    far = side + 1
    start, stop = box[side], box[far]
    if rows[-1][side] <= start and rows[-1][far] >= stop:
        return []
    before, after, reach = box[:side], box[far + 1 :], start
    parts: list[tuple[Box, list[Row], int]] = []
    group: list[Row] = []
    for row in rows:
        if row[side] >= reach:
            if group:
                parts.append((before + (start, reach) + after, group, side))  # noqa: RUF005
            start, group = row[side], []
            if start > reach:
                parts.append(((*before, reach, start, *after), [], side))
        group.append(row)
        if row[far] > reach:
            reach = row[far]
    if reach < stop:
        parts.append(((*before, reach, stop, *after), [], side))
        stop = reach
    if parts:
        parts.append((before + (start, stop) + after, group, side))  # noqa: RUF005
    return parts


def _cut_through(box: Box, rows: list[Row]) -> list[tuple[Box, list[Row], int]]:
    """Cuts at the middle edge of the rows, on the first axis that has one inside the box."""
    for side in range(0, len(box), 2):
        start, stop = box[side : side + 2]
        ends = (end for row in rows for end in row[side : side + 2])
        if edges := sorted(end for end in ends if start < end < stop):
            at = edges[len(edges) // 2]
            return [
                (_along(box, side, start, at), [row for row in rows if row[side] < at], -1),
                (_along(box, side, at, stop), [row for row in rows if row[side + 1] > at], -1),
            ]
    return []


def _slabs(box: Box, rows: Pile) -> list[tuple[Box, Pile]]:
    """Deals the rows into slabs of the axis that spreads them best; none if no axis does.

    A row that crosses a cut goes into both slabs.
    """
    sample = list(islice(rows, 0, None, len(rows) // SAMPLED + 1))
    wanted = min(MOST_SLABS, 2 * len(rows) // MOST_IN_MEMORY + 1)

    def cuts_on(side: int) -> list[int]:
        starts = sorted(row[side] for row in sample)
        return sorted({at for at in starts[:: len(starts) // wanted + 1] if at > box[side]})

    def crowding(side: int) -> int:
        cuts = cuts_on(side)
        loads = [0] * (len(cuts) + 1)
        for row in sample:
            for slab in range(bisect_right(cuts, row[side]), bisect_left(cuts, row[side + 1]) + 1):
                loads[slab] += 1
        return sum(load * load for load in loads)

    side = min(range(0, len(box), 2), key=crowding)
    if crowding(side) >= len(sample) ** 2:
        return []
    cuts = cuts_on(side)
    store = Store(rows.poll, len(cuts) + 1)
    piles = [Pile(store) for _ in range(len(cuts) + 1)]
    for row in rows:
        for pile in piles[bisect_right(cuts, row[side]) : bisect_left(cuts, row[side + 1]) + 1]:
            pile.append(row)
    spans = pairwise([box[side], *cuts, box[side + 1]])
    return [(_along(box, side, *span), pile) for span, pile in zip(spans, piles, strict=True)]


def _along(box: Box, side: int, start: int, stop: int) -> Box:
    return (*box[:side], start, stop, *box[side + 2 :])
