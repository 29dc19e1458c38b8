"""Counts a board's completions by two searches that take turns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from queens import arguments, kernels
from queens.engines.search.finding import find_one

if TYPE_CHECKING:
    from queens.engines.search.problem import Problem
    from queens.kernels.search import Search

TURN = 1_000_000  # effort; about as long as one call of the row-by-row search
LEADER_TURNS = 8


def count_by_race(problem: Problem) -> int:
    """The number of completions. It keeps the watch's `done` up to date.

    The row-by-row search is far quicker on a loose board and far slower on a tight one. So it races
    the exact search, and the one that has found more gets longer turns.
    """
    if find_one(problem, 0) is None:
        return 0
    exact, by_rows, watch = problem.exact_search(), None, problem.watch
    exact_total = row_total = 0
    while True:
        exact_total += exact.count(TURN * (LEADER_TURNS if exact_total > row_total else 1))
        if exact.finished:
            return exact_total
        if by_rows := by_rows or _row_search(problem):
            turns = LEADER_TURNS if row_total > exact_total else 1
            row_total += sum(by_rows.count() for _ in range(turns))
            if by_rows.finished:
                return row_total
        watch.done = exact.done * max(1, row_total / max(exact_total, 1))
        watch.poll()


def _row_search(problem: Problem) -> Search | None:
    if problem.board.n > arguments.MAX_SEARCHED_SIZE:
        return None
    search = kernels.search.Search(problem.board.n)
    search.keep_to(problem.remainder, problem.blank()[0].tolist())
    search.start(b"")
    return search
