"""Checks of the arguments that many functions share."""

from __future__ import annotations

import operator
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex

MAX_SEARCHED_SIZE = 32  # to count or list
MAX_SIZE = 100_000_000  # of one board


def whole_number(
    value: SupportsIndex, name: str, least: int | None = None, most: int | None = None
) -> int:
    """`value` as an int. NumPy's integers pass; booleans, floats and strings do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__} ({value!r})")
    number = operator.index(value)
    if least is not None and most is not None and not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def board_size(n: SupportsIndex) -> int:
    return whole_number(n, "n", 0, MAX_SEARCHED_SIZE)


def any_board_size(n: SupportsIndex) -> int:
    return whole_number(n, "n", 0, MAX_SIZE)


def seed(value: SupportsIndex) -> int:
    return whole_number(value, "seed", 0, 2**64 - 1)


def thread_count(threads: SupportsIndex | None) -> int | None:
    """None, for every usable core, stays None: small jobs never need to ask the system."""
    return None if threads is None else whole_number(threads, "threads", 1)


def callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of the fraction done, not {progress!r}")


def deadline(timeout: float | None) -> float | None:
    """When, by `time.monotonic`, `timeout` seconds will have passed."""
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not hasattr(timeout, "__float__"):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout}")
    return time.monotonic() + float(timeout)
