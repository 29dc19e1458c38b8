"""How commands take a board, and name its squares."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import numpy as np

from queens import arguments
from queens.board import Board
from queens.cli.options import shown_base
from queens.formats.notations import NAMES, read_text
from queens.formats.reading import read_contents, source_of
from queens.formats.source import Contents, Source, each_board, only_board
from queens.lines import Numbers, Square
from queens.squares import square_name

FILE_HELP = "a file of boards in any usual notation; - is standard input"


def add_size(parser: ArgumentParser) -> None:
    """Adds --size and --from, which tell a file's reader what the file does not."""
    parser.add_argument("--size", type=int, metavar="N", help="for a file that does not show it")
    parser.add_argument(
        "--from",
        dest="notation",
        choices=NAMES,
        metavar="NOTATION",
        help=f"for a file that could be read in two ways: {', '.join(NAMES)}",
    )


def add_queens(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--queens",
        metavar="SQUARES",
        help="queens to add: b4,d5, or rows and columns as '(5,2) (4,4)'",
    )


def add_blocked(parser: ArgumentParser) -> None:
    parser.add_argument("--blocked", metavar="SQUARES", help="squares that may take no queen")


def names_a_size(text: str) -> bool:
    """Whether an argument is a size and not a file's name. A file called 8 is ./8."""
    return text.removeprefix("-").isdecimal()


def given_source(name: str, options: Namespace) -> Source:
    return source_of(name, options.size, options.base, options.notation)


def given_contents(name: str, options: Namespace) -> Contents:
    return read_contents(name, given_source(name, options))


def given_board(name: str, options: Namespace) -> Board:
    """An empty board of this size, or the one in this file, with any --queens added."""
    source = given_source(name, options)
    if names_a_size(name):
        board = Board(source.sized(arguments.any_board_size(int(name))).size())
    else:
        advice = "; --batch solves each" if "batch" in options else ""
        board = only_board(read_contents(name, source), source, advice)
    return with_given_queens(board, options)


def given_boards(name: str, options: Namespace) -> Iterator[Board]:
    """The same for each of a file's boards, read as they are needed."""
    if names_a_size(name):
        return iter([given_board(name, options)])
    return (
        with_given_queens(board, options) for board in each_board(given_contents(name, options))
    )


def with_given_queens(board: Board, options: Namespace) -> Board:
    """The board with the squares of --queens added, and those of --blocked if there is one."""
    if (queens := _typed_squares("queens", board.n, options)) is not None:
        board = board.with_queens(np.concatenate([board.queen_array.T, queens]))
    if (blocked := _typed_squares("blocked", board.n, options)) is not None:
        board = board.with_blocked(np.concatenate([board.blocked_array.T, blocked]))
    return board


def _typed_squares(option: str, n: int, options: Namespace) -> Numbers | None:
    if not (text := getattr(options, option, None) or "").strip():
        return None
    source = Source(f"--{option}", n, shown_base(options), allows_repeats=True)
    return only_board(read_text(text, source), source).queen_array.T


def describe(square: Square, n: int, base: int) -> str:
    place = f"(row {square[0] + base}, column {square[1] + base})"
    return f"{name} {place}" if (name := square_name(square, n)) else place
