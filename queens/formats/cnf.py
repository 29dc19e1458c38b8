"""Writes the question of a board's completion as a formula in DIMACS CNF.

Variable row * n + column + 1 says that the square has a queen. Each row and column needs one, and
no line may have two. A clause for each attacking pair is what solvers do best on, but there are n^3
of them, so a long line gets a ladder: extra variables that say "a queen has come by here".
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from queens import lines
from queens.board import Board
from queens.lines import Numbers
from queens.squares import numbers_of

LARGEST_SIZE = 2000  # about a gigabyte
LONGEST_PAIRED_LINE = 64  # open squares


def cnf_text(board: Board) -> Iterator[bytes]:
    if (n := board.n) > LARGEST_SIZE:
        raise ValueError(f"CNF is written up to n = {LARGEST_SIZE:,}, and this board is {n:,}")
    variables, count = n * n, 0
    for clauses in _clauses(board):
        variables, count = max(variables, int(clauses.max(initial=0))), count + len(clauses)
    yield b"c n = %d; variable row * n + column + 1 is a queen, with row 0 on top\n" % n
    yield b"p cnf %d %d\n" % (variables, count)
    for clauses in _clauses(board):
        clause = b"%d " * clauses.shape[1] + b"0\n"
        yield clause * len(clauses) % tuple(clauses.ravel().tolist())


def _clauses(board: Board) -> Iterator[Numbers]:
    """Arrays with a clause in each row."""
    n = board.n
    variables = np.arange(1, n * n + 1).reshape(n, n)
    is_closed = board.forbids(np.arange(n)[:, None], np.arange(n))
    yield numbers_of(board.queen_array, n)[:, None] + 1
    for row, closed in zip(variables, is_closed, strict=True):
        yield -row[closed][:, None]
    yield from (line[None] for line in (*variables, *variables.T))
    unused = n * n + 1
    for line in (*range(4 * n - 1), *range(4 * n + 1, lines.LINES_PER_SIDE * n)):
        squares = tuple(lines.squares_on(line, n))
        own = variables[squares][~is_closed[squares]]
        if len(own) <= LONGEST_PAIRED_LINE:
            yield -own[np.transpose(np.triu_indices(len(own), 1))]
        else:
            passed = np.arange(unused, unused := unused + len(own) - 1)
            yield np.column_stack([-own[:-1], passed])
            yield np.column_stack([-passed[:-1], passed[1:]])
            yield np.column_stack([-passed, -own[1:]])
