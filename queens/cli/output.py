"""Exit statuses, and how commands print. Standard output holds the answer alone."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

ANSWERED, NO, BAD_INPUT, UNFINISHED, INTERRUPTED = 0, 1, 2, 3, 130
SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}


def remark(message: str) -> None:
    clear_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(f"{clear_bar}queens: {message}", file=sys.stderr, flush=True)


def as_json(value: object) -> str:
    import json

    return json.dumps(value)


def table_line(cells: Sequence[object], widths: Sequence[int]) -> str:
    return "  ".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True))


def duration(seconds: float, error: float | None = None) -> str:
    """In the largest unit of which there are at least two."""
    unit = next((unit for unit, size in SECONDS_IN.items() if seconds >= 2 * size), "seconds")
    amount = _rounded(seconds / SECONDS_IN[unit], 2 if error is None else 3)
    bar = "" if error is None else f" +/- {_rounded(error / SECONDS_IN[unit], 2)}"
    return f"{amount}{bar} {unit}"


def _rounded(value: float, digits: int) -> str:
    return f"{float(f'{value:.{digits}g}'):,.12g}"
