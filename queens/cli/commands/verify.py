"""Recompute published values and compare. Exits 1 if any differs."""

from argparse import ArgumentParser, Namespace

from queens import arguments, oeis, verification
from queens.cli.options import add_threads, sizes
from queens.cli.output import ANSWERED, NO, as_json, remark, table_line
from queens.cli.progress import Meter
from queens.verification import Comparison

DEFAULT_SIZES = range(20)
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
    threads, widths = arguments.thread_count(options.threads), list(COLUMNS.values())
    verification.require_published(span)
    if not options.json:
        print(table_line(list(COLUMNS), widths))
    comparisons: list[Comparison] = []
    for n in span:
        with Meter(f"n = {n}") as meter:
            latest = verification.compare(n, threads, meter)
        comparisons += latest
        if not options.json:
            for comparison in latest:
                print(table_line(_cells(comparison, brief=True), widths), flush=True)
    wrong = sum(not comparison.agrees for comparison in comparisons)
    if options.json:
        checks = [dict(zip(COLUMNS, _cells(each), strict=True)) for each in comparisons]
        print(as_json({"ok": not wrong, "checks": checks, "source": oeis.CREDIT}))
    if wrong:
        remark(f"{wrong} of {len(comparisons)} values differ from the published ones")
    return NO if wrong else ANSWERED


def _cells(comparison: Comparison, brief: bool = False) -> tuple[object, ...]:
    """A value for each of COLUMNS. With `brief`, a triangle's row that agrees is not spelled."""
    sequence, n, method, computed, published = comparison
    values = [str(computed), str(published)]
    if brief and comparison.agrees and isinstance(computed, list):
        values = [f"a row of {len(computed)}"] * 2
    return sequence, n, method, *values, "ok" if comparison.agrees else "MISMATCH"
