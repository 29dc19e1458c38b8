"""Accounts for every line of a file: it has a board's shape, or is decoration, or is an error."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from queens.formats import decoration
from queens.formats.answers import Answers
from queens.formats.comments import Line, Lines
from queens.formats.decoration import LONGEST_TITLE, LOOSE, REMARK, SIZE
from queens.formats.grid import GRID, UNDRAWN, is_telling
from queens.formats.headers import LONGEST_HEADER, Header, could_be_header, header_of
from queens.formats.numbers import NUMBERS
from queens.formats.sections import Shape
from queens.formats.source import BoardFileError, Source, quoted
from queens.formats.spelling import as_plain_list

FEWEST_EMPTY_ROWS = 3  # fewer lines of dashes than this are rulers
MOST_REMEMBERED = 4096
MOST_RULERS = 3  # between a header and its rows

_ONE_NUMBER = re.compile(r"""[\s,;"(]*+(\d{1,3}(?:,\d{3})++|\d++)[\s,;")]*+""")
_MAY_BE_AXIS = re.compile(r'[\s,;|"]++[01][\s,;|"]++[12]\b')
_EMPTY_LIST = re.compile(r"[\s,\[(]*[\[({]\s*+[\])}][\s,;\])]*+")
_RULED_BLOCKS = re.compile(r"(?=.*#)\s*+(?:[|│]\s*+#?\s*+){4,}+")
_GRID_NUMBER = re.compile(r"\s*+(?:[-=]{2,}+\s|\()?(\d{1,9})(?:[.)]|\s[-=]{2,}+)?\s*+")
_BLANK_CELLS = re.compile(r"[\s_]*+(?:(?:[|│][\s_]++){2,}+[|│]|(?:\[\s\]\s*+){2,}+)\s*+")


class Kind(NamedTuple):
    """What the lines of one section have in common."""

    shape: Shape
    source: Source
    document: int = 0  # the line on which it starts


class Reading(NamedTuple):
    shape: Shape | None  # none if it has only punctuation
    text: str
    label: str = ""


Scanned = Iterator[tuple[Kind, Line]]


class Scanner:
    def __init__(self, lines: Lines, source: Source, shapes: Sequence[Shape]) -> None:
        self._lines, self._given = lines, source
        self._documents = [shape for shape in shapes if shape.rest]
        self._shapes = [shape for shape in shapes if not shape.rest]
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
        self._drawn: dict[str, Reading] = {}  # rows of grids, and frames, repeat
        self._label: re.Pattern[str] | None = None  # and so do labels, but for their numbers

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
        elif reading := self._familiar(text):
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
        elif reading := self._reading(text, line.number):
            self._remember(text, reading)
            yield from self._take(line, reading)
        elif self._is_title(line):
            self._take_title(text)
        else:
            raise self._unreadable(line)

    def _familiar(self, text: str) -> Reading | None:
        """The reading of a line that is like an earlier one, or plainly a row of numbers."""
        if reading := self._drawn.get(text):
            return reading
        if (self._kind or len(text) > LONGEST_HEADER) and NUMBERS.fits(text):
            return None if _MAY_BE_AXIS.match(text) else Reading(NUMBERS, text)
        if self._label and (label := self._label.match(text)):
            rest = text[label.end() :]
            if NUMBERS.fits(rest) and not _ONE_NUMBER.fullmatch(rest):
                return Reading(NUMBERS, rest, label[1])
        return None

    def _remember(self, text: str, reading: Reading) -> None:
        if reading.shape in (GRID, None):
            if len(self._drawn) < MOST_REMEMBERED and len(text) <= LONGEST_TITLE:
                self._drawn[text] = reading
        elif reading.label and text.endswith(reading.text):
            rest = text[: -len(reading.text)].partition(reading.label)[2]
            label = re.sub(r"\d+", r"\\d++", re.escape(reading.label))
            self._label = re.compile(rf"\s*+({label}){re.escape(rest)}")

    def _reading(self, text: str, number: int) -> Reading | None:
        """The line as part of a board, without its label and its tag."""
        if reading := self._bare(text) or self._untagged(text):
            return reading
        for label, rest in decoration.labellings(text):
            reading = self._bare(rest) or self._untagged(rest)
            if reading and self._is_labelled_board(label, reading):
                if reading.shape and decoration.names_no_queens(label):
                    cause = f"the squares of {quoted(label)} would be read as queens; blocked"
                    raise self.source.error(f'{cause} ones go in JSON\'s "blocked"', number)
                is_packed = re.fullmatch(r"\s*+\d{4,}+\s*+", reading.text)
                text = " ".join(reading.text) if is_packed else reading.text
                return Reading(reading.shape, text, label)
        return None

    def _bare(self, text: str) -> Reading | None:
        if not NUMBERS.fits(text):
            text = as_plain_list(text)
        if LOOSE.fullmatch(text):
            return Reading(NUMBERS if _EMPTY_LIST.fullmatch(text[:80]) else None, text)
        return next((Reading(shape, text) for shape in self._shapes if shape.fits(text)), None)

    def _untagged(self, text: str) -> Reading | None:
        body, is_set_off = decoration.without_tag(text) or ("", False)
        if not (reading := self._bare(body)) or not reading.shape or _ONE_NUMBER.fullmatch(body):
            return None
        if reading.shape is GRID:
            return reading if is_telling(reading.text) else None
        return reading if is_set_off or body.rstrip(" \t,;")[-1] in "])}" else None

    def _is_labelled_board(self, label: str, reading: Reading) -> bool:
        if reading.shape is None:  # such as `solutions = [`
            return re.search(r"[\[({|]|[-_] [-_]", reading.text) is not None
        if number := _ONE_NUMBER.fullmatch(reading.text):
            return self._answers.has_label(label) or (
                number[1].isdecimal() and decoration.labels_packed_board(label, number[1])
            )
        return reading.shape is not GRID or is_telling(reading.text)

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
        return bool(self._kind) or any(self._reading(text, 0) for text in ahead)

    def _take_document(self, line: Line, shape: Shape) -> Scanned:
        assert shape.rest
        kind = Kind(shape, self.source, line.number)
        opening = "".join(loose.text for loose in self._loose[self._first_opening() :])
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
        loose, before, opening = self._loose, self._kind, self._first_opening()
        self._loose = []
        rows = _empty_rows(loose)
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

    def _first_opening(self) -> int:
        """The place of the first loose line that leaves a bracket open."""
        for place, line in enumerate(self._loose):
            if sum(map(line.text.count, "[({")) > sum(map(line.text.count, "])}")):
                return place
        return len(self._loose)

    def _with_only_size(self) -> Source:
        """A size that the file states once holds for the boards above it too."""
        stated = [
            (int(size[1]), line.number)
            for line in self._lines.opening
            if (size := SIZE.fullmatch(line.text))
        ]
        return self._given.sized(*stated[0]) if len(stated) == 1 else self._given

    def _scan_after_size(self, line: Line, n: int, rest: str) -> Scanned:
        if decoration.is_title(rest) and not self._reading(rest, line.number):
            if not any(shape.fits(rest) for shape in self._documents):
                self._take_title(line.text)  # such as `n = 8 has 92 solutions`
                return
        elif _ONE_NUMBER.fullmatch(rest) and len(rest.strip()) != n:  # a count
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
        if self._kind or self.states_size or not (size := _ONE_NUMBER.fullmatch(line.text)):
            return False
        row = self._next_row()
        if not size[1].isdecimal() or not 1 < int(size[1][:10]) < 10**9 or not row:
            return False
        if _ONE_NUMBER.fullmatch(row.text) or self._first_opening() < len(self._loose):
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
            if not (reading := self._bare(text)) or reading.shape:
                return reading
        return None

    def _takes_header(self, line: Line) -> bool:
        text = line.text.replace("│", "|")
        if not could_be_header(text) or (NUMBERS.fits(text) and not _MAY_BE_AXIS.match(text)):
            return False
        if self._header and self._header.has_index and self._header.covers(text):
            return False
        row = self._next_row()
        if self._kind and self._kind.shape is GRID and _MAY_BE_AXIS.match(text):
            footer = header_of(text, self._last.replace("│", "|"))
            if footer and footer.has_index:
                return True
        if not row and not self._bare(text) and (alone := header_of(text, "")) and alone.size:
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


def _empty_rows(loose: list[Line]) -> set[str]:
    """The lines that repeat as the rows of an empty grid do, and as no frame does."""
    counts = Counter(line.text for line in loose)
    rows = {text for text, count in counts.items() if count >= FEWEST_EMPTY_ROWS}
    rows = {*filter(_BLANK_CELLS.fullmatch, rows), *filter(_RULED_BLOCKS.fullmatch, counts)}

    def run_of(item: tuple[int, Line]) -> tuple[int, int, bool]:
        place, line = item
        return line.number - place, len(line.text), "|" in line.text

    for _, run in groupby(enumerate(loose), run_of):
        texts = [line.text for _, line in run]
        if len(texts) >= FEWEST_EMPTY_ROWS and all(map(GRID.fits, texts)):
            rows.update(texts)
    return rows
