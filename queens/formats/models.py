"""Reads the data files of the Essence, MiniZinc and ASP models that researchers exchange."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from queens.board import Board
from queens.formats.comments import Line, Lines
from queens.formats.numbers import NumberRows, rows_of
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Section, Shape
from queens.formats.source import Contents, Part, Source, part_of, quoted, spelled
from queens.formats.spelling import as_plain_array
from queens.lines import Numbers

# What each list of squares counts from. The first two are CSPLib's.
FIRST_NUMBER = {"init": 0, "blocks": 1, "blocked": 1, "queens": 1}
NAMES = "n", "m", "numdiags", "diags", "row", "col", "q", *FIRST_NUMBER
ARITIES = {"num": 1, "board": 1, "block": 2, "queen": 2}
END_OF_ANSWER = "----------"  # MiniZinc's

_FLAGS = re.IGNORECASE | re.ASCII
_SETTING = lazy_pattern(
    r"(?:letting\s++)?\b([a-z_]\w*+)\s*+(?:=|be\b)((?:[-\d\s,;|()\[\]{}]++|true\b|false\b)*+)",
    _FLAGS,
)
_OPENS_SETTINGS = lazy_pattern(
    r"\s*+(?:letting\s++\w++\s*+(?:=|be\b)|(?:m|numdiags)\s*+=\s*+\d++\s*+(?:;|$)"
    r"|(?:init|blocks|blocked|diags)\s*+=\s*+(?:\[|array|$)|(?:row|col)\s*+=\s*+\["
    r"|\w++\s*+=\s*+\[\|\s*+\d++\s*+,\s*+\d++\s*+\|)",
    _FLAGS,
)
_FACT = lazy_pattern(
    r"\b([a-z_]\w*+)\s*+\(([-\w\s,.;]*+)\)\s*+\.|#const\s++n\s*+=([\d\s]++)\.", _FLAGS
)
_OPENS_FACTS = lazy_pattern(
    r"\s*+(?:(?:num|board|block|queen)\s*+\([^()]*+\)\s*+\.|#const\b)", _FLAGS
)


def _to_the_end(_: str, lines: Lines) -> Iterator[Line]:
    """A model's data has no titles, so nothing in it can be passed over as one."""
    for line in lines:
        yield line
        if line.text.strip() == END_OF_ANSWER:
            return


SETTINGS = Shape("a model's data", lambda text: _OPENS_SETTINGS.match(text), _to_the_end)
FACTS = Shape("ASP facts", lambda text: _OPENS_FACTS.match(text), _to_the_end)


def is_essence(section: Section) -> bool:
    return section.sample[0].text.lstrip().lower().startswith("letting")


def is_minizinc(section: Section) -> bool:
    return not is_essence(section)


