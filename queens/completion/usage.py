"""Counts how many solutions use each square."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.board import Board
from queens.completion.every import completion_batches
from queens.engines.base import Resources
from queens.engines.search import BoardSearch
from queens.engines.split.squares import SLOWDOWN, SquareSplit
from queens.enumeration.arrays import solutions
from queens.machine import check_fits
from queens.run.job import Job
from queens.run.places import Threads
from queens.watching import Progress, watch

SPLIT_FROM, SPLIT_FROM_EMPTY = 11, 13  # free rows
LISTING_SLOWDOWN = 30  # against a count by search


def square_counts(
    board: Board | SupportsIndex,
    *,
    threads: SupportsIndex | None = None,
    memory: SupportsIndex | str | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> NDArray[Any]:
    """An n x n array of how many solutions, or completions of a board, use each square.

    It is int64, or holds Python integers if a row's sum would not fit. It takes about five times
    as long as the count, and the options mean what they do for `count`.

    >>> square_counts(6)[0]
    array([0, 1, 1, 1, 1, 0])
    """
    board = board if isinstance(board, Board) else Board(arguments.board_size(board))
    cap = None if memory is None else arguments.byte_count(memory)
    place, deadline = Threads(arguments.thread_count(threads), cap), arguments.deadline(timeout)
    arguments.callback(progress)
    if board.n < SPLIT_FROM_EMPTY and board.as_puzzle().is_open:
        return _tallied(board.n, [solutions(board.n)])
    if (engine := _split_for(board, Resources(None, place.threads, cap))) is None:
        return _tallied(board.n, completion_batches(board, watch(timeout, progress)))
    counts = engine.unpacked(Job(engine, place).run(progress, deadline) or 0)
    fits = sum(counts[: board.n]) <= np.iinfo(np.int64).max
    return np.array(counts, np.int64 if fits else object).reshape(board.n, board.n)


def _split_for(board: Board, resources: Resources) -> SquareSplit | None:
    """None if it is faster to list the completions."""
    if board.n > arguments.MAX_SEARCHED_SIZE or board.n - board.queen_array.shape[1] < SPLIT_FROM:
        return None
    puzzle = board.as_puzzle()
    engine, search = SquareSplit(puzzle, resources), BoardSearch(puzzle, resources)
    is_tight = search.is_faster_than(SLOWDOWN * engine.usual_seconds(), LISTING_SLOWDOWN)
    return None if is_tight else engine


def _tallied(n: int, batches: Iterable[NDArray[np.integer]]) -> NDArray[np.int64]:
    check_fits(16 * n * n, f"the counts of {n:,} x {n:,} squares")
    counts = np.zeros(n * n, np.int64)
    for batch in batches:
        np.add.at(counts, (batch + np.arange(n) * n).ravel(), 1)
    return counts.reshape(n, n)
