"""Exit statuses, and how commands print. Standard output holds the answer alone."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

ANSWERED, NO, BAD_INPUT, UNFINISHED = 0, 1, 2, 3
FAULT, INTERRUPTED, TERMINATED = 70, 130, 143
SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}


def remark(message: str) -> None:
    clear_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(f"{clear_bar}queens: {message}", file=sys.stderr, flush=True)


def command_line(*arguments: str) -> str:
    """A command for the user to paste, which starts the program the way they did."""
    import shlex

    as_script = os.path.basename(sys.argv[0]) == "queens"
    return shlex.join(
        [*([sys.argv[0]] if as_script else [sys.executable, "-m", "queens"]), *arguments]
    )


def as_json(value: object) -> str:
    import json

    return json.dumps(value)


def table_line(cells: Sequence[object], widths: Sequence[int]) -> str:
    return "  ".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True))


def duration(seconds: float, error: float | None = None) -> str:
    """A time in words, in the largest unit of which there are at least two."""
    unit = next((unit for unit, size in SECONDS_IN.items() if seconds >= 2 * size), "seconds")
    amount = _rounded(seconds / SECONDS_IN[unit], 2 if error is None else 3)
    bar = "" if error is None else f" +/- {_rounded(error / SECONDS_IN[unit], 2)}"
    return f"{amount}{bar} {unit}"


def _rounded(value: float, digits: int) -> str:
    return f"{float(f'{value:.{digits}g}'):,.12g}"
