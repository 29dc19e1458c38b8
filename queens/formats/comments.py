"""Cuts text into numbered lines, and removes its comments."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from queens.formats.patterns import lazy_pattern
from queens.formats.source import Source
from queens.kernels.numbers import count_numeric_lines

_ODD_SPACE = lazy_pattern(r"[^\S\n\t ]|\ufeff")
_INVISIBLE = lazy_pattern(r"\x1b\[[\d;]*+m|[\u200b\ufe0e\ufe0f]")
_MAY_COMMENT = lazy_pattern(r"[#%$/`<]|^c\b|\[code")
_MARK = lazy_pattern(
    r"""(?P<quoted>"(?:[^"\\]++|\\.)*+"|'[Qq.#]++')"""
    r"|(?P<error>\#(?:N/A|[A-Z/0]++[!?])(?=[,;\t]|$))"  # a spreadsheet's, in place of a number
    r"|(?P<tag></?(?:pre|code|tt|br)\s*+/?>|\[/?code\]|<\?xml[^>]*+>)"
    r"|(?P<block>/\*|<!--|%\*)|\#(?!const\b)|[%$]|//|```",
    re.IGNORECASE,
)
_ENDS = {"/*": lazy_pattern(r"\*/"), "<!--": lazy_pattern("-->"), "%*": lazy_pattern(r"\*%|(%\*)")}
_NUMBER_SIGN = lazy_pattern(r"(?<=[A-Za-z]{3}) ?#(?=\d)|#(?= ?\d++ ?:|:|\d++\))")  # Board #2
_WHOLE_LINE_COMMENT = lazy_pattern(r"\s*+#[ :]")
_IS_ASP = lazy_pattern(
    r"\b(?:num|board|block|queen)\s*+\([^()\n]*+\)\s*+\.|#const\b", re.IGNORECASE
)
_IS_DIMACS = lazy_pattern(r"^(?:s (?:UN)?SATISFIABLE|v [-\d<]|p cnf |c -{4})", re.MULTILINE)

# In a grid, # is a blocked square.
_CELLS = r"""[Qq♛♕.·+#\s,;|│"'\[\]()!]"""
_LINE_OF_CELLS = lazy_pattern(
    rf"(?:[^:=#%$/]*+[:=])?(?:[\s|]*+\d++(?=[\s|]))?{_CELLS}++(?:(?<=[\s|])\d++\s*+)?"
    r"|(?=[^Qq]*+[Qq]|[^#]*+#[-_#]*+$)[-_Qq#]++|(?=\s*+[-_Qq|])[-_Qq#\s|]++|#\s[-_#\s]*+[Qq][-_#Qq\s]*+"
)
_BANNER = lazy_pattern(r"\s*+#[^Qq]*?\d[^Qq]*+")
_LATER_MARK = lazy_pattern(r"(?<=\s)(?:[#%$]|//)")
SEARCHED_FOR_DIALECT = 1 << 18  # characters
READ_BY_LINE = 70_000  # characters of a listing, for a section's sample; the rest is read in bulk
LONGEST_COMMENTED_ROW = 1000


class Line(NamedTuple):
    """One line of a file, or many if they have only numbers."""

    number: int
    text: str
    titles: int = 0  # how many came before it
    is_labelled: bool = False
    is_loose: bool = False  # it has only punctuation: a frame, brackets, or an empty row