def read_settings(section: Section) -> Contents:
    """Essence's `letting n = 8` and MiniZinc's `n = 8;`."""
    source, text = section.source, section.text().rstrip()
    settings = _settings(text.removesuffix(END_OF_ANSWER), section)
    if text.endswith(END_OF_ANSWER) and len(alone := settings.keys() & {"row", "col"}) == 1:
        settings["q"] = settings.pop(alone.pop())  # the variable of a solved model
    if "n" in settings:
        source = source.sized(int(settings["n"].values[0]), settings["n"].lines[0])
    queens = [np.empty((0, 2), np.int64)]
    for name in "q", "queens":
        if name in settings and len(settings[name]) == 1 and settings[name].nesting[0] == 0:
            columns = settings.pop(name)
            source = source.sized(len(columns.values), columns.lines[0])
            base = int(not (columns.values == 0).any())
            pairs = np.column_stack([np.arange(source.size()) + base, columns.values])
            queens.append(source.squares(pairs, base, np.repeat(columns.lines, len(pairs))))
    if "q" in settings:
        raise source.error("q must be one list, with a column for each row", settings["q"].lines[0])
    nothing = rows_of("", 1, source)
    diags, row, col = (settings.get(name, nothing) for name in ("diags", "row", "col"))
    if len(row.values) != len(col.values):
        raise source.error(f"row has {len(row.values)} entries, and col has {len(col.values)}")
    for name, length in ("m", len(row.values)), ("numdiags", len(diags.values) // 2):
        if name in settings and (stated := settings[name].values[0]) != length:
            cause = f"{name} is {stated}, but its list has {length} entries"
            raise source.error(cause, settings[name].lines[0])
    listed = np.column_stack([row.values, col.values])
    blocked = [source.squares(listed, source.base_of(listed, 1), np.repeat(row.lines, row.widths))]
    for name in settings.keys() & FIRST_NUMBER:
        is_blocked = name.startswith("block")
        (blocked if is_blocked else queens).append(_squares(name, settings[name], source))
    yield Board(
        source.size(), np.concatenate(queens), np.concatenate(blocked), *_diagonals(diags, source)
    )


def read_facts(section: Section) -> Contents:
    """ASP's `num(1..8).` or `board(8).`, `block(1,2).` and `queen(3,4).`"""
    source, text = section.source, section.text()
    facts: dict[str, list[list[int]]] = {name: [] for name in ARITIES}
    for line, match in _statements(_FACT, text, section):
        if match[3]:
            source = source.sized(int(match[3].split()[0][:18]), line)
            continue
        name = match[1].lower()
        for pooled in match[2].split(";"):
            words = [word.strip() for word in pooled.split(",")]
            if name == "num":
                words = [words[-1].rpartition("..")[2].strip(), *words[1:]]
            words = [str(source.n) if word.lower() == "n" else word for word in words]
            if ARITIES.get(name) != len(words) or not all(
                re.fullmatch(r"-?\d{1,18}", word) for word in words
            ):
                cause = f"{quoted(match[0])} is none of num(i), board(n), block(r,c) and queen(r,c)"
                raise source.error(cause, line)
            facts[name].append([*map(int, words), line])
    yield board_of_facts(facts, source, section.start)


def board_of_facts(facts: dict[str, list[list[int]]], source: Source, line: int) -> Part:
    """Each fact is its numbers and then its line."""
    for n, own_line in facts["board"] + sorted(facts["num"])[-1:]:
        source = source.sized(n, own_line)
    n, base = source.size(line), 1 if source.base is None else source.base
    queens, blocked = (
        np.array(facts[name], np.int64).reshape(-1, 3) for name in ("queen", "block")
    )
    queens = source.queens(queens[:, :2], base, queens[:, 2])
    if not len(blocked):
        return part_of(n, queens)
    return Board(n, queens, source.squares(blocked[:, :2], base, blocked[:, 2]))


def _settings(text: str, section: Section) -> dict[str, NumberRows]:
    source = section.source
    text = as_plain_array(re.sub(r";\s*+int\s*+\([^()]*+\)", "", text, flags=_FLAGS))
    settings: dict[str, NumberRows] = {}
    for line, match in _statements(_SETTING, text, section):
        name, value = match[1].lower(), match[2].lower()
        if name not in NAMES or name in settings:
            cause = "is set twice" if name in settings else f"is none of {', '.join(NAMES)}"
            raise source.error(f"{quoted(name)} {cause}", line)
        if any(value.count(pair[0]) != value.count(pair[1]) for pair in ("[]", "{}", "()")):
            raise source.error(f"the list {name} is cut short, or holds more than integers", line)
        if re.search(r"\d-|-(?!\d)", value):
            raise source.error(f"{name} holds more than integers", line)
        rows = rows_of(value.replace("true", "1").replace("false", "0"), line, source)
        if name in ("n", "m", "numdiags") and len(rows.values) != 1:
            raise source.error(f"{name} must be one integer", line)
        if not len(rows):
            raise source.error(f"{name} has no value that can be read", line)
        settings[name] = rows
    return settings


def _statements(
    pattern: re.Pattern[str], text: str, section: Section
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each with its line. Nothing else may stand between them."""
    end, line = 0, section.sample[0].number
    while start := re.compile(r"\S").search(text, end):
        line += text.count("\n", end, start.start())
        if not (match := pattern.match(text, start.start())):
            stray = text[start.start() : start.start() + 80].partition("\n")[0]
            raise section.source.error(f"cannot read {quoted(stray)}", line)
        yield line, match
        line, end = line + match[0].count("\n"), match.end()


def _squares(name: str, rows: NumberRows, source: Source) -> Numbers:
    """From a list of pairs, or from an n x n array of booleans."""
    n = source.size()
    if n > 2 and len(rows) == n and (rows.widths == n).all() and rows.is_binary():
        return np.argwhere(rows.values.reshape(n, n))
    pairs, lines = _pairs(rows, source)
    checked = source.squares if name.startswith("block") else source.queens
    return checked(pairs, source.base_of(pairs, FIRST_NUMBER[name]), lines)


def _pairs(rows: NumberRows, source: Source) -> tuple[Numbers, Numbers]:
    """The pairs, and the line of each."""
    if len(rows.values) and (wrong := rows.widths != 2).any():
        raise source.error("each entry must be a pair of numbers", rows.lines[wrong.argmax()])
    return rows.values.reshape(-1, 2), rows.lines


def _diagonals(rows: NumberRows, source: Source) -> tuple[Numbers, Numbers]:
    """Kind 1 bans row + column = value, and kind 0 bans row - column + n - 1 = value."""
    n, (values, kinds) = source.size(), _pairs(rows, source)[0].T
    if (wrong := (values < 0) | (values > 2 * n - 2) | (kinds < 0) | (kinds > 1)).any():
        at = wrong.argmax()
        raise source.error(
            f"the diagonal [{spelled(values[at])}, {spelled(kinds[at])}] is off the board: "
            f"values are 0 to {2 * n - 2}, and kinds 0 or 1",
            rows.lines[at],
        )
    return values[kinds == 1], values[kinds == 0] - (n - 1)
