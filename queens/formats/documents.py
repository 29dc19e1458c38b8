"""Boards as JSON objects. Bare lists of numbers or strings are left to the other notations."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from queens.board import Board
from queens.formats.chess import FEN, SQUARES
from queens.formats.columns import is_permutation
from queens.formats.comments import Line, Lines
from queens.formats.grid import GRID, is_telling
from queens.formats.numbers import NUMBERS
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Section, Shape
from queens.formats.source import BoardFileError, Contents, Source, each_board, near_miss
from queens.lines import Numbers
from queens.squares import as_integers

TextReader = Callable[[str, Source], Contents]

WHOLE_BOARDS = "solution", "solutions", "board", "boards", "grid", "fen"
QUEENS = "queens", "squares"
BANS = "banned_sums", "banned_differences"
SYNONYMS = {"blocks": "blocked"}  # PyCSP3's
KEYS = "n", "size", "base", "blocked", *WHOLE_BOARDS, *QUEENS, *BANS, *SYNONYMS
NAMING = "name", "id", "title", "caption", "label", "version"  # so "v2" is no square here
MOST_NESTING = 8

_STRING = lazy_pattern(r'"(?:[^"\\\n]++|\\.)*+"?')
_START = lazy_pattern(r'[\s\[{]*+"[^"]*+"\s*+:')


def _depths(text: str) -> Numbers:
    """The depth after each bracket that is in no string."""
    brackets = re.sub(r"[^\[\]{}]++", "", _STRING.sub("", text)).encode()
    steps = brackets.translate(bytes.maketrans(b"[{]}", b"\1\1\xff\xff"))
    return np.frombuffer(steps, np.int8).cumsum()


def _until_closed(opening: str, lines: Lines) -> Iterator[Line]:
    def change(text: str) -> int:
        text = _STRING.sub("", text)
        return text.count("[") + text.count("{") - text.count("]") - text.count("}")

    depth = change(opening)
    while depth > 0 and (line := next(lines, None)):
        depth += change(line.text)
        yield line


JSON = Shape("a JSON object", lambda text: _START.match(text), _until_closed)


def as_document(board: Board, base: int) -> dict[str, object]:
    """The object that reads back as this board."""
    bans = {
        "blocked": (board.blocked_array.T + base).tolist(),
        "banned_sums": [total + 2 * base for total in board.banned_sums],
        "banned_differences": board.banned_differences,
    }
    queens = (board.queen_array.T + base).tolist()
    return {"n": board.n, "base": base, "queens": queens} | {k: v for k, v in bans.items() if v}


def read_documents(section: Section, read_text: TextReader) -> Contents:
    """One object, a list of them, or one after another."""
    text, source = section.text(), section.source
    if _depths(text).max(initial=0) > MOST_NESTING:
        raise source.error(f"brackets are nested more than {MOST_NESTING} deep", section.start)
    decoder = json.JSONDecoder(parse_float=_whole_if_possible, object_pairs_hook=_fields)
    end = 0
    while found := re.compile(r"[^\s,]").search(text, end):
        try:
            document, end = decoder.raw_decode(text, found.start())
            for item in document if isinstance(document, list) else [document]:
                yield from _read_object(item, replace(source, format=None), read_text)
        except json.JSONDecodeError as error:
            raise source.error(f"bad JSON: {error.msg}", section.line_at(text, error.pos)) from None
        except (ValueError, TypeError) as error:
            cause = str(error)
            if isinstance(error, BoardFileError):  # its line is that of a part's own text
                cause = re.sub(r"^(, line \d+)?: ", "", cause.removeprefix(source.name))
            raise source.error(cause, section.line_at(text, found.start())) from None


def _whole_if_possible(number: str) -> float:
    return int(value) if (value := float(number)).is_integer() else value


def _fields(items: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object's known keys. Another is passed over only if it cannot be meant for the board."""
    fields: dict[str, Any] = {}
    seen: dict[str, str] = {}
    for key, value in items:
        name = SYNONYMS.get(key.lower(), key.lower())
        if name == "q" and isinstance(value, list):  # as MiniZinc's models name it
            name = "solution"
        if name in seen:
            also = "" if seen[name] == key else f", as {seen[name]!r} is the same"
            raise ValueError(f"the key {key!r} is repeated{also}")
        seen[name] = key
        if name in KEYS:
            fields[name] = value
        elif meant := near_miss(name.strip(" _"), KEYS) or ("n" if name == "nn" else None):
            raise ValueError(f"the key {key!r} is unknown; is it {meant!r}?")
        elif isinstance(value, list | dict) or (name not in NAMING and _could_be_a_board(value)):
            raise ValueError(f"the key {key!r} is unknown; the keys are {', '.join(KEYS)}")
    return fields


