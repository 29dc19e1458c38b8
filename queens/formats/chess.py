"""Chess notation: squares such as b4, and FEN. The square a1 is at the bottom left."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from queens.formats.comments import Line
from queens.formats.numbers import NumberSection
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Section, Shape
from queens.formats.source import Contents, Source, part_of, quoted
from queens.squares import SQUARE_NAME, named_square

_GAP = r"""[\s,;"'()\[\]{}]"""
_SQUARES = lazy_pattern(rf"{_GAP}*+(?:{SQUARE_NAME.pattern}{_GAP}*+)++\.?\s*+", SQUARE_NAME.flags)
_RANK = r"(?:[1-9]\d{0,8}+|[kqrbnp])++"
_FEN = lazy_pattern(
    rf"""[\s"]*+({_RANK}(?:/{_RANK})++)"""
    r"""(?:\s++[wb](?:\s++(?:-|[kq]++)(?:\s++(?:-|[a-h][36])(?:\s++\d++){0,2})?)?)?[\s",;]*+""",
    SQUARE_NAME.flags,
)

SQUARES = Shape("chess squares", lambda text: _SQUARES.fullmatch(text))
FEN = Shape("a FEN", lambda text: _FEN.fullmatch(text))


def as_pairs(lines: Iterable[Line], source: Source) -> NumberSection:
    """The section with a (row, column) pair in place of each square's name."""

    def rewritten(line: Line) -> Line:
        n = 0 if line.is_loose else source.size(line.number)
        try:
            text = SQUARE_NAME.sub(lambda name: str(named_square(name[0], n)), line.text)
        except ValueError as error:
            raise source.error(str(error), line.number) from None
        return line._replace(text=text)

    return NumberSection(map(rewritten, lines), replace(source, base=0))


def read_fens(section: Section) -> Contents:
    """Each line is a board. Queens of both colours count."""
    source = section.source
    for number, text, *_ in section.lines():
        if not (fen := _FEN.fullmatch(text)):  # a frame
            continue
        ranks, queens = fen[1].split("/"), []
        source.sized(n := len(ranks), number)
        for row, rank in enumerate(ranks):
            column = 0
            for item in re.findall(r"\d+|.", rank):
                if item.lower() == "q":
                    queens.append((row, column))
                elif not item.isdecimal():
                    raise source.error(f"this FEN has a piece other than a queen: {item}", number)
                column += int(item[:10]) if item.isdecimal() else 1
            if column != n:
                cause = f"this FEN has {n} rows, but its row {quoted(rank)} has {column} squares"
                raise source.error(cause, number)
        yield part_of(n, np.array(queens, np.int64).reshape(-1, 2))
