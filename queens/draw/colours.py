"""The colours of the pictures."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

SQUARES = "#f6efe0", "#d3bf9b"  # light and dark
PLAIN_SQUARES = "#ffffff", "#eef0f2"
INK, FIGURE, RED = "#1f2328", "#27476e", "#c4211c"
SHADED_SQUARES = "#cfe0ef", "#a6c3de"
RAY = "#3f7fb5"
BANNED, HATCHING = "#7d8289", "#d5d8dc"
HEAT = (247, 251, 255), (140, 190, 222), (16, 62, 125)  # from few to many


def heat_levels(heat: NDArray[Any]) -> NDArray[np.float64]:
    """Each square's level: 0 for the least count that occurs, and 1 for the greatest."""
    least, most = (heat.min(), heat.max()) if heat.size else (0, 0)
    return np.asarray((heat - least) / max(most - least, 1), np.float64)


def heat_colours(level: float) -> tuple[str, str]:
    """The colours of a square at this level, and of its number."""
    channels = (round(np.interp(level, (0, 0.5, 1), stops)) for stops in zip(*HEAT, strict=True))
    return f"#{bytes(channels).hex()}", "#ffffff" if level > 0.7 else INK
