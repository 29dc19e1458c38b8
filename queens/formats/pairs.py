"""Boards written as lists of squares: (row, column) pairs, and what is turned into them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from queens.board import Board
from queens.formats.numbers import ALONE, IN_LIST, NumberSection
from queens.formats.source import Contents, part_of
from queens.lines import Numbers

# The fields of a table with a row for each square.
ROW, COLUMN, LINE, NESTING, TITLES, IS_LABELLED = range(6)


def has_pairs(section: NumberSection) -> bool:
    """Whether the rows are pairs, but for a slip."""
    rows = section.first
    is_one_board = len(rows) == 1 and section.source.n in (None, 2)
    return bool(2 * (rows.widths == 2).sum() > len(rows)) and not is_one_board


def is_list(section: NumberSection) -> bool:
    """Whether a board's squares could run on over the lines. They cannot if one line is full."""
    if not has_pairs(section):
        return False
    full = max(2, section.source.n or 2)
    return all(counts.max() < full for counts in _line_counts(section))


def is_list_on_each_line(section: NumberSection) -> bool:
    if not has_pairs(section):
        return False
    texts = [line.text.rstrip() for line in section.sample if not line.is_loose]
    runs_on = all(text.endswith(",") for text in texts[:-1]) and is_list(section)
    return not runs_on and any(counts.max() > 1 for counts in _line_counts(section))


def read_lists(section: NumberSection) -> Contents:
    """Lines of single squares are several boards only where gaps part them n by n."""
    n = section.source.size(section.start)
    return _boards(section, (part for block in _blocks(section) for part in _by_gaps(block, n)))


def read_list_on_each_line(section: NumberSection) -> Contents:
    return _boards(section, _blocks(section, by_line=True))


def _boards(section: NumberSection, blocks: Iterator[Numbers]) -> Contents:
    source = section.source
    n = source.size(section.start)
    base = None
    for block in blocks:
        if base is None:
            base = source.base_of(section.first.values, section.convention)
        if block[0, NESTING] == _EMPTY:
            yield Board(n)
        else:
            yield part_of(n, source.queens(block[:, [ROW, COLUMN]], base, block[:, LINE]))


_EMPTY = -1  # in place of the nesting: a list with no squares


def _blocks(section: NumberSection, by_line: bool = False) -> Iterator[Numbers]:
    """The squares, cut wherever a board certainly starts."""
    held: list[Numbers] = []
    for squares in _squares(section):
        if not len(squares):
            continue
        before = held[-1][-1:] if held else squares[:1]
        starts = np.flatnonzero(_starts(np.concatenate([before, squares]), by_line))
        first, *others = np.split(squares, starts)
        held.append(first)
        for block in others:
            if len(whole := np.concatenate(held)):
                yield whole
            held = [block]
    if held:
        yield np.concatenate(held)


def _starts(squares: Numbers, by_line: bool) -> Numbers:
    """For each square but the first, whether brackets, a title or a label start a board there."""
    before, own = squares[:-1], squares[1:]
    on_new_line = own[:, LINE] != before[:, LINE]
    has_company = np.append(~on_new_line[1:], False)
    is_parted = (own[:, TITLES] != before[:, TITLES]) | (before[:, NESTING] != ALONE)
    is_parted |= on_new_line & (by_line | (has_company & (own[:, IS_LABELLED] > 0)))
    starts: Numbers = np.where(own[:, NESTING] == ALONE, is_parted, own[:, NESTING] != IN_LIST)
    return starts


def _squares(section: NumberSection) -> Iterator[Numbers]:
    for rows in section.batches():
        if (wrong := (rows.widths != 2) & (rows.widths != 0)).any():
            raise section.source.error("expected a row and a column", rows.lines[wrong.argmax()])
        pairs = np.zeros((len(rows), 2), np.int64)
        pairs[rows.widths == 2] = rows.values.reshape(-1, 2)
        nesting = np.where(rows.widths == 2, rows.nesting, _EMPTY)
        yield np.column_stack([pairs, rows.lines, nesting, rows.titles, rows.is_labelled])


def _line_counts(section: NumberSection) -> Iterator[Numbers]:
    """For each run of lines in the sample that nothing else parts, how many squares each has."""
    rows = section.first
    fields = rows.lines, rows.lines, rows.lines, rows.nesting, rows.titles, rows.is_labelled
    squares = np.column_stack(fields)
    for block in np.split(squares, np.flatnonzero(_starts(squares, False)) + 1):
        if block[0, NESTING] == ALONE and block[0, LINE] != block[-1, LINE]:
            yield np.unique(block[:, LINE], return_counts=True)[1]


def _by_gaps(block: Numbers, n: int) -> Iterator[Numbers]:
    gaps = (np.flatnonzero(np.diff(block[:, LINE]) > 1) + 1).tolist()
    is_regular = n > 1 and block[0, NESTING] == ALONE and gaps == [*range(n, len(block), n)]
    for start, stop in pairwise([0, *(gaps if is_regular else []), len(block)]):
        yield block[start:stop]
