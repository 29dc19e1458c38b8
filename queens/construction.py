"""Solutions that can be written down without a search. docs/boards.md says why they work."""

from __future__ import annotations

from math import gcd
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments, machine

METHODS = "staircase", "fibonacci"
UNSOLVABLE = 2, 3
ROWS_AT_ONCE = 1 << 16  # between chances for Ctrl-C


def construct(n: SupportsIndex, method: str = "staircase") -> NDArray[np.int64]:
    """One solution, in time linear in n.

    "staircase" works for every n but 2 and 3. "fibonacci" gives the Fibonacci lattice, which is a
    solution for n = 1, 5, 13, 89, 233, 1597, ...

    >>> construct(8)
    array([3, 5, 7, 1, 6, 0, 2, 4])
    >>> construct(5, method="fibonacci")
    array([0, 3, 1, 4, 2])
    """
    n = arguments.any_board_size(n)
    if method not in METHODS:
        raise ValueError(f'method must be "staircase" or "fibonacci", not {method!r}')
    machine.check_fits(12 * n, f"the {n:,} queens")
    return _staircase(n) if method == "staircase" else _lattice(n)


def _staircase(n: int) -> NDArray[np.int64]:
    """Knight's moves down the top half, the same turned round below, and a corner if n is odd."""
    if n in UNSOLVABLE:
        raise ValueError(f"there is no solution for n = {n}")
    half = n // 2
    start = half - 1 if half % 3 == 1 else 1
    columns = np.empty(n, np.int64)
    top, bottom = columns[:half], columns[half : 2 * half][::-1]
    edge = (2 * half - start + 1) // 2  # the row in which the moves go round it
    for first in range(0, half, ROWS_AT_ONCE):
        last = min(first + ROWS_AT_ONCE, half)
        top[first:last] = np.arange(start + 2 * first, start + 2 * last, 2, dtype=np.int32)
        top[max(first, edge) : last] -= 2 * half
        np.subtract(2 * half - 1, top[first:last], out=bottom[first:last])
    columns[2 * half :] = n - 1
    return columns


def _lattice(n: int) -> NDArray[np.int64]:
    steps = _lattice_steps()
    if n not in steps:
        below = [size for size in steps if size < n][-1:]
        above = [size for size in steps if size > n][:1]
        raise ValueError(
            f"the Fibonacci lattice is no solution for n = {n}; "
            f"the nearest that it solves: {' and '.join(map(str, below + above))}"
        )
    columns = np.arange(0, n * steps[n], steps[n], dtype=np.int64)
    columns %= n
    return columns


def _lattice_steps() -> dict[int, int]:
    """The Fibonacci number before each one whose lattice is a solution."""
    steps, step, size = {}, 1, 1
    while size <= arguments.MAX_SIZE:
        if gcd((step - 1) * (step + 1), size) == 1:
            steps[size] = step
        step, size = size, step + size
    return steps
