"""A table's header, such as pandas writes, which says what the cells below it are."""

from __future__ import annotations

import re
from dataclasses import dataclass

from queens.formats.decoration import is_title
from queens.formats.patterns import lazy_pattern
from queens.squares import FILES

LONGEST_HEADER = 100_000  # characters

_I = re.IGNORECASE
_INDEX_NAME = lazy_pattern(r"id|idx|index|no\.?|number|unnamed.*", _I)
_ROW_AND_COLUMN = lazy_pattern(r"(?:r|row) (?:c|col|column)|(c|col|column) (?:r|row)", _I)
_NUMBERED = lazy_pattern(r"(\D*+)(\d{1,9})(\D*+)")
_INDEX = lazy_pattern(r'^[ \t,;|"]*+\d[\d.eE+]*+"?(?: *+[,;\t|]| )', re.MULTILINE)
_PAIR = lazy_pattern(r"(-?\d++)([^\d\n-]++)(-?\d++)")


@dataclass(frozen=True)
class Header:
    has_index: bool  # the first cell of each row numbers it
    is_numeric: bool  # 0 1 2 3, which could also be a board
    size: int | None = None  # if it has a name for each of a board's rows
    is_of_pairs: bool = False
    is_column_first: bool = False
    stray: str | None = None  # a name that follows those of the board

    def covers(self, text: str) -> bool:
        return not self.has_index or _INDEX.match(text) is not None

    def plain_rows(self, text: str) -> str:
        """The lines without their index, and with a pair's row first."""
        text = _INDEX.sub("", text) if self.has_index else text
        return _PAIR.sub(r"\3\2\1", text) if self.is_column_first else text


def could_be_header(text: str) -> bool:
    """A quick test, before the row below is looked at."""
    return len(text) <= LONGEST_HEADER and not re.search(r"[\[({]\s*+\d++\s*+,", text)


def header_of(text: str, row: str) -> Header | None:
    """The header that a line would be for this row of numbers or squares, if any."""
    names = [name for cell in _cells(text) if (name := cell.strip(' "*'))]
    has_corner = _margin(text) > _margin(row) and _INDEX.match(row) is not None
    if not names or all(name.isdecimal() for name in names):
        is_axis = len(names) > 1 and names[0] in ("0", "1") and _is_series(names)
        return Header(has_corner, True, len(names)) if is_axis else None
    for has_index, own in (has_corner, names), (True, names[1:]):
        if pair := _ROW_AND_COLUMN.fullmatch(" ".join(own)):
            is_aligned = own is names and len(re.findall(r"\d+", row)) < 3
            return Header(has_index and not is_aligned, False, None, True, bool(pair[1]))
        if len(own) > 2 and _is_series(own):
            is_aligned = own is names and len(re.findall(r"\d+", row)) == len(own) > row.count(",")
            return Header(has_index and not is_aligned, False, len(own))
    if len(names) > 4 and _is_series(names[1:-1]):
        return Header(False, False, stray=names[-1])
    if re.search("[,;]", text) and is_title(names[0]) and not re.search(r"\d", " ".join(names[1:])):
        is_named = len(names) > 1 and _INDEX_NAME.fullmatch(names[0])
        if is_named or (has_corner and re.match(r'"*+[,;]"?[A-Za-z_]{4}', text)):
            return Header(True, False)
    return None


def _cells(text: str) -> list[str]:
    cells = re.split("[,;\t|]", text)
    return cells if sum(bool(cell.strip()) for cell in cells) > 1 else re.split(r"[\s,;|]+", text)


def _margin(text: str) -> tuple[int, int]:
    """The delimiters, and the characters, that come before a line's first cell."""
    margin = text[: len(text) - len(text.lstrip(' \t,;|"'))]
    return sum(map(margin.count, ",;\t")), len(margin.replace('"', ""))


def _is_series(names: list[str]) -> bool:
    """Whether they run as a, b, c or as row0, row1, row2."""
    if " ".join(names).lower() == " ".join(FILES[: len(names)]):
        return True
    first = _NUMBERED.fullmatch(names[0])
    return first is not None and all(
        name == f"{first[1]}{number}{first[3]}" for number, name in enumerate(names, int(first[2]))
    )
