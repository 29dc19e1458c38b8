"""Lays out pictures as one SVG. It has no style sheet, which would leak into a notebook."""

from __future__ import annotations

from dataclasses import replace
from html import escape
from math import ceil, sqrt

from queens.draw import layers
from queens.draw.picture import Picture, printable
from queens.squares import FILES

MARGIN = 26  # pixels
CAPTION, TITLE = 22, 36  # their heights
DOT_PLOT = 640
TEXT = "#3d3a35"


class Svg(str):
    """The text of an SVG file."""

    def _repr_svg_(self) -> str:
        return self


def draw_image(pictures: list[Picture], title: str | None = None) -> Svg:
    alone, title = len(pictures) == 1, printable(title or "")
    description = pictures[0].description if alone else f"{len(pictures)} boards"
    if alone and pictures[0].is_dot_plot and not pictures[0].caption:  # it has no coordinates
        pictures = [replace(pictures[0], caption=description)]
    side = max((_side(picture, alone) for picture in pictures), default=0)
    columns = max(1, min(ceil(sqrt(len(pictures))), max(1, 1600 // (side + MARGIN))))
    captioned = any(picture.caption for picture in pictures)
    across, down = side + MARGIN, side + MARGIN + (CAPTION if captioned else 0)
    top = MARGIN + (TITLE if title else 0)
    longest = max((len(picture.caption) for picture in pictures), default=0)
    across = max(across, 7 * longest + MARGIN // 2)
    width = max(columns * across + MARGIN, 10 * len(title) + 2 * MARGIN)
    height = top + ceil(len(pictures) / columns) * down
    left = (width - columns * across + across - side) // 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
        f'text-anchor="middle" fill="{TEXT}">',
        f"<title>{escape(title or description)}</title>",
        "<defs>",
        *dict.fromkeys(part for picture in pictures for part in layers.definitions(picture)),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(width / 2, MARGIN + 12, 18, title),
    ]
    for place, picture in enumerate(pictures):
        x, y = left + place % columns * across, top + place // columns * down
        parts.append(f'<g transform="translate({x} {y})">{_framed(picture, side, alone)}</g>')
    return Svg("\n".join([*filter(None, parts), "</svg>\n"]))


def _side(picture: Picture, alone: bool) -> int:
    """The board's side in pixels: a whole number for each square, which keeps the edges sharp."""
    n = picture.board.n
    if picture.is_dot_plot:
        return DOT_PLOT if alone else DOT_PLOT // 2
    if picture.heat is not None:
        return n * max(48, 8 * len(f"{picture.heat.max(initial=0)}") + 8)
    return n * (min(48, max(12, 720 // max(n, 1))) if alone else min(24, max(8, 320 // max(n, 1))))


def _framed(picture: Picture, side: int, alone: bool) -> str:
    n = picture.board.n
    labelled = alone and 0 < n <= len(FILES)
    parts = [
        f'<g transform="scale({side / max(n, 1):.9g})">{layers.draw(picture, side)}</g>',
        f'<rect x="-.5" y="-.5" width="{side + 1}" height="{side + 1}" '
        f'fill="none" stroke="{TEXT}"/>',
        _text(side / 2, side + (38 if labelled else 19), 13, printable(picture.caption)),
    ]
    for line in range(n if labelled else 0):
        middle = (line + 0.5) * side / n
        parts += [
            _text(middle, side + 16, 12, FILES[line]),
            _text(-12, middle + 4, 12, f"{n - line}"),
        ]
    return "".join(parts)


def _text(x: float, y: float, size: int, text: str) -> str:
    return text and f'<text x="{x:g}" y="{y:g}" font-size="{size}">{escape(text)}</text>'
