"""Keeps two processes from writing one journal."""

from __future__ import annotations

import errno
import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from queens.errors import JournalInUseError

NO_FLOCK = errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL
TOUCH_EVERY = 5.0  # seconds
STALE_AFTER = 90.0  # more than the 60 for which NFS may cache a file's times


@contextmanager
def locked(descriptor: int, name: str) -> Iterator[None]:
    """Holds the open file that has this name, or raises JournalInUseError."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        has_flock = True
    except BlockingIOError:
        raise JournalInUseError(f"{name} is in use by another count") from None
    except OSError as error:
        if error.errno not in NO_FLOCK:
            raise
        has_flock = False
    with nullcontext() if has_flock else _lock_file(name):
        # The last holder may have removed or replaced the file since it was opened.
        if not (os.path.exists(name) and os.path.samestat(os.fstat(descriptor), os.stat(name))):
            raise JournalInUseError(f"{name} is in use by another count")
        yield


@contextmanager
def _lock_file(name: str) -> Iterator[None]:
    """A file that names its holder, for Lustre and NFS mounted without locks.

    The holder keeps touching it, so that another machine can tell when it has died.
    """
    folder, last = os.path.split(os.path.realpath(name))
    path = os.path.join(folder, f".{last}.lock")
    if _is_stale(path):
        with suppress(FileNotFoundError):
            os.unlink(path)
    try:
        file = open(path, "x")  # noqa: SIM115
    except FileExistsError:
        raise JournalInUseError(
            f"{name} is in use by another count, or was in the last {STALE_AFTER:.0f} seconds "
            f"(see {path})"
        ) from None
    released = threading.Event()

    def keep_fresh() -> None:
        while not released.wait(TOUCH_EVERY):
            with suppress(OSError):
                os.utime(path)

    with file:
        try:
            print(_this_machine(), os.getpid(), file=file, flush=True)
            threading.Thread(target=keep_fresh, name="queens lock", daemon=True).start()
            yield
        finally:
            released.set()
            with suppress(OSError):
                if os.path.samestat(os.fstat(file.fileno()), os.stat(path)):  # still ours
                    os.unlink(path)


def _is_stale(path: str) -> bool:
    try:
        with open(path, errors="replace") as file:
            machine, _, process = file.read().strip().rpartition(" ")
            age = time.time() - os.fstat(file.fileno()).st_mtime
        if machine == _this_machine() and process.isdecimal():
            with suppress(PermissionError):  # it lives, as another user's
                os.kill(int(process), 0)
    except FileNotFoundError:
        return False
    except ProcessLookupError:
        return True
    return age > STALE_AFTER


def _this_machine() -> str:
    return os.uname().nodename
