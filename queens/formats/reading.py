"""Reads boards from files, in any notation that docs/files.md lists, a piece at a time."""

from __future__ import annotations

import codecs
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from typing import IO, Any, SupportsIndex

from queens import arguments, machine
from queens.board import Board
from queens.formats import npy
from queens.formats.notations import NAMES, read_pieces, read_section
from queens.formats.numbers import NUMBERS
from queens.formats.source import Contents, Source, boards_in, only_board
from queens.kernels.numbers import count_numeric_lines

File = str | os.PathLike[str] | IO[str] | IO[bytes]

PIECE = 1 << 18  # bytes
MEMORY_PER_CHARACTER = 6  # of one line


def read_board(
    path: File,
    *,
    n: SupportsIndex | None = None,
    base: int | None = None,
    format: str | None = None,
) -> Board:
    """The one board in a file, which may be a path, "-" for standard input, or an open file.

    A list of squares needs `n` where the file gives no size. It counts from `base`, or else as
    its format does. `format` names the notation where two could read the file. A file that is
    faulty or ambiguous raises a ValueError that says why.

    >>> read_board(io.StringIO("b4 d5"), n=8)
    Board(8, queens=[(3, 3), (4, 1)])
    """
    source = source_of(path, n, base, format)
    return only_board(read_contents(path, source), source)


def read_boards(
    path: File,
    *,
    n: SupportsIndex | None = None,
    base: int | None = None,
    format: str | None = None,
) -> list[Board]:
    """All the boards in a file, such as one that `queens list` wrote. See `read_board`."""
    return boards_in(read_contents(path, source_of(path, n, base, format)))


def source_of(path: File, n: SupportsIndex | None, base: int | None, format: str | None) -> Source:
    if isinstance(path, str | bytes | os.PathLike):
        name = "standard input" if path == "-" else os.fsdecode(path)
    elif hasattr(path, "read"):
        name = own if isinstance(own := getattr(path, "name", None), str) else "the file"
    else:
        raise TypeError(f"expected a path or an open file, not {type(path).__name__}")
    if format not in (None, *NAMES):
        raise ValueError(f"format must be one of {', '.join(NAMES)}, not {format!r}")
    return Source(
        name,
        None if n is None else arguments.any_board_size(n),
        None if base is None else arguments.whole_number(base, "base", 0, 1),
        format,
    )


def read_contents(path: File, source: Source) -> Contents:
    """The file's boards. A fault is raised when it is reached, after the boards before it."""
    with _opened(path) as file:
        if isinstance(start := file.read(len(npy.MAGIC)), str):
            texts: Iterator[str] = chain([start], iter(partial(file.read, PIECE), ""))
        elif start == npy.MAGIC:
            yield from read_section(NUMBERS, npy.ArraySection(file.read, source))
            return
        else:
            chunks = chain([start], iter(partial(file.read, PIECE), b""))
            texts = codecs.iterdecode(chunks, json.detect_encoding(start), "replace")
        yield from read_pieces(_pieces(texts, source), source)


def _opened(path: File) -> AbstractContextManager[IO[Any]]:
    """A file that came open stays open."""
    if not isinstance(path, str | bytes | os.PathLike):
        return nullcontext(path)
    return nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")


def _pieces(texts: Iterator[str], source: Source) -> Iterator[str]:
    """The text, cut at lines' ends, and in a long line of numbers between its lists."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    held: list[str] = []
    length, is_numeric = 0, True
    for text in texts:
        if "\0" in text:
            raise source.error("this is neither text nor a .npy file")
        if "\r" in text or newlines.getstate()[1]:
            text = newlines.decode(text)
        cut = text.rfind("\n") + 1 if length + len(text) > PIECE // 2 else 0
        if not cut:
            is_numeric = is_numeric and count_numeric_lines(text.encode(errors="replace")) >= 0
            cut = text.rfind("],") + 1 if is_numeric and length > PIECE // 2 else 0
        if cut:
            yield "".join([*held, text[:cut]])
            held, length, text = [], 0, text[cut:]
            is_numeric = count_numeric_lines(text.encode(errors="replace")) >= 0
        held.append(text)
        length += len(text)
        machine.check_fits(MEMORY_PER_CHARACTER * length, f"the boards in {source.name}")
    held.append(newlines.decode("", final=True))
    last, held = "".join(held), []
    yield last
