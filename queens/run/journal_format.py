"""The text of a journal (docs/journal-format.md)."""

from __future__ import annotations

import io
import re
import warnings
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from operator import le, lt
from typing import TYPE_CHECKING, BinaryIO

from queens import engines
from queens.arguments import MOST_SHARDS
from queens.engines.base import Engine
from queens.errors import JournalError, JournalWarning
from queens.puzzle import Puzzle
from queens.run.records import Origin

if TYPE_CHECKING:
    from queens.run.record import Record
    from queens.run.records import Records

FORMAT = 2
CHECKSUM_DIGITS = 12
MAGIC = "queens-journal"
MAGIC_WITHIN = 200  # characters
HEADER = re.compile(MAGIC + r" (\d{1,9})( (n=.*) method=(\w+) \w+$)?")
PLACE = re.compile(r"(.+)@(\d{1,9})/(\d{1,9})")
BYTE_ORDER_MARK = "\ufeff"
REPORTED_LINES = 5


def header_line(puzzle: Puzzle, method: str) -> bytes:
    """The first line. The plain puzzle keeps format 1, so that every release reads its journals."""
    version = 1 if puzzle.is_plain else FORMAT
    return _signed(f"{MAGIC} {version} {puzzle} method={method}", puzzle, method)


def record_line(record: Record, puzzle: Puzzle, method: str) -> bytes:
    place = record.device + ("@{}/{}".format(*record.shard) if record.shard else "")
    text = f"{record.work} {record.total} {record.release} {record.kernel} {place}"
    return _signed(text, puzzle, method)


def puzzle_of(name: str) -> Puzzle:
    """The puzzle that the journal with this name counts."""
    with open(name, "rb") as file:
        return Reader(file, name).engine.puzzle


class Reader:
    """Reads a journal once, from start to end. Raises JournalError unless its header is sound."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.name = name
        self.torn_bytes = 0  # the length of a last line that a crash cut short
        self.ends_line = True  # whether what comes before that ends in a line break
        self._lines = io.TextIOWrapper(file, "utf-8", "surrogateescape", newline="")
        self._header_at = 0
        self.engine = self._read_header()

    def read_into(self, records: Records, journal: int = 0) -> None:
        """Adds the sound records, as those of this number of journal, and warns of the others."""
        puzzle, method = self.engine.puzzle, self.engine.method
        salt, header = _salt(puzzle, method), header_line(puzzle, method).decode().split()
        limits = {str(part): (part, box[1::2]) for part, box in records.boxes.items()}
        origins: dict[str, int] = {}
        damaged, damaged_count, section = [], 0, 0
        line = "\n" if self.ends_line else ""
        for number, line in enumerate(self._lines, self._header_at + 1):
            words = line.removeprefix(BYTE_ORDER_MARK).split()
            if words == header:  # journals joined by `cat` repeat it
                origins, section = {}, section + 1
            elif words:
                try:
                    if words.pop() != _checksum(salt, " ".join(words)):
                        raise ValueError
                    part, stops = limits[words[0]]
                    box, total = _box(words[1:-4], stops), int(words[-4])
                    if total < 0 and puzzle.is_plain:
                        raise ValueError
                except (ValueError, LookupError):
                    if not line.endswith(("\n", "\r")):
                        self.torn_bytes = len(line.encode(errors="surrogateescape"))
                    elif (damaged_count := damaged_count + 1) <= REPORTED_LINES:
                        damaged.append(number)
                    continue
                if (maker := " ".join(words[-3:])) not in origins:
                    origins[maker] = len(records.origins)
                    records.origins.append(_origin(maker, journal, section))
                records.add(part, box, total, origins[maker])
        self.ends_line = bool(self.torn_bytes) or line.endswith(("\n", "\r"))
        if damaged:
            self._warn(damaged, damaged_count)

    def _read_header(self) -> Engine:
        words: list[str] = []
        while not words and (line := self._lines.readline(MAGIC_WITHIN)):
            if MAGIC in line and not line.endswith(("\n", "\r")):  # a board's text can be long
                line += self._lines.readline()
            words = line.removeprefix(BYTE_ORDER_MARK).split()
            self._header_at, self.ends_line = self._header_at + 1, line.endswith(("\n", "\r"))
        name = self.name
        if not words:
            raise JournalError(f"{name} is empty; if it is a shard's journal, run that shard again")
        if not (match := HEADER.match(" ".join(words))):
            raise JournalError(f"{name} is not a queens journal: UTF-8 text that starts '{MAGIC}'")
        if int(match[1]) > FORMAT:
            raise JournalError(f"{name} has journal format {match[1]}; it needs a newer release")
        with suppress(ValueError):
            puzzle, method = Puzzle.parse(match[3] or ""), match[4]
            if words == header_line(puzzle, method).decode().split() and method != "auto":
                return engines.choose(puzzle, method)
        raise JournalError(f"{name}: the journal's first line is damaged")

    def _warn(self, lines: list[int], count: int) -> None:
        listed = f"{'line' if count == 1 else 'lines'} {', '.join(map(str, lines))}"
        more = f" and {count - len(lines)} more" if count > len(lines) else ""
        message = f"{self.name}: damaged, and not counted: {listed}{more}"
        warnings.warn(JournalWarning(message), stacklevel=3)


def _box(spans: list[str], limits: tuple[int, ...]) -> list[int]:
    """The ends of a record's ranges. Raises ValueError if any is empty or out of bounds."""
    ends = list(map(int, "-".join(spans).split("-")))
    stops = ends[1::2]
    if (
        len(spans) == len(limits) == len(ends) - len(limits)
        and all(map(lt, ends[::2], stops))
        and all(map(le, stops, limits))
    ):
        return ends
    raise ValueError


def _origin(maker: str, journal: int, section: int) -> Origin:
    release, kernel, device = maker.split()
    shard = None
    if (match := PLACE.fullmatch(device)) and 1 <= int(match[2]) <= int(match[3]) <= MOST_SHARDS:
        device, shard = match[1], (int(match[2]), int(match[3]))
    return Origin(kernel, device, release, shard, journal, section)


def _signed(text: str, puzzle: Puzzle, method: str) -> bytes:
    return f"{text} {_checksum(_salt(puzzle, method), text)}\n".encode()


def _checksum(salt: str, text: str) -> str:
    return sha256((salt + text).encode()).hexdigest()[:CHECKSUM_DIGITS]


@lru_cache(maxsize=1)
def _salt(puzzle: Puzzle, method: str) -> str:
    """The words that tie a checksum to its count."""
    subject = puzzle.n if puzzle.is_plain else sha256(str(puzzle).encode()).hexdigest()
    return f"{subject} {method} "


def unseen_difference(one: Puzzle, other: Puzzle) -> str:
    """A remark for an error that names two different boards, if their titles are the same."""
    is_unseen = one != other and one.title == other.title
    return "; the two boards have these in different places" if is_unseen else ""
