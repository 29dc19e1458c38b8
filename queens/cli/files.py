"""Output files that are either whole or absent."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def open_output(name: str | None) -> Iterator[BinaryIO]:
    """A file takes its name, and the place of an older one, only once it is complete."""
    if name is None or name == "-":
        # Buffered even under `python -u`, whose raw writes may be partial.
        with open(sys.stdout.fileno(), "wb", closefd=False) as file:
            yield file
        return
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a device or a pipe
            with open(name, "wb") as file:
                yield file
        else:
            with _replacing(Path(name).resolve()) as file:
                yield file
    except OSError as error:
        error.filename = name
        raise


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        with open(partial, "xb") as file:
            if path.exists():
                path.open("ab").close()  # a read-only file is refused, as by any other writer
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
