"""Boards to complete: seeded ones, and CSPLib's if they are at hand."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import queens
from queens import Board

INSTANCES = Path(os.environ.get("QUEENS_INSTANCES", Path(__file__).parents[2] / "shared/instances"))


def published(family: str) -> Iterator[tuple[Board, dict]]:
    """Each question of one folder of instances, with its record in answers.json."""
    for record in json.loads((INSTANCES / "answers.json").read_text()):
        if record["file"].startswith(f"{family}/"):
            path = INSTANCES / record["file"]
            board = queens.read_board(path)
            if "first_diagonals" in record:  # a file is a series, and a Board keeps no order
                pairs = re.findall(r"\[(\d+), (\d)\]", path.read_text())[
                    : record["first_diagonals"]
                ]
                sums = [int(value) for value, kind in pairs if kind == "1"]
                differences = [int(value) - board.n + 1 for value, kind in pairs if kind == "0"]
                assert {*sums} <= {*board.banned_sums}
                assert {*differences} <= {*board.banned_differences}
                board = Board(board.n, banned_sums=sums, banned_differences=differences)
            yield board, record


def part_of_a_solution(n: int, given: int, seed: int) -> Board:
    solution = queens.complete(Board(n), seed=seed + 1_000_000)
    rows = np.random.default_rng(seed).choice(n, given, replace=False)
    return Board(n, np.column_stack([rows, solution[rows]]))


def dropped_at_random(n: int, left: int, seed: int) -> Board:
    """Each queen lands on a uniformly chosen unattacked square, until `left` rows are empty."""
    rng = np.random.default_rng(seed)
    while True:
        rows, columns = np.divmod(rng.permutation(n * n), n)
        placed = []
        while len(rows) and len(placed) < n - left:
            row, column = rows[0], columns[0]
            placed.append((row, column))
            safe = (rows != row) & (columns != column) & (abs(rows - row) != abs(columns - column))
            rows, columns = rows[safe], columns[safe]
        if len(placed) == n - left:
            return Board(n, placed)
