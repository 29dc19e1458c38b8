"""Time counts and listings on this machine, on each kernel. Exits 1 if an answer is wrong."""

import platform
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from itertools import groupby, islice

import queens
from queens import arguments, benchmark
from queens.benchmark.tasks import usual_tasks
from queens.cli.options import add_threads, seconds
from queens.cli.output import ANSWERED, as_json, table_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--duration",
        type=seconds,
        default=benchmark.USUAL_SECONDS,
        metavar="TIME",
        help="about how long to run; a longer run counts larger boards (default: 30s)",
    )
    add_threads(parser)
    parser.epilog = "Set QUEENS_SIMD to avx512, avx2 or portable to time that kernel alone."


def run(options: Namespace) -> int:
    if options.duration > benchmark.MOST_SECONDS:
        raise ValueError("--duration must be a day or less")
    threads = arguments.thread_count(options.threads)
    tasks = usual_tasks(options.duration / benchmark.USUAL_SECONDS)
    timings = benchmark.measure(tasks, options.duration, threads)
    facts = {
        "version": queens.__version__,
        "python": platform.python_version(),
        "processor": benchmark.processor(),
    }
    if options.json:
        print(as_json({**facts, "timings": [asdict(timing) for timing in timings]}))
        return ANSWERED
    counts = benchmark.thread_counts(threads)
    titles = ["1 thread", *(f"{count} threads" for count in counts[1:])]
    widths, indent = [2, 8, *(11 for _ in counts)], max(len(task.name) for task in tasks) + 2
    print(*(f"{name}: {value}" for name, value in facts.items()), "", sep="\n")
    print("task".ljust(indent) + table_line(["n", "kernel", *titles], widths), flush=True)
    for (task, n, kernel), row in groupby(timings, lambda each: (each.task, each.n, each.kernel)):
        times = [benchmark.spelled(timing.seconds) for timing in islice(row, len(counts))]
        print(task.ljust(indent) + table_line([n, kernel, *times], widths), flush=True)
    print("\nEach time is the quickest call's. Every answer was checked.")
    return ANSWERED
