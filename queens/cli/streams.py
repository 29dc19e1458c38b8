"""Standard streams that may be closed or missing, and never change a command's verdict.

A `print` that nobody reads does nothing, so the command goes on to its exit status. A listing
should stop instead: it loops over `while_read(...)`, or writes inside `files.open_output`.
"""

from __future__ import annotations

import os
import sys
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TextIO, TypeVar

    Item = TypeVar("Item")


class ForgivingStream:
    """A text stream that drops all it is given once a write has failed with `forgiven`."""

    def __init__(self, stream: TextIO, forgiven: type[OSError]) -> None:
        self.is_dead = False
        self.was_listing = False
        self._stream = stream
        self._forgiven = forgiven

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            if not self.is_dead:
                action()
        except self._forgiven:
            self.is_dead = True


@contextmanager
def forgiving_streams() -> Iterator[None]:
    """Forgives standard output for a reader that has left, and standard error for anything."""
    _replace_missing_streams()
    out, err = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = ForgivingStream(out, BrokenPipeError), ForgivingStream(err, OSError)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = out, err
        for stream in out, err:
            try:
                stream.flush()
            except OSError:  # the interpreter would try again as it exits, and give status 120
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def reader_left() -> bool:
    """Whether something that was printed and flushed found no reader."""
    return isinstance(sys.stdout, ForgivingStream) and sys.stdout.is_dead


def answer_was_lost() -> bool:
    """Whether the reader left anything but a listing, of which the start may be all it wanted."""
    out: object = sys.stdout
    return isinstance(out, ForgivingStream) and out.is_dead and not out.was_listing


def while_read(items: Iterable[Item]) -> Iterator[Item]:
    """The items of a listing that is printed as it grows, until its reader leaves."""
    if isinstance(sys.stdout, ForgivingStream):
        sys.stdout.was_listing = True
    for item in items:
        yield item
        if reader_left():
            return


def _replace_missing_streams() -> None:
    """Fills closed descriptors, which the next file to be opened, a journal perhaps, would get."""
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        if getattr(sys, name) is not None:
            continue
        if name == "stdout":  # a pipe with no reader, so that a listing stops
            reading, descriptor = os.pipe()
            os.dup2(descriptor, reading)  # which has the lowest free number
            os.close(descriptor)
            descriptor = reading
        else:
            descriptor = os.open(os.devnull, os.O_RDWR)
        mode = "r" if number == 0 else "w"
        setattr(sys, name, open(descriptor, mode, errors="replace", closefd=False))  # noqa: SIM115
