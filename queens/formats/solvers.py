"""Reads the answers of solvers that have a syntax of their own: clingo, Gecode, XCSP3 and SAT."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import isqrt
from typing import NoReturn

import numpy as np

from queens.formats.columns import read_wrapped
from queens.formats.comments import Line, Lines
from queens.formats.models import ARITIES, board_of_facts
from queens.formats.numbers import NumberSection, rows_of
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Section, Shape
from queens.formats.source import Contents, part_of, quoted

# What models call the predicates that our facts have.
PREDICATES = {"q": "queen", "blocked": "block", "size": "board"} | dict.fromkeys(
    ("row", "col", "column", "number"), "num"
)

_FLAGS = re.IGNORECASE | re.ASCII
_ATOM = lazy_pattern(r"([a-z_]\w*+)\((\s*+-?\d{1,18}(?:\s*+,\s*+-?\d{1,18})*+)\s*+\)", _FLAGS)
_ATOMS = lazy_pattern(rf"(?=.*?\d\s*+,)[\s\[{{]*+(?:{_ATOM.pattern}[\s,]*+)++[\]}};.\s]*+", _FLAGS)
_GECODE_ROW = lazy_pattern(r"\s++\d++,(?:\s*+\d++,?)*+\s*+")
_GECODE = lazy_pattern(rf"\s*+queens{_GECODE_ROW.pattern}", _FLAGS)
_CNF = lazy_pattern(r"p\s++cnf\s++\d")
_XCSP3 = lazy_pattern(r"(?:v)?\s*+<instantiation\b", _FLAGS)
_LITERALS = lazy_pattern(r"\s*+v(?:\s++-?\d++)++\s*+", _FLAGS)
_MINISAT_LITERALS = lazy_pattern(r"-?1 -?2 (?=.*-)(?:-?\d++ ){2,}+0\s*+", _FLAGS)
_INSTANTIATION = lazy_pattern(
    r"""\s*+<instantiation\b[^<>]*+>\s*+<list>\s*+(?P<list>[^<>]*+)</list>\s*+"""
    r"<values>(?P<values>[\d\s]*+)</values>\s*+</instantiation>\s*+",
    _FLAGS,
)


def _while(pattern: re.Pattern[str], lines: Lines) -> Iterator[Line]:
    while any(pattern.fullmatch(text) for text in lines.ahead()):
        yield next(lines)


def _to_closing_tag(text: str, lines: Lines) -> Iterator[Line]:
    while "</instantiation>" not in text.lower() and (line := next(lines, None)):
        text = line.text
        yield line


def _to_the_zero(text: str, lines: Lines) -> Iterator[Line]:
    if text.split()[-1] != "0":
        for line in _while(_LITERALS, lines):
            yield line
            if line.text.split()[-1] == "0":
                return


ATOMS = Shape("clingo's atoms", lambda text: _ATOMS.fullmatch(text))
GECODE = Shape(
    "Gecode's answer",
    lambda text: _GECODE.fullmatch(text),
    lambda _, lines: _while(_GECODE_ROW, lines),
)
XCSP3 = Shape(
    "an XCSP3 instantiation",
    lambda text: _XCSP3.match(text),
    _to_closing_tag,
)
LITERALS = Shape(
    "a SAT solver's model",
    lambda text: _LITERALS.fullmatch(text) or _MINISAT_LITERALS.fullmatch(text),
    _to_the_zero,
)
CNF = Shape("a CNF formula", lambda text: _CNF.match(text), lambda _, lines: [])


def read_atoms(section: Section) -> Contents:
    """Each line is an answer set, such as `queen(1,2) queen(2,4)`."""
    for line in section.lines():
        facts: dict[str, list[list[int]]] = {name: [] for name in ARITIES}
        for atom in _ATOM.finditer(line.text):
            name, numbers = PREDICATES.get(atom[1].lower(), atom[1].lower()), atom[2].split(",")
            if ARITIES.get(name) != len(numbers):
                cause = f"cannot read {quoted(atom[0])}; show only queen(r,c), or q(r,c)"
                raise section.source.error(cause, line.number)
            facts[name].append([*map(int, numbers), line.number])
        if not line.is_loose:
            yield board_of_facts(facts, section.source, line.number)


def read_gecode(section: Section) -> Contents:
    """The columns, ten to a line."""
    return _read_columns(section.text().lower().replace("queens", ""), section)


def read_xcsp3(section: Section) -> Contents:
    """The values of one array, which are the columns."""
    text = re.sub(r"(?m)^v\b", "", section.text())
    found = _INSTANTIATION.fullmatch(text)
    if not found or len(set(re.sub(r"\[[\d.]*\]", "[]", found["list"]).split())) != 1:
        cause = "expected an instantiation of one array, with a column for each row as its values"
        raise section.source.error(cause, section.start)
    return _read_columns(
        "\n" * text.count("\n", 0, found.start("values")) + found["values"], section
    )


def read_literals(section: Section) -> Contents:
    """Variable row * n + column + 1 is a queen. Those past n * n belong to the encoding."""
    source, line = section.source, section.start
    *literals, last = rows_of(section.text().replace("\n", " "), line, source).values.tolist()
    if last != 0 or [*map(abs, literals)] != [*range(1, len(literals) + 1)]:
        raise source.error("a model gives each variable in order from 1, and ends with 0", line)
    n = isqrt(len(literals)) if source.n is None else source.n
    if n * n > len(literals) or (source.n is None and n * n < len(literals)) or not literals:
        advice = "; if some are not squares, give --size (n=)" if source.n is None else ""
        raise source.error(f"{len(literals)} variables are not a board's squares{advice}", line)
    yield part_of(n, np.argwhere(np.reshape(literals[: n * n], (n, n)) > 0))


def refuse_cnf(section: Section) -> NoReturn:
    cause = "CNF is written but not read; give a SAT solver's answer to it, or the board itself"
    raise section.source.error(cause, section.start)


def _read_columns(text: str, section: Section) -> Contents:
    if not re.search(r"\d", text):
        raise section.source.error("the answer has no values", section.start)
    return read_wrapped(NumberSection([Line(section.sample[0].number, text)], section.source))
