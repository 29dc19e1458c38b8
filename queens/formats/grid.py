"""Boards that are drawn, with a mark or a blank for each square.

A line alone does not show whether `----` is a ruler or an empty row, whether a blank at its end is
a square or a margin, or whether `X` is a queen. The rows of its own grid decide each of these.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

import numpy as np

from queens.board import Board
from queens.formats.comments import Line
from queens.formats.decoration import ITEM_NUMBER
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Section, Shape
from queens.formats.source import Contents, Part, Source

QUEENS = "Qq♛♕👑"
EMPTIES = ".·•+_-0□▢◻⬜⬛🟫"
OTHERS = "Xx1*@●■Oo○"  # queens in a grid with no Q; of two, the first is
BLOCKED = "#"
UNDRAWN = "the grid does not show its empty squares; draw them as dots"

_MARKS = re.escape(QUEENS + EMPTIES + OTHERS + BLOCKED)
_GAPS = r"""\s,;|"'\[\](){}!/"""  # `!` follows a queen in conflict in our own drawings
_ROW = lazy_pattern(
    rf"""(?:[\s|"]*+\d++(?=[\s|,;"\[]))?[{_MARKS}{_GAPS}]*?[{_MARKS}](?<![01])"""
    rf"[{_MARKS}{_GAPS}]*+(?:(?<=[\s|01])\d++[\s|]*+)?"
)
_NOT_OF_A_ROW = lazy_pattern(rf"[^{_MARKS}{_GAPS}\d]")
_BOOLEAN = lazy_pattern(r"\b(?:(true)|false)\b", re.IGNORECASE)
_BARS = str.maketrans("│┃║╎┆!", "||||| ")
_BRACKETED_CELLS = lazy_pattern(r"\s*+(?:\d++\s*+)?(?:\[\s*+[^\s\]]?\s*+\]\s*+){2,}+")
_QUOTED_BLANK = lazy_pattern(r"""(?<![^\s,\[(])(["']) ?\1""")
_QUOTED_ROW = lazy_pattern(r"""(["'])([ Qq]{2,}+)\1""")

Cells = tuple[int, int, str]  # a row's line, the titles before it, and its Q, . and #


class Row(NamedTuple):
    line: Line
    cells: list[str]  # each is one mark, a blank, or a number
    delimiter: str
    style: tuple[str, int]  # the delimiter, and how many cells it had with its margins


def _plain(text: str) -> str:
    return _BOOLEAN.sub(lambda word: "Q" if word[1] else ".", text.translate(_BARS))


def _fits(text: str) -> bool:
    text = _plain(text)
    if _NOT_OF_A_ROW.search(text) or ITEM_NUMBER.match(text):
        return False
    return _ROW.fullmatch(text) is not None


GRID = Shape("a row of a grid", _fits)


def is_telling(text: str) -> bool:
    """Whether a row is still one beside words. `Progress: ....` and `Key: Q` are titles."""
    marks = re.findall(f"[{_MARKS}]", text := _plain(text))
    return len(set(marks)) > 1 or len(re.findall(r"\S[\s|,]", f"{text} ")) > 2


def read_grids(section: Section) -> Contents:
    source = section.source
    rows = _without_frames(_rows_of(_single_lines(section)))
    if section.is_whole:
        rows = iter(_without_spacers(list(rows)))
    runs = (_trimmed(run) for _, run in groupby(rows, lambda row: row.style))
    return boards_of_rows(chain.from_iterable(_marked(run, source) for run in runs), source)


def boards_of_rows(rows: Iterable[Cells], source: Source) -> Contents:
    """A board is as many rows as its first has squares."""
    rows = iter(rows)
    for place, first in enumerate(rows):
        line, titles, n = first[0], first[1], len(first[2])
        if n == 0 or (n == 1 and place):
            raise source.error(UNDRAWN, line)
        own = [first, *islice(rows, n - 1)]
        for count, (number, own_titles, cells) in enumerate(own):
            if own_titles != titles:
                del own[count:]
                break
            if len(cells) != n:
                cause = f"this row has {len(cells)} squares, and its first has {n}"
                raise source.error(f"the grid is ragged: {cause}", number)
        if len(own) < n:
            cause = f"the grid is not square: it has {len(own)} of its {n} rows"
            raise source.error(cause, own[-1][0])
        source.sized(n, line)
        yield _board([cells for _, _, cells in own])


def _board(rows: list[str]) -> Part:
    if all(row.count("Q") == 1 and BLOCKED not in row for row in rows):
        return np.array([[row.index("Q") for row in rows]])
    cells = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    return Board(len(rows), np.argwhere(cells == ord("Q")), np.argwhere(cells == ord(BLOCKED)))


def _single_lines(section: Section) -> Iterator[Line]:
    for line in section.lines():
        if "\n" not in line.text:
            yield line
            continue
        for number, text in enumerate(line.text.split("\n"), line.number):
            if text.strip():
                yield line._replace(number=number, text=text, is_loose="1" not in text)


def _rows_of(lines: Iterable[Line]) -> Iterator[Row]:
    known: dict[str, list[tuple[list[str], str]]] = {}  # a listing has few different rows
    for line in lines:
        if (rows := known.get(line.text)) is None:
            rows = list(_split(line.text))
            if len(known) < 1000 and len(line.text) < 1000:
                known[line.text] = rows
        for cells, delimiter in rows:
            yield Row(line, cells, delimiter, (delimiter, len(cells)))


