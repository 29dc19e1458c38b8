"""Recompute published values and compare. Exits 1 if any differs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from itertools import chain

from queens import arguments, oeis
from queens.burnside import classes_by_size, count_symmetric
from queens.cli import related_sequences
from queens.cli.options import add_threads, sizes
from queens.cli.output import ANSWERED, NO, as_json, remark, table_line
from queens.cli.progress import Meter
from queens.count import count

DEFAULT_SIZES = range(20)
BACKTRACK_UP_TO = 17  # about a second
COLUMNS = {"sequence": 8, "n": 2, "method": 10, "computed": 22, "published": 22, "result": 8}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sizes",
        type=sizes,
        nargs="?",
        default=DEFAULT_SIZES,
        metavar="N",
        help="a board size or a range such as 8-16 (default: 0-19)",
    )
    add_threads(parser)


def run(options: Namespace) -> int:
    span = [options.sizes] if isinstance(options.sizes, int) else options.sizes
    threads, last = arguments.thread_count(options.threads), max(oeis.terms("A000170"))
    if span[-1] > last:
        raise ValueError(f"A000170 ends at n = {last}, so there is nothing to compare past it")
    checks, widths = [], list(COLUMNS.values())
    if not options.json:
        print(table_line(list(COLUMNS), widths))
    for n in span:
        for sequence, method, value in chain(_computed(n, threads), related_sequences.computed(n)):
            if (published := (oeis.terms(sequence) or oeis.rows(sequence)).get(n)) is not None:
                result = "ok" if value == published else "MISMATCH"
                cells: tuple[object, ...] = sequence, n, method, str(value), str(published), result
                checks.append(dict(zip(COLUMNS, cells, strict=True)))
                if isinstance(value, list) and value == published:
                    cells = sequence, n, method, *[f"a row of {len(value)}"] * 2, result
                if not options.json:
                    print(table_line(cells, widths), flush=True)
    wrong = sum(check["result"] != "ok" for check in checks)
    if options.json:
        print(as_json({"ok": not wrong, "checks": checks, "source": oeis.CREDIT}))
    if wrong:
        remark(f"{wrong} of {len(checks)} values differ from the published ones")
    return NO if wrong else ANSWERED


def _computed(n: int, threads: int | None) -> Iterator[tuple[str, str, int]]:
    """Each sequence's term, with the method that gave it."""
    with Meter(f"n = {n}") as meter:
        total = count(n, method="split", threads=threads, progress=meter)
    yield "A000170", "split", total
    if n <= BACKTRACK_UP_TO:
        yield "A000170", "backtrack", count(n, method="backtrack", threads=threads)
    half, quarter = map(partial(count_symmetric, n, threads=threads), ("half", "quarter"))
    yield "A032522", "symmetric", half
    yield "A033148", "symmetric", quarter
    yield "A002562", "Burnside", sum(classes_by_size(n, total, half, quarter).values())
