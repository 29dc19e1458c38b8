"""List the solutions in lexicographic order: each gives its queens' columns, top row first."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from queens import arguments
from queens.cli.listing import add_output, notation, write_listing
from queens.cli.options import add_fundamental, add_threads, size
from queens.cli.output import ANSWERED
from queens.enumeration.arrays import row_count
from queens.enumeration.iterators import iter_found

ROWS_AT_ONCE = 8192
LARGEST_WHOLE_NPY = 22  # its header needs the count; n = 22 already takes 59 TB


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=size, metavar="N", help="a board size from 0 to 32")
    add_fundamental(parser)
    add("--limit", type=int, metavar="K", help="stop after K solutions")
    add_threads(parser)
    add_output(parser)


def run(options: Namespace) -> int:
    n, fundamental, limit = options.n, options.fundamental, options.limit
    threads = arguments.thread_count(options.threads)
    if limit is not None:
        arguments.whole_number(limit, "--limit", 0)
    elif notation(options) == "npy" and n > LARGEST_WHOLE_NPY:
        raise ValueError(f"a .npy file of n = {n} would take over 60 TB; give --limit")
    with closing(iter_found(n, ROWS_AT_ONCE, fundamental, threads, limit)) as batches:
        write_listing(options, batches, n, lambda: row_count(n, fundamental, limit, threads))
    return ANSWERED
