"""Make boards that have exactly one completion, and no queen to spare."""

from argparse import ArgumentParser, Namespace

from queens import arguments
from queens.cli.files import format_named_by, open_output
from queens.cli.options import add_how_many, add_timeout, asked_format, integer
from queens.cli.output import ANSWERED, NO, remark
from queens.cli.progress import Meter
from queens.errors import NoSolutionError
from queens.formats.writing import board_text
from queens.sampling.unique import puzzles

LARGEST_USUAL_GRID = 64
# For each format: the notation of one board, and what comes before, between and after them.
FORMATS = {
    "grid": ("grid", b"", b"\n", b""),
    "json": ("json", b"[", b",", b"]\n"),
    "jsonl": ("json", b"", b"", b""),
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=integer, metavar="N", help="a board size up to 10,000")
    add_how_many(parser, "puzzles")
    add("--format", choices=FORMATS, help="default: by the file's ending, or grid up to n = 64")
    add("-o", "--output", metavar="FILE", help="write here, replacing FILE only once complete")
    add_timeout(parser)
    parser.set_defaults(written_as=lambda options: _format(options).replace("grid", "plain"))


def run(options: Namespace) -> int:
    notation, opening, separator, closing = FORMATS[_format(options)]
    count = arguments.whole_number(options.count, "--count", 0)
    try:
        with Meter(f"puzzles of n = {options.n}") as meter:
            boards = puzzles(
                options.n, count, seed=options.seed, timeout=options.timeout, progress=meter
            )
    except NoSolutionError as error:
        remark(f"impossible: {error}")
        return NO
    with open_output(options.output) as file:
        file.write(opening)
        for place, board in enumerate(boards):
            file.writelines([separator if place else b"", *board_text(board, notation)])
        file.write(closing)
    return ANSWERED


def _format(options: Namespace) -> str:
    if asked := asked_format(options):
        return asked
    if (ending := format_named_by(options.output)) in FORMATS:
        return ending
    return "grid" if 1 < options.n <= LARGEST_USUAL_GRID else "jsonl"
