"""Writes a board in the formats that other solvers take. All but CNF read back equal."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from queens.board import Board, require_board
from queens.formats.cnf import cnf_text
from queens.formats.documents import as_document
from queens.formats.models import FIRST_NUMBER
from queens.lines import Numbers

if TYPE_CHECKING:
    from queens.formats.reading import File

LARGEST_GRID = 10_000  # 200 MB
PAIRS_AT_ONCE = 1 << 14


def write_board(board: Board, path: File, format: str | None = None) -> None:
    """Writes a board to a path or an open file.

    The format is json, grid, essence, minizinc, asp or cnf; by default, the one that the path's
    ending names. A board that it cannot express raises ValueError, and the file is not touched.

    >>> import sys
    >>> write_board(Board(4, ["b4"], blocked=["a1"]), sys.stdout, "asp")
    num(1..4).
    queen(1,2).
    block(4,1).
    """
    is_path = isinstance(path, str | bytes | os.PathLike)
    if not (is_path or hasattr(path, "write")):
        raise TypeError(f"expected a path or an open file, not {type(path).__name__}")
    text = board_text(board, chosen_format(format, path if is_path else getattr(path, "name", "")))
    if isinstance(path, str | bytes | os.PathLike):
        with open(path, "wb") as file:
            file.writelines(text)
    else:
        opened: IO[Any] = path
        is_text = isinstance(path, io.TextIOBase) or hasattr(path, "encoding")
        opened.writelines(map(bytes.decode, text) if is_text else text)


def chosen_format(format: str | None, name: object) -> str:
    """The format that is asked for, or else the one that a file's ending names."""
    if format is None and isinstance(name, str | bytes | os.PathLike):
        ending = Path(os.fsdecode(name)).suffix[1:].lower()
        format = next((own for own, (_, endings) in WRITERS.items() if ending in endings), None)
    if format is None:
        usual = ", ".join(f".{endings[0]}" for _, endings in WRITERS.values())
        raise ValueError(f"give a format (--to), or a file whose name ends in one of {usual}")
    if format not in WRITERS:
        raise ValueError(f"format must be one of {', '.join(WRITERS)}, not {format!r}")
    return format


def board_text(board: Board, format: str) -> Iterator[bytes]:
    """The file's pieces. A refusal comes at once, before any of them."""
    pieces = WRITERS[format][0](require_board(board))
    return chain([next(pieces)], pieces)


def _json(board: Board) -> Iterator[bytes]:
    yield json.dumps(as_document(board, 0)).encode() + b"\n"


def _grid(board: Board) -> Iterator[bytes]:
    _refuse_diagonals(board, "a grid")
    if board.forbids(*board.queen_array).any():
        raise ValueError("a grid cannot show a queen on a blocked square; write JSON")
    if not 0 < (n := board.n) <= LARGEST_GRID:
        raise ValueError(f"a grid is written for n = 1 to {LARGEST_GRID:,}, not {n:,}; write JSON")
    cells = np.full((n, n), ord("."), np.uint8)
    cells[tuple(board.blocked_array)], cells[tuple(board.queen_array)] = ord("#"), ord("Q")
    for row in cells:
        yield np.column_stack([row, np.full_like(row, ord(" "))]).tobytes()[:-1] + b"\n"


def _essence(board: Board) -> Iterator[bytes]:
    yield b"language ESSENCE' 1.0\nletting n = %d\n" % board.n
    for name, pairs in _model_lists(board).items():
        if name == b"diags":
            yield b"letting numdiags = %d\n" % len(pairs)
        yield from chain([b"letting %s = [" % name], _spelled(pairs, b"[%d, %d]", b",\n"), [b"]\n"])


def _minizinc(board: Board) -> Iterator[bytes]:
    yield b"n = %d;\n" % board.n
    for name, pairs in _model_lists(board).items():
        if name == b"blocks":
            yield b"m = %d;\n" % len(pairs)
            for axis, numbers in (b"row", pairs[:, :1]), (b"col", pairs[:, 1:]):
                yield from chain([axis + b" = ["], _spelled(numbers, b"%d", b", "), [b"];\n"])
            continue
        if name == b"diags":
            yield b"numdiags = %d;\n" % len(pairs)
        yield from chain([name + b" = [| "], _spelled(pairs, b"%d, %d", b"\n  | "), [b" |];\n"])


def _asp(board: Board) -> Iterator[bytes]:
    _refuse_diagonals(board, "ASP facts")
    yield b"num(1..%d).\n" % board.n
    yield from _spelled(board.queen_array.T + 1, b"queen(%d,%d).\n", b"")
    yield from _spelled(board.blocked_array.T + 1, b"block(%d,%d).\n", b"")


def _model_lists(board: Board) -> dict[bytes, Numbers]:
    """CSPLib's lists of given queens, blocked squares and banned diagonals, if it has any."""
    diagonals = [(total, 1) for total in board.banned_sums]
    diagonals += [(difference + board.n - 1, 0) for difference in board.banned_differences]
    lists: dict[bytes, Numbers] = {
        b"init": board.queen_array.T + FIRST_NUMBER["init"],
        b"blocks": board.blocked_array.T + FIRST_NUMBER["blocks"],
        b"diags": np.array(diagonals, np.int64),
    }
    return {name: pairs for name, pairs in lists.items() if len(pairs)}


def _spelled(rows: Numbers, template: bytes, separator: bytes) -> Iterator[bytes]:
    for start in range(0, len(rows), PAIRS_AT_ONCE):
        part = rows[start : start + PAIRS_AT_ONCE]
        text = separator.join([template] * len(part)) % tuple(part.ravel().tolist())
        yield separator + text if start else text


def _refuse_diagonals(board: Board, format: str) -> None:
    if len(board.banned_lines):
        raise ValueError(f"{format} cannot ban a diagonal; write JSON, Essence, MiniZinc or CNF")


# Each format's writer, and the endings that name it, the usual one first.
WRITERS: dict[str, tuple[Callable[[Board], Iterator[bytes]], tuple[str, ...]]] = {
    "json": (_json, ("json", "jsonl")),
    "grid": (_grid, ("txt", "grid")),
    "essence": (_essence, ("param", "essence")),
    "minizinc": (_minizinc, ("dzn",)),
    "asp": (_asp, ("lp", "asp")),
    "cnf": (cnf_text, ("cnf", "dimacs")),
}
