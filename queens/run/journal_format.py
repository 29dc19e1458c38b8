"""The text of a journal (docs/journal-format.md)."""

from __future__ import annotations

import codecs
import re
import warnings
from dataclasses import dataclass, field
from hashlib import sha256
from typing import BinaryIO

from queens import engines
from queens.arguments import MAX_SEARCHED_SIZE
from queens.engines.base import Engine, Work
from queens.errors import JournalError, JournalWarning
from queens.run.record import Record

FORMAT = 1
CHECKSUM_DIGITS = 12
HEADER = re.compile(r"queens-journal (\d{1,9})( n=(\d\d?) method=(\w+))?")
LONGEST_HEADER = 200
REPORTED_LINES = 5


@dataclass
class Contents:
    engine: Engine
    records: list[Record] = field(default_factory=list)
    sound_bytes: int = 0  # the length without a torn last line
    ends_line: bool = True  # whether those bytes end in a line break


def header_line(n: int, method: str) -> bytes:
    return _signed(f"queens-journal {FORMAT} n={n} method={method}", n, method)


def record_line(record: Record, n: int, method: str) -> bytes:
    fields = record.work, record.total, record.release, record.kernel, record.device
    return _signed(" ".join(map(str, fields)), n, method)


def read(file: BinaryIO, name: str) -> Contents:
    """Warns of damaged records, and raises JournalError unless the header is sound."""
    data = file.read(LONGEST_HEADER)
    engine = _read_header(data, name)
    contents = Contents(engine)
    lines = (data + file.read()).splitlines(keepends=True)
    whole = {work.part: work for work in engine.whole()}
    header, damaged = _words(header_line(engine.n, engine.method)), []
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
    if match[2] and int(match[3]) <= MAX_SEARCHED_SIZE and match[4] in engines.ENGINES:
        n, method = int(match[3]), match[4]
        if words == _words(header_line(n, method)):
            return engines.choose(n, method)
    raise JournalError(f"{name}: the journal's first line is damaged")


def _read_record(words: list[str], engine: Engine, whole: dict[int, Work]) -> Record | None:
    if words[-1] != _checksum(" ".join(words[:-1]), engine.n, engine.method):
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


def _signed(text: str, n: int, method: str) -> bytes:
    return f"{text} {_checksum(text, n, method)}\n".encode()


def _checksum(text: str, n: int, method: str) -> str:
    return sha256(f"{n} {method} {text}".encode()).hexdigest()[:CHECKSUM_DIGITS]
