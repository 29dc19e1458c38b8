"""How commands take a board, and name its squares."""

from argparse import ArgumentParser, Namespace

import numpy as np

from queens import arguments
from queens.board import Board
from queens.formats.chess import square_name
from queens.formats.reading import only_board, read_contents, source_of
from queens.formats.source import Contents, Source
from queens.formats.text import read_text
from queens.lines import Square

FILE_HELP = "a file of boards in any usual notation; - is standard input"


def add_size(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=int, metavar="N", help="for a file that does not show it")


def add_base(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--base", type=int, choices=(0, 1), help="the first row's and column's number"
    )


def add_queens(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--queens",
        metavar="SQUARES",
        help="queens to add: b4,d5, or rows and columns as '(5,2) (4,4)'",
    )


def names_a_size(text: str) -> bool:
    """A file called 8 is ./8."""
    return text.removeprefix("-").isdecimal()


def given_contents(name: str, options: Namespace) -> Contents:
    return read_contents(name, source_of(name, options.size, options.base))


def given_board(name: str, options: Namespace) -> Board:
    """An empty board of this size, or the one in this file, with any --queens added."""
    source = source_of(name, options.size, options.base)
    if names_a_size(name):
        board = Board(source.sized(arguments.any_board_size(int(name))).size())
    else:
        board = only_board(read_contents(name, source), source)
    return with_given_queens(board, options)


def with_given_queens(board: Board, options: Namespace) -> Board:
    if not (options.queens or "").strip():
        return board
    source = Source("--queens", board.n, shown_base(options))
    added = only_board(read_text(options.queens, source), source)
    return board.with_queens(np.concatenate([board.queen_array.T, added.queen_array.T]))


def shown_base(options: Namespace) -> int:
    return 1 if options.base is None else int(options.base)


def describe(square: Square, n: int, base: int) -> str:
    place = f"(row {square[0] + base}, column {square[1] + base})"
    return f"{name} {place}" if (name := square_name(square, n)) else place
