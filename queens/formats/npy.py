"""Reads NumPy's .npy files, whose numbers count from 0 unless they show otherwise."""

from __future__ import annotations

from io import BytesIO
from math import prod
from tokenize import TokenError

import numpy as np

from queens.board import Board
from queens.formats.numbers import NumberRows, interpret
from queens.formats.source import Contents, Source

MAGIC = np.lib.format.MAGIC_PREFIX


def read_npy(data: bytes, source: Source) -> Contents:
    try:
        array = np.load(BytesIO(data), allow_pickle=False)
    except (ValueError, EOFError, OverflowError, MemoryError, SyntaxError, TokenError) as error:
        raise source.error(f"cannot read this .npy file: {error}") from None
    if array.dtype.kind not in "biuf" or not 1 <= array.ndim <= 3:
        raise source.error(f"expected 1 to 3 axes of integers, not {array.ndim} of {array.dtype}")
    if array.dtype.kind == "f" and (array != np.trunc(array)).any():
        raise source.error("the array holds numbers that are not whole")
    rows, width = prod(array.shape[:-1]), array.shape[-1]
    if not array.size:
        source.sized(width)
        return [Board(0)] * min(rows, 1)
    if array.dtype.kind != "i":
        array = array.astype(np.float64).clip(1 - 2**31, 2**31 - 1).astype(np.int32)
    return interpret(NumberRows(array.ravel(), np.arange(1, rows + 1) * width), source, 0)
