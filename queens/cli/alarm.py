"""A time limit on work that takes none itself, such as reading and drawing a huge board."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

LONGEST = 1e8  # seconds; the system refuses much more


class _Alarm(KeyboardInterrupt):
    """Unwinds as Ctrl-C does. A TimeoutError is an OSError, which code on the way might catch."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Ends the block with TimeoutError after this long."""

    def ring(*_: object) -> NoReturn:
        raise _Alarm

    if seconds is None:
        yield
        return
    before = signal.signal(signal.SIGALRM, ring)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, min(seconds, LONGEST))
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _Alarm:
        raise TimeoutError(f"unfinished after the time limit of {seconds:g} s") from None
    finally:
        signal.signal(signal.SIGALRM, before)
