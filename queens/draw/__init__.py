"""Draws boards as text and as SVG.

>>> from queens import Board, draw
>>> print(draw.text(Board(4, [(1, 1)]), attacked=True))
+ + + .
+ Q + +
+ + + .
. + . +
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, SupportsIndex

from queens.draw.image import Svg, draw_image
from queens.draw.picture import Drawable, Picture, pictures_of
from queens.draw.terminal import Style, draw_text

__all__ = ["Picture", "fundamentals", "heatmap", "svg", "text"]


def svg(
    what: Drawable, *, attacked: bool = False, title: str | None = None, base: SupportsIndex = 0
) -> Svg:
    """The SVG of a board, solution, picture or result, or of a sheet of several.

    It is a string that a notebook shows as a picture. Pass `base=1` for solutions whose columns
    count from 1.
    """
    return draw_image(pictures_of(what, attacked, base), title)


def text(
    what: Drawable, *, attacked: bool = False, coordinates: bool = False, base: SupportsIndex = 0
) -> str:
    """The same drawing as `svg`, in ASCII.

    Q is a queen, Q! one in conflict, # a banned square and + an attacked one.
    """
    return draw_text(pictures_of(what, attacked, base), Style(coordinates=coordinates))


if TYPE_CHECKING:
    from queens.galleries import fundamentals, heatmap
else:

    def __getattr__(name: str) -> object:
        """Loads the galleries on first use, so that printing a board imports no solver."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("queens.galleries"), name)

    def __dir__() -> list[str]:
        return __all__
