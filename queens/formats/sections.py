"""A section is a run of lines of one shape. The notations of that shape compete to read it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from queens import machine
from queens.formats.comments import Line, Lines
from queens.formats.source import Source

SAMPLE = 1 << 16  # characters
MEMORY_PER_CHARACTER = 12  # of a document that is parsed whole


@dataclass(frozen=True, eq=False)
class Shape:
    """What a line of some notations looks like."""

    called: str
    fits: Callable[[str], object]
    # For a document, which begins with a line that fits: takes its other lines.
    rest: Callable[[str, Lines], Iterable[Line]] | None = None


class Section:
    """Its first lines are a sample for the recognisers. The others can be read only once."""

    def __init__(self, lines: Iterable[Line], source: Source) -> None:
        self.source, self._later = source, iter(lines)
        self.sample: list[Line] = []
        self.is_whole, length = True, 0
        for line in self._later:
            self.sample.append(line)
            if length > SAMPLE:
                self.is_whole = False
                break
            length += len(line.text)

    @property
    def opening(self) -> Line:
        """Its first line that has more than punctuation."""
        return next((line for line in self.sample if not line.is_loose), self.sample[0])

    @property
    def start(self) -> int:
        return self.opening.number

    def lines(self) -> Iterator[Line]:
        return chain(self.sample, self._later)

    def text(self) -> str:
        """All of a document, whose first line is that of `sample[0]`."""
        lines = list(self.lines())
        size = MEMORY_PER_CHARACTER * sum(len(line.text) for line in lines)
        machine.check_fits(size, f"the boards in {self.source.name}")
        return joined(lines, lines[0].number)

    def line_at(self, text: str, position: int) -> int:
        return self.sample[0].number + text.count("\n", 0, position)


def joined(lines: Iterable[Line], number: int) -> str:
    """The lines as a text that starts on line `number`, in which each keeps its own number."""
    texts: list[str] = []
    for line in lines:
        if texts:
            number += texts[-1].count("\n")
        if line.number > number:
            texts.append("\n" * (line.number - number))
        texts.append(line.text)
        number = line.number
    return "".join(texts)
