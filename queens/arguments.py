"""Checks of the arguments that many functions share."""

from __future__ import annotations

import operator
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex

MAX_SEARCHED_SIZE = 32  # to count or list
MAX_SAMPLED_SIZE = 10_000  # to draw from or approximate
MAX_SIZE = 100_000_000  # of one board
MOST_SHARDS = 10_000
BYTES_IN = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}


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


def sampled_size(n: SupportsIndex) -> int:
    return whole_number(n, "n", 0, MAX_SAMPLED_SIZE)


def seed(value: SupportsIndex) -> int:
    return whole_number(value, "seed", 0, 2**64 - 1)


def thread_count(threads: SupportsIndex | None) -> int | None:
    """None, for every usable core, stays None: small jobs never need to ask the system."""
    return None if threads is None else whole_number(threads, "threads", 1)


def callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of the fraction done, not {progress!r}")


def shard(value: object) -> tuple[int, int]:
    """`value` as (i, k), for share i of k."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"shard must be a pair (i, k), not {value!r}")
    shards = whole_number(value[1], "the number of shards", 1, MOST_SHARDS)
    return whole_number(value[0], "the shard's number", 1, shards), shards


def byte_count(size: SupportsIndex | str) -> int:
    """The bytes in a size such as 2**30, "500M" or "1.5GB". The units are powers of 1,024."""
    if not isinstance(size, str):
        return whole_number(size, "memory", 1)
    import re

    match = re.fullmatch(r"(\d{1,20}\.?\d*) ?(?:([KMGT])I?)?B?", size.strip().upper())
    if not match:
        raise ValueError(f"memory must be a size such as 500M or 8G, not {size!r}")
    return whole_number(int(float(match[1]) * BYTES_IN[match[2] or ""]), "memory", 1)


def deadline(timeout: float | None, name: str = "timeout") -> float | None:
    """When, by `time.monotonic`, `timeout` seconds will have passed."""
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not hasattr(timeout, "__float__"):
        raise TypeError(f"{name} must be a number of seconds, not {timeout!r}")
    if not timeout > 0:
        raise ValueError(f"{name} must be more than 0 seconds, not {timeout}")
    return time.monotonic() + float(timeout)


def has_passed(deadline: float | None) -> bool:
    return deadline is not None and time.monotonic() >= deadline


def time_left(deadline: float | None) -> float | None:
    """The `timeout` that ends at a deadline. It is above 0 even if that has passed."""
    return None if deadline is None else max(deadline - time.monotonic(), 1e-9)
