"""Reads rows of numbers: permutations, (row, column) pairs, or grids of 0 and 1."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from queens.board import Board
from queens.formats.grid import boards_of_rows
from queens.formats.source import Contents, Source, spelled
from queens.kernels.numbers import split_numbers
from queens.lines import Numbers

MOST_NESTING = 8


@dataclass(frozen=True)
class NumberRows:
    values: Numbers  # all the rows, end to end
    ends: Numbers
    lines: Numbers | None = None  # where each row starts in the text

    def line(self, row: int | np.integer) -> int | None:
        return None if self.lines is None else int(self.lines[row])


def split_rows(text: bytes) -> NumberRows:
    most_rows = 1 + len(text) - len(text.translate(None, b"\n()[]{}"))
    values, rows = np.empty((1, len(text) // 2 + 1), np.int32), np.empty((most_rows, 2), np.int64)
    count, row_count = split_numbers(text, values, rows)
    return NumberRows(values[0, :count], *rows[:row_count].T)


def check_brackets(data: bytes, source: Source) -> None:
    """A file that was cut short must not pass for a smaller board."""
    brackets = data.translate(None, bytes(set(range(256)) - set(b"[](){}")))
    steps = np.frombuffer(
        brackets.translate(bytes.maketrans(b"[({])}", b"\1\1\1\xff\xff\xff")), np.int8
    )
    depths = steps.cumsum()
    if depths.max(initial=0) > MOST_NESTING:
        raise source.error(f"brackets are nested more than {MOST_NESTING} deep")
    if depths.min(initial=0) < 0 or steps.sum():
        raise source.error("the brackets do not balance", data.rstrip().count(b"\n") + 1)


def read_numbers(text: bytes, source: Source) -> Contents:
    rows = split_rows(text)
    if len(rows.values) == len(rows.ends) and not _is_permutation(rows.values):
        lengths = {len(word) for word in re.findall(rb"\d+", text)}
        binary = re.search(rb"[2-9]", text) is None
        if max(lengths, default=0) > 1 and (len(lengths) == 1 or binary):  # such as 15863724
            rows = split_rows(re.sub(rb"(?<=\d)(?=\d)", b" ", text))
    return interpret(rows, source, None)


def interpret(rows: NumberRows, source: Source, convention: int | None) -> Contents:
    """`convention` is the format's first number, if it has one."""
    values, widths = rows.values, np.diff(rows.ends, prepend=0)
    if not len(widths):
        return []
    binary = len(widths) > 1 and values.max() <= 1 and values.min() >= 0
    if (widths == 2).all() and (len(widths) > 1 or source.n not in (None, 2)):
        if not (binary and len(widths) == 2 and source.n in (None, 2)):
            return [
                Board(source.size(), source.squares(values.reshape(-1, 2), convention, rows.lines))
            ]
        if source.n == 2:
            raise source.error("this could be a grid or two squares; write the grid with Q and .")
    if binary and widths.max() > 1:
        cells = np.where(values, np.uint8(ord("Q")), np.uint8(ord("."))).tobytes().decode()
        spans = enumerate(pairwise([0, *rows.ends.tolist()]))
        return boards_of_rows([(rows.line(row), cells[a:b]) for row, (a, b) in spans], source)
    if widths.max() == 1 or _is_permutation(values):  # one board, down a column or wrapped
        return [_columns(rows, 0, values[None], source, convention)]
    seams = [0, *(np.flatnonzero(np.diff(widths)) + 1).tolist(), len(widths)]
    return [
        _columns(
            rows,
            start,
            values[start : rows.ends[stop - 1]].reshape(stop - first, -1),
            source,
            convention,
        )
        for first, stop in pairwise(seams)
        for start in [int(rows.ends[first] - widths[first])]
    ]


def _is_permutation(values: Numbers) -> bool:
    if not len(values) or (least := int(values.min())) not in (0, 1):
        return False
    return int(values.max()) - least == len(values) - 1 and np.bincount(values).max() == 1


def _columns(
    rows: NumberRows, start: int, table: Numbers, source: Source, convention: int | None
) -> NDArray[np.integer]:
    """Boards with a queen in each row, counted from 0. `start` is the table's place in `rows`."""

    def line_of(place: int | np.integer) -> int | None:
        return rows.line(rows.ends.searchsorted(start + place, "right"))

    n, least, most = table.shape[1], int(table.min()), int(table.max())
    source.sized(n, line_of(0))
    if most - least == n - 1 and least in (0, 1):
        return table - least if least else table
    # Only the rows that reach both edges show their own base.
    usual = source.base
    if usual is None:
        usual = int(most == n or (convention != 0 and least > 0)) * (least != 0)
    lowest = table.min(axis=1, keepdims=True).astype(np.int64)
    whole = (table.max(axis=1, keepdims=True) - lowest == n - 1) & (lowest >= 0) & (lowest <= 1)
    if source.base is None and whole.any():
        usual = int(lowest[whole][0])
    columns = table - np.where(whole, lowest, usual)
    if (outside := (columns < 0) | (columns >= n)).any():
        at = outside.argmax()
        raise source.error(
            f"column {spelled(table.flat[at])} is off the board: {n} numbers make a board "
            f"with the columns {usual} to {n - 1 + usual}",
            line_of(at),
        )
    return columns
