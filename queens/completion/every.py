"""Counts or lists all of a board's completions."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import NDArray

from queens.board import Board, require_board
from queens.count import count
from queens.engines.search.finding import find_one
from queens.engines.search.problem import Problem
from queens.engines.search.race import TURN
from queens.watching import watch

if TYPE_CHECKING:
    from queens.count import Count, Options
    from queens.kernels.control import Watch

Batches = Generator[NDArray[np.int64], None, None]

NUMBERS_AT_ONCE = 1 << 16
FIRST_FREED = 64  # rows


def count_completions(board: Board, **options: Unpack[Options]) -> Count:
    """How many solutions keep the board's queens and avoid what is blocked or banned.

    It takes the options of `count`. Past n = 32 the only method is "backtrack".

    >>> count_completions(Board(8, [(4, 1), (3, 3)]))  # b4 and d5, Nauck's puzzle of 1850
    2
    """
    return count(require_board(board).as_puzzle(), **options)


def iter_completions(
    board: Board, *, timeout: float | None = None
) -> Generator[tuple[int, ...], None, None]:
    """Yields each completion once, as a tuple, in an order that depends only on the board.

    >>> sorted(iter_completions(Board(8, [(4, 1), (3, 3)])))
    [(4, 0, 7, 3, 1, 6, 2, 5), (4, 6, 0, 3, 1, 7, 5, 2)]
    """
    batches = completion_batches(require_board(board), watch(timeout))
    return (tuple(solution) for batch in batches for solution in batch.tolist())


def completion_batches(board: Board, limit: Watch) -> Batches:
    """Arrays with a completion in each row.

    The exact search is slow to fill a large board. So this starts from one completion, frees its
    last rows and lists what they allow, then frees twice as many, and so on.
    """
    if not board.is_valid() or (first := find_one(problem := Problem(board, limit), 0)) is None:
        return
    yield first[None]
    free = np.flatnonzero(problem.blank()[0] < 0)
    freed = 0
    while freed < len(free):
        kept_before, freed = free[: len(free) - freed], max(FIRST_FREED, 2 * freed)
        rows = np.delete(np.arange(board.n), free[-freed:])
        smaller = Problem(board.with_queens(np.column_stack([rows, first[rows]])), limit)
        for batch in exact_batches(smaller):
            is_new = (batch[:, kept_before] != first[kept_before]).any(axis=1)
            if is_new.any():
                yield batch[is_new]


def exact_batches(problem: Problem) -> Iterator[NDArray[np.int64]]:
    """Yields arrays of completions, in the exact search's order."""
    search, rows = problem.exact_search(), problem.blank(1 + NUMBERS_AT_ONCE // problem.board.n)
    while not search.finished:
        if found := search.fill(TURN, rows):
            yield problem.checked(rows[:found])
        problem.watch.done = search.done
        problem.watch.poll()  # the search's effort leaves out the time spent on what it found
