"""Lines of punctuation: a frame, the brackets of a long list, or a grid's empty rows."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

from queens.formats.comments import Line
from queens.formats.grid import GRID
from queens.formats.patterns import lazy_pattern

FEWEST_EMPTY_ROWS = 3  # fewer lines of dashes than this are rulers
_RULED_BLOCKS = lazy_pattern(r"(?=.*#)\s*+(?:[|│]\s*+#?\s*+){4,}+")
_BLANK_CELLS = lazy_pattern(r"[\s_]*+(?:(?:[|│][\s_]++){2,}+[|│]|(?:\[\s\]\s*+){2,}+)\s*+")


def first_opening(loose: list[Line]) -> int:
    """The place of the first line that leaves a bracket open."""
    for place, line in enumerate(loose):
        if sum(map(line.text.count, "[({")) > sum(map(line.text.count, "])}")):
            return place
    return len(loose)


def empty_rows(loose: list[Line]) -> set[str]:
    """The lines that repeat as the rows of an empty grid do, and as no frame does."""
    counts = Counter(line.text for line in loose)
    rows = {text for text, count in counts.items() if count >= FEWEST_EMPTY_ROWS}
    rows = {*filter(_BLANK_CELLS.fullmatch, rows), *filter(_RULED_BLOCKS.fullmatch, counts)}

    def run_of(item: tuple[int, Line]) -> tuple[int, int, bool]:
        place, line = item
        return line.number - place, len(line.text), "|" in line.text

    for _, run in groupby(enumerate(loose), run_of):
        texts = [line.text for _, line in run]
        if len(texts) >= FEWEST_EMPTY_ROWS and all(map(GRID.fits, texts)):
            rows.update(texts)
    return rows