def _split(text: str) -> Iterator[tuple[list[str], str]]:
    """The cells and the delimiter of each row. Brackets, or gaps between whole rows, part rows."""
    text = _plain(text)
    if _BRACKETED_CELLS.fullmatch(text):
        yield [cell.strip() for cell in re.findall(r"(?<=\[)[^\]]*", text)], "["
        return
    if "'" in text or '"' in text:
        text = _QUOTED_BLANK.sub("." if "[" in text else "", text)
        text = _QUOTED_ROW.sub(lambda row: row[2].replace(" ", "."), text)
        text = text.replace("'", "").replace('"', "")
    is_listed = re.search(r"[\[\]{}()]", text) or ("|" in text and "," in text)
    for part in re.split(r"[\[\]{}()|;]" if is_listed else "$^", text):
        if part.strip(" \t,;") or (not is_listed and part.strip(" ")) or part.count(",") > 1:
            yield from _split_part(part)


def _split_part(text: str) -> Iterator[tuple[list[str], str]]:
    for delimiter in "|,;\t":
        if delimiter in text:
            cells = [_unpadded(cell) for cell in text.split(delimiter)]
            if all(len(cell) <= 1 or cell.isdecimal() for cell in cells):
                yield cells, delimiter
                return
    words = re.split(rf"[{_GAPS}]+", text.strip(" \t,;|/"))
    runs = [word for word in words if len(word) > 1 and not word.isdecimal()]
    if len(runs) > 1:
        yield from ((list(word), "") for word in words)
    else:
        cells = [cell for word in words for cell in (word if word in runs else [word])]
        yield cells, "" if runs else " "


def _unpadded(cell: str) -> str:
    cell = cell.strip()
    return (cell.strip("_") or "_") if cell.startswith("_") else cell


def _without_frames(rows: Iterable[Row]) -> Iterator[Row]:
    """A line of punctuation is a row only if it is drawn like the row before or after it."""
    loose: list[Row] = []
    styles: list[tuple[str, int]] = []
    marks = {"", "+", BLOCKED}
    for row in chain(rows, [None]):
        if row and row.line.is_loose:
            loose.append(row)
            continue
        if row:
            styles = [*styles[-1:], row.style]
            marks.update(row.cells)
        for own in loose:
            if own.style in styles and marks.issuperset(own.cells):
                yield own
        loose.clear()
        if row:
            yield row


def _without_spacers(rows: list[Row]) -> list[Row]:
    """Drops a sheet's blank rows, if it is one whole grid without them and none with them."""
    filled = [row for row in rows if any(row.cells)]
    if len(filled) == len(rows) or len({row.style for row in filled}) != 1:
        return rows
    n = len(next(_trimmed(iter(filled))).cells)
    return filled if len(filled) == n and len(rows) % n else rows


def _trimmed(run: Iterator[Row]) -> Iterator[Row]:
    """Rows of one style, without their ranks' numbers and the blanks outside their edges."""
    first = next(run)
    sample = [first, *islice(run, len(first.cells))]
    sample_rows = [row.cells for row in sample]
    columns = list(zip(*sample_rows, strict=True))
    draws_empties = any(cell in EMPTIES for cells in sample_rows for cell in cells[1:-1] if cell)
    left, right = (
        _margin(side, first.delimiter, draws_empties) for side in (columns, columns[::-1])
    )
    stop = len(columns) - right
    if not (left or right):
        yield from chain(sample, run)
        return
    for row in chain(sample, run):
        outside = row.cells[:left] + row.cells[stop:]
        is_margin = all(cell.isdecimal() or not cell for cell in outside)
        yield row._replace(cells=row.cells[left:stop]) if outside and is_margin else row


def _margin(columns: list[tuple[str, ...]], delimiter: str, draws_empties: bool) -> int:
    """How many of these columns, from the edge inwards, are no squares."""
    has_ranks = False
    for count, cells in enumerate(columns):
        if not has_ranks and _are_ranks(cells):
            has_ranks = True
        elif any(cells) or not (draws_empties or (delimiter == "|" and count == 0)):
            return count
    return 0


def _are_ranks(cells: tuple[str, ...]) -> bool:
    """Whether they count up or down, at first: the next board starts again."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(later) - int(cell) for cell, later in pairwise(cells[:3])}
    return steps in ({1}, {-1}) or cells == ("1",)


def _marked(run: Iterator[Row], source: Source) -> Iterator[Cells]:
    """The rows in Q, . and #. Each board decides for itself which mark is its queen."""
    for first in run:
        own = [first, *islice(run, max(len(first.cells) - 1, 0))]
        meanings = _meanings(frozenset().union(*(row.cells for row in own)))
        for line, cells, *_ in own:
            try:
                yield line.number, line.titles, "".join(map(meanings.__getitem__, cells))
            except KeyError as unknown:
                cause = f"cannot read {unknown.args[0]!r:.20} as a square of this grid"
                raise source.error(cause, line.number) from None


def _meanings(marks: frozenset[str]) -> dict[str, str]:
    meanings = dict.fromkeys(QUEENS, "Q") | dict.fromkeys(["", *EMPTIES], ".") | {BLOCKED: BLOCKED}
    others = [mark for mark in OTHERS if mark in marks]
    if others and marks.isdisjoint(QUEENS):
        meanings[others.pop(0)] = "Q"
    if others and marks.isdisjoint(["", *EMPTIES]):
        meanings[others[0]] = "."
    return meanings
