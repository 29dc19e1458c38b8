"""Write a board as JSON, a grid, Essence, MiniZinc data, ASP facts or DIMACS CNF."""

from argparse import ArgumentParser, Namespace
from itertools import chain, islice
from pathlib import Path

from queens.cli import boards
from queens.cli.files import format_named_by, open_output
from queens.cli.options import add_base, asked_format
from queens.cli.output import ANSWERED
from queens.formats.writing import WRITERS, board_text, chosen_format

HOLD_MANY = "json", "grid"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("board", metavar="N|FILE", help=f"a board size, or {boards.FILE_HELP}")
    add("-o", "--output", metavar="OUT", help="write here, replacing OUT only once complete")
    add(
        "--to",
        "--format",
        choices=tuple(WRITERS),
        help="default: by OUT's ending, or json if it has none",
    )
    boards.add_queens(parser)
    boards.add_blocked(parser)
    boards.add_size(parser)
    add_base(parser)
    parser.set_defaults(written_as=_ending)


def run(options: Namespace) -> int:
    format, given = _format(options), boards.given_boards(options.board, options)
    if not (first := list(islice(given, 2))):
        raise ValueError(f"{options.board}: the list has no boards")
    if len(first) > 1 and format not in HOLD_MANY:
        raise ValueError(f"{options.board} has several boards, and {format} holds only one")
    with open_output(options.output) as file:
        for place, board in enumerate(chain(first, given)):
            if place and format == "grid":
                file.write(b"\n")
            file.writelines(board_text(board, format))
    return ANSWERED


def _format(options: Namespace) -> str:
    asked = asked_format(options, "to")
    if options.json or not (asked or Path(options.output or "").suffix):
        return "json"
    return chosen_format(asked, options.output)


def _ending(options: Namespace) -> str:
    endings, named = WRITERS[_format(options)][1], format_named_by(options.output)
    return named if named in endings else endings[0]
