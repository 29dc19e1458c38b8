"""Reads boards from files, in any notation that docs/files.md lists."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import SupportsIndex

from queens import arguments, machine
from queens.board import Board
from queens.formats import npy
from queens.formats.source import Contents, Source, board_count, boards_in
from queens.formats.text import read_text

MEMORY_PER_BYTE = 6


def read_board(
    path: str | os.PathLike[str], *, n: SupportsIndex | None = None, base: int | None = None
) -> Board:
    """The one board in a file; "-" is standard input.

    A list of squares needs `n` where the file gives no size. It counts from `base`, or else as
    its format does. A file that is faulty or ambiguous raises a ValueError that says why.
    """
    source = source_of(path, n, base)
    return only_board(read_contents(path, source), source)


def read_boards(
    path: str | os.PathLike[str], *, n: SupportsIndex | None = None, base: int | None = None
) -> list[Board]:
    """All the boards in a file, such as one that `queens list` wrote. See `read_board`."""
    return boards_in(read_contents(path, source_of(path, n, base)))


def source_of(path: str | os.PathLike[str], n: SupportsIndex | None, base: int | None) -> Source:
    return Source(
        "standard input" if path == "-" else os.fsdecode(path),
        None if n is None else arguments.any_board_size(n),
        None if base is None else arguments.whole_number(base, "base", 0, 1),
    )


def read_contents(path: str | os.PathLike[str], source: Source) -> Contents:
    if path == "-":
        data = sys.stdin.buffer.read()
    else:
        machine.check_fits(MEMORY_PER_BYTE * os.path.getsize(path), f"the boards in {source.name}")
        data = Path(path).read_bytes()
    if data.startswith(npy.MAGIC):
        return npy.read_npy(data, source)
    return read_text(data.decode(json.detect_encoding(data), "replace"), source)


def only_board(contents: Contents, source: Source) -> Board:
    if (count := board_count(contents)) != 1:
        raise source.error(f"expected one board, and it holds {count:,}")
    return boards_in(contents)[0]
