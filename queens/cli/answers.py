"""How the commands of the related problems answer: in words and pictures, or as JSON."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

import numpy as np

from queens.cli.boards import add_base, shown_base
from queens.cli.options import add_timeout
from queens.cli.output import ANSWERED, UNFINISHED, as_json, remark
from queens.cli.pictures import add_image, show
from queens.draw.picture import Picture


def add_shared(parser: ArgumentParser) -> None:
    add_timeout(parser)
    add_base(parser)
    add_image(parser)


def answer(
    options: Namespace, words: str, fields: dict[str, object], pictures: Sequence[Picture] = ()
) -> int:
    """The status is 3 if the fields say that the answer is not proved."""
    if pictures and options.output:
        show(list(pictures), options)
    if options.output != "-":  # which gives standard output to the SVG
        print(as_json(fields) if options.json else words)
    if pictures and not options.output:
        show(list(pictures), options)
    if fields.get("proved", True):
        return ANSWERED
    remark("the time ran out: this is the best that was found, and it is not proved")
    return UNFINISHED


def answer_count(options: Namespace, count: int, **fields: object) -> int:
    sys.set_int_max_str_digits(0)
    return answer(options, str(count), fields | {"count": str(count)})


def refuse_picture(options: Namespace) -> None:
    if options.output:
        raise ValueError("this answer has no picture to write; leave out -o")


def numbered(options: Namespace, **squares: object) -> dict[str, object]:
    """Squares for JSON, with the base that they count from."""
    base = shown_base(options)
    lists = {name: (np.array(value, np.int64) + base).tolist() for name, value in squares.items()}
    return {"base": base, **lists}
