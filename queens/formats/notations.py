"""The table of notations, and the one way in which a text is read with it.

Comments are removed (comments.py). Each line that is left has the shape of some notations, or is a
known kind of decoration, or is an error (scanner.py). Lines of one shape form a section. Each
notation of that shape says whether it recognises the section. If two do, and read it differently,
it is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from queens.board import Board
from queens.formats import chess, columns, documents, grid, models, pairs, solvers
from queens.formats.comments import Line, Lines
from queens.formats.numbers import NUMBERS, NumberSection
from queens.formats.scanner import Scanner
from queens.formats.sections import Section, Shape
from queens.formats.source import BoardFileError, Contents, Source, each_board, quoted


@dataclass(frozen=True)
class Notation:
    name: str  # for format= and --from; the spellings of one notation share it
    meaning: str
    shape: Shape
    parse: Callable[[Any], Contents]
    recognises: Callable[[Any], bool] = lambda _: True


def _read_json(section: Section) -> Contents:
    return documents.read_documents(section, read_text)


# A line takes the first shape that fits it.
# fmt: off
NOTATIONS = (
    Notation("json", "a JSON object", documents.JSON, _read_json),
    Notation("essence", "Essence", models.SETTINGS, models.read_settings, models.is_essence),
    Notation("minizinc", "MiniZinc data", models.SETTINGS, models.read_settings,
             models.is_minizinc),
    Notation("asp", "ASP facts", models.FACTS, models.read_facts),
    Notation("gecode", "Gecode's answer", solvers.GECODE, solvers.read_gecode),
    Notation("xcsp3", "an XCSP3 instantiation", solvers.XCSP3, solvers.read_xcsp3),
    Notation("sat", "a SAT solver's model", solvers.LITERALS, solvers.read_literals),
    Notation("sat", "a CNF formula", solvers.CNF, solvers.refuse_cnf),
    Notation("columns", "a board on each line", NUMBERS, columns.read_columns, columns.is_columns),
    Notation("table", "a header above the boards", NUMBERS, columns.read_table, columns.is_table),
    Notation("wrapped", "one board in columns", NUMBERS, columns.read_wrapped, columns.is_wrapped),
    Notation("grid", "a grid of 0 and 1", NUMBERS, columns.read_matrix, columns.is_matrix),
    Notation("grid", "a sheet of 1s and empty cells", NUMBERS, grid.read_grids, columns.is_sheet),
    Notation("pairs", "the squares of one board", NUMBERS, pairs.read_lists, pairs.is_list),
    Notation("pair-lines", "a board on each line", NUMBERS, pairs.read_list_on_each_line,
             pairs.is_list_on_each_line),
    Notation("fen", "FEN", chess.FEN, chess.read_fens),
    Notation("squares", "the squares of one board", chess.SQUARES, pairs.read_lists, pairs.is_list),
    Notation("square-lines", "a board on each line", chess.SQUARES, pairs.read_list_on_each_line,
             pairs.is_list_on_each_line),
    Notation("clingo", "an answer set on each line", solvers.ATOMS, solvers.read_atoms),
    Notation("grid", "a drawn grid", grid.GRID, grid.read_grids),
)
# fmt: on
NAMES = tuple(sorted({notation.name for notation in NOTATIONS}))
SHAPES = tuple(dict.fromkeys(notation.shape for notation in NOTATIONS))
SECTIONS: dict[Shape, Callable[[Iterable[Line], Source], Section]] = {
    NUMBERS: NumberSection,
    chess.SQUARES: chess.as_pairs,
}


def read_text(text: str, source: Source) -> Contents:
    return read_pieces([text], source)


def read_pieces(pieces: Iterable[str], source: Source) -> Contents:
    """The boards of a text that comes in pieces, as `Lines` takes them."""
    lines = Lines(pieces, source)
    scanner, has_sections = Scanner(lines, source, SHAPES), False
    for kind, own_lines in scanner.sections():
        yield from read_section(
            kind.shape, SECTIONS.get(kind.shape, Section)(own_lines, kind.source)
        )
        has_sections = True
    if has_sections:
        return
    if scanner.first_title:
        raise source.error(f"the file holds no board: {quoted(scanner.first_title)} is no board")
    # `n = 8` is an empty board, and a blank line is how the one solution of n = 0 is printed.
    if not (scanner.states_size or (source.n == 0 and not lines.is_empty)):
        cause = "the file holds no board: it has only comments"
        raise source.error("the file is empty", 1) if lines.is_blank else source.error(cause)
    yield Board(scanner.source.size())


def read_section(shape: Shape, section: Section) -> Contents:
    candidates = _candidates(shape, section)
    if len(candidates) == 1:
        return candidates[0].parse(section)
    if section.is_whole:
        readings = _readings(candidates, section)
        first, *others = readings.values()
        if all(other == first for other in others):
            return iter(first)
        candidates = list(readings)
    choices = " or ".join(f"{notation.meaning} (--from {notation.name})" for notation in candidates)
    cause = f"from {quoted(section.opening.text)} on, this could be {choices}"
    raise section.source.error(f"{cause}; choose one, in Python with format=", section.start)


def _candidates(shape: Shape, section: Section) -> list[Notation]:
    """The notations that recognise the section. One that was asked for reads it regardless."""
    asked = section.source.format
    own = [notation for notation in NOTATIONS if notation.shape is shape]
    allowed = [notation for notation in own if asked in (None, notation.name)]
    if not allowed:
        cause = f"expected the notation {asked}, and this is {shape.called}"
        raise section.source.error(cause, section.start)
    if len(allowed) == 1:
        return allowed
    return [notation for notation in allowed if notation.recognises(section)] or allowed[:1]


def _readings(candidates: list[Notation], section: Section) -> dict[Notation, list[Board]]:
    """The boards by each notation that can read the section. At least one must."""
    readings, errors = {}, []
    for notation in candidates:
        try:
            readings[notation] = list(each_board(notation.parse(section)))
        except BoardFileError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return readings
