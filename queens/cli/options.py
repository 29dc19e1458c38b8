"""Arguments that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError

from queens import arguments


def size(text: str) -> int:
    try:
        n = int(text)
    except ValueError:
        raise ArgumentTypeError(f"n must be an integer, not {text!r}") from None
    try:
        return arguments.board_size(n)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def sizes(text: str) -> int | range:
    """`14`, or `8-16` with both ends included."""
    first, dash, last = text.partition("-")
    if not (first and dash):
        return size(text)
    if not (span := range(size(first), size(last) + 1)):
        raise ArgumentTypeError(f"the range {text} runs backwards")
    return span


def add_threads(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=int, metavar="T", help="how many threads (default: every usable core)"
    )
