"""Chess notation: squares such as b4, and FEN. The square a1 is at the bottom left."""

from __future__ import annotations

import re

from queens.board import Board
from queens.formats.source import Contents, Source, quoted
from queens.squares import FILES

_GAP = r"""[\s,;"'()\[\]{}]"""
SQUARE = re.compile(r"[q♛♕]?([a-z])(\d{1,9})\b", re.IGNORECASE | re.ASCII)
SQUARES = re.compile(rf"{_GAP}*+(?:{SQUARE.pattern}{_GAP}*+)++\.?\s*", SQUARE.flags)
FEN = re.compile(
    r"""[\s"]*+((?:[1-9]\d{0,8}+|[kqrbnp])++(?:/(?:[1-9]\d{0,8}+|[kqrbnp])++)++)(\s+[wb](\s.*)?)?[\s"]*""",
    SQUARE.flags,
)


def read_squares(lines: list[tuple[int, str]], source: Source) -> Contents:
    """All the lines are one board."""
    n, queens = source.size(), []
    for number, line in lines:
        for square in SQUARE.finditer(line):
            row, column = n - int(square[2]), FILES.index(square[1].lower())
            if not (0 <= row < n and column < n):
                raise source.error(f"the square {square[0]} is off the {n} x {n} board", number)
            queens.append((row, column))
    return [Board(n, queens)]


def read_fens(lines: list[tuple[int, str]], source: Source) -> Contents:
    """Each line is a board. Queens of both colours count."""
    boards: Contents = []
    for number, line in lines:
        ranks, queens = line.replace('"', "").split()[0].split("/"), []
        source.sized(n := len(ranks), number)
        for row, rank in enumerate(ranks):
            column = 0
            for item in re.findall(r"\d+|.", rank):
                if item.lower() == "q":
                    queens.append((row, column))
                elif not item.isdecimal():
                    raise source.error(f"this FEN has a piece other than a queen: {item}", number)
                column += int(item) if item.isdecimal() else 1
            if column != n:
                cause = f"this FEN has {n} rows, but its row {quoted(rank)} has {column} squares"
                raise source.error(cause, number)
        boards.append(Board(n, queens))
    return boards