class Lines:
    """The lines that are not blank once their comments are gone, read as they are needed.

    Each piece of text ends at a line's end, or between two lists of numbers.
    """

    def __init__(self, pieces: Iterable[str], source: Source) -> None:
        self._pieces, self._source = iter(pieces), source
        self._waiting: deque[Line] = deque()
        self._number = 1
        self._comments: list[tuple[str, int]] = []  # the open ones: each one's mark and line
        first = next(self._pieces, "")
        self.is_blank = not first or first.isspace()
        self.is_empty = not first
        self._is_asp = "%*" in first and _IS_ASP.search(first) is not None
        self._is_dimacs = _IS_DIMACS.search(first, 0, SEARCHED_FOR_DIALECT) is not None
        cut = first.find("\n", READ_BY_LINE + first.count("\n", 0, 2 * READ_BY_LINE)) + 1
        if 0 < cut < len(first) and count_numeric_lines(first.encode(errors="replace")) >= 0:
            first, self._pieces = first[:cut], chain([first[cut:]], self._pieces)
        self._split(first)
        self.opening = list(self._waiting)

    def __iter__(self) -> Lines:
        return self

    def __next__(self) -> Line:
        if not self._fill(1):
            raise StopIteration
        return self._waiting.popleft()

    def ahead(self, most: int = 1) -> Iterator[str]:
        """The texts of the next lines, which stay unread."""
        for place in range(most):
            if self._fill(place + 1):
                yield self._waiting[place].text

    def numeric_pieces(self) -> Iterator[Line]:
        """Whole pieces, for as long as they have only numbers. A listing has millions of lines."""
        while not self._waiting and not self._comments and (piece := next(self._pieces, "")):
            if (line_ends := count_numeric_lines(piece.encode(errors="replace"))) < 0:
                self._split(piece)
            else:
                self._number += line_ends
                yield Line(self._number - line_ends, piece)

    def _fill(self, count: int) -> bool:
        while len(self._waiting) < count:
            if (piece := next(self._pieces, None)) is not None:
                self._split(piece)
            elif self._comments:
                mark, line = self._comments[0]
                raise self._source.error(f"the comment that {mark} opens is never closed", line)
            else:
                return False
        return True

    def _split(self, piece: str) -> None:
        if not piece.isascii() or any(control in piece for control in "\x1b\f\v"):
            piece = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", piece))
        is_plain = not self._is_dimacs and not any(mark in piece for mark in "#%$/`<")
        for self._number, text in enumerate(piece.split("\n"), self._number):  # noqa: B020
            if self._comments or (not is_plain and _MAY_COMMENT.search(text)):
                text = self._uncommented(text)
            if text and not text.isspace():
                self._waiting.append(Line(self._number, text))

    def _uncommented(self, text: str) -> str:
        if not _WHOLE_LINE_COMMENT.match(text):
            text = _NUMBER_SIGN.sub(" ", text)
        if not self._comments:
            if self._is_dimacs and text.split()[0] == "c":
                return ""
            if "#" in text and (row := _row_of_cells(text)):
                return row
        kept, at = [], self._end_of_comments(text, 0)
        while mark := _MARK.search(text, at):
            kept.append(text[at : mark.start()])
            at = mark.end()
            if mark["quoted"] or mark["error"]:
                kept.append(mark[0])
            elif mark["block"] and (mark[0] != "%*" or self._is_asp):  # MiniZinc's ends its line
                self._comments.append((mark[0], self._number))
                kept.append(" ")
                at = self._end_of_comments(text, at)
            elif not mark["tag"]:
                at = len(text)
        return "".join(kept) + text[at:]

    def _end_of_comments(self, text: str, at: int) -> int:
        """Where the open comments end in this line, or its length. Those of ASP nest."""
        while self._comments:
            if not (end := _ENDS[self._comments[-1][0]].search(text, at)):
                return len(text)
            if end.lastindex:
                self._comments.append((end[0], self._number))
            else:
                self._comments.pop()
            at = end.end()
        return at


def _row_of_cells(text: str) -> str | None:
    """The line, or what comes before its comment, if that is made only of a grid's characters."""
    if _LINE_OF_CELLS.fullmatch(text) and not _BANNER.fullmatch(text):
        return text
    for mark in reversed(list(_LATER_MARK.finditer(text, 0, LONGEST_COMMENTED_ROW))):
        row = text[: mark.start()]
        if _LINE_OF_CELLS.fullmatch(row) and re.search("[.Qq]|#.*#", row):
            return row
    return None
