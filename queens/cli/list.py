"""List the solutions in lexicographic order: each gives its queens' columns, top row first."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from queens import arguments
from queens.cli.files import open_output
from queens.cli.options import add_fundamental, add_threads, size
from queens.cli.output import ANSWERED
from queens.enumeration.arrays import row_count
from queens.enumeration.iterators import iter_found
from queens.formats.listing import PUNCTUATION, write_npy, write_text

FORMATS = (*PUNCTUATION, "npy")
ROWS_AT_ONCE = 8192
LARGEST_WHOLE_NPY = 22  # its header needs the count; n = 22 already takes 59 TB


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=size, metavar="N", help="a board size from 0 to 32")
    add_fundamental(parser)
    add("--limit", type=int, metavar="K", help="stop after K solutions")
    add_threads(parser)
    add("--format", choices=FORMATS, help="default: by the file's ending, or else plain")
    add("--base", type=int, choices=(0, 1), help="the first column's number (default: 1; npy 0)")
    add("-o", "--output", metavar="FILE", help="write here, replacing FILE only once complete")


def run(options: Namespace) -> int:
    n, fundamental, limit = options.n, options.fundamental, options.limit
    threads, notation = arguments.thread_count(options.threads), _notation(options)
    if limit is not None:
        arguments.whole_number(limit, "--limit", 0)
    elif notation == "npy" and n > LARGEST_WHOLE_NPY:
        raise ValueError(f"a .npy file of n = {n} would take over 60 TB; give --limit")
    base = int(notation != "npy") if options.base is None else options.base
    batches = iter_found(n, ROWS_AT_ONCE, fundamental, threads, limit)
    with open_output(options.output) as file, closing(batches):
        if notation == "npy":
            write_npy(file, batches, (row_count(n, fundamental, limit, threads), n), base)
        else:
            write_text(file, batches, n, notation, base)
    return ANSWERED


def _notation(options: Namespace) -> str:
    if options.json and options.format not in (None, "json"):
        raise ValueError(f"--json and --format {options.format} ask for different things")
    ending = Path(options.output or "").suffix[1:].lower()
    return "json" if options.json else options.format or (ending if ending in FORMATS else "plain")
