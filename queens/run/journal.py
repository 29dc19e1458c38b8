"""A journal open for appending: locked against other processes, and safe against crashes."""

from __future__ import annotations

import fcntl
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from queens.errors import JournalError
from queens.puzzle import Puzzle
from queens.run import journal_format
from queens.run.job import Ledger
from queens.run.journal_format import header_line, record_line
from queens.run.record import Record

SYNC_EVERY = 1.0  # seconds


class Journal(Ledger):
    """The journal at a path. `begin` creates the file, or takes up its records."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)
        self.records: list[Record] = []
        self.is_open = False
        self._synced_at, self._unsynced = time.monotonic(), False

    def begin(self, puzzle: Puzzle, method: str, any_method: bool = False) -> str:
        self._puzzle, self._method = puzzle, method
        if os.path.exists(self.name) and not stat.S_ISREG(os.stat(self.name).st_mode):
            raise JournalError(f"{self.name} is not a regular file, so it cannot be a journal")
        self._file = open(self.name, "a+b", buffering=0)  # noqa: SIM115
        try:
            with self._naming_errors():
                self._lock()
                self._take_up(any_method)
        except BaseException:
            self._file.close()
            raise
        self.is_open = True
        return self._method

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def append(self, record: Record) -> None:
        """Once this returns, the record survives a kill; within SYNC_EVERY, a power cut."""
        with self._naming_errors():
            self._write(record_line(record, self._puzzle, self._method))

    def tick(self) -> None:
        if time.monotonic() - self._synced_at >= SYNC_EVERY:
            self._sync()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            with self._file:
                self._sync()

    def _lock(self) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JournalError(f"{self.name} is in use by another count") from None

    def _take_up(self, any_method: bool) -> None:
        header = header_line(self._puzzle, self._method)
        start = os.pread(self._file.fileno(), len(header), 0)
        if header.startswith(start) and start != header:  # new, or cut off as it was created
            self._write(header[len(start) :])
            self._sync()
            _sync_folder(os.path.dirname(os.path.realpath(self.name)))
            return
        self._file.seek(0)
        contents = journal_format.read(self._file, self.name)
        stored = contents.engine
        if stored.puzzle != self._puzzle or not (any_method or stored.method == self._method):
            wanted = self._puzzle.title + ("" if any_method else f" by {self._method}")
            raise JournalError(
                f"{self.name} is a journal of another count: "
                f"of {stored.puzzle.title} by {stored.method}, not of {wanted}"
            )
        self._method, self.records = stored.method, contents.records
        if contents.sound_bytes < self._file.tell():
            self._file.truncate(contents.sound_bytes)
        if not contents.ends_line:
            self._write(b"\n")

    def _write(self, data: bytes) -> None:
        self._unsynced = True
        while data:  # a short write comes before the error that says the disk is full
            data = data[self._file.write(data) :]

    def _sync(self) -> None:
        if self._unsynced:
            with self._naming_errors():
                if hasattr(fcntl, "F_FULLFSYNC"):  # macOS's fsync stops at the drive's cache
                    with suppress(OSError):
                        fcntl.fcntl(self._file, fcntl.F_FULLFSYNC)
                os.fsync(self._file.fileno())
        self._synced_at, self._unsynced = time.monotonic(), False

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = self.name
            raise


def _sync_folder(path: str) -> None:
    """Makes a new file's name last. Not every file system can."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
