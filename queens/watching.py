"""Gives a search on the calling thread its time limit and its progress reports."""

from __future__ import annotations

from collections.abc import Callable

from queens import arguments
from queens.kernels.control import Watch

Progress = Callable[[float], object]


def watch(timeout: float | None, progress: Progress | None = None) -> Watch:
    """The search that it is given to raises TimeoutError after `timeout` seconds from now."""
    return Watch(reporter(timeout, progress))


def reporter(timeout: float | None, progress: Progress | None) -> Progress:
    """The same for a loop in Python, which calls it with the fraction done."""
    deadline = arguments.deadline(timeout)
    arguments.callback(progress)

    def report(done: float) -> None:
        if arguments.has_passed(deadline):
            raise TimeoutError(f"undecided after the time limit of {timeout:g} s")
        if progress:
            progress(min(done, 1.0))

    return report
