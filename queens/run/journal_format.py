"""The text of a journal (docs/journal-format.md)."""

from __future__ import annotations

import codecs
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import BinaryIO

from queens import engines
from queens.engines.base import Engine, Work
from queens.errors import JournalError, JournalWarning
from queens.puzzle import Puzzle
from queens.run.record import Record

FORMAT = 2
CHECKSUM_DIGITS = 12
HEADER = re.compile(r"queens-journal (\d{1,9})( (n=.*) method=(\w+) \w+$)?")
MAGIC = b"queens-journal"
MAGIC_WITHIN = 200  # bytes
REPORTED_LINES = 5


@dataclass
class Contents:
    engine: Engine
    records: list[Record] = field(default_factory=list)
    sound_bytes: int = 0  # the length without a torn last line
    ends_line: bool = True  # whether those bytes end in a line break


def header_line(puzzle: Puzzle, method: str) -> bytes:
    """The first line. The plain puzzle keeps format 1, so that every release reads its journals."""
    version = 1 if puzzle.is_plain else FORMAT
    return _signed(f"queens-journal {version} {puzzle} method={method}", puzzle, method)


def record_line(record: Record, puzzle: Puzzle, method: str) -> bytes:
    fields = record.work, record.total, record.release, record.kernel, record.device
    return _signed(" ".join(map(str, fields)), puzzle, method)


def read(file: BinaryIO, name: str) -> Contents:
    """Warns of damaged records, and raises JournalError unless the header is sound."""
    data = file.read(MAGIC_WITHIN)
    if MAGIC in data:  # a board's text can be of any length
        data += file.read()
    engine = _read_header(data, name)
    contents = Contents(engine)
    lines = data.splitlines(keepends=True)
    whole = {work.part: work for work in engine.whole()}
    header, damaged = _words(header_line(engine.puzzle, engine.method)), []
    for number, line in enumerate(lines, 1):
        words, ended = _words(line), line.endswith((b"\n", b"\r"))
        if words not in ([], header):  # journals joined by `cat` repeat the header
            if record := _read_record(words, engine, whole):
                contents.records.append(record)
            elif ended:
                damaged.append(number)
            else:
                break
        contents.sound_bytes += len(line)
        contents.ends_line = ended
    if damaged:
        listed = ", ".join(map(str, damaged[:REPORTED_LINES]))
        more = f" and {len(damaged) - REPORTED_LINES} more" * (len(damaged) > REPORTED_LINES)
        message = f"{name}: damaged, and not counted: line{'s' * (len(damaged) > 1)} {listed}{more}"
        warnings.warn(JournalWarning(message), stacklevel=2)
    return contents


def _read_header(start: bytes, name: str) -> Engine:
    if not start:
        raise JournalError(f"{name} is empty; if it is a shard's journal, run that shard again")
    words = _words((start.removeprefix(codecs.BOM_UTF8).lstrip().splitlines() or [b""])[0])
    if not (match := HEADER.match(" ".join(words))):
        raise JournalError(
            f"{name} is not a queens journal: UTF-8 text that starts 'queens-journal'"
        )
    if int(match[1]) > FORMAT:
        raise JournalError(f"{name} has journal format {match[1]}; it needs a newer release")
    with suppress(ValueError):
        puzzle, method = Puzzle.parse(match[3] or ""), match[4]
        if words == _words(header_line(puzzle, method)) and method != "auto":
            return engines.choose(puzzle, method)
    raise JournalError(f"{name}: the journal's first line is damaged")


def _read_record(words: list[str], engine: Engine, whole: dict[int, Work]) -> Record | None:
    if words[-1] != _checksum(" ".join(words[:-1]), engine.puzzle, engine.method):
        return None
    try:
        part, *spans, total, release, kernel, device, _ = words
        work = Work(int(part), *(range(*map(int, span.split("-", 1))) for span in spans))
        limits = zip(work.ranges, whole[work.part].ranges, strict=True)
        inside = all(0 <= span.start < span.stop <= limit.stop for span, limit in limits)
        sound = inside and total.isdecimal()
    except (ValueError, KeyError):
        return None
    return Record(work, int(total), kernel, device, release) if sound else None


def _words(line: bytes) -> list[str]:
    return line.decode("utf-8-sig", errors="replace").split()


def _signed(text: str, puzzle: Puzzle, method: str) -> bytes:
    return f"{text} {_checksum(text, puzzle, method)}\n".encode()


def _checksum(text: str, puzzle: Puzzle, method: str) -> str:
    return sha256(f"{_subject(puzzle)} {method} {text}".encode()).hexdigest()[:CHECKSUM_DIGITS]


@lru_cache(maxsize=1)
def _subject(puzzle: Puzzle) -> str:
    """The word that ties a checksum to its puzzle."""
    return str(puzzle.n) if puzzle.is_plain else sha256(str(puzzle).encode()).hexdigest()
