"""Says what is wrong with a board."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from queens import lines
from queens.board import Board
from queens.cli.boards import describe
from queens.cli.output import remark
from queens.lines import Square
from queens.squares import distinct, listed
from queens.variants import added_pairs

NAMED = 5  # of each kind of fault


@dataclass(frozen=True)
class Faults:
    """The first few of each kind, and one more if there are more."""

    board: Board
    base: int
    pairs: list[tuple[Square, Square]]
    misplaced: list[Square]
    empty_rows: list[int]
    variant: str

    def as_json(self) -> dict[str, object]:
        def numbered(items: Sequence[object]) -> object:
            return (np.array(items[:NAMED], np.int64) + self.base).tolist()

        fields: dict[str, object] = {
            "attacking_pairs": numbered(self.pairs),
            "misplaced": numbered(self.misplaced),
            "empty_rows": numbered(self.empty_rows),
        }
        if self.variant != "plain":
            fields["attacks"] = [self._attack(*pair) for pair in self.pairs[:NAMED]]
        return fields

    def sentences(self) -> list[str]:
        said = [
            f"{self._name(first)} attacks {self._name(second)} {self._attack(first, second)}"
            for first, second in self.pairs[:NAMED]
        ]
        if len(self.pairs) > NAMED:
            said.append("and more queens attack each other")
        said += [
            f"{self._name(square)} is {self._ban(square)}" for square in self.misplaced[:NAMED]
        ]
        if len(self.misplaced) > NAMED:
            said.append("and more queens are on banned squares")
        if self.empty_rows:
            rows = [str(row + self.base) for row in self.empty_rows[:NAMED]]
            if len(self.empty_rows) > NAMED:
                rows.append("...")
            missing = self.board.n - len(distinct(self.board.queen_array[0]))
            said.append(
                f"{missing:,} queens are missing, in rows {', '.join(rows)}"
                if missing > 1
                else f"a queen is missing, in row {rows[0]}"
            )
        return said

    def _name(self, square: Square) -> str:
        return describe(square, self.board.n, self.base)

    def _attack(self, first: Square, second: Square) -> str:
        """How two queens attack each other, as the end of a sentence."""
        (row, column), n = first, self.board.n
        down, across = second[0] - row, second[1] - column
        if not down or not across or abs(down) == abs(across):
            direction = lines.ROWS if not down else lines.COLUMNS if not across else lines.SUMS
            return f"along a {lines.NAMES[direction]}"
        if self.variant == "superqueens":
            return "by a knight's move"
        sign, line = (
            ("-", row - column) if (down - across) % n == 0 else ("+", row + column + 2 * self.base)
        )
        return f"along the wrapped diagonal row {sign} column = {line % n} (mod {n})"

    def _ban(self, square: Square) -> str:
        return "on a blocked square" if square in self.board.blocked else "on a banned diagonal"


def faults_of(board: Board, base: int, partial: bool, variant: str = "plain") -> Faults:
    """The board's first faults. With `partial`, a missing queen is none."""
    queens = board.queen_array
    misplaced = listed(queens[:, board.forbids(*queens)][:, : NAMED + 1])
    first_rows = np.arange(0 if partial else min(board.n, queens.shape[1] + NAMED + 1))
    empty = first_rows[~np.isin(first_rows, queens[0])][: NAMED + 1]
    pairs = board.attacking_pairs(NAMED + 1)
    pairs += added_pairs(board, variant, NAMED + 1 - len(pairs))
    return Faults(board, base, pairs, misplaced, empty.tolist(), variant)


def report_impossible(board: Board, base: int) -> None:
    """Remarks that the board has no completion, with its first fault if it has one."""
    reasons = faults_of(board, base, partial=True).sentences()
    remark(f"impossible: {reasons[0] if reasons else 'this board has no completion'}")
