"""Count the ways to place n non-attacking queens on an n x n board."""

from __future__ import annotations

import time

from queens import arguments, engines
from queens.cli.options import add_threads, sizes
from queens.cli.output import ANSWERED, as_json
from queens.cli.progress import Meter
from queens.run.job import run_count
from queens.run.places import Threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sizes", type=sizes, metavar="N", help="a board size from 0 to 32, or a range such as 8-16")
    add("--method", choices=engines.METHODS, default="auto", help="default: auto, the faster")
    add_threads(parser)
    add("--estimate", action="store_true", help="sample for ten seconds instead of counting")
    add("--seed", type=int, default=0, help="for the sample of --estimate")


def run(options: Namespace) -> int:
    arguments.thread_count(options.threads)
    if isinstance(options.sizes, int):
        text, fields = _answer(options.sizes, options)
        print(as_json(fields) if options.json else text)
        return ANSWERED
    for n in options.sizes:
        text, fields = _answer(n, options)
        if options.json:
            before = "[" if n == options.sizes[0] else " "
            text = before + as_json(fields) + ("]" if n == options.sizes[-1] else ",")
        elif not options.estimate:
            text = f"{n} {text}"
        print(text, flush=True)
    return ANSWERED


def _answer(n: int, options: Namespace) -> tuple[str, dict[str, object]]:
    engine, place = engines.choose(n, options.method), Threads(options.threads)
    about = {"n": n, "method": engine.method, "kernel": engine.kernel}
    if options.estimate:
        from queens.cli.estimate import estimate_answer

        text, fields = estimate_answer(engine, place.cores, options.seed)
        return text, {**about, **fields}
    start = time.perf_counter()
    with Meter(f"n = {n}") as meter:
        count = str(run_count(engine, place, meter))
    return count, {**about, "count": count, "seconds": time.perf_counter() - start}
