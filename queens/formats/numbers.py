"""Rows of numbers, which several notations share: columns, pairs, and grids of 0 and 1."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from queens.formats import sections
from queens.formats.comments import Line
from queens.formats.decoration import ITEM_NUMBER
from queens.formats.sections import Section, Shape, joined
from queens.formats.source import Source
from queens.kernels.numbers import NumberSplitter
from queens.lines import Numbers

_NUMBERS = re.compile(
    f"(?!{ITEM_NUMBER.pattern})"
    r"""(?=\D*+\d)(?:[0-9 \t,;"'()\[\]{}|]++|(?<!\d)-(?=\d))*+""",
    re.ASCII,
)
NUMBERS = Shape("numbers", _NUMBERS.fullmatch)
ALONE, OPENS_LIST, IN_LIST = range(3)  # how a row is nested


@dataclass(frozen=True)
class NumberRows:
    values: Numbers  # all the rows, end to end
    ends: Numbers
    lines: Numbers  # where each row starts in the text
    nesting: Numbers
    padding: Numbers  # the delimiters before and after each row
    titles: Numbers  # how many come before each row
    is_labelled: Numbers

    def __len__(self) -> int:
        return len(self.ends)

    @cached_property
    def widths(self) -> Numbers:
        return np.diff(self.ends, prepend=0)

    def is_binary(self) -> bool:
        return bool(len(self.values) and self.values.min() >= 0 and self.values.max() <= 1)

    def tables(self) -> Iterator[tuple[Numbers, slice]]:
        """Each run of rows of one width as a 2-D array, with its place among the rows."""
        seams = [0, *(np.flatnonzero(np.diff(self.widths)) + 1).tolist(), len(self)]
        for first, stop in pairwise(seams if len(self) else []):
            values = self.values[self.ends[first] - self.widths[first] : self.ends[stop - 1]]
            yield values.reshape(stop - first, self.widths[first]), slice(first, stop)


def split_rows(lines: Iterable[Line], source: Source) -> Iterator[NumberRows]:
    """The rows, in batches. Brackets must pair, and no cell between two numbers may be empty."""
    splitter = None
    for batch, is_last in _batches(lines):
        if splitter is None:
            splitter = NumberSplitter(batch[0].number)
        text = joined(batch, splitter.line)
        try:
            values, rows = splitter.split(text.encode(), is_last)
        except ValueError as fault:
            raise source.error(*fault.args) from None
        ends, numbers, nesting, padding = np.frombuffer(rows, np.int64).reshape(-1, 4).T
        facts = np.array([(line.number, line.titles, line.is_labelled) for line in batch])
        if (facts[:, 1:] == facts[0, 1:]).all():
            own = np.broadcast_to(facts[0], (len(ends), 3))
        else:
            own = facts[(facts[:, 0].searchsorted(numbers, "right") - 1).clip(0)]
        yield NumberRows(
            np.frombuffer(values, np.int32), ends, numbers, nesting, padding, own[:, 1], own[:, 2]
        )


def _batches(lines: Iterable[Line]) -> Iterator[tuple[list[Line], bool]]:
    """Each with whether it is the last. The first is a section's whole sample."""
    batch: list[Line] = []
    length = 0
    for line in lines:
        if length > sections.SAMPLE:
            yield batch, False
            batch, length = [], 0
        batch.append(line)
        length += len(line.text)
    yield batch, True


def rows_of(text: str, line: int, source: Source) -> NumberRows:
    """The rows of a text that starts on this line."""
    return next(split_rows([Line(line, text)], source))


class NumberSection(Section):
    """A section of numbers. Where each line is one word, as in 15863724, each digit is a number."""

    convention: int | None = None  # what its format counts from

    def batches(self) -> Iterator[NumberRows]:
        if self.is_whole and not self.is_sheet:
            return iter([self.first])
        return self._split(self.lines())

    @cached_property
    def first(self) -> NumberRows:
        """The rows of the sample. A sheet has none, since its cells are not all numbers."""
        return rows_of("", 1, self.source) if self.is_sheet else next(self._split(self.sample))

    @cached_property
    def is_sheet(self) -> bool:
        """Whether it is a spreadsheet with a 1 for each queen, and its other cells empty."""
        texts = [line.text for line in self.sample if not line.is_loose]
        if not all(re.fullmatch(r'[1\s,;|"]*+', text) for text in texts) or len(self.sample) < 2:
            return False
        return any(re.search(r'[,;|][ "]*+[,;|]|\t *+\t', line.text) for line in self.sample)

    def _split(self, lines: Iterable[Line]) -> Iterator[NumberRows]:
        if self._is_packed():
            lines = (line._replace(text=re.sub(r"(?<=\d)(?=\d)", " ", line.text)) for line in lines)
        return split_rows(lines, self.source)

    def _is_packed(self) -> bool:
        words = []
        for line in self.sample:
            if re.search(r"\d[^\d\n]++\d", line.text):
                return False
            words += re.findall(r"\d+", line.text)
        lengths = set(map(len, words))
        if max(lengths, default=0) < 2:
            return False
        is_binary = all(max(word) <= "1" for word in words)
        if not self.is_whole:  # or it is the start of a large board, down a column
            return is_binary or all(int(max(word)) <= len(word) for word in words)
        return is_binary or len(lengths) == 1 or min(lengths) > 2
