"""Works out which notation a text is in."""

from __future__ import annotations

import re

from queens.board import Board
from queens.formats import chess, documents, grid, models, prose
from queens.formats.numbers import check_brackets, read_numbers
from queens.formats.source import Contents, Source, quoted

_NUMERIC = b"0123456789 \t\r\n,;[]()"
_HEADER = re.compile(r"\W*(?:(?:r|row)\W+(?:c|col|column)|(c|col|column)\W+(?:r|row))\W*", re.I)
_SIZE_ALONE = re.compile(r"\s*+(\d{1,9})[ \t]*+(?=\n\s*+(?:\d++[ \t,;]++\d|[.Qq]|[A-Za-z]\d))")
_PAIR = re.compile(r"(?:[^\d]*+\d++){2}\D*+")


def read_text(text: str, source: Source) -> Contents:
    if not text or text.isspace():
        if source.n == 0 and text:  # how the one solution of n = 0 is printed
            return [Board(0)]
        raise source.error("the file is empty", 1)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (size := _SIZE_ALONE.match(text)) and int(size[1]) > 1:  # as contests write it
        source = source.sized(int(size[1]), 1)
        text = text[: size.start(1)] + text[size.end(1) :]
    # Only the lines up to the last word need a closer look. Those after it may be millions.
    data = text.encode()
    if not (wordy := len(data.rstrip(_NUMERIC))):
        return _read_numbers(data, source)
    if "\0" in text:
        raise source.error("this is neither text nor a .npy file")
    cut = data.find(b"\n", wordy) + 1 or len(data)
    head, tail = prose.without_comments(data[:cut].decode()), data[cut:]
    if documents.START.search(head):
        text = head + tail.decode()
        check_brackets(re.sub(r'"(?:[^"\\\n]++|\\.)*+"?', "", text).encode(), source)
        return documents.read_documents(text, source, read_text)
    if models.IS_SETTINGS.search(head):
        return models.read_settings(head + tail.decode(), source)
    if models.IS_FACTS.search(head):
        return models.read_facts(head + tail.decode(), source)
    head, source, titles = prose.without_titles(head, source)
    if re.search(rb"\d", tail) and not head.strip() and not any(map(_HEADER.fullmatch, titles)):
        return _read_numbers(head.encode() + tail, source)
    return _read_notation(head + tail.decode(), source, titles)


def _read_notation(text: str, source: Source, titles: list[str]) -> Contents:
    if re.search(r"[^\s,;\"]", text) is None:
        if source.n is not None and not titles:  # such as `n = 8` alone
            return [Board(source.n)]
        cause = f"{quoted(titles[0])} is no board" if titles else "it has only comments"
        raise source.error(f"the file holds no board: {cause}")
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    telling = [line for _, line in lines if re.match(r"[\s,;\"]*+[^#]", line)]
    if not telling or _starts_a_grid(telling):
        _require(grid.ROW, lines, "a row of the grid", source)
        return grid.read_grids(lines, source)
    # Away from a grid, a line such as #### is a comment, and empty cells mean nothing.
    lines = [(number, line) for number, line in lines if re.match(r"[\s,;\"]*+[^#]", line)]
    first = next((line for line in telling if re.search(r"\w", line)), telling[0])
    if chess.FEN.fullmatch(first):
        return chess.read_fens(_require(chess.FEN, lines, "a FEN", source), source)
    if chess.SQUARES.fullmatch(first):
        lines = [(number, line) for number, line in lines if line.strip("[](){} \t,")]
        return chess.read_squares(_require(chess.SQUARES, lines, "chess squares", source), source)
    _require(prose.NUMBERS, lines, "numbers", source)
    text = re.sub(r"(?m)^[^\S\n]*#.*", "", text)
    if header := next(filter(None, map(_HEADER.fullmatch, titles)), None):
        _require(_PAIR, lines, "a row and a column", source)
        if header[1]:  # the column comes first
            text = re.sub(r"(-?\d+)([^\d\n-]+)(-?\d+)", r"\3\2\1", text)
    return _read_numbers(text.encode(), source)


def _starts_a_grid(lines: list[str]) -> bool:
    """Whether the first line with more than brackets on it is a grid's."""
    first = next((line for line in lines if line.strip(grid.SEPARATORS)), "")
    return not prose.NUMBERS.fullmatch(first) and grid.ROW.fullmatch(first) is not None


def _require(
    form: re.Pattern[str], lines: list[tuple[int, str]], what: str, source: Source
) -> list[tuple[int, str]]:
    for number, line in lines:
        if not form.fullmatch(line):
            raise source.error(f"expected {what}, as above, and not {quoted(line)}", number)
    return lines


def _read_numbers(data: bytes, source: Source) -> Contents:
    check_brackets(data, source)
    if re.search(rb"\d", data):
        return read_numbers(data, source)
    if b"[" not in data:
        raise source.error("the file holds no board", 1)
    return [Board(0)] if data.count(b"[") > 1 else []
