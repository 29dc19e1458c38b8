"""Pictures that must solve something first. Users reach them through `queens.draw`."""

from __future__ import annotations

from contextlib import closing
from typing import SupportsIndex

import numpy as np

from queens import arguments
from queens.board import Board
from queens.draw.picture import LARGEST_CHEQUERED, Picture, Sheet, check_sheet
from queens.enumeration.listings import listing_of
from queens.enumeration.streams import open_stream
from queens.symmetry import orbit
from queens.watching import Progress, reporter
from queens.words import counted

# By the number of different images.
SYMMETRIES = {8: "no symmetry", 4: "half turn", 2: "quarter turn", 1: "every symmetry"}


def fundamentals(
    n: SupportsIndex,
    *,
    limit: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Sheet:
    """A list of pictures of the fundamental solutions, each with its number and its symmetry.

    After `timeout` seconds it raises TimeoutError.
    """
    n, report = arguments.board_size(n), reporter(timeout, progress)
    listing = listing_of(n, fundamental=True)
    wanted = listing.expected_rows() + 1  # so that the search decides where they end
    if limit is not None:
        wanted = min(wanted, arguments.whole_number(limit, "limit", 0))
    check_sheet(wanted)
    rows, found = np.empty((wanted, n), np.int8), 0
    with closing(open_stream(listing, None, wanted)) as stream:
        while found < wanted and not stream.finished:
            report(found / wanted)
            found += stream.read_some(rows[found:])
    return Sheet(
        Picture(Board.from_solution(row), caption=f"{number}. {SYMMETRIES[len(orbit(row))]}")
        for number, row in enumerate(rows[:found], 1)
    )


def heatmap(
    board: Board | SupportsIndex,
    *,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Picture:
    """A picture of how many solutions, or completions of a board, use each square.

    Its `.heat` has the counts. After `timeout` seconds it raises TimeoutError.
    """
    from queens.completion.usage import square_counts

    board = board if isinstance(board, Board) else Board(board)
    if board.n > LARGEST_CHEQUERED:
        raise ValueError(f"a heatmap goes up to n = {LARGEST_CHEQUERED}, not {board.n}")
    heat = square_counts(board, threads=threads, timeout=timeout, progress=progress)
    total = sum(heat[0].tolist()) if board.n else 1
    return Picture(Board(board.n), heat=heat, caption=f"{counted(total, 'solution')} in all")
