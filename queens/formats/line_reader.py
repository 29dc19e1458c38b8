"""Finds the shape of one line, and takes off its label and its tag."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from queens.formats import decoration
from queens.formats.answers import Answers
from queens.formats.decoration import LONGEST_TITLE, LOOSE
from queens.formats.grid import GRID, is_telling
from queens.formats.headers import LONGEST_HEADER
from queens.formats.numbers import NUMBERS
from queens.formats.patterns import lazy_pattern
from queens.formats.sections import Shape
from queens.formats.source import Source, quoted
from queens.formats.spelling import as_plain_list

MOST_REMEMBERED = 4096
ONE_NUMBER = lazy_pattern(r"""[\s,;"(]*+(\d{1,3}(?:,\d{3})++|\d++)[\s,;")]*+""")
MAY_BE_AXIS = lazy_pattern(r'[\s,;|"]++[01][\s,;|"]++[12]\b')
_EMPTY_LIST = lazy_pattern(r"[\s,\[(]*[\[({]\s*+[\])}][\s,;\])]*+")


class Reading(NamedTuple):
    shape: Shape | None  # none if it has only punctuation
    text: str
    label: str = ""


class LineReader:
    def __init__(self, shapes: Sequence[Shape], source: Source, answers: Answers) -> None:
        self._shapes, self._source, self._answers = shapes, source, answers
        self._drawn: dict[str, Reading] = {}  # rows of grids, and frames, repeat
        self._label: re.Pattern[str] | None = None  # and so do labels, but for their numbers

    def familiar(self, text: str, is_first: bool) -> Reading | None:
        """The reading of a line that is like an earlier one, or plainly a row of numbers."""
        if reading := self._drawn.get(text):
            return reading
        if (not is_first or len(text) > LONGEST_HEADER) and NUMBERS.fits(text):
            return None if MAY_BE_AXIS.match(text) else Reading(NUMBERS, text)
        if self._label and (label := self._label.match(text)):
            rest = text[label.end() :]
            if NUMBERS.fits(rest) and not ONE_NUMBER.fullmatch(rest):
                return Reading(NUMBERS, rest, label[1])
        return None

    def remember(self, text: str, reading: Reading) -> None:
        if reading.shape in (GRID, None):
            if len(self._drawn) < MOST_REMEMBERED and len(text) <= LONGEST_TITLE:
                self._drawn[text] = reading
        elif reading.label and text.endswith(reading.text):
            rest = text[: -len(reading.text)].partition(reading.label)[2]
            label = re.sub(r"\d+", r"\\d++", re.escape(reading.label))
            self._label = re.compile(rf"\s*+({label}){re.escape(rest)}")

    def read(self, text: str, number: int) -> Reading | None:
        """The line as part of a board, without its label and its tag."""
        if reading := self.bare(text) or self._untagged(text):
            return reading
        for label, rest in decoration.labellings(text):
            reading = self.bare(rest) or self._untagged(rest)
            if reading and self._is_labelled_board(label, reading):
                if reading.shape and decoration.names_no_queens(label):
                    cause = f"the squares of {quoted(label)} would be read as queens; blocked"
                    raise self._source.error(f'{cause} ones go in JSON\'s "blocked"', number)
                is_packed = re.fullmatch(r"\s*+\d{4,}+\s*+", reading.text)
                text = " ".join(reading.text) if is_packed else reading.text
                return Reading(reading.shape, text, label)
        return None

    def bare(self, text: str) -> Reading | None:
        """The line as part of a board, if it is one just as it stands."""
        if not NUMBERS.fits(text):
            text = as_plain_list(text)
        if LOOSE.fullmatch(text):
            return Reading(NUMBERS if _EMPTY_LIST.fullmatch(text[:80]) else None, text)
        return next((Reading(shape, text) for shape in self._shapes if shape.fits(text)), None)

    def _untagged(self, text: str) -> Reading | None:
        body, is_set_off = decoration.without_tag(text) or ("", False)
        if not (reading := self.bare(body)) or not reading.shape or ONE_NUMBER.fullmatch(body):
            return None
        if reading.shape is GRID:
            return reading if is_telling(reading.text) else None
        return reading if is_set_off or body.rstrip(" \t,;")[-1] in "])}" else None

    def _is_labelled_board(self, label: str, reading: Reading) -> bool:
        if reading.shape is None:  # such as `solutions = [`
            return re.search(r"[\[({|]|[-_] [-_]", reading.text) is not None
        if number := ONE_NUMBER.fullmatch(reading.text):
            return self._answers.has_label(label) or (
                number[1].isdecimal() and decoration.labels_packed_board(label, number[1])
            )
        return reading.shape is not GRID or is_telling(reading.text)
