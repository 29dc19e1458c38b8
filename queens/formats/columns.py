"""Boards written as a column for each row, and as grids of 0 and 1."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, groupby, pairwise

import numpy as np

from queens.board import Board
from queens.formats.grid import boards_of_rows, read_grids
from queens.formats.headers import LONGEST_HEADER
from queens.formats.numbers import ALONE, NumberSection
from queens.formats.pairs import has_pairs
from queens.formats.source import Contents, Source, spelled
from queens.lines import Numbers

Table = tuple[Numbers, Numbers]  # rows of one width, and their lines


def is_columns(section: NumberSection) -> bool:
    others = is_sheet, is_matrix, is_wrapped, has_pairs
    return not any(recognises(section) for recognises in others)


def is_sheet(section: NumberSection) -> bool:
    return section.is_sheet


def is_matrix(section: NumberSection) -> bool:
    rows = section.first
    could_be_pairs = has_pairs(section) and (len(rows) != 2 or section.source.n not in (None, 2))
    return len(rows) > 1 and rows.widths.max() > 1 and rows.is_binary() and not could_be_pairs


def is_wrapped(section: NumberSection) -> bool:
    """Whether one board runs down a column, or over several lines that are no boards themselves."""
    rows = section.first
    if len(rows) < 2 or not rows.widths.all() or has_pairs(section) or is_matrix(section):
        return False
    is_cut = not section.is_whole and np.median(rows.values[::97]) > rows.widths.max()
    return bool((rows.widths == 1).all() or is_cut or is_permutation(rows.values))


def is_table(section: NumberSection) -> bool:
    """Whether the first line is 0,1,2,... as pandas heads columns that have no names."""
    cells = re.split('"?[,;\t]"?', section.opening.text[:LONGEST_HEADER].strip(' "'))
    has_rows = section.sample[-1] is not section.opening
    return has_rows and len(cells) > 2 and cells == [*map(str, range(len(cells)))]


def read_table(section: NumberSection) -> Contents:
    lines = dropwhile(lambda line: line.is_loose, section.lines())
    header = next(lines, section.opening)
    names = re.findall(r"\d+", header.text)
    source = section.source.sized(len(names), header.number)
    if names not in ([*map(str, range(first, first + len(names)))] for first in (0, 1)):
        raise source.error("a table's header numbers its columns in order", header.number)
    if not (body := NumberSection(lines, source)).sample:
        raise source.error("the table has only its header", header.number)
    return (read_grids if body.is_sheet else read_matrix if is_matrix(body) else read_columns)(body)


def read_matrix(section: NumberSection) -> Contents:
    tables = (
        (table, rows.lines[place]) for rows in section.batches() for table, place in rows.tables()
    )
    rows = chain.from_iterable(_as_cells(table, section.source) for table in tables)
    return boards_of_rows(rows, section.source)


def read_wrapped(section: NumberSection) -> Contents:
    """A title starts another board."""
    batches = list(section.batches())
    values = np.concatenate([rows.values for rows in batches])
    lines = np.concatenate([np.repeat(rows.lines, rows.widths) for rows in batches])
    titles = np.concatenate([np.repeat(rows.titles, rows.widths) for rows in batches])
    for start, stop in pairwise([0, *(np.flatnonzero(np.diff(titles)) + 1).tolist(), len(values)]):
        yield Columns(section).from_zero(values[None, start:stop], lines[None, start:stop])


def read_columns(section: NumberSection) -> Contents:
    columns = Columns(section)
    for is_binary, run in groupby(_binary_apart(_tables(section)), lambda item: item[0]):
        tables: Iterator[Table] = (table for _, table in run)
        if is_binary and section.source.format is None:  # a board is often shown both ways
            held = list(tables)
            widths = {len(table[0]) for table, _ in held}
            if len(widths) == 1 and sum(len(table) for table, _ in held) % widths.pop() == 0:
                rows = chain.from_iterable(_as_cells(table, section.source) for table in held)
                yield from boards_of_rows(rows, section.source)
                continue
            tables = iter(held)
        for table, lines in tables:
            yield columns.from_zero(table, lines[:, None]) if table.size else Board(0)


class Columns:
    """Makes columns count from 0. A row that reaches both edges shows its own base."""

    def __init__(self, section: NumberSection) -> None:
        self._source, self._convention = section.source, section.convention
        self._base = section.source.base

    def from_zero(self, table: Numbers, lines: Numbers) -> Numbers:
        """`lines` broadcasts to the table."""
        n, least, most = table.shape[1], int(table.min()), int(table.max())
        self._source.sized(n, lines[0, 0])
        if most - least == n - 1 and least in (0, 1):
            self._base = least if self._base is None else self._base
            return table - least if least else table
        lowest = table.min(axis=1, keepdims=True).astype(np.int64)
        whole = (table.max(axis=1, keepdims=True) - lowest == n - 1) & (lowest >= 0) & (lowest <= 1)
        if self._base is None and whole.any():
            self._base = int(lowest[whole][0])
        usual = self._base
        if usual is None:
            usual = int(least != 0 and (most == n or (self._convention != 0 and least > 0)))
        columns: Numbers = table - np.where(whole, lowest, usual)
        if (outside := (columns < 0) | (columns >= n)).any():
            at = outside.argmax()
            raise self._source.error(
                f"column {spelled(table.flat[at])} is off the board: {n} numbers make a board "
                f"with the columns {usual} to {n - 1 + usual}",
                np.broadcast_to(lines, table.shape).flat[at],
            )
        return columns


def _tables(section: NumberSection) -> Iterator[Table]:
    """The rows, none of which may be what is left of a larger board."""
    source, last = section.source, None
    for rows in section.batches():
        for table, place in rows.tables():
            n, lines = table.shape[1], rows.lines[place]
            if n < 2 and (last or len(table) > 1 or (n == 0 and len(rows) > 1)):
                cause = "a lone number is no board" if n else "an empty list is no board"
                raise source.error(f"{cause} among others", lines[0 if last else -1])
            if last and last[0] != n and sum(last) == n + rows.padding[place][0]:
                raise source.error("a row has an empty cell at its start or end", lines[0])
            last = n, rows.padding[place][-1]
            if n == 0 and rows.nesting[0] == ALONE and source.n != 0:
                return  # a list of no boards
            source.sized(n, lines[0])
            yield table, lines


def _binary_apart(tables: Iterator[Table]) -> Iterator[tuple[bool, Table]]:
    """Cuts tables where rows of 0 and 1 begin and end, and says which those are."""
    for table, lines in tables:
        if table.shape[1] < 3 or not ((table[:, 0] | table[:, 1] | table[:, 2]) <= 1).any():
            yield False, (table, lines)
            continue
        is_binary = ((table == 0) | (table == 1)).all(axis=1)
        seams = [0, *(np.flatnonzero(np.diff(is_binary)) + 1).tolist(), len(table)]
        for start, stop in pairwise(seams):
            yield bool(is_binary[start]), (table[start:stop], lines[start:stop])


def _as_cells(table: Table, source: Source) -> Iterator[tuple[int, int, str]]:
    values, lines = table
    if (wrong := ((values != 0) & (values != 1)).any(axis=1)).any():
        raise source.error("a grid of numbers has only 0 and 1", lines[wrong.argmax()])
    cells = np.where(values, np.uint8(ord("Q")), np.uint8(ord(".")))
    return (
        (line, 0, row.tobytes().decode()) for line, row in zip(lines.tolist(), cells, strict=True)
    )


def is_permutation(values: Numbers) -> bool:
    """Whether they are the numbers from 0, or from 1, each once."""
    if not len(values) or (least := int(values.min())) not in (0, 1):
        return False
    return int(values.max()) - least == len(values) - 1 and np.bincount(values).max() == 1
