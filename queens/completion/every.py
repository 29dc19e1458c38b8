"""Counts or lists all of a board's completions."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from queens import arguments, kernels
from queens.board import Board, require_board
from queens.completion.one import find_one
from queens.completion.problem import Problem
from queens.count import count
from queens.watching import Progress, watch

if TYPE_CHECKING:
    from queens.kernels.control import Watch
    from queens.kernels.search import Search

Batches = Generator[NDArray[np.int64], None, None]

TURN = 1_000_000  # effort; about as long as one call of the row-by-row search
LEADER_TURNS = 8
NUMBERS_AT_ONCE = 1 << 16
FIRST_FREED = 64  # rows


def count_completions(
    board: Board, *, timeout: float | None = None, progress: Progress | None = None
) -> int:
    """How many solutions keep the board's queens and avoid what is blocked or banned.

    >>> count_completions(Board(8, [(4, 1), (3, 3)]))  # b4 and d5, Nauck's puzzle of 1850
    2
    """
    limit, n = watch(timeout, progress), require_board(board).n
    if n <= arguments.MAX_SEARCHED_SIZE and board == Board(n):
        return count(n, timeout=timeout, progress=progress)
    if not board.is_valid() or find_one(problem := Problem(board, limit), 0) is None:
        return 0
    # The row-by-row search is far quicker on a loose board and far slower on a tight one. So the
    # two race, and the one that has found more gets longer turns.
    exact, by_rows = problem.exact_search(), _row_search(problem)
    exact_total = row_total = 0
    while True:
        exact_total += exact.count(TURN * (LEADER_TURNS if exact_total > row_total else 1))
        if exact.finished:
            return exact_total
        if by_rows:
            turns = LEADER_TURNS if row_total > exact_total else 1
            row_total += sum(by_rows.count() for _ in range(turns))
            if by_rows.finished:
                return row_total
        limit.done = exact.done * max(1, row_total / max(exact_total, 1))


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


def _row_search(problem: Problem) -> Search | None:
    if problem.board.n > arguments.MAX_SEARCHED_SIZE:
        return None
    search = kernels.search.Search(problem.board.n)
    search.keep_to(problem.remainder, problem.blank()[0].tolist())
    search.start(b"")
    return search
