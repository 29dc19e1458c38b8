"""Draws pictures in characters."""

from __future__ import annotations

import os
import shutil
from dataclasses import dataclass
from itertools import zip_longest
from typing import TextIO

import numpy as np

from queens.draw import colours
from queens.draw.picture import Picture, coarsened, is_dark, printable
from queens.squares import FILES, listed

LETTERS = {"queen": "Q", "rook": "R", "bishop": "B", "king": "K", "knight": "N", "square": "Q"}
GLYPHS = dict(zip(LETTERS, "♛♜♝♚♞■", strict=True))
PLOT_ROWS, PLOT_COLUMNS = 32, 64
BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
GAP = 3  # between boards side by side
# From the 256 colours that terminals share.
LIGHT, DARK, SHADED_LIGHT, SHADED_DARK, BANNED, INK, RED = 230, 180, 153, 110, 245, 16, 160
HEAT = 231, 195, 153, 117, 75, 33, 26, 19

Line = tuple[str, int]  # with its width on the screen


@dataclass(frozen=True)
class Style:
    colour: bool = False
    unicode: bool = False
    coordinates: bool = False
    width: int = 0  # boards stand side by side if there is room


def style_for(stream: TextIO) -> Style:
    """The style that suits a stream. A pipe gets ASCII in one column, which can be read back."""
    if not stream.isatty():
        return Style(coordinates=True)
    capable = os.environ.get("TERM") != "dumb"
    # Python writes UTF-8 in the C locale too, where the terminal may not take it.
    ascii_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
    return Style(
        colour=capable and not os.environ.get("NO_COLOR"),
        unicode=capable and not ascii_locale and stream.encoding.lower().startswith("utf"),
        coordinates=True,
        width=shutil.get_terminal_size().columns,
    )


def draw_text(pictures: list[Picture], style: Style) -> str:
    blocks = [_block(picture, style) for picture in pictures]
    width = GAP + max((width for block in blocks for _, width in block), default=0)
    abreast = max(1, (style.width + GAP) // width)
    return "\n\n".join(
        "\n".join(
            "".join(text + " " * (width - used) for text, used in parts).rstrip()
            for parts in zip_longest(*blocks[start : start + abreast], fillvalue=("", 0))
        )
        for start in range(0, len(blocks), abreast)
    )


def _block(picture: Picture, style: Style) -> list[Line]:
    caption = printable(picture.caption)
    rows = _dot_plot(picture, style) if picture.is_dot_plot else _chequered(picture, style)
    return [(caption, len(caption)), *rows] if caption else rows


def _chequered(picture: Picture, style: Style) -> list[Line]:
    n, cells = picture.board.n, _cells(picture, style)
    size = max((len(text) for row in cells for text, _, _ in row), default=0)
    labelled = style.coordinates and 0 < n <= len(FILES)
    margin = len(str(n)) + 1 if labelled else 0
    lines = []
    for number, row in zip(range(n, 0, -1), cells, strict=True):
        if style.colour:
            drawn = "".join(
                f"\x1b[38;5;{ink};48;5;{back}m{text:>{size}}" for text, ink, back in row
            )
            drawn += "\x1b[0m"
        else:
            drawn = "".join(f"{text:>{size}}" for text, _, _ in row)
        lines.append(f"{number} ".rjust(margin) + drawn if labelled else drawn)
    if labelled:
        lines.append(" " * margin + "".join(f"{letter} ".rjust(size) for letter in FILES[:n]))
    return [(line, margin + size * n) for line in lines]


def _cells(picture: Picture, style: Style) -> list[list[tuple[str, int, int]]]:
    """Each square's text, with its colour and that of its background. The text ends in a gap."""
    n = picture.board.n
    pad = " " if style.colour and n <= len(FILES) else ""
    if picture.heat is not None:
        levels = (colours.heat_levels(picture.heat) * (len(HEAT) - 1)).round().astype(int).tolist()
        return [
            [
                (f" {count} ", INK if level < 5 else HEAT[0], HEAT[level])
                for count, level in zip(*row, strict=True)
            ]
            for row in zip(picture.heat.tolist(), levels, strict=True)
        ]
    empty = f"{pad}  " if style.colour else "· " if style.unicode else ". "
    darkness = is_dark(np.indices((n, n)), n).tolist()
    cells = [[(empty, INK, DARK if dark else LIGHT) for dark in row] for row in darkness]
    for row, column in listed(picture.shaded()):
        back = SHADED_DARK if darkness[row][column] else SHADED_LIGHT
        cells[row][column] = empty if style.colour else "+ ", INK, back
    for row, column in listed(picture.banned()):
        cells[row][column] = f"{pad}# ", INK, BANNED
    glyph = (GLYPHS if style.unicode else LETTERS)[picture.piece]
    for (row, column), marked in zip(
        listed(picture.board.queen_array), picture.marks(), strict=True
    ):
        text = f"{pad}{glyph}{'!' if marked else ' '}"
        cells[row][column] = text, RED if marked else INK, cells[row][column][2]
    return cells


def _dot_plot(picture: Picture, style: Style) -> list[Line]:
    """A large board's lines of text. A character stands for many squares; ! marks a fault."""
    queens, n = picture.board.queen_array, picture.board.n
    if style.unicode:
        dots = coarsened(queens, n, 4 * PLOT_ROWS, 2 * PLOT_COLUMNS) > 0
        bits = dots.reshape(PLOT_ROWS, 4, PLOT_COLUMNS, 2) * BRAILLE_BITS[:, None]
        codes = 0x2800 + bits.sum(axis=(1, 3))
    else:
        codes = np.array([*b" .:*"])[coarsened(queens, n, PLOT_ROWS, PLOT_COLUMNS).clip(0, 3)]
    codes[coarsened(queens[:, picture.marks()], n, PLOT_ROWS, PLOT_COLUMNS) > 0] = ord("!")
    edge = f"+{'-' * PLOT_COLUMNS}+"
    lines = [edge, *(f"|{''.join(map(chr, row))}|" for row in codes.tolist()), edge]
    lines.append(picture.description)
    return [(line, len(line)) for line in lines]
