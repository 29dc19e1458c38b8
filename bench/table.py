"""Prints the tables of docs/speed.md. All of them take about two hours."""

import subprocess
import sys
from argparse import ArgumentParser
from functools import partial

import queens
from bench import (
    baselines,
    board_tables,
    completion_tables,
    journal_tables,
    reading_tables,
    related_tables,
    sampling_tables,
    symmetric_tables,
    variant_tables,
)
from bench.timing import Table, best, print_table, spelled, timings
from queens import benchmark, oeis
from queens.benchmark.tasks import usual_tasks
from queens.cli.output import duration
from queens.engines.cuda.card import find_cards

Q = oeis.terms("A000170") | oeis.REPORTED_COUNTS


def checked_count(n: int, **options: object) -> None:
    if queens.count(n, **options) != Q[n]:
        raise SystemExit(f"the count of n = {n} is wrong")


def textbook(n: int) -> str:
    return spelled(min(baselines.c_count(n)[1] for _ in range(3 if n < 17 else 1)))


def counting() -> Table:
    yield ["n", "`count`", "on 2 threads", "`backtrack`", "textbook C", "textbook Python"]
    for n in (8, 12, *range(14, 23)):
        yield [
            n,
            best(checked_count, n, threads=1),
            best(checked_count, n, threads=2),
            best(checked_count, n, method="backtrack", threads=1) if n <= 18 else "",
            textbook(n) if 8 < n <= 17 else "",
            best(baselines.python_count, n) if n <= 14 else "",
        ]


def by_kernel() -> Table:
    """Yields what `queens bench` measures on one thread."""
    tasks, names = usual_tasks(), benchmark.kernel_names()
    yield ["task", "n", *names]
    timings = benchmark.measure(tasks, threads=1)
    for task in tasks:
        yield [task.name, task.n, *(spelled(next(timings).seconds) for _ in names)]


def estimates() -> Table:
    yield ["n", "estimated time", "estimated count", "known count"]
    for n in range(20, 31):
        result = queens.estimate(n, threads=1)
        count = f"{result.count:.2e} +/- {result.count_error / result.count:.0%}"
        known = f"{Q[n]:.2e}" if n in Q else ""
        yield [n, duration(result.seconds, result.seconds_error), count, known]


def on_a_card() -> Table:
    yield ["n", "one card", "measured or estimated"]
    try:
        find_cards("cuda:0")
    except ValueError:
        return
    checked_count(18, device="cuda:0")  # compiles the kernels
    for n in range(20, 25):
        yield [n, best(checked_count, n, device="cuda:0"), "measured"]
    for n in range(25, 31):
        result = queens.estimate(n, device="cuda:0")
        yield [n, duration(result.seconds, result.seconds_error), "estimated"]


def listing() -> Table:
    yield [
        "n",
        "`solutions`",
        "first call",
        "on 2 threads",
        "fundamental",
        "`queens list`",
        "Python",
        "OR-Tools",
    ]
    queens.solutions(9)  # loads NumPy and the counter
    for n in (8, *range(12, 18)):
        times = timings(partial(queens.solutions, n, threads=1))
        command = [sys.executable, "-m", "queens", "list", str(n), "--threads", "1"]
        yield [
            n,
            spelled(min(times)),
            spelled(times[0]),
            best(queens.solutions, n, threads=2),
            best(queens.fundamental_solutions, n, threads=1),
            best(subprocess.check_call, command, stdout=subprocess.DEVNULL),
            best(baselines.python_solutions, n) if n <= 13 else "",
            best(baselines.ortools_solutions, n) if n <= 13 else "",
        ]


TABLES = {
    "counting": counting,
    "kernels": by_kernel,
    "estimates": estimates,
    "gpu": on_a_card,
    "listing": listing,
    **board_tables.TABLES,
    **journal_tables.TABLES,
    **reading_tables.TABLES,
    **symmetric_tables.TABLES,
    **variant_tables.TABLES,
    **completion_tables.TABLES,
    **sampling_tables.TABLES,
    **related_tables.TABLES,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, nargs="+", default=TABLES)
    for name in parser.parse_args().only:
        print_table(name, TABLES[name]())


if __name__ == "__main__":
    main()
