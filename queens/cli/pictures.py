"""How commands show pictures."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from queens.cli.files import open_output
from queens.draw.image import draw_image
from queens.draw.picture import Picture, printable
from queens.draw.terminal import draw_text, style_for


def add_image(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=_svg_name, metavar="FILE.svg", help="draw there, not on the terminal"
    )


def show(pictures: list[Picture], options: Namespace, title: str | None = None) -> None:
    """Draws in the output file, or else on standard output unless that is for JSON."""
    if options.output:
        with open_output(options.output) as file:
            file.write(draw_image(pictures, title).encode())
    elif not options.json:
        heading = f"{printable(title)}\n\n" if title else ""
        text = heading + draw_text(pictures, style_for(sys.stdout))
        print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def _svg_name(name: str) -> str:
    """The name, if it ends in .svg: a slip such as `-o board.txt` must not replace a board."""
    if Path(name).suffix.lower() != ".svg" and name != "-":
        raise ArgumentTypeError(f"pictures are written as SVG, so {name!r} should end in .svg")
    return name
