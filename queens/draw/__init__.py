"""Draws boards as text and as SVG.

>>> from queens import Board, draw
>>> print(draw.text(Board(4, [(1, 1)]), attacked=True))
+ + + .
+ Q + +
+ + + .
. + . +
"""

from __future__ import annotations

from collections.abc import Iterable

from queens.board import Board
from queens.draw.gallery import fundamentals, heatmap
from queens.draw.image import Svg, draw_image
from queens.draw.picture import Picture, pictures_of
from queens.draw.terminal import Style, draw_text

__all__ = ["Picture", "fundamentals", "heatmap", "svg", "text"]

Drawable = Board | Picture | Iterable[Board | Picture]


def svg(what: Drawable, *, attacked: bool = False, title: str | None = None) -> Svg:
    """One board, or a sheet of several, as a string that a notebook shows as a picture."""
    return draw_image(pictures_of(what, attacked), title)


def text(what: Drawable, *, attacked: bool = False, coordinates: bool = False) -> str:
    """In ASCII: Q for a queen, Q! in conflict, # for a banned square, + for an attacked one."""
    return draw_text(pictures_of(what, attacked), Style(coordinates=coordinates))
