"""Boards as JSON objects. Bare lists of numbers or strings are left to the other readers."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from queens.board import Board
from queens.formats.source import BoardFileError, Contents, Source, boards_in, line_at
from queens.lines import Numbers
from queens.squares import as_integers

TextReader = Callable[[str, Source], Contents]

START = re.compile(r'^[ \t]*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:', re.MULTILINE)
WHOLE_BOARDS = "solution", "solutions", "board", "boards", "grid", "fen"
QUEENS = "queens", "squares"
BANS = "banned_sums", "banned_differences"


def as_document(board: Board, base: int) -> dict[str, object]:
    """The object that reads back as this board."""
    bans = {
        "blocked": (board.blocked_array.T + base).tolist(),
        "banned_sums": [total + 2 * base for total in board.banned_sums],
        "banned_differences": board.banned_differences,
    }
    queens = (board.queen_array.T + base).tolist()
    return {"n": board.n, "base": base, "queens": queens} | {k: v for k, v in bans.items() if v}


def read_documents(text: str, source: Source, read_text: TextReader) -> Contents:
    """One object, a list of them, or one after another. A title may come first."""
    contents: Contents = []
    found, decode = START.search(text), json.JSONDecoder(parse_float=_whole_if_possible).raw_decode
    while found:
        start = found.end() - len(found[0].lstrip())
        try:
            document, end = decode(text, start)
            for item in document if isinstance(document, list) else [document]:
                contents += _read_object(item, source, read_text)
        except json.JSONDecodeError as error:
            raise source.error(f"bad JSON: {error.msg}", error.lineno) from None
        except (ValueError, TypeError) as error:
            cause = str(error)
            if isinstance(error, BoardFileError):  # its line is that of a part's own text
                cause = re.sub(r"^(, line \d+)?: ", "", cause.removeprefix(source.name))
            raise source.error(cause, line_at(text, start)) from None
        found = re.compile(r"\S").search(text, end)
    return contents


def _whole_if_possible(number: str) -> float:
    return int(value) if (value := float(number)).is_integer() else value


def _read_object(item: object, source: Source, read_text: TextReader) -> Contents:
    if not isinstance(item, dict):
        raise TypeError('expected an object such as {"n": 8, "queens": [[4, 1]]}')
    fields = {key.lower(): value for key, value in item.items()}
    for key, value in fields.items():
        if isinstance(value, list | dict) and key not in (*WHOLE_BOARDS, *QUEENS, *BANS, "blocked"):
            raise ValueError(f"the key {key!r} is unknown")
    if (n := fields.get("n", fields.get("size"))) is not None:
        source = source.sized(int(as_integers([n], "n").item()))
    if (base := fields.get("base")) is not None:
        if base not in (0, 1):
            raise ValueError(f"base must be 0 or 1, not {base!r}")
        source = replace(source, base=int(base))
    keys = [key for key in (*WHOLE_BOARDS, *QUEENS) if key in fields]
    if len(keys) > 1:
        raise ValueError(f"the keys {keys[0]!r} and {keys[1]!r} both give the queens")
    if keys and fields[keys[0]] is None:
        raise ValueError(f"it holds no board: {keys[0]!r} is null")
    if not (keys or source.n is not None):
        raise ValueError("it holds no board: give it n, queens or solution")
    if keys and keys[0] in WHOLE_BOARDS and (value := fields[keys[0]]):
        contents = _read_value(value, source, read_text)
    elif keys and keys[0] in ("solutions", "boards"):
        contents = []
    else:
        contents = [_read_squares(fields[keys[0]] if keys else [], source, read_text)]
    if not any(fields.get(key) for key in (*BANS, "blocked")):
        return contents
    return [_restricted(board, fields, source, read_text) for board in boards_in(contents)]


def _read_value(value: Any, source: Source, read_text: TextReader) -> Contents:
    return read_text(value if isinstance(value, str) else json.dumps(value), source)


def _read_squares(value: Any, source: Source, read_text: TextReader) -> Board:
    if isinstance(value, list) and all(isinstance(square, list) for square in value):
        pairs: Numbers = as_integers(value, "the squares") if value else np.empty((0, 2), np.int64)
        if pairs.shape[1:] != (2,):
            raise ValueError("squares must be [row, column] pairs")
        return Board(source.size(), source.squares(pairs, 0, None))
    if len(boards := boards_in(_read_value(value, source, read_text))) != 1:
        raise ValueError(f"expected the squares of one board, not {len(boards)}")
    return boards[0]


def _restricted(board: Board, fields: dict[str, Any], source: Source, read: TextReader) -> Board:
    blocked = _read_squares(fields.get("blocked") or [], source.sized(board.n), read)
    sums, differences = (as_integers(fields.get(key) or [], key) for key in BANS)
    all_blocked = np.concatenate([board.blocked_array.T, blocked.queen_array.T])
    return Board(board.n, board.queens, all_blocked, sums - 2 * (source.base or 0), differences)
