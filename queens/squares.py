"""Sets of squares as arrays: row 0 holds their rows and row 1 their columns, in reading order."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from string import ascii_lowercase
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from queens import arguments
from queens.lines import Numbers, Square

Squares = NDArray[np.int32]
Placement = tuple[Square, ...]  # in reading order
SquaresLike = Iterable[Iterable[SupportsIndex] | str] | NDArray[np.integer]

FILES = ascii_lowercase  # the columns' names in chess
SQUARE_NAME = re.compile(r"[q♛♕]?([a-z])(\d{1,9})\b", re.IGNORECASE | re.ASCII)


def square_name(square: Square, n: int) -> str | None:
    """The square's name in chess, or None on a board with more columns than there are letters."""
    row, column = square
    return f"{FILES[column]}{n - row}" if n <= len(FILES) else None


def named_square(name: str, n: int) -> Square:
    """The (row, column) of a name such as "b4". The square a1 is at the bottom left."""
    if not (match := SQUARE_NAME.fullmatch(name.strip())):
        raise ValueError(f"{name!r:.40} is not the name of a square, such as 'b4'")
    row, column = n - int(match[2]), FILES.index(match[1].lower())
    if not (0 <= row < n and column < n):
        raise ValueError(f"the square {match[0]} is off the {n} x {n} board")
    return row, column


def as_squares(given: SquaresLike, n: int, name: str) -> Squares:
    """The (row, column) pairs or chess names, checked against an n x n board, without repeats."""
    is_numeric = isinstance(given, np.ndarray) and given.dtype.kind not in "OU"
    if isinstance(given, Iterable) and not (is_numeric or isinstance(given, str | bytes)):
        given = [named_square(item, n) if isinstance(item, str) else item for item in given]
    pairs = as_integers(given, name)
    if len(pairs) == 0:
        return np.empty((2, 0), np.int32)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise ValueError(f"{name} must be (row, column) pairs")
    if pairs.size and (pairs.min() < 0 or pairs.max() >= n):
        row, column = pairs[((pairs < 0) | (pairs >= n)).any(axis=1).argmax()]
        raise ValueError(
            f"{name}: ({row}, {column}) is off the {n} x {n} board, whose lines count from 0"
        )
    return from_numbers(distinct(numbers_of(pairs.T.astype(np.int32), n)), n)


def as_integers(given: Iterable[Any], name: str) -> NDArray[Any]:
    """An array of integers, which are Python's own if they are too large for NumPy's."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be a collection of integers, not {given!r:.40}")
    items = given if isinstance(given, np.ndarray) else list(given)
    try:
        array = np.asarray(items)
    except ValueError:
        raise ValueError(f"the items of {name} differ in length") from None
    if array.dtype.kind in "iu":
        refuse_booleans(items, array, f"a number in {name}")
        return array
    checked = [
        arguments.whole_number(item, f"a number in {name}") for item in np.array(items, object).flat
    ]
    return np.array(checked, object if checked else np.int64).reshape(array.shape)


def refuse_booleans(given: object, array: NDArray[Any], name: str) -> None:
    """Raises TypeError for a boolean in nested lists, which NumPy took for 0 or 1 in `array`."""
    if isinstance(given, list | tuple | deque):
        items: Iterable[Any] = given
        if len(given) > 100 and len(suspects := np.nonzero(array <= 1)[0]) < len(given) // 4:
            items = [given[place] for place in suspects.tolist()]  # far fewer to look at
        for _ in range(array.ndim - 1):
            items = chain.from_iterable(items)
        if not {bool, np.bool_}.isdisjoint(map(type, items)):
            raise TypeError(f"{name} must be an integer, not bool")


def advice_on_base(columns: NDArray[Any], base: int) -> str:
    """The end of an error's message, if columns that should count from 0 seem to count from 1."""
    from_one = base == 0 and columns.min() == 1 and columns.max() == len(columns)
    return "; if they count from 1, pass base=1" if from_one else ""


def distinct(numbers: Numbers) -> Numbers:
    """Ascending. It is several times as fast as `np.unique`, which hashes."""
    if len(ordered := np.sort(numbers)) < 2:
        return ordered
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def numbers_of(squares: Squares, n: int) -> NDArray[np.int64]:
    """Each square's place in reading order."""
    numbers: NDArray[np.int64] = squares[0].astype(np.int64) * n + squares[1]
    return numbers


def from_numbers(numbers: Numbers, n: int) -> Squares:
    return np.array(np.divmod(numbers, max(n, 1)), np.int32)


def images(squares: Numbers, n: int) -> Iterator[Numbers]:
    """Under each of the board's eight symmetries. The first axis has the rows and the columns."""
    for _ in range(4):
        yield squares
        yield squares[::-1]
        squares = np.array([squares[1], n - 1 - squares[0]])


def listed(squares: Numbers) -> list[Square]:
    return list(zip(*squares.tolist(), strict=True))
