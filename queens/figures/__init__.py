"""Figures of constant width: sets of squares that each line meets 0 or w times.

One of type (n, k, w) has k * w squares on an n x n board. See docs/figures.md.

>>> width(find(4, 4, 2))
2
>>> count(8, 8, 2)
30
"""

from queens.figures.exhaustive import count, iter_figures
from queens.figures.finding import find
from queens.figures.generating import FittedSeries, fit_series, iter_series, series
from queens.figures.geometry import compose, width

__all__ = [
    "FittedSeries",
    "compose",
    "count",
    "find",
    "fit_series",
    "iter_figures",
    "iter_series",
    "series",
    "width",
]
