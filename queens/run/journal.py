"""A journal open for appending: locked against other processes, and safe against crashes."""

from __future__ import annotations

import fcntl
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from queens import engines
from queens.errors import JournalError
from queens.run import journal_format
from queens.run.job import Ledger
from queens.run.journal_format import header_line, record_line
from queens.run.record import Record

SYNC_EVERY = 1.0  # seconds


class Journal(Ledger):
    """Creates the file, or takes up its records. `auto` adopts the method of one that exists."""

    def __init__(self, path: str | os.PathLike[str], n: int, method: str = "auto") -> None:
        self.name = os.fspath(path)
        self.engine = engines.choose(n, method)
        self.records: list[Record] = []
        self._synced_at, self._unsynced = time.monotonic(), False
        if os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode):
            raise JournalError(f"{self.name} is not a regular file, so it cannot be a journal")
        self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
        try:
            with self._naming_errors():
                self._lock()
                self._take_up(method)
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def append(self, record: Record) -> None:
        """Once this returns, the record survives a kill; within SYNC_EVERY, a power cut."""
        with self._naming_errors():
            self._write(record_line(record, self.engine.n, self.engine.method))

    def tick(self) -> None:
        if time.monotonic() - self._synced_at >= SYNC_EVERY:
            self._sync()

    def close(self) -> None:
        if not self._file.closed:
            with self._file:
                self._sync()

    def _lock(self) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise JournalError(f"{self.name} is in use by another count") from None

    def _take_up(self, method: str) -> None:
        n = self.engine.n
        header = header_line(n, self.engine.method)
        start = os.pread(self._file.fileno(), len(header), 0)
        if header.startswith(start) and start != header:  # new, or cut off as it was created
            self._write(header[len(start) :])
            self._sync()
            _sync_folder(os.path.dirname(os.path.realpath(self.name)))
            return
        self._file.seek(0)
        contents = journal_format.read(self._file, self.name)
        stored = contents.engine
        if stored.n != n or method not in ("auto", stored.method):
            raise JournalError(
                f"{self.name} is a journal of n = {stored.n} by {stored.method}, "
                f"not of n = {n}" + f" by {method}" * (method != "auto")
            )
        self.engine, self.records = stored, contents.records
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
