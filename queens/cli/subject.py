"""How commands name a puzzle in their answers."""

from queens.puzzle import Puzzle


def about(puzzle: Puzzle) -> dict[str, object]:
    """The JSON fields that say what was counted."""
    fields: dict[str, object] = {"n": puzzle.n}
    if puzzle.variant != "plain":
        fields["variant"] = puzzle.variant
    if puzzle.turn:
        fields["symmetry"] = puzzle.turn
    return fields
