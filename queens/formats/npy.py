"""Reads NumPy's .npy files, whose numbers count from 0 unless they show otherwise."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import chain
from math import prod
from tokenize import TokenError

import numpy as np

from queens import machine
from queens.formats.comments import Line
from queens.formats.numbers import ALONE, IN_LIST, OPENS_LIST, NumberRows, NumberSection
from queens.formats.source import Source
from queens.lines import Numbers

MAGIC = np.lib.format.MAGIC_PREFIX
NUMBERS_AT_ONCE = 1 << 18
LONGEST_HEADER = 10_000
MEMORY_PER_BYTE = 6


class ArraySection(NumberSection):
    """An array's rows, as the notations of numbers take them. Their line is 0, for none."""

    convention = 0
    is_sheet = False

    def __init__(self, read: Callable[[int], bytes], source: Source) -> None:
        """`read` starts after the magic string."""
        super().__init__([Line(0, "")], source)
        self._read = read
        self._shape, self._is_transposed, self._dtype = self._header()
        if self._dtype.kind not in "biuf" or not 1 <= len(self._shape) <= 3:
            found = f"{len(self._shape)} of {self._dtype}"
            raise source.error(f"expected a .npy file with 1 to 3 axes of integers, not {found}")
        if not prod(self._shape):
            source.sized(self._shape[-1])
        self._later_rows = self._all_rows()
        self.first = next(self._later_rows)
        self.is_whole = len(self.first) == prod(self._shape[:-1])

    def batches(self) -> Iterator[NumberRows]:
        return chain([self.first], self._later_rows)

    def _header(self) -> tuple[tuple[int, ...], bool, np.dtype[np.generic]]:
        formats = np.lib.format
        try:
            is_first_version = self._read(2) == b"\1\0"
            field = self._read(2 if is_first_version else 4)
            header = field + self._read(min(int.from_bytes(field, "little"), LONGEST_HEADER))
            parse = (
                formats.read_array_header_1_0 if is_first_version else formats.read_array_header_2_0
            )
            shape, is_transposed, dtype = parse(BytesIO(header))
            if min(shape, default=0) < 0:
                raise ValueError(f"its shape is {shape}")
        except (ValueError, EOFError, OverflowError, SyntaxError, TokenError) as error:
            raise self.source.error(f"cannot read this .npy file: {error}") from None
        return shape, is_transposed, dtype

    def _all_rows(self) -> Iterator[NumberRows]:
        *outer, width = self._shape
        count = prod(outer) if width else min(prod(outer), 1)
        step = count if self._is_transposed else max(8, NUMBERS_AT_ONCE // max(width, 1))
        for start in range(0, max(count, 1), max(step, 1)):
            places = np.arange(start, start + self._fitting(min(step, count - start)))
            values = self._values(len(places) * width)
            if self._is_transposed:
                values = values.reshape(self._shape[::-1]).T.ravel()
            nesting = np.full(len(places), ALONE if width else IN_LIST)
            if len(outer) == 2:
                nesting = np.where(places % outer[1], IN_LIST, OPENS_LIST)
            zeros = np.zeros(len(places), np.int64)
            yield NumberRows(values, (places - start + 1) * width, zeros, nesting, *[zeros] * 3)
        if self._read(1):
            raise self.source.error("this .npy file goes on after its array; give one array a file")

    def _fitting(self, rows: int) -> int:
        size = MEMORY_PER_BYTE * rows * self._shape[-1] * self._dtype.itemsize
        machine.check_fits(size, f"the boards in {self.source.name}")
        return rows

    def _values(self, count: int) -> Numbers:
        if len(data := self._read(count * self._dtype.itemsize)) < count * self._dtype.itemsize:
            raise self.source.error("cannot read this .npy file: it is cut short")
        values = np.frombuffer(data, self._dtype)
        if self._dtype.kind == "f" and (values != np.trunc(values)).any():
            raise self.source.error("the array holds numbers that are not whole")
        if self._dtype.kind == "i":
            return values
        return values.astype(np.float64).clip(1 - 2**31, 2**31 - 1).astype(np.int32)
