"""Writes a stream of solutions as text or as a .npy file. A small board's text needs no NumPy."""

from __future__ import annotations

from itertools import chain

from queens.errors import InternalError
from queens.kernels.speller import LARGEST, Speller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

    import numpy as np
    from numpy.typing import NDArray

    Rows = NDArray[np.integer] | memoryview  # a memoryview holds int8

# What opens a row, what separates its numbers, and what closes it.
PUNCTUATION = {
    "plain": (b"", b" ", b"\n"),
    "csv": (b"", b",", b"\n"),
    "jsonl": (b"[", b",", b"]\n"),
    "json": (b",\n[", b",", b"]"),
}
NUMBERS_AT_ONCE = 1 << 16


def write_text(file: BinaryIO, batches: Iterable[Rows], n: int, notation: str, base: int) -> None:
    """Writes each row in one of PUNCTUATION's notations, and flushes after each batch."""
    enclosed = notation == "json"
    skipped = int(enclosed)  # the comma before the first row
    spell = _spell_small if n <= LARGEST else _spell_large
    file.write(b"[" if enclosed else b"")
    for pieces in spell(batches, n, base, *PUNCTUATION[notation]):
        for piece in pieces:
            file.write(piece[skipped:])
            skipped = 0
        file.flush()
    file.write(b"\n]\n" if enclosed else b"")


def _spell_small(
    batches: Iterable[Rows], n: int, base: int, *punctuation: bytes
) -> Iterator[Iterable[bytes | memoryview]]:
    speller, text = Speller(n, base, *punctuation), bytearray()
    for rows in batches:
        length = speller.spell(rows if isinstance(rows, memoryview) else rows.astype("int8"), text)
        with memoryview(text)[:length] as piece:  # released, so that the text can grow
            yield [piece]


def _spell_large(
    batches: Iterable[Rows], n: int, base: int, opening: bytes, separator: bytes, closing: bytes
) -> Iterator[Iterable[bytes | memoryview]]:
    import numpy as np

    for rows in batches:
        for row in np.asarray(rows):
            yield chain([opening], spelled_row(row, base, separator), [closing])


def spelled_row(row: NDArray[np.integer], base: int, separator: bytes) -> Iterator[bytes]:
    """Yields the text of one solution of any size, in pieces."""
    import numpy as np

    from queens.kernels.numbers import spell_numbers

    for start in range(0, len(row), NUMBERS_AT_ONCE):
        numbers = np.add(row[None, start : start + NUMBERS_AT_ONCE], base, dtype=np.int64)
        yield (separator if start else b"") + spell_numbers(numbers, separator)


def write_npy(file: BinaryIO, batches: Iterable[Rows], shape: tuple[int, int], base: int) -> None:
    """Writes the rows as one array. Its header comes first, so the shape must be known."""
    import numpy as np

    dtype = np.dtype(np.int8 if shape[1] <= LARGEST else np.int64)
    header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    written = 0
    for rows in batches:
        file.write(
            (np.add(rows, base) if base else np.asarray(rows)).astype(dtype, copy=False).data
        )
        written += len(rows)
    if written != shape[0]:
        raise InternalError(f"the search found {written} solutions, not the {shape[0]} counted")
