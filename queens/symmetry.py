"""Checks solutions, and turns and mirrors them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from queens import arguments, kernels

BYTES_AT_ONCE = 1 << 23  # between chances for Ctrl-C


def is_solution(s: ArrayLike) -> bool | NDArray[np.bool_]:
    """Whether `s[row] == column` places len(s) queens on the board with none attacking another.

    A 2-D array gets one answer for each row. The time is linear in the input.

    >>> is_solution([1, 3, 0, 2]), is_solution([0, 1, 2, 3]), is_solution([2, 4, 1, 3])
    (True, False, False)
    """
    array = _integers(s)
    rows = np.atleast_2d(array)
    verdicts = np.zeros((len(rows), 1), np.bool_)
    if _holds_every_column(rows):
        for part in _parts(rows):
            kernels.load().check_solutions(_native(rows[part]), verdicts[part])
    return verdicts[:, 0] if array.ndim == 2 else bool(verdicts[0, 0])


def canonical(s: ArrayLike) -> NDArray[np.integer]:
    """The lexicographically least of a permutation's eight images.

    One comes back as int64. A 2-D array is done row by row, and keeps its dtype.

    >>> canonical([2, 0, 3, 1])
    array([1, 3, 0, 2])
    """
    array = _integers(s)
    dtype = array.dtype if array.ndim == 2 and _holds_every_column(array) else np.dtype(np.int64)
    rows = np.array(array, dtype.newbyteorder("="), order="C", ndmin=2)
    for part in _parts(rows):
        if (bad := kernels.load().make_least(rows[part])) is not None:
            which = f"row {part.start + bad}" if array.ndim == 2 else "the solution"
            raise ValueError(f"{which} must use each column from 0 to {rows.shape[1] - 1} once")
    return rows if array.ndim == 2 else rows[0]


def orbit(s: ArrayLike) -> NDArray[np.int64]:
    """The 1, 2, 4 or 8 different images of one permutation, as rows in lexicographic order.

    >>> orbit([2, 0, 3, 1])
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]])
    """
    least = canonical(s)
    if least.ndim != 1:
        raise ValueError("orbit takes one solution, not a 2-D array")
    inverse = np.empty_like(least)
    inverse[least] = np.arange(len(least))
    flips = [least, least[::-1], inverse, inverse[::-1]]
    images = flips + [len(least) - 1 - flip for flip in flips]
    by_bytes = {image.astype(">i8").tobytes(): image for image in images}  # these sort as numbers
    return np.array([by_bytes[key] for key in sorted(by_bytes)], np.int64)


def _integers(s: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(s)
    except ValueError:
        raise ValueError("the rows are ragged: each needs the same number of columns") from None
    if array.ndim not in (1, 2):
        raise (TypeError if array.ndim == 0 else ValueError)(
            f"a solution is a sequence of columns, and many are a 2-D array; this is {array.ndim}-D"
        )
    if array.dtype.kind in "iu":
        return array
    # NumPy turns very large integers into floats or objects. They are simply off the board.
    given = (np.array(s, object) if array.dtype.kind == "f" else array).flat
    columns = (arguments.whole_number(column, "a column") for column in given)
    on_board = (column if 0 <= column < array.shape[-1] else -1 for column in columns)
    return np.fromiter(on_board, np.int64).reshape(array.shape)


def _holds_every_column(rows: NDArray[np.integer]) -> bool:
    """If so, no negative value looks like a column when the kernels read it as unsigned."""
    return bool(rows.shape[1] <= 1 << 8 * rows.itemsize - (rows.dtype.kind == "i"))


def _native(rows: NDArray[np.integer]) -> NDArray[np.integer]:
    return np.require(rows, rows.dtype.newbyteorder("="), ["C", "A"])


def _parts(rows: NDArray[np.integer]) -> list[slice]:
    step = max(1, BYTES_AT_ONCE // max(1, rows.shape[1] * rows.itemsize))
    return [slice(start, start + step) for start in range(0, len(rows), step)]
