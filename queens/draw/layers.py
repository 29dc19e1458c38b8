"""The SVG of one board, in units of one square."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from queens import lines
from queens.draw import colours
from queens.draw.picture import Picture, coarsened, is_dark
from queens.draw.shapes import PATHS
from queens.lines import Numbers, Square
from queens.squares import Squares, listed

MOST_DOTS = 50_000  # more are merged, since no screen could tell them apart
MERGED_GRID = 320
MOST_RAYS = 5000
LARGEST_TINTED = 40  # on a larger board, a bold chequer would drown the pieces
SQUARE = "h1v1h-1z"
HATCHING = "m0 .5l.5-.5m.5 0l-1 1m.5 0l.5-.5"


def definitions(picture: Picture) -> Iterator[str]:
    """The shapes that a picture uses. Equal ids mean equal shapes, so images can share a page."""
    if not picture.is_dot_plot:
        n = picture.board.n
        dark = np.array(is_dark(np.indices((n, n)), n).nonzero(), np.int32)
        yield f'<path id="queens-dark-{n}" d="{_steps(dark, SQUARE)}"/>'
        shape = PATHS[picture.piece]
        yield f'<path id="queens-{picture.piece}" transform="scale(.01)" d="{shape}"/>'


def draw(picture: Picture, pixels: int) -> str:
    layers = _dot_plot if picture.is_dot_plot else _chequered
    return "".join(layers(picture, picture.board.n / max(pixels, 1)))


def _chequered(picture: Picture, pixel: float) -> Iterator[str]:
    n, plain = picture.board.n, picture.piece == "square"
    light, dark = colours.PLAIN_SQUARES if plain or n > LARGEST_TINTED else colours.SQUARES
    yield f'<rect width="{n}" height="{n}" fill="{light}"/>'
    yield f'<use href="#queens-dark-{n}" fill="{dark}"/>'
    if picture.heat is not None:
        yield from _heat(picture.heat, pixel)
    shaded = picture.shaded()
    for darkness, fill in enumerate(colours.SHADED_SQUARES):
        yield _path(
            _steps(shaded[:, np.equal(is_dark(shaded, n), darkness)], SQUARE), f'fill="{fill}"'
        )
    banned = picture.banned()
    yield _path(_steps(banned, SQUARE), f'fill="{colours.BANNED}"')
    yield _path(_steps(banned, HATCHING), _stroke(colours.HATCHING, pixel))
    if picture.rays:
        yield _path(_rays(picture.board.attacked_lines(), n), _stroke(colours.RAY, 1.5 * pixel))
    yield from _conflict_lines(picture, pixel)
    for (row, column), marked in zip(
        listed(picture.board.queen_array), picture.marks(), strict=True
    ):
        ink = colours.RED if marked else colours.FIGURE if plain else colours.INK
        place = f'href="#queens-{picture.piece}" x="{column}" y="{row}" fill="{ink}"'
        if not marked:
            yield f"<use {place}/>"
            continue
        # The ring says the same as the red, to readers who cannot see it.
        centre = f'cx="{column + 0.5}" cy="{row + 0.5}"'
        yield f'<circle {centre} r=".46" fill="#fff" stroke="{ink}" stroke-width=".06"/>'
        shrunk = f"matrix(.76 0 0 .76 {0.24 * (column + 0.5):g} {0.24 * (row + 0.5):g})"
        yield f'<use {place} transform="{shrunk}"/>'


def _heat(heat: NDArray[Any], pixel: float) -> Iterator[str]:
    for (row, column), level in np.ndenumerate(colours.heat_levels(heat)):
        fill, ink = colours.heat_colours(level)
        look = f'fill="{fill}" stroke="#fff" stroke-width="{pixel:.3g}"'
        yield _path(f"M{column} {row}{SQUARE}", look)
        # Some renderers blur text that is less than a unit high.
        where = f"translate({column + 0.5} {row + 0.5})scale({pixel:.4g})"
        count = heat[row, column]
        yield f'<text transform="{where}" y="4.5" font-size="13" fill="{ink}">{count}</text>'


def _dot_plot(picture: Picture, pixel: float) -> Iterator[str]:
    board, marks = picture.board, picture.marks()
    n, count = board.n, board.queen_array.shape[1]
    dot = max(pixel * min(7, max(1.2, 220 / sqrt(count + 1))), min(0.9, 7 * pixel))
    yield f'<rect width="{n}" height="{n}" fill="{colours.PLAIN_SQUARES[0]}"/>'
    if picture.attacked or picture.rays:
        yield _path(
            _rays(picture.board.attacked_lines(), n), _stroke(colours.RAY, pixel) + ' opacity=".3"'
        )
    yield _path(_rays(board.banned_lines, n), _stroke(colours.BANNED, max(pixel, 0.7)))
    yield _dots(board.blocked_array, n, colours.BANNED, max(2 * pixel, 1), "square")
    yield _dots(board.queen_array[:, ~marks], n, colours.INK, dot, "round")
    for colour, size in (
        (colours.RED, dot + 8 * pixel),
        ("#fff", dot + 5 * pixel),
        (colours.RED, dot),
    ):
        yield _dots(board.queen_array[:, marks], n, colour, size, "round")


def _dots(squares: Squares, n: int, colour: str, size: float, cap: str) -> str:
    if squares.shape[1] > MOST_DOTS and n > MERGED_GRID:
        cells = np.array(coarsened(squares, n, MERGED_GRID, MERGED_GRID).nonzero())
        squares = ((cells + 0.5) * n / MERGED_GRID).astype(np.int32)
    look = f'{_stroke(colour, size)} stroke-linecap="{cap}" transform="translate(.5 .5)"'
    return _path(_steps(squares, "h0"), look)


def _conflict_lines(picture: Picture, pixel: float) -> Iterator[str]:
    pairs = picture.board.attacking_pairs() if picture.conflicts else []
    yield _path(_segments(pairs), _stroke(colours.RED, 2 * pixel) + ' stroke-dasharray=".14 .1"')


def _segments(ends: Iterable[tuple[Square, Square]]) -> str:
    return "".join(f"M{a[1]}.5 {a[0]}.5L{b[1]}.5 {b[0]}.5" for a, b in ends)


def _rays(numbers: Numbers, n: int) -> str:
    """The path along these lines, or along an even sample if they would fill the board."""
    sample = numbers[:: 1 + len(numbers) // MOST_RAYS].tolist()
    return _segments(lines.ends_of(line, n) for line in sample)


def _steps(squares: Squares, shape: str) -> str:
    return "".join(f"M{column} {row}{shape}" for row, column in listed(squares))


def _stroke(colour: str, width: float) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width:.4g}"'


def _path(steps: str, look: str) -> str:
    return steps and f'<path d="{steps}" {look}/>'
