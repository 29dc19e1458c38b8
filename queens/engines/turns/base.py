"""What the engines of symmetric solutions share."""

from __future__ import annotations

from queens.engines.base import Engine
from queens.engines.turns import orbits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queens.puzzle import Puzzle


class TurnEngine(Engine):
    """Counts the solutions of the open board that its turn leaves unchanged."""

    turn: str

    @classmethod
    def takes(cls, puzzle: Puzzle) -> bool:
        return orbits.is_turned(puzzle, cls.turn)

    @classmethod
    def largest(cls, puzzle: Puzzle) -> int:
        return orbits.LARGEST[cls.turn]
