"""Write down one solution, for a board of any size, without a search."""

from argparse import ArgumentParser, Namespace

from queens.cli.listing import add_output, write_solution
from queens.cli.output import ANSWERED
from queens.construction import METHODS, construct


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("n", type=int, metavar="N", help="a board size up to 100,000,000")
    parser.add_argument(
        "--method", choices=METHODS, default=METHODS[0], help="default: %(default)s"
    )
    add_output(parser)


def run(options: Namespace) -> int:
    write_solution(options, construct(options.n, options.method), options.n)
    return ANSWERED
