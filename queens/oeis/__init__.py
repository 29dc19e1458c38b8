"""Published values, to check answers against. No count is ever taken from here.

The terms are from The On-Line Encyclopedia of Integer Sequences (https://oeis.org), by the OEIS
Foundation and its contributors, under the CC BY-SA 4.0 licence.

>>> terms("A000170")[8]
92
"""

import json
from importlib.resources import files
from typing import Any

CREDIT = "The On-Line Encyclopedia of Integer Sequences, https://oeis.org (CC BY-SA 4.0)"

COUNTS = {"plain": "A000170", "torus": "A051906", "superqueens": "A051223"}  # by variant

# Announced by their authors, but not in the November 2025 revision of A000170.
REPORTED_COUNTS = {28: 2564269152506723832, 29: 28898919943828158328}
REPORTED_BY = {
    28: "peterallenwebb/pnqueens (September 2026) and SergeyChere/colorsplit-nqueens",
    29: "peterallenwebb/pnqueens (September 2026); one computation, unconfirmed",
}

_SEQUENCES = json.loads(files(__name__).joinpath("terms.json").read_text(encoding="utf-8"))


def names() -> dict[str, str]:
    """What each shipped sequence counts, by its A-number."""
    return {number: sequence["name"] for number, sequence in _SEQUENCES.items()}


def terms(number: str) -> dict[int, int]:
    """The published terms of a sequence, by n. A triangle has none; see `rows`."""
    return _by_n(number, "terms")


def rows(number: str) -> dict[int, list[int]]:
    """The published rows of a triangle, by n."""
    return _by_n(number, "rows")


def _by_n(number: str, kind: str) -> dict[int, Any]:
    if number not in _SEQUENCES:
        raise ValueError(f"{number!r} is not shipped; choose from {', '.join(_SEQUENCES)}")
    return dict(enumerate(_SEQUENCES[number].get(kind, []), _SEQUENCES[number]["offset"]))
