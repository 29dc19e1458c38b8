"""Tells the user how a run is going, on standard error."""

from __future__ import annotations

import sys
import time

from queens.cli.output import duration, remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn, Self

    from tqdm import tqdm

BAR_AFTER = 1.0  # seconds
LONG_RUN = 3600.0
TRUST_PACE_AFTER = 20.0
BAR_FORMAT = "{desc} {percentage:5.1f}%|{bar}| {elapsed} so far, {remaining} left"


class Meter:
    """A progress callback: a bar on a terminal, and anywhere one remark if the run will be long."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._start = time.monotonic()
        self._first: float | None = None  # a resumed run does not start at 0
        self._bar: tqdm[NoReturn] | None = None
        self._warned = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def __call__(self, done: float) -> None:
        elapsed = time.monotonic() - self._start
        if self._first is None:
            self._first = done
        if elapsed >= TRUST_PACE_AFTER and done > self._first:
            self.expect(elapsed * (1 - self._first) / (done - self._first))
        if self._bar is None and elapsed >= BAR_AFTER and sys.stderr.isatty():
            self._bar = self._open_bar(self._first, elapsed)
        if self._bar is not None:
            self._bar.update(done - self._bar.n)

    def expect(self, seconds: float) -> None:
        if seconds > LONG_RUN and not self._warned:
            self._warned = True
            remark(f"{self._title} is expected to take over an hour: roughly {duration(seconds)}")

    def _open_bar(self, first: float, elapsed: float) -> tqdm[NoReturn]:
        from tqdm import tqdm  # slow to import, so only once a run proves long

        bar = tqdm(
            desc=self._title,
            total=1.0,
            initial=first,
            bar_format=BAR_FORMAT,
            dynamic_ncols=True,
            leave=False,
            miniters=0,
            smoothing=0,
        )
        if not bar.disable:  # as by TQDM_DISABLE
            bar.start_t -= elapsed
        return bar
