"""A journal open for appending: locked against other processes, and safe against crashes."""

from __future__ import annotations

import fcntl
import os
import shutil
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

from queens.errors import JournalError
from queens.puzzle import Puzzle
from queens.run.job import Ledger
from queens.run.journal_format import Reader, header_line, record_line, unseen_difference
from queens.run.locks import locked
from queens.run.piles import Poll
from queens.run.record import Record
from queens.run.records import Records

SYNC_EVERY = 1.0  # seconds


class Journal(Ledger):
    """The journal at a path. `begin` creates the file, or takes up its records."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)
        self.is_open = False
        self._held = ExitStack()
        self._synced_at, self._unsynced = time.monotonic(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def hold(self) -> None:
        """Opens and locks the file, or creates it empty, and reads nothing."""
        if self.is_open:
            return
        if os.path.exists(self.name) and not stat.S_ISREG(os.stat(self.name).st_mode):
            raise JournalError(f"{self.name} is not a regular file, so it cannot be a journal")
        with ExitStack() as held, self._naming_errors():
            self._file = held.enter_context(open(self.name, "a+b", buffering=0))
            held.enter_context(locked(self._file.fileno(), self.name))
            self._held, self.is_open = held.pop_all(), True

    def begin(
        self, puzzle: Puzzle, method: str, any_method: bool = False, poll: Poll = lambda: None
    ) -> str:
        self._puzzle, self._method = puzzle, method
        self.hold()
        try:
            with self._naming_errors():
                self._take_up(any_method, poll)
        except JournalError:
            self.close()
            raise
        return self._method

    def append(self, record: Record) -> None:
        """Once this returns, the record survives a kill; within SYNC_EVERY, a power cut."""
        with self._naming_errors():
            self._write(record_line(record, self._puzzle, self._method))

    def rewrite(self, records: Iterable[Record]) -> None:
        """Puts a journal of these records in this one's place, all at once, and closes it."""
        path = os.path.realpath(self.name)
        folder, last = os.path.split(path)
        partial = os.path.join(folder, f".{last[:50]}.{os.urandom(4).hex()}.partial")
        try:
            with self._naming_errors(), Journal(partial) as new:
                new.begin(self._puzzle, self._method)
                shutil.copymode(path, partial)
                for record in records:
                    new.append(record)
            os.replace(partial, path)
            _sync_folder(folder)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(partial)
            self.close()

    def remove(self) -> None:
        """Deletes the file, unless another process holds it: that raises JournalInUseError."""
        self.hold()
        with self, suppress(FileNotFoundError):
            os.unlink(self.name)

    def tick(self) -> None:
        if time.monotonic() - self._synced_at >= SYNC_EVERY:
            self._sync()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            with self._held:
                self._sync()

    def _take_up(self, any_method: bool, poll: Poll) -> None:
        header, descriptor = header_line(self._puzzle, self._method), self._file.fileno()
        start = os.pread(descriptor, len(header), 0)
        if header.startswith(start) and start != header:  # new, or cut off as it was created
            self._write(header[len(start) :])
            self._sync()
            _sync_folder(os.path.dirname(os.path.realpath(self.name)))
            return
        self._file.seek(0)
        with open(descriptor, "rb", closefd=False) as file:
            reader = Reader(file, self.name)
            stored = reader.engine
            if stored.puzzle != self._puzzle or not (any_method or stored.method == self._method):
                wanted = self._puzzle.title + ("" if any_method else f" by {self._method}")
                raise JournalError(
                    f"{self.name} is a journal of another count: "
                    f"of {stored.puzzle.title} by {stored.method}, not of {wanted}"
                    + unseen_difference(stored.puzzle, self._puzzle)
                )
            self._method, self.records = stored.method, Records(stored.whole(), poll=poll)
            reader.read_into(self.records)
        if reader.torn_bytes:
            self._file.truncate(self._file.tell() - reader.torn_bytes)
        if not reader.ends_line:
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
            if error.errno is not None and error.filename is None:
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
