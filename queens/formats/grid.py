"""Reads boards that are drawn as rows of Q, . and #."""

from __future__ import annotations

import re

import numpy as np

from queens.board import Board
from queens.formats.source import Contents, Source

QUEENS, EMPTIES = "Qq♛♕", ".·+_-"
# `!` follows a queen in conflict in our own drawings.
SEPARATORS = " \t,;|\"'[]()!"
ROW = re.compile(
    r"[\s|]*+(?:\d++(?=[\s|]))?"  # the row's number may stand on either side
    rf"([{re.escape(QUEENS + EMPTIES + SEPARATORS)}#]++)"
    r"(?:(?<=[\s|])\d++\s*)?"
)
_PLAIN = str.maketrans(QUEENS + EMPTIES, "Q" * len(QUEENS) + "." * len(EMPTIES), SEPARATORS)

Row = tuple[int | None, str]  # its line in the file, and a Q, . or # for each square


def read_grids(lines: list[tuple[int, str]], source: Source) -> Contents:
    bodies = [(number, match[1]) for number, line in lines if (match := ROW.fullmatch(line))]
    drawn_blank = not any("." in body.translate(_PLAIN) for _, body in bodies)
    rows: list[Row] = []
    for number, body in bodies:
        if drawn_blank and len(cells := re.split("[,;\t]", body)) > 1:  # as a spreadsheet saves it
            rows.append((number, "".join(cell.translate(_PLAIN) or "." for cell in cells)))
        else:
            parts = [part for _, part in re.findall(r"""(["'])(.+?)\1""", body)]
            parts = parts if any(len(part) > 1 for part in parts) else body.split("]")
            rows += [(number, row) for part in parts if (row := part.translate(_PLAIN))]
    return boards_of_rows(rows, source)


def boards_of_rows(rows: list[Row], source: Source) -> Contents:
    """A board is as many rows as its first has squares."""
    boards: Contents = []
    start = 0
    while start < len(rows):
        n = len(rows[start][1])
        own = rows[start : start + n]
        for line, row in own:
            if len(row) != n:
                cause = (
                    f"the grid is ragged: this row has {len(row)} squares, and its first has {n}"
                )
                raise source.error(cause, line)
        if len(own) < n:
            cause = f"the grid is not square: it has {len(own)} of its {n} rows"
            raise source.error(cause, own[-1][0])
        source.sized(n, own[0][0])
        cells = np.frombuffer("".join(row for _, row in own).encode(), np.uint8).reshape(n, n)
        boards.append(Board(n, np.argwhere(cells == ord("Q")), np.argwhere(cells == ord("#"))))
        start += n
    return boards