def _could_be_a_board(value: object) -> bool:
    if not isinstance(value, str):
        return False
    has_numbers = NUMBERS.fits(value) and len(re.findall(r"\d+", value)) > 1
    has_grid = len(value) > 3 and GRID.fits(value) and is_telling(value)
    return bool(has_numbers or has_grid or SQUARES.fits(value) or FEN.fits(value))


def _read_object(fields: object, source: Source, read_text: TextReader) -> Contents:
    if not isinstance(fields, dict):
        raise TypeError('expected an object such as {"n": 8, "queens": [[4, 1]]}')
    if (n := fields.get("n", fields.get("size"))) is not None:
        source = source.sized(int(as_integers([n], "n").item()))
    if (base := fields.get("base")) is not None:
        if base not in (0, 1) or isinstance(base, bool):
            raise ValueError(f"base must be 0 or 1, not {base!r}")
        source = replace(source, base=int(base))
    keys = [key for key in (*WHOLE_BOARDS, *QUEENS) if key in fields]
    if len(keys) > 1:
        raise ValueError(f"the keys {keys[0]!r} and {keys[1]!r} both give the queens")
    if keys and fields[keys[0]] is None:
        raise ValueError(f"it holds no board: {keys[0]!r} is null")
    if not (keys or (fields and source.n is not None)):
        raise ValueError("it holds no board: give it n, queens or solution")
    if keys and keys[0] in WHOLE_BOARDS and (value := fields[keys[0]]):
        contents = _read_value(value, source, read_text)
    elif keys and keys[0] in ("solutions", "boards") and fields[keys[0]] == []:
        contents = iter([])
    else:
        contents = iter([_read_squares(fields[keys[0]] if keys else [], source, read_text)])
    if not any(fields.get(key) for key in (*BANS, "blocked")):
        return contents
    return (_restricted(board, fields, source, read_text) for board in each_board(contents))


def _read_value(value: Any, source: Source, read_text: TextReader) -> Contents:
    if not isinstance(value, str | list | dict):
        raise TypeError(f"expected a list or a string, not {json.dumps(value)}")
    if isinstance(value, list) and len(value) > 2 and set(map(type, value)) == {int}:
        columns = np.array([value])
        if columns.dtype.kind == "i" and is_permutation(columns[0]):  # the usual case, without text
            source.sized(len(value))
            return iter([columns - columns.min()])
    return read_text(value if isinstance(value, str) else json.dumps(value), source)


def _read_squares(value: Any, source: Source, read_text: TextReader) -> Board:
    if isinstance(value, list) and all(isinstance(square, list) for square in value):
        pairs: Numbers = as_integers(value, "the squares") if value else np.empty((0, 2), np.int64)
        if pairs.shape[1:] != (2,):
            raise ValueError("squares must be [row, column] pairs")
        return Board(source.size(), source.queens(pairs, source.base_of(pairs, 0), None))
    if len(boards := list(each_board(_read_value(value, source, read_text)))) != 1:
        raise ValueError(f"expected the squares of one board, not {len(boards)}")
    return boards[0]


def _restricted(board: Board, fields: dict[str, Any], source: Source, read: TextReader) -> Board:
    source = replace(source.sized(board.n), allows_repeats=True)
    blocked = _read_squares(fields.get("blocked") or [], source, read)
    sums, differences = (as_integers(fields.get(key) or [], key) for key in BANS)
    all_blocked = np.concatenate([board.blocked_array.T, blocked.queen_array.T])
    queens = board.queen_array.T
    return Board(board.n, queens, all_blocked, sums - 2 * (source.base or 0), differences)
