"""The most pieces that fit. docs/pieces.md says why no more do."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from typing import SupportsIndex

from queens import arguments, machine
from queens.board import BYTES_PER_LISTED_SQUARE
from queens.construction import UNSOLVABLE, construct
from queens.lines import Square
from queens.squares import Placement

PIECES = "queen", "rook", "bishop", "king", "knight"


@dataclass(frozen=True)
class Maximum:
    piece: str
    n: int
    placement: Placement
    proved: bool = True  # by a theorem, with no search

    @property
    def size(self) -> int:
        return len(self.placement)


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
    return Maximum(piece, n, tuple(_squares(piece, n)))


def _squares(piece: str, n: int) -> list[Square]:
    match piece:
        case "queen" if n in UNSOLVABLE:
            return [(0, 0), (1, 2)][: n - 1]
        case "queen":
            return list(enumerate(construct(n).tolist()))
        case "rook":
            return [(line, line) for line in range(n)]
        case "bishop":
            return [*product([0], range(n)), *product([n - 1], range(1, n - 1))]
        case "king":
            return list(product(range(0, n, 2), range(0, n, 2)))
    if n <= 2:
        return list(product(range(n), range(n)))
    return [(row, column) for row in range(n) for column in range(row % 2, n, 2)]
