"""Writes a stream of solutions as text or as a .npy file."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from queens import kernels
from queens.enumeration.streams import Rows

# What opens a row, what separates its numbers, and what closes it.
PUNCTUATION = {
    "plain": (b"", b" ", b"\n"),
    "csv": (b"", b",", b"\n"),
    "jsonl": (b"[", b",", b"]\n"),
    "json": (b",\n[", b",", b"]"),
}


def write_text(file: BinaryIO, batches: Iterable[Rows], n: int, notation: str, base: int) -> None:
    speller, text = kernels.load().Speller(n, base, *PUNCTUATION[notation]), bytearray()
    enclosed = notation == "json"
    skipped = int(enclosed)  # the comma before the first row
    file.write(b"[" * enclosed)
    for rows in batches:
        length = speller.spell(rows, text)
        file.write(memoryview(text)[skipped:length])
        file.flush()
        skipped = 0
    file.write(b"\n]\n" * enclosed)


def write_npy(file: BinaryIO, batches: Iterable[Rows], shape: tuple[int, int], base: int) -> None:
    """The header comes first, so the shape must be known; a stream cut short will not load."""
    header = {"descr": "|i1", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    written = 0
    for rows in batches:
        file.write((rows + base if base else rows).data)
        written += len(rows)
    if written != shape[0]:
        raise ArithmeticError(f"the search found {written} solutions, not the {shape[0]} counted")
