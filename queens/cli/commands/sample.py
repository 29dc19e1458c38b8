"""Draw independent, uniform solutions. Exits 1 if there are none, and 3 if it cannot be fair."""

from argparse import ArgumentParser, Namespace

from queens import arguments
from queens.cli.boards import add_blocked, add_queens, add_size, given_board, names_a_size
from queens.cli.faults import report_impossible
from queens.cli.listing import add_output, notation, write_listing
from queens.cli.options import add_how_many, add_threads, add_timeout, shown_base
from queens.cli.output import ANSWERED, NO
from queens.cli.progress import Meter
from queens.errors import NoSolutionError
from queens.sampling.uniform import sample

ROWS_AT_ONCE = 8192


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "board",
        metavar="N|FILE",
        help="a board size up to 10,000, or a file with one board; - is standard input",
    )
    add_how_many(parser, "solutions")
    add_queens(parser)
    add_blocked(parser)
    add_threads(parser)
    add_timeout(parser)
    add_size(parser)
    add_output(parser)


def run(options: Namespace) -> int:
    arguments.whole_number(options.count, "--count", 0)
    if names_a_size(options.board) and options.size not in (None, int(options.board)):
        raise ValueError("--size is the board's; --count says how many solutions to draw")
    board = given_board(options.board, options)
    try:
        with Meter(f"sampling n = {board.n}") as meter:
            solutions = sample(
                board,
                options.count,
                seed=options.seed,
                threads=options.threads,
                timeout=options.timeout,
                progress=meter,
            )
    except NoSolutionError:
        if notation(options) == "json":
            write_listing(options, [], board.n, lambda: 0)
        report_impossible(board, shown_base(options))
        return NO
    starts = range(0, len(solutions), ROWS_AT_ONCE)
    batches = (solutions[start : start + ROWS_AT_ONCE] for start in starts)
    write_listing(options, batches, board.n, lambda: len(solutions))
    return ANSWERED
