"""How the tables time a call."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from queens import benchmark
from queens.benchmark import spelled

REPEAT_FOR = 15.0  # seconds
Table = Iterator[list[object]]


def timings(call: Callable[[], object]) -> list[float]:
    """Times five calls, or as many as end within REPEAT_FOR; more if they are very short."""
    return benchmark.timings(call, REPEAT_FOR, lambda times: len(times) >= 5 and sum(times) >= 0.05)


def best(function: Callable[..., object], *arguments: object, **options: object) -> str:
    return spelled(min(timings(partial(function, *arguments, **options))))


def timed(
    function: Callable[..., object], *arguments: object, **options: object
) -> tuple[float, object]:
    """One call's seconds and its result."""
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def print_table(name: str, table: Table) -> None:
    """Prints the rows as Markdown, each as soon as it is measured."""
    print(f"\n{name}:\n")
    for number, row in enumerate(table):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")
