"""Accounts for every line of a file: it has a board's shape, or is decoration, or is an error."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from queens.formats import decoration
from queens.formats.answers import Answers
from queens.formats.comments import Line, Lines
from queens.formats.decoration import LONGEST_TITLE, REMARK, SIZE
from queens.formats.frames import empty_rows, first_opening
from queens.formats.grid import GRID, UNDRAWN
from queens.formats.headers import Header, could_be_header, header_of
from queens.formats.line_reader import MAY_BE_AXIS, ONE_NUMBER, LineReader, Reading
from queens.formats.numbers import NUMBERS
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Shape
from queens.formats.source import BoardFileError, Source, quoted
from queens.formats.spelling import as_plain_list

MOST_RULERS = 3  # between a header and its rows

_GRID_NUMBER = lazy_pattern(r"\s*+(?:[-=]{2,}+\s|\()?(\d{1,9})(?:[.)]|\s[-=]{2,}+)?\s*+")


class Kind(NamedTuple):
    """What the lines of one section have in common."""

    shape: Shape
    source: Source
    document: int = 0  # the line on which it starts


Scanned = Iterator[tuple[Kind, Line]]


class Scanner:
    """Sorts a file's lines into sections, and keeps what the lines so far have said."""

    def __init__(self, lines: Lines, source: Source, shapes: Sequence[Shape]) -> None:
        self._lines, self._given = lines, source
        self._documents = [shape for shape in shapes if shape.rest]
        self.source = self._with_only_size()
        self.first_title: str | None = None
        self.states_size = False
        self._titles = self._numbered_grids = 0
        self._is_size_unused = False
        self._kind: Kind | None = None
        self._last = ""  # the last line of a board, as it is in the file
        self._loose: list[Line] = []
        self._header: Header | None = None
        self._answers = Answers(source)
        self._reader = LineReader([s for s in shapes if not s.rest], source, self._answers)

    def sections(self) -> Iterator[tuple[Kind, Iterator[Line]]]:
        for kind, scanned in groupby(self._scan_all(), itemgetter(0)):
            yield kind, map(itemgetter(1), scanned)

    def _scan_all(self) -> Scanned:
        for line in self._lines:
            yield from self._scan(line)
        yield from self._place_loose(None)
        self._answers.finish()

    def _scan(self, line: Line) -> Scanned:
        text = line.text
        if self._header and self._header.covers(text):
            text = self._header.plain_rows(text)
        if self._takes_grid_number(text):
            self._take_title(text)
        elif reading := self._reader.familiar(text, is_first=not self._kind):
            yield from self._take(line, reading)
        elif size := SIZE.match(text):
            yield from self._scan_after_size(line, int(size[1]), text[size.end() :])
        elif shape := next((shape for shape in self._documents if shape.fits(text)), None):
            yield from self._take_document(line, shape)
        elif self._answers.takes_heading(line):
            self._take_title(text)
        elif self._takes_header(line) or self._takes_bare_size(line):
            pass
        elif REMARK.fullmatch(text):
            self._take_title(text)
        elif reading := self._reader.read(text, line.number):
            self._reader.remember(text, reading)
            yield from self._take(line, reading)
        elif self._is_title(line):
            self._take_title(text)
        else:
            raise self._unreadable(line)

    def _is_title(self, line: Line) -> bool:
        if len(line.text) > LONGEST_TITLE:
            return False
        label, rest = next(decoration.labellings(line.text), ("", line.text))
        is_only_a_label = not rest.strip() and not re.search(r"\d{3}", label)
        if not (is_only_a_label or decoration.is_title(as_plain_list(line.text))):
            return False
        return self._answers.allows_title(label, rest, line)

    def _unreadable(self, line: Line) -> BoardFileError:
        cause = f"cannot read {quoted(line.text)} as part of a board"
        if re.search(r"\d[\s,|]*+\.\.\.|\.\.\.[\s,]*+\d", line.text):
            cause += ": the program that printed it left some numbers out"
        return self.source.error(cause, line.number)

    def _take_title(self, text: str) -> None:
        self.first_title = self.first_title or text
        self._titles += 1
        self._header, self._is_size_unused = None, False

    def _take(self, line: Line, reading: Reading) -> Scanned:
        shape, text, label = reading
        taken = Line(line.number, text, self._titles, bool(label), shape is None)
        if shape is None:
            self._loose.append(taken)
            return
        if (
            shape is GRID
            and len(text.strip(" ")) == 1
            and self.source.n != 1
            and self._has_company()
        ):
            raise self.source.error(UNDRAWN, line.number)
        kind = Kind(shape, self._table_source(line, shape) if self._header else self.source)
        yield from self._begin(kind, line, label)
        yield kind, taken
        if shape is NUMBERS and (self._header or text is line.text):
            for piece in self._lines.numeric_pieces():
                text = self._header.plain_rows(piece.text) if self._header else piece.text
                yield kind, Line(piece.number, text, self._titles)

    def _has_company(self) -> bool:
        """Whether other boards come before this line, or soon after it."""
        ahead = self._lines.ahead(MOST_RULERS + 1)
        return bool(self._kind) or any(self._reader.read(text, 0) for text in ahead)

    def _take_document(self, line: Line, shape: Shape) -> Scanned:
        assert shape.rest
        kind = Kind(shape, self.source, line.number)
        opening = "".join(loose.text for loose in self._loose[first_opening(self._loose) :])
        yield from self._begin(kind, line, "")
        yield kind, line
        for later in shape.rest(opening + line.text, self._lines):
            yield kind, later

    def _begin(self, kind: Kind, line: Line, label: str) -> Scanned:
        if self._loose:
            yield from self._place_loose(kind)
        self._answers.note_board(label)
        self._kind, self._last, self._is_size_unused = kind, line.text, False

    def _place_loose(self, after: Kind | None) -> Scanned:
        """Gives the lines of punctuation to a neighbour. A grid may find empty rows among them."""
        loose, before, opening = self._loose, self._kind, first_opening(self._loose)
        self._loose = []
        rows = empty_rows(loose)
        if before is None and after is None:  # a tiny board with every square blocked
            rows |= {line.text for line in loose if not line.text.strip("# \t")}
        if rows:
            before = self._kind = Kind(GRID, self.source)
            loose = [line._replace(is_loose=line.text not in rows) for line in loose]
            self._answers.note_board("")
        elif after is None and before is None and any("[" in line.text for line in loose):
            after, opening = Kind(NUMBERS, self.source), 0
        elif after and not after.document and (not before or GRID is after.shape != before.shape):
            opening = 0
        for place, line in enumerate(loose):
            kind = (after or before) if place >= opening else before
            if kind and not (kind.document and place < opening):
                yield kind, line
            elif re.search(r"[\])}]", line.text):
                raise self.source.error("the brackets do not balance", line.number)

    def _with_only_size(self) -> Source:
        """A size that the file states once holds for the boards above it too."""
        stated = [
            (int(size[1]), line.number)
            for line in self._lines.opening
            if (size := SIZE.fullmatch(line.text))
        ]
        return self._given.sized(*stated[0]) if len(stated) == 1 else self._given

    def _scan_after_size(self, line: Line, n: int, rest: str) -> Scanned:
        if decoration.is_title(rest) and not self._reader.read(rest, line.number):
            if not any(shape.fits(rest) for shape in self._documents):
                self._take_title(line.text)  # such as `n = 8 has 92 solutions`
                return
        elif ONE_NUMBER.fullmatch(rest) and len(rest.strip()) != n:  # a count
            self._take_title(line.text)
            return
        self._take_size(n, line.number)
        if rest:
            yield from self._scan(line._replace(text=rest))

    def _take_size(self, n: int, number: int) -> None:
        self.source = (self.source if self._is_size_unused else self._given).sized(n, number)
        self.states_size = self._is_size_unused = True

    def _takes_bare_size(self, line: Line) -> bool:
        """A number alone before the first board is its size, as contests write it."""
        if self._kind or self.states_size or not (size := ONE_NUMBER.fullmatch(line.text)):
            return False
        row = self._next_row()
        if not size[1].isdecimal() or not 1 < int(size[1][:10]) < 10**9 or not row:
            return False
        if ONE_NUMBER.fullmatch(row.text) or first_opening(self._loose) < len(self._loose):
            return False
        self._take_size(int(size[1]), line.number)
        return True

    def _takes_grid_number(self, text: str) -> bool:
        """A number alone above a grid is its heading, if the grids are numbered in order."""
        number = len(text) < 40 and _GRID_NUMBER.fullmatch(text)
        if not number or int(number[1]) != self._numbered_grids + 1:
            return False
        is_above_grid = (row := self._next_row()) is not None and row.shape is GRID
        self._numbered_grids += is_above_grid
        return is_above_grid

    def _next_row(self) -> Reading | None:
        for text in self._lines.ahead(MOST_RULERS + 1):
            if not (reading := self._reader.bare(text)) or reading.shape:
                return reading
        return None

    def _takes_header(self, line: Line) -> bool:
        text = line.text.replace("│", "|")
        if not could_be_header(text) or (NUMBERS.fits(text) and not MAY_BE_AXIS.match(text)):
            return False
        if self._header and self._header.has_index and self._header.covers(text):
            return False
        row = self._next_row()
        if self._kind and self._kind.shape is GRID and MAY_BE_AXIS.match(text):
            footer = header_of(text, self._last.replace("│", "|"))
            if footer and footer.has_index:
                return True
        if (
            not row
            and not self._reader.bare(text)
            and (alone := header_of(text, ""))
            and alone.size
        ):
            self._take_title(text)  # the fault is in the row below
            return True
        if not row or row.shape not in (NUMBERS, GRID):
            return False
        if not (header := header_of(text, row.text.replace("│", "|"))):
            return False
        if header.stray:
            cause = f"the column {quoted(header.stray)} is no part of a board; leave it out"
            raise self.source.error(cause, line.number)
        if header.is_numeric and not self._is_axis(header, row, line):
            return False
        self._take_title(text)
        if row.shape is NUMBERS or re.search("[,;]", text):  # a drawing finds its own ranks
            self._header = header
        return True

    def _is_axis(self, header: Header, row: Reading, line: Line) -> bool:
        """Whether a line such as `0 1 2 3` numbers the columns. It could be a wrong board."""
        if row.shape is GRID and not header.has_index:
            cause = (
                "these numbers could be a board, or head the grid's columns; number its rows too"
            )
            raise self.source.error(f"{cause}, or take them out", line.number)
        is_wider = len(re.findall(r"\d+", row.text)) - 1 == header.size
        return header.has_index and (row.shape is GRID or is_wider or line.text[0] != " ")

    def _table_source(self, line: Line, shape: Shape) -> Source:
        assert self._header
        if not self._header.covers(line.text):
            self._header = None
        elif shape is NUMBERS and self._header.is_of_pairs:
            return replace(self.source, format=self.source.format or "pairs")
        elif (size := self._header.size or 0) > 2:
            return self.source.sized(size, line.number)
        return self.source
