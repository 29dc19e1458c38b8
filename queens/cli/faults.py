"""Says what is wrong with a board."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from queens import lines
from queens.board import Board
from queens.cli.boards import describe
from queens.lines import Square
from queens.squares import distinct, listed

NAMED = 5  # of each kind of fault


@dataclass(frozen=True)
class Faults:
    """The first few of each kind, and one more if there are more."""

    board: Board
    base: int
    pairs: list[tuple[Square, Square]]
    misplaced: list[Square]
    empty_rows: list[int]

    def as_json(self) -> dict[str, object]:
        def numbered(items: Sequence[object]) -> object:
            return (np.array(items[:NAMED], np.int64) + self.base).tolist()

        return {
            "attacking_pairs": numbered(self.pairs),
            "misplaced": numbered(self.misplaced),
            "empty_rows": numbered(self.empty_rows),
        }

    def sentences(self) -> list[str]:
        said = [
            f"{self._name(first)} attacks {self._name(second)} "
            f"along a {_line_between(first, second)}"
            for first, second in self.pairs[:NAMED]
        ]
        said += ["and more queens attack each other"] * (len(self.pairs) > NAMED)
        said += [
            f"{self._name(square)} is {self._ban(square)}" for square in self.misplaced[:NAMED]
        ]
        said += ["and more queens are on banned squares"] * (len(self.misplaced) > NAMED)
        if self.empty_rows:
            rows = [str(row + self.base) for row in self.empty_rows[:NAMED]]
            rows += ["..."] * (len(self.empty_rows) > NAMED)
            missing = self.board.n - len(distinct(self.board.queen_array[0]))
            said.append(
                f"{missing:,} queens are missing, in rows {', '.join(rows)}"
                if missing > 1
                else f"a queen is missing, in row {rows[0]}"
            )
        return said

    def _name(self, square: Square) -> str:
        return describe(square, self.board.n, self.base)

    def _ban(self, square: Square) -> str:
        return "on a blocked square" if square in self.board.blocked else "on a banned diagonal"


def faults_of(board: Board, base: int, partial: bool) -> Faults:
    queens = board.queen_array
    misplaced = listed(queens[:, board.forbids(*queens)][:, : NAMED + 1])
    first_rows = np.arange(0 if partial else min(board.n, queens.shape[1] + NAMED + 1))
    empty = first_rows[~np.isin(first_rows, queens[0])][: NAMED + 1]
    return Faults(board, base, board.attacking_pairs(NAMED + 1), misplaced, empty.tolist())


def _line_between(first: Square, second: Square) -> str:
    if first[0] == second[0]:
        return lines.NAMES[lines.ROWS]
    return lines.NAMES[lines.COLUMNS if first[1] == second[1] else lines.SUMS]
