"""Chooses among the counting engines. Each names its work, costs it, and computes any piece."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from queens import arguments
from queens.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import SupportsIndex

    from queens.engines.base import Engine, Resources

# In order of preference. Each is imported only if those before it will not do.
ENGINES = (
    "split.Split",
    "backtrack.Backtrack",
    "torus.Torus",
    "turns.half.HalfTurn",
    "turns.quarter.QuarterTurn",
    "turns.by_rows.HalfTurnByRows",
    "search.BoardSearch",
)
METHODS = "auto", "split", "backtrack"


def choose(puzzle: Puzzle, method: str = "auto", resources: Resources | None = None) -> Engine:
    """The engine that counts the puzzle by this method. If none does, a ValueError says why."""
    engine = (_known_kind if puzzle.is_open else _kind_for)(puzzle, method)(puzzle, resources)
    return engine.or_faster() if method == "auto" else engine


def open_puzzle(n: SupportsIndex, turn: str | None = None, variant: str = "plain") -> Puzzle:
    """The puzzle with nothing given or banned. A size that no engine counts is refused."""
    return _open_puzzle(arguments.whole_number(n, "n", 0, _largest(turn, variant)), turn, variant)


@cache
def _open_puzzle(n: int, turn: str | None, variant: str) -> Puzzle:
    return Puzzle(n, turn=turn, variant=variant)


@cache
def _largest(turn: str | None, variant: str) -> int:
    puzzle = _open_puzzle(0, turn, variant)
    for kind in _kinds():
        if kind.takes(puzzle):
            return kind.largest(puzzle)
    raise ValueError(f"there is no count of the {variant} variant with a {turn} turn")


def _kind_for(puzzle: Puzzle, method: str) -> type[Engine]:
    takers = []
    for kind in _kinds():
        if method in ("auto", kind.method) and kind.takes(puzzle):
            takers.append(kind)
            if puzzle.n <= kind.largest(puzzle) and (method != "auto" or kind.suits(puzzle)):
                return kind
    if takers:
        largest = max(kind.largest(puzzle) for kind in takers)
        raise ValueError(f"n must be from 0 to {largest}, not {puzzle.n}")
    raise ValueError(_refusal(puzzle, method))


_known_kind = cache(_kind_for)  # looking takes as long as the count of a small board


def _refusal(puzzle: Puzzle, method: str) -> str:
    if method not in METHODS:
        return f"method must be one of {', '.join(METHODS)}, not {method!r}"
    subject = "no method can" if method == "auto" else f"the {method} method cannot"
    return f"{subject} count {puzzle.title}"


def _kinds() -> Iterator[type[Engine]]:
    return map(_imported, ENGINES)


@cache
def _imported(name: str) -> type[Engine]:
    module, _, kind = name.rpartition(".")
    engine: type[Engine] = getattr(import_module(f"{__name__}.{module}"), kind)
    return engine
