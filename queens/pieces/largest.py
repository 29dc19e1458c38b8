"""The most pieces that fit. docs/pieces.md says why no more do."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import SupportsIndex

import numpy as np

from queens import arguments, machine
from queens.board import BYTES_PER_LISTED_SQUARE, Board
from queens.construction import UNSOLVABLE, construct
from queens.draw.picture import SQUARES_AT_ONCE, Picture, Pictured
from queens.lines import Numbers
from queens.squares import Placement, listed
from queens.words import counted

PIECES = "queen", "rook", "bishop", "king", "knight"


@dataclass(frozen=True)
class Maximum(Pictured):
    """The most pieces of one kind that fit on a board, and one way to place them."""

    piece: str
    n: int
    size: int
    proved: bool = True  # by a theorem, with no search

    @cached_property
    def placement(self) -> Placement:
        squares = _squares(self.piece, self.n)
        starts = range(0, self.size, SQUARES_AT_ONCE)
        parts = (listed(squares[:, start : start + SQUARES_AT_ONCE]) for start in starts)
        return tuple(chain.from_iterable(parts))

    @property
    def summary(self) -> str:
        return f"the {self.n} x {self.n} board holds {counted(self.size, self.piece)}, and no more"

    def picture(self) -> Picture:
        return Picture(Board(self.n, _squares(self.piece, self.n).T), self.piece)


def most(piece: str, n: SupportsIndex) -> int:
    """The size of `maximum`, without its placement."""
    n = arguments.any_board_size(n)
    if piece not in PIECES:
        raise ValueError(f"the piece must be one of {', '.join(PIECES)}, not {piece!r}")
    return {
        "queen": n - (n in UNSOLVABLE),
        "rook": n,
        "bishop": max(n, 2 * n - 2),
        "king": ((n + 1) // 2) ** 2,
        "knight": n * n if n <= 2 else (n * n + 1) // 2,
    }[piece]


def maximum(piece: str, n: SupportsIndex) -> Maximum:
    """As many of the piece as can stand on an n x n board with none attacking another."""
    size, n = most(piece, n), int(n)
    machine.check_fits(size * BYTES_PER_LISTED_SQUARE, f"{size:,} {piece}s")
    return Maximum(piece, n, size)


def _squares(piece: str, n: int) -> Numbers:
    """The placement's rows, and below them its columns, in reading order."""
    lines = np.arange(n, dtype=np.int32)
    match piece:
        case "queen" if n in UNSOLVABLE:
            return np.array([[0, 1], [0, 2]])[:, : n - 1]
        case "queen":
            return np.array([lines, construct(n)], np.int32)
        case "rook":
            return np.array([lines, lines])
        case "bishop":  # the top row, and the bottom one without its corners
            inner = lines[1:-1]
            return np.hstack([[np.zeros_like(lines), lines], [np.full_like(inner, n - 1), inner]])
        case "king":
            return np.array(np.meshgrid(lines[::2], lines[::2], indexing="ij")).reshape(2, -1)
    one_colour = lines[:, None] % 2 == lines % 2
    return np.array(np.nonzero(one_colour | (n <= 2)), np.int32)
