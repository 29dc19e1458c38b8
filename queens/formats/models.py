"""Reads the data files of the Essence, MiniZinc and ASP models that researchers exchange."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from queens.board import Board
from queens.formats.numbers import NumberRows, check_brackets, split_rows
from queens.formats.source import Contents, Source, line_at, quoted, spelled
from queens.lines import Numbers

_FLAGS = re.IGNORECASE | re.ASCII
SETTING = re.compile(r"(?:letting\s+)?\b([a-z_]\w*+)\s*+(?:=|be\b)([-\d\s,;|()\[\]{}]*+)", _FLAGS)
FACT = re.compile(r"\b([a-z_]\w*+)\s*+\(([-\d\s,.]*+)\)\s*+\.", _FLAGS)
IS_SETTINGS = re.compile(
    r"\bletting\s+\w+\s*(=|be\b)|\b(init|blocks|diags|row|col)\s*=\s*\[", _FLAGS
)
IS_FACTS = re.compile(r"^[ \t]*+(num|board|block|queen)\s*+\(-?\d.*\.", _FLAGS | re.MULTILINE)
FIRST_NUMBER = {"init": 0, "blocks": 1}
SETTINGS = "n", "init", "blocks", "diags", "numdiags", "m", "row", "col"
FACT_SIZES = {"num": 1, "board": 1, "block": 2, "queen": 2}


def read_settings(text: str, source: Source) -> Contents:
    """Essence's `letting n = 8` and MiniZinc's `n = 8;`."""
    text = re.sub(r";\s*int\s*\([^()]*\)", "", text, flags=_FLAGS)  # a matrix's index domain
    settings: dict[str, NumberRows] = {}
    for line, match in _statements(SETTING, text, source):
        name, value = match[1].lower(), match[2]
        if name not in SETTINGS or name in settings:
            cause = "is set twice" if name in settings else f"is none of {', '.join(SETTINGS)}"
            raise source.error(f"{quoted(name)} {cause}", line)
        if any(
            value.count(opening) != value.count(closing) for opening, closing in ("[]", "{}", "()")
        ):
            raise source.error(f"the list {name} is cut short, or holds more than integers", line)
        check_brackets(value.encode(), source)
        rows = split_rows(value.encode())
        assert rows.lines is not None
        settings[name] = NumberRows(rows.values, rows.ends, rows.lines + line - 1)
        if name in ("n", "m", "numdiags") and len(rows.values) != 1:
            raise source.error(f"{name} must be one integer", line)
    if "n" in settings:
        source = source.sized(int(settings["n"].values[0]), settings["n"].line(0))
    empty = np.empty(0, np.int64)
    init, blocks, diags, row, col = (
        settings.get(name, NumberRows(empty, empty, empty))
        for name in ("init", "blocks", "diags", "row", "col")
    )
    if len(row.values) != len(col.values):
        raise source.error(f"row has {len(row.values)} entries, and col has {len(col.values)}")
    for name, length in ("m", len(row.values)), ("numdiags", len(diags.ends)):
        if name in settings and (stated := settings[name].values[0]) != length:
            cause = f"{name} is {stated}, but its list has {length} entries"
            raise source.error(cause, settings[name].line(0))
    columns = np.column_stack([row.values, col.values])
    blocked = [
        source.squares(_pairs(blocks, source), FIRST_NUMBER["blocks"], blocks.lines),
        source.squares(columns, 1, np.full(len(columns), row.line(0) if len(columns) else 0)),
    ]
    queens = source.squares(_pairs(init, source), FIRST_NUMBER["init"], init.lines)
    return [Board(source.size(), queens, np.concatenate(blocked), *_diagonals(diags, source))]


def read_facts(text: str, source: Source) -> Contents:
    """ASP's `num(1..8).` or `board(8).`, `block(1,2).` and `queen(3,4).`"""
    facts: dict[str, list[list[int]]] = {name: [] for name in FACT_SIZES}
    for line, match in _statements(FACT, text, source):
        name, words = match[1].lower(), match[2].split(",")
        if name == "num":
            words = [words[-1].rpartition("..")[2], *words[1:]]
        if FACT_SIZES.get(name) != len(words) or not all(
            re.fullmatch(r"\s*-?\d{1,18}\s*", word) for word in words
        ):
            cause = f"{quoted(match[0])} is none of num(i), board(n), block(r,c) and queen(r,c)"
            raise source.error(cause, line)
        facts[name].append([*map(int, words), line])
    for n, line in facts["board"] + sorted(facts["num"])[-1:]:
        source = source.sized(n, line)
    queens, blocked = (
        source.squares(table[:, :2], 1, table[:, 2])
        for table in (np.array(facts[name], np.int64).reshape(-1, 3) for name in ("queen", "block"))
    )
    return [Board(source.size(), queens, blocked)]


def _statements(
    pattern: re.Pattern[str], text: str, source: Source
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each with its line. Only a title may come before the first, and nothing after it."""
    end, line = None, 1
    for match in pattern.finditer(text):
        if end is not None:
            _require_blank(text, end, match.start(), source)
        line += text.count("\n", end or 0, match.start())
        yield line, match
        line, end = line + match[0].count("\n"), match.end()
    _require_blank(text, end or 0, len(text), source)


def _require_blank(text: str, start: int, stop: int, source: Source) -> None:
    if stray := re.compile(r"\S.*").search(text, start, stop):
        raise source.error(f"cannot read {quoted(stray[0])}", line_at(text, stray.start()))


def _pairs(rows: NumberRows, source: Source) -> Numbers:
    if (wrong := np.diff(rows.ends, prepend=0) != 2).any():
        raise source.error("each entry must be a pair of numbers", rows.line(wrong.argmax()))
    return rows.values.reshape(-1, 2)


def _diagonals(rows: NumberRows, source: Source) -> tuple[Numbers, Numbers]:
    """Kind 1 bans row + column = value, and kind 0 bans row - column + n - 1 = value."""
    n, (values, kinds) = source.size(), _pairs(rows, source).T
    if (wrong := (values < 0) | (values > 2 * n - 2) | (kinds < 0) | (kinds > 1)).any():
        at = wrong.argmax()
        raise source.error(
            f"the diagonal [{spelled(values[at])}, {spelled(kinds[at])}] is off the board: "
            f"values are 0 to {2 * n - 2}, and kinds 0 or 1",
            rows.line(at),
        )
    return values[kinds == 1], values[kinds == 0] - (n - 1)
