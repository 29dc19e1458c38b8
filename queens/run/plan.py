"""Cuts work into units, lazily: the largest boards have trillions.

Work is halved until it is quick enough. Each half inherits a share of the whole job in
proportion to its modelled cost, so shares add up to 1 however rough the model is.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from random import Random

    from queens.engines.base import Engine, Work

LONGEST_UNIT = 30.0  # modelled seconds
SHORTEST_UNIT = 0.0015


class Unit:
    __slots__ = ("seconds", "share", "work")

    def __init__(self, work: Work, seconds: float, share: float) -> None:
        self.work = work
        self.seconds = seconds
        self.share = share


def weigh(engine: Engine, pieces: Iterable[Work], share: float = 1.0) -> list[Unit]:
    """Divides `share` among the pieces."""
    units = [Unit(work, engine.seconds(work), 0.0) for work in pieces]
    total = sum(unit.seconds for unit in units)
    for unit in units:
        unit.share = share * (unit.seconds / total if total else 1 / len(units))
    return units


def usual_unit(total_seconds: float, cores: int) -> float:
    """Short enough for smooth progress, and long enough to be worth setting up."""
    return min(LONGEST_UNIT, max(total_seconds / cores / 40, 0.1))


def plan(
    engine: Engine, pieces: list[Unit], cores: int, limit: float = LONGEST_UNIT
) -> Iterator[Unit]:
    """Units that make up the pieces. They shrink towards the end, so that cores finish together."""
    total = left = sum(piece.seconds for piece in pieces)
    usual = min(usual_unit(total, cores), max(limit, 10 * SHORTEST_UNIT))
    shortest = usual if cores == 1 else max(SHORTEST_UNIT, min(usual, total / cores / 40))
    stack = sorted(pieces, key=lambda piece: piece.seconds)
    while stack:
        unit = stack.pop()
        longest = max(shortest, min(usual, left / cores / 2))
        if unit.seconds > longest and (halves := engine.halve(unit.work)):
            parts = weigh(engine, halves, unit.share)
            left += sum(part.seconds for part in parts) - unit.seconds
            stack += parts
        else:
            left -= unit.seconds
            yield unit


def draw(
    engine: Engine,
    pieces: list[Unit],
    rng: Random,
    longest: float = LONGEST_UNIT,
    to_sample: bool = False,
) -> Unit:
    """A random unit of the pieces, with a chance in proportion to its share."""
    halve = engine.halve_to_sample if to_sample else engine.halve
    while True:
        (unit,) = rng.choices(pieces, [piece.share for piece in pieces])
        if unit.seconds <= longest or not (halves := halve(unit.work)):
            return unit
        pieces = weigh(engine, halves, unit.share)
        if not any(piece.seconds for piece in pieces):
            return unit
