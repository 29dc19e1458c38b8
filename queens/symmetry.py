"""Checks solutions, and turns and mirrors them."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from queens import arguments, kernels
from queens.puzzle import known_variant
from queens.squares import advice_on_base, refuse_booleans

BYTES_AT_ONCE = 1 << 23  # between chances for Ctrl-C


def is_solution(
    s: ArrayLike, *, variant: str = "plain", base: SupportsIndex = 0
) -> bool | NDArray[np.bool_]:
    """Whether `s[row] == column` places len(s) queens on the board with none attacking another.

    With `variant` "torus" the diagonals wrap round, and "superqueens" also move as knights.
    Pass `base=1` for columns that count from 1, as the command line prints them. A 2-D array gets
    one answer for each row. The time is linear in the input.

    >>> is_solution([1, 3, 0, 2]), is_solution([2, 4, 1, 3]), is_solution([2, 4, 1, 3], base=1)
    (True, False, True)
    """
    array, base = _integers(s), arguments.whole_number(base, "base", 0, 1)
    rows, variant = np.atleast_2d(array), known_variant(variant)
    verdicts = np.zeros((len(rows), 1), np.bool_)
    if _holds_every_column(rows, base):
        for part in _parts(rows):
            from_zero = rows[part] - base if base else rows[part]
            kernels.solutions.check_solutions(_native(from_zero), verdicts[part], variant)
    return verdicts[:, 0] if array.ndim == 2 else bool(verdicts[0, 0])


def canonical(s: ArrayLike, *, base: SupportsIndex = 0) -> NDArray[np.integer]:
    """The lexicographically least of a permutation's eight images.

    One comes back as int64. A 2-D array is done row by row, and keeps its dtype. With `base=1`,
    the columns count from 1, in the answer too.

    >>> canonical([2, 0, 3, 1]), canonical([3, 1, 4, 2], base=1)
    (array([1, 3, 0, 2]), array([2, 4, 1, 3]))
    """
    array, base = _integers(s), arguments.whole_number(base, "base", 0, 1)
    keeps_dtype = array.ndim == 2 and _holds_every_column(array, base)
    dtype = array.dtype if keeps_dtype else np.dtype(np.int64)
    rows = np.array(array, dtype.newbyteorder("="), order="C", ndmin=2)
    for part in _parts(rows):
        if base:
            rows[part] -= base
        if (bad := kernels.solutions.make_least(rows[part])) is not None:
            which = f"row {part.start + bad}" if array.ndim == 2 else "the solution"
            advice = advice_on_base(np.atleast_2d(array)[part.start + bad], base)
            last = rows.shape[1] - 1 + base
            raise ValueError(f"{which} must use each column from {base} to {last} once{advice}")
        if base:
            rows[part] += base
    return rows if array.ndim == 2 else rows[0]


def orbit(s: ArrayLike, *, base: SupportsIndex = 0) -> NDArray[np.int64]:
    """The 1, 2, 4 or 8 different images of one permutation, as rows in lexicographic order.

    With `base=1`, the columns count from 1, in the answer too.

    >>> orbit([2, 0, 3, 1])
    array([[1, 3, 0, 2],
           [2, 0, 3, 1]])
    """
    base = arguments.whole_number(base, "base", 0, 1)
    least = canonical(s, base=base) - base
    if least.ndim != 1:
        raise ValueError("orbit takes one solution, not a 2-D array")
    rows: NDArray[np.int64] = np.add(orbits(least[None])[0], base, dtype=np.int64)
    return rows


def orbits(rows: NDArray[np.integer]) -> list[NDArray[np.uint32]]:
    """The orbit of each row, which must be a permutation from 0."""
    count, n = rows.shape
    images = np.empty((count, 8, n), ">u4")  # big-endian, so that their bytes sort as numbers
    images[:, 0] = rows
    images[np.arange(count)[:, None], 1, rows] = np.arange(n)
    images[:, 2:4] = images[:, :2, ::-1]
    images[:, 4:] = max(n - 1, 0) - images[:, :4]
    different = (sorted({image.tobytes() for image in own}) for own in images)
    return [np.ndarray((len(own), n), ">u4", b"".join(own)) for own in different]


def _integers(s: ArrayLike) -> NDArray[Any]:
    """One solution or many, as a 1-D or 2-D array of an integer dtype."""
    try:
        array = np.asarray(s)
    except ValueError:
        raise ValueError("the rows are ragged: each needs the same number of columns") from None
    if array.ndim not in (1, 2):
        raise (TypeError if array.ndim == 0 else ValueError)(
            f"a solution is a sequence of columns, and many are a 2-D array; this is {array.ndim}-D"
        )
    if array.dtype.kind in "iu":
        refuse_booleans(s, array, "a column")
        return array
    # NumPy turns very large integers into floats or objects. They are simply off the board.
    given = (np.array(s, object) if array.dtype.kind in "fb" else array).flat
    columns = (arguments.whole_number(column, "a column") for column in given)
    on_board = (column if 0 <= column <= array.shape[-1] else -1 for column in columns)
    return np.fromiter(on_board, np.int64).reshape(array.shape)


def _holds_every_column(rows: NDArray[np.integer], base: int) -> bool:
    """Whether the dtype does. Then no value below `base` wraps round to a column in the kernels."""
    value_bits = 8 * rows.itemsize - (rows.dtype.kind == "i")
    return bool(rows.shape[1] + base <= (1 << value_bits))


def _native(rows: NDArray[np.integer]) -> NDArray[np.integer]:
    is_fit = rows.dtype.isnative and rows.flags.c_contiguous and rows.flags.aligned
    return rows if is_fit else np.array(rows, rows.dtype.newbyteorder("="), order="C")


def _parts(rows: NDArray[np.integer]) -> list[slice]:
    step = max(1, BYTES_AT_ONCE // max(1, rows.shape[1] * rows.itemsize))
    return [slice(start, start + step) for start in range(0, len(rows), step)]
