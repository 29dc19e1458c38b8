"""The tables of docs/speed.md for symmetric solutions."""

import subprocess
from functools import partial

import queens
from bench import baselines
from bench.timing import Table, best, spelled, timed, timings
from queens import oeis
from queens.cli.output import duration

PUBLISHED = {"half": oeis.terms("A032522"), "quarter": oeis.terms("A033148")}
LISTED_ROWS = 100_000


def checked_count(n: int, turn: str, **options: object) -> None:
    if queens.count_symmetric(n, turn, **options) != PUBLISHED[turn][n]:
        raise SystemExit(f"the {turn}-turn count of n = {n} is wrong")


def symmetric_counts() -> Table:
    yield ["turn", "n", "`count_symmetric`", "on 2 threads", "scalar C", "ratio"]
    program = baselines.from_folder("half.c")
    for turn, sizes in ("half", (24, 27, 28, 31, 32)), ("quarter", (44, 48, 52, 53)):
        for n in sizes:
            ours, theirs = min(timings(partial(checked_count, n, turn, threads=1))), ["", ""]
            if program and turn == "half" and n % 2 == 0:
                seconds, _ = timed(subprocess.check_output, [program, str(n)])
                theirs = [spelled(seconds), round(seconds / ours)]
            yield [turn, n, spelled(ours), best(checked_count, n, turn, threads=2), *theirs]


def symmetric_estimates() -> Table:
    yield ["turn", "n", "estimated time", "estimated count"]
    for turn, n in ("half", 40), ("half", 43), ("half", 44), ("quarter", 64):
        result = queens.estimate(n, symmetry=turn, threads=1)
        count = f"{result.count:.2e} +/- {result.count_error / result.count:.0%}"
        yield [turn, n, duration(result.seconds, result.seconds_error), count]


def symmetric_listings() -> Table:
    yield ["turn", "n", "the first solution", f"the first {LISTED_ROWS:,}"]
    for turn, n in ("half", 24), ("half", 32), ("half", 44), ("quarter", 36), ("quarter", 64):
        listed = partial(queens.solutions, n, symmetry=turn, threads=1)
        yield [turn, n, best(listed, limit=1), best(listed, limit=LISTED_ROWS)]


TABLES = {
    "symmetric": symmetric_counts,
    "symmetric-estimates": symmetric_estimates,
    "symmetric-listing": symmetric_listings,
}
