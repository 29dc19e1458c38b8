"""How the commands of the related problems answer: in words and pictures, or as JSON."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

import numpy as np

from queens.cli.options import add_base, add_timeout, shown_base
from queens.cli.output import ANSWERED, UNFINISHED, as_json, remark
from queens.cli.pictures import add_image, show
from queens.cli.progress import Meter
from queens.cli.streams import while_read
from queens.draw.picture import Picture
from queens.watching import Progress, reporter

Fields = dict[str, object]


def add_shared(parser: ArgumentParser) -> None:
    add_timeout(parser)
    add_base(parser)
    add_image(parser)


def answer(options: Namespace, words: str, fields: Fields, pictures: Sequence[Picture] = ()) -> int:
    """Prints the answer and returns the status: 3 if the fields say that it is not proved."""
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
    return answer(options, *count_term(count, **fields))


def count_term(count: int, **fields: object) -> tuple[str, Fields]:
    """A count as text, and these fields with it."""
    sys.set_int_max_str_digits(0)
    return str(count), fields | {"count": str(count)}


def answer_each(
    options: Namespace, sizes: int | range, term: Callable[[int, Progress], tuple[str, Fields]]
) -> int:
    """Prints the term of one size, or a b-file line for each size in a range as it is found.

    `term` gets a size and a progress function, which raises TimeoutError when time is up.
    """
    refuse_picture(options)
    check_time = reporter(options.timeout, None)

    def compute(n: int) -> tuple[str, Fields]:
        check_time(0)
        with Meter(f"n = {n}") as meter:

            def progress(done: float) -> None:
                check_time(done)
                meter(done)

            return term(n, progress)

    if isinstance(sizes, int):
        return answer(options, *compute(sizes))
    if not options.json:
        for n in while_read(sizes):
            print(n, compute(n)[0], flush=True)
        return ANSWERED
    print(end="[")
    try:
        for n in while_read(sizes):
            print(
                "" if n == sizes[0] else ",\n ", as_json(compute(n)[1]), sep="", end="", flush=True
            )
    finally:  # the terms that are finished stay readable
        print("]")
    return ANSWERED


def refuse_picture(options: Namespace) -> None:
    if options.output:
        raise ValueError("this answer has no picture to write; leave out -o")


def numbered(options: Namespace, **squares: object) -> Fields:
    """Squares for JSON, with the base that they count from. Nothing, without --json."""
    if not options.json:
        return {}
    base = shown_base(options)
    lists = {name: (np.array(value, np.int64) + base).tolist() for name, value in squares.items()}
    return {"base": base, **lists}
