"""Times counts and listings on this machine, and checks every answer."""

from __future__ import annotations

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

from queens import kernels, machine
from queens.benchmark.tasks import Task

USUAL_SECONDS, MOST_SECONDS = 30.0, 86_400.0


@dataclass(frozen=True)
class Timing:
    """The quickest of some calls, whose answers were all right."""

    task: str
    n: int
    kernel: str
    threads: int
    seconds: float
    calls: int


def measure(
    tasks: list[Task], seconds: float = USUAL_SECONDS, threads: int | None = None
) -> Iterator[Timing]:
    """Yields each task's timings, for each kernel, on one thread and on `threads` or every core.

    It repeats the calls for about `seconds` in all. A wrong answer raises DisagreementError.
    """
    cases = list(product(tasks, kernel_names(), thread_counts(threads)))
    end = time.monotonic() + seconds
    for done, (task, kernel, count) in enumerate(cases):
        share = (end - time.monotonic()) / (len(cases) - done)
        check = partial(task.check, f"the {kernel} kernel on {count} thread(s)")
        with _forced(kernel):
            times = timings(partial(task.run, count), share, check=check)
        yield Timing(task.name, task.n, kernel, count, min(times), len(times))


def timings(
    call: Callable[[], object],
    seconds: float,
    is_enough: Callable[[list[float]], bool] = lambda times: False,
    check: Callable[[object], object] = lambda answer: None,
) -> list[float]:
    """Returns the seconds of one call, and of as many more as should end within `seconds`."""
    times: list[float] = []
    end = time.monotonic() + seconds
    while not times or not (time.monotonic() + min(times[-3:]) > end or is_enough(times)):
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
        check(answer)
        del answer  # so that the next call does not pay for its release
    return times


def spelled(seconds: float) -> str:
    """Returns a short time with three digits and its unit.

    >>> spelled(0.01234)
    '12.3 ms'
    """
    seconds = float(f"{seconds:.3g}")
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:g} {unit}"
    return f"{seconds * 1e6:g} µs"


def kernel_names() -> list[str]:
    """Returns the kernel that QUEENS_SIMD forces, or else all that this processor runs."""
    return [kernels.chosen()] if os.environ.get("QUEENS_SIMD") else kernels.instruction_sets()


def thread_counts(threads: int | None) -> list[int]:
    return sorted({1, threads or machine.usable_cores()})


def processor() -> str:
    """Returns the processor's model, or only its architecture if the system does not name one."""
    if sys.platform == "darwin":
        command = ["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.check_output(command, text=True).strip()
    if not (description := Path("/proc/cpuinfo")).exists():
        return platform.machine()
    lines = (line.partition(":") for line in description.read_text().splitlines())
    facts = {name.strip(): " ".join(value.split()) for name, _, value in lines}
    # A virtual machine may give a vague name, and Arm gives none. The numbers say which it is.
    numbers = [
        f"{name.lower().removeprefix('cpu ')} {facts[name]}"
        for name in ("cpu family", "model", "CPU implementer", "CPU part")
        if name in facts
    ]
    name = facts.get("model name") or platform.machine()
    return f"{name} ({', '.join(numbers)})" if numbers else name


@contextmanager
def _forced(kernel: str) -> Iterator[None]:
    before = os.environ.get("QUEENS_SIMD", "")
    os.environ["QUEENS_SIMD"] = kernel
    try:
        yield
    finally:
        os.environ["QUEENS_SIMD"] = before
