"""Puts the puzzle's page together from the files in this folder."""

from __future__ import annotations

import json
from importlib.resources import files
from string import Template
from typing import SupportsIndex

from queens import arguments
from queens.draw.shapes import PATHS
from queens.enumeration.arrays import fundamental_solutions
from queens.galleries import SYMMETRIES
from queens.symmetry import orbits

SIZES = range(1, 13)
SCRIPTS = "position", "words", "address", "solutions", "search", "board", "game", "controls"
_LETTERS = bytes.maketrans(bytes(range(26)), b"abcdefghijklmnopqrstuvwxyz")


def build_page(n: SupportsIndex = 8) -> str:
    """The whole page as HTML, starting at size n."""
    n = arguments.whole_number(n, "the page's size", SIZES[0], SIZES[-1])
    data = {
        "size": n,
        "symmetries": SYMMETRIES,
        "classes": {size: _classes(size) for size in SIZES},
    }
    return Template(_source("page.html")).substitute(
        style=_source("page.css"),
        queen=PATHS["queen"],
        data=json.dumps(data, separators=(",", ":")),
        script=script(),
    )


def script() -> str:
    """The page's scripts as one, since a page that is opened from disk may not import modules."""
    return "\n".join(_source(f"{name}.js") for name in SCRIPTS)


def _classes(n: int) -> list[str]:
    """For each fundamental solution, all its images end to end, with a letter for each column."""
    return [
        orbit.astype("u1").tobytes().translate(_LETTERS).decode()
        for orbit in orbits(fundamental_solutions(n))
    ]


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
