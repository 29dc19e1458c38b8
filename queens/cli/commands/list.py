"""List the solutions in lexicographic order: each gives its queens' columns, top row first."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from queens import arguments
from queens.cli.listing import add_output, notation, write_listing
from queens.cli.options import add_fundamental, add_symmetry, add_threads, add_variant, integer
from queens.cli.output import ANSWERED
from queens.enumeration.listings import listing_of
from queens.enumeration.streams import iter_found

ROWS_AT_ONCE = 8192
LARGEST_WHOLE_NPY = 60 * 10**12  # bytes, just over n = 22; its header needs the count


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=integer, metavar="N", help="a board size from 0 to 32")
    add_variant(parser)
    add_fundamental(parser)
    add_symmetry(parser)
    add("--limit", type=int, metavar="K", help="stop after K solutions")
    add_threads(parser)
    add_output(parser)


def run(options: Namespace) -> int:
    listing = listing_of(options.n, options.fundamental, options.symmetry, options.variant)
    limit, threads = options.limit, arguments.thread_count(options.threads)
    if limit is not None:
        arguments.whole_number(limit, "--limit", 0)
    elif notation(options) == "npy" and listing.expected_rows() * listing.n > LARGEST_WHOLE_NPY:
        title = listing.puzzle.title
        raise ValueError(f"a .npy file of {title} would take over 60 TB; give --limit")
    with closing(iter_found(listing, ROWS_AT_ONCE, threads, limit)) as batches:
        write_listing(options, batches, listing.n, lambda: listing.length(limit, threads))
    return ANSWERED
