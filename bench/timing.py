"""How the tables time a call."""

import time
from collections.abc import Callable, Iterator
from functools import partial

REPEAT_FOR = 10.0  # seconds
Table = Iterator[list[object]]


def timings(call: Callable[[], object]) -> list[float]:
    """Five calls, or as many as start within REPEAT_FOR; more if they are very short."""
    times: list[float] = []
    while sum(times) < REPEAT_FOR and (len(times) < 5 or sum(times) < 0.05):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return times


def spelled(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def best(function: Callable[..., object], *arguments: object, **options: object) -> str:
    return spelled(min(timings(partial(function, *arguments, **options))))


def timed(
    function: Callable[..., object], *arguments: object, **options: object
) -> tuple[float, object]:
    """One call's seconds and its result."""
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result
