"""Output files that are either whole or absent, and that destroy no input and no journal."""

import errno
import os
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

# Endings that promise a format. Any other, such as .txt, takes whatever the command writes.
FORMAT_ENDINGS = frozenset(
    """csv tsv json jsonl ndjson npy npz xls xlsx ods parquet arrow feather h5 hdf5 mat pkl pickle
    sqlite xml yaml yml toml fen pgn param dzn lp cnf journal htm html svg svgz png jpg jpeg gif
    bmp tif tiff webp pdf ps eps tex doc docx gz bz2 xz zst zip tar""".split()  # noqa: SIM905
)
SYNONYMS = {"htm": "html", "ndjson": "jsonl"}
JOURNAL_MARK = b"queens-journal"
MARK_WITHIN = 4096  # bytes
MOST_LINKS = 40


def check_output(parser: ArgumentParser, options: Namespace) -> None:
    """Refuses, before any work, an `-o` that cannot or must not be written.

    A command says which format it writes with `parser.set_defaults(written_as=function)`, where
    the function takes the options and returns the format's usual ending.
    """
    name = options.output
    if "written_as" in options:
        check_ending(name, options.written_as(options))
    if name == "-":
        return
    if (journal := getattr(options, "checkpoint", None)) and (
        os.path.realpath(journal) == os.path.realpath(name)
    ):
        raise ValueError(f"{name} is also this command's journal; write to another file")
    with _naming_errors(name):
        if (found := _status(name)) and stat.S_ISREG(found.st_mode):
            _refuse_input(name, found, _inputs(parser, options))
            _refuse_journal(name)
        _try_writing(name, found)


def format_named_by(name: str | None) -> str | None:
    """The format that a file name's ending promises, if any."""
    ending = os.path.splitext(name or "")[1][1:].lower()
    return SYNONYMS.get(ending, ending) if ending in FORMAT_ENDINGS else None


def check_ending(name: str | None, written: str) -> None:
    """Refuses a name whose ending promises another format than the one that will be written."""
    if (promised := format_named_by(name)) not in (None, written):
        kind = "plain text" if written == "plain" else written
        advice = "; `queens show` draws boards" if promised == "svg" else ""
        raise ValueError(f"{name} is named as {promised}, but would hold {kind}{advice}")


@contextmanager
def open_output(name: str | None) -> Iterator[BinaryIO]:
    """A file takes its name, and the place of an older one, only once it is complete.

    If a pipe's reader leaves, the block ends early and the command goes on after it.
    """
    with suppress(BrokenPipeError):
        if name is None or name == "-":
            sys.stdout.flush()
            # Buffered even under `python -u`, whose raw writes may be partial.
            with open(sys.stdout.fileno(), "wb", closefd=False) as file:
                yield file
            return
        with _naming_errors(name):
            if (descriptor := _descriptor(name)) is not None:
                with open(descriptor, "wb", closefd=False) as file:
                    yield file
            elif (found := _status(name)) and not stat.S_ISREG(found.st_mode):  # a device or pipe
                with open(name, "wb") as file:
                    yield file
            else:
                with _replacing(name) as file:
                    yield file


@contextmanager
def _replacing(name: str) -> Iterator[BinaryIO]:
    with _partial_file(name) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
        _refuse_journal(name)  # a count may have started one meanwhile
        os.replace(file.name, os.path.realpath(name))


@contextmanager
def _partial_file(name: str) -> Iterator[BinaryIO]:
    """A hidden file beside the one that it may replace. It is removed unless it was renamed."""
    import shutil
    from pathlib import Path

    path = Path(os.path.realpath(name))
    partial = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        with open(partial, "xb") as file:
            if path.exists():
                path.open("ab").close()  # a read-only file is refused, as by any other writer
                shutil.copymode(path, partial)
            yield file
    finally:
        partial.unlink(missing_ok=True)


def _try_writing(name: str, found: os.stat_result | None) -> None:
    if not name:
        raise ValueError("-o needs a file's name, and was given an empty one")
    if name.endswith("/") or (found and stat.S_ISDIR(found.st_mode)):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if (descriptor := _descriptor(name)) is not None:
        os.write(descriptor, b"")
    elif found is None or stat.S_ISREG(found.st_mode):
        with _partial_file(name):
            pass
    elif not os.access(name, os.W_OK):  # opening a pipe would end its reader's wait
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _inputs(parser: ArgumentParser, options: Namespace) -> Iterator[str | os.PathLike[str]]:
    """The arguments that may name files: free positional ones, and options that take a FILE."""
    for action in parser._actions:
        is_free = not action.option_strings and action.choices is None
        if action.dest != "output" and (is_free or "FILE" in str(action.metavar)):
            given = getattr(options, action.dest, None)
            for value in given if isinstance(given, list) else [given]:
                if isinstance(value, str | os.PathLike) and not str(value).isdecimal():  # a size
                    yield value


def _refuse_input(
    name: str, found: os.stat_result, inputs: Iterator[str | os.PathLike[str]]
) -> None:
    for source in inputs:
        with suppress(OSError):  # the command will say what is wrong with an input
            if os.path.samestat(found, os.stat(sys.stdin.fileno() if source == "-" else source)):
                raise ValueError(f"{name} is also this command's input; write to another file")


def _refuse_journal(name: str) -> None:
    with suppress(FileNotFoundError, PermissionError), open(name, "rb") as file:
        if JOURNAL_MARK in file.read(MARK_WITHIN).replace(b"\0", b""):  # UTF-16 has the zeros
            raise ValueError(f"{name} is the journal of a count; write to another file")


def _descriptor(name: str) -> int | None:
    """The open descriptor that /dev/stdout or /dev/fd/3 names. Its file may be a log."""
    for _ in range(MOST_LINKS):
        folder, last = os.path.split(name)
        if last.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(last)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def _status(name: str) -> os.stat_result | None:
    try:
        return os.stat(name)
    except FileNotFoundError:
        return None


@contextmanager
def _naming_errors(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno is not None:  # a search's TimeoutError is an OSError too
            error.filename = name
        raise
