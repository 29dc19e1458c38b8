"""Keeps track of the answers that a program's output announces, so that none goes missing."""

from __future__ import annotations

import re

from queens.formats import decoration
from queens.formats.comments import Line
from queens.formats.decoration import HEADING, LONGEST_TITLE
from queens.formats.source import Source, quoted


class Answers:
    """Sees that each answer which a heading or a label announces is there."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._labels: set[str] = set()  # of boards, without their numbers
        self._suspects: dict[str, Line] = {}  # spoilt, if a later board has the same label
        self._last_label = ""
        self._count = 0
        self._has_boards = self._has_captions = False
        self._awaited: tuple[str, Line] | None = None

    def has_label(self, label: str) -> bool:
        return _stem(label) in self._labels

    def takes_heading(self, line: Line) -> bool:
        """`Answer: 1234` is a heading if it follows `Answer: 1233`, and otherwise a board."""
        heading = len(line.text) <= LONGEST_TITLE and HEADING.fullmatch(line.text)
        if not heading or re.search(r"\(\s*\d+\W+\d", line.text):
            return False
        digits = heading["number"]
        is_next = int(digits) == self._count + 1
        is_tagged = heading["colon"] and heading["more"] and len(digits) > 3
        if is_tagged and not (is_next or decoration.is_title(line.text)):
            return False  # as `Solution: 1234 (valid)`
        if not (is_next or heading["more"]) and len(digits) > 2:
            if heading["colon"] and (len(digits) > 3 or decoration.fits_a_board(digits)):
                return False
            if len(digits) > 3 and decoration.fits_a_board(digits):
                cause = f"{quoted(line.text)} could be a heading, or a board with a label"
                raise self._source.error(cause, line.number)
        if self._has_boards and not self._count and int(digits) == 1 and not heading["colon"]:
            self._has_captions = True  # each heading comes below its board
        self._count = int(digits)
        if (is_next or not heading["colon"]) and not self._has_captions:
            self._await(heading["word"].lower(), line)
        return True

    def allows_title(self, label: str, rest: str, line: Line) -> bool:
        """Whether what follows an answer's label could be a remark, and not a spoilt answer."""
        is_known = self.has_label(label)
        if is_known or HEADING.fullmatch(label) or label.lower() in ("answer", "solution"):
            if re.search(r"[\d?]", rest) and not decoration.is_title(rest):
                return False
            repeats = label == self._last_label and re.search(r"\d", label)
            if not repeats and (is_known or HEADING.fullmatch(label)):
                self._await(_stem(label), line)
        elif label and len(re.findall(r"\d", rest)) > 2 and not decoration.is_title(rest):
            self._suspects.setdefault(_stem(label), line)
        return True

    def note_board(self, label: str) -> None:
        if label:
            if self._suspects and (line := self._suspects.get(_stem(label))):
                cause = f"cannot read {quoted(line.text)} as a board, like those with its label"
                raise self._source.error(cause, line.number)
            if self._awaited and self._awaited[0] == _stem(label):
                own, awaited = (re.findall(r"\d+", text) for text in (label, self._awaited[1].text))
                if own and own[0] not in awaited[:1]:
                    self.finish()
            self._labels.add(_stem(label))
            self._last_label = label
        self._awaited, self._has_boards = None, True

    def finish(self) -> None:
        if self._awaited:
            line = self._awaited[1]
            cause = f"{quoted(line.text)} announces a board, and none follows"
            raise self._source.error(cause, line.number)

    def _await(self, word: str, line: Line) -> None:
        if self._awaited and self._awaited[0] == word:
            self.finish()
        self._awaited = word, line


def _stem(label: str) -> str:
    return re.sub(r"[\W\d]+", "", label.lower()) or label[:1]
