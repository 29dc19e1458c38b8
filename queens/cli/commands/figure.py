"""Figures of constant width: K * W squares that every line meets 0 or W times.

`N K W` finds one, and exits 1 if there is none and 3 if undecided. `FILE` measures the squares in
a file, and exits 1 if they have no width.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict

from queens import figures, lines
from queens.board import Board
from queens.cli.alarm import time_limit
from queens.cli.answers import add_shared, answer, answer_count, numbered, refuse_picture
from queens.cli.boards import add_size, describe, names_a_size
from queens.cli.options import add_fundamental, add_seed, shown_base
from queens.cli.output import ANSWERED, NO, as_json, remark
from queens.cli.pictures import show
from queens.cli.progress import Meter
from queens.cli.streams import while_read
from queens.draw.picture import Picture, check_sheet
from queens.figures.finding import METHODS
from queens.figures.generating import TERMS, fit
from queens.figures.geometry import Breach, measure
from queens.formats.reading import read_board
from queens.squares import Placement
from queens.words import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("what", nargs="+", metavar="N K W | FILE", help="a type, or a file with squares drawn as Q")
    job = parser.add_mutually_exclusive_group().add_argument
    job("--count", action="store_true", help="count the figures of the type")
    job("--all", action="store_true", help="draw them all; with --json, one a line")
    job("--series", action="store_true", help="given K W: the counts for n = 0, 1, 2, ...")
    job("--compose", action="store_true", help="given two files: their product")
    add_fundamental(parser)
    add("--method", choices=METHODS, default=METHODS[0], help="how to find one (default: auto)")
    add("--terms", type=int, default=TERMS, metavar="T", help=f"of the series (default: {TERMS})")
    add(
        "--directions",
        type=_direction,
        nargs="+",
        metavar="D",
        help="for files: rows, columns, diagonals, or steps such as 1,2 (default: a queen's)",
    )
    add_seed(parser)
    add_size(parser)
    add_shared(parser)


def run(options: Namespace) -> int:
    what = options.what
    numbers = [int(word) for word in what] if all(map(names_a_size, what)) else []
    if numbers and options.directions:
        raise ValueError("--directions goes with files; the searches use a queen's lines")
    if options.fundamental and not (options.count or options.all):
        raise ValueError("--fundamental goes with --count or --all")
    match numbers:
        case [k, w] if options.series:
            return _series(k, w, options)
        case [n, k, w] if not (options.series or options.compose):
            return (_count if options.count else _list if options.all else _find)(n, k, w, options)
        case [] if options.compose and len(what) == 2:
            with time_limit(options.timeout):
                return _compose(options)
        case [] if len(what) == 1 and not (
            options.count or options.all or options.series or options.compose
        ):
            with time_limit(options.timeout):
                return _measure(options)
    raise ValueError("give N K W, or a FILE, or --series K W, or --compose FILE FILE")


def _find(n: int, k: int, w: int, options: Namespace) -> int:
    with Meter(f"({n}, {k}, {w})") as meter:
        figure = figures.find(
            n,
            k,
            w,
            method=options.method,
            seed=options.seed,
            timeout=options.timeout,
            progress=meter,
        )
    if figure is not None:
        return _show(n, figure, w, options)
    if options.json:
        print(as_json({"n": n, "k": k, "width": w, "squares": None}))
    return _none(n, k, w)


def _count(n: int, k: int, w: int, options: Namespace) -> int:
    refuse_picture(options)
    with Meter(f"({n}, {k}, {w})") as meter:
        total = figures.count(
            n, k, w, fundamental=options.fundamental, timeout=options.timeout, progress=meter
        )
    kind = {"fundamental": True} if options.fundamental else {}
    return answer_count(options, total, n=n, k=k, width=w, **kind)


def _list(n: int, k: int, w: int, options: Namespace) -> int:
    found, pictures = 0, []
    with Meter(f"({n}, {k}, {w})") as meter:
        every = figures.iter_figures(
            n, k, w, fundamental=options.fundamental, timeout=options.timeout, progress=meter
        )
        for figure in every if options.output else while_read(every):
            found += 1
            if options.json:
                print(as_json(_fields(n, figure, w, options)))
            if options.output or not options.json:
                check_sheet(found, "use --json without -o")
                pictures.append(Picture(Board(n, figure), "square", caption=f"figure {found}"))
    if not found:
        return _none(n, k, w)
    if pictures:
        show(pictures, options)
    return ANSWERED


def _series(k: int, w: int, options: Namespace) -> int:
    """Prints each term as it comes. However it ends, the answer covers those that are finished."""
    refuse_picture(options)
    counts: list[int] = []
    meter = Meter(f"({k}, {w})")
    progress = None if sys.stdout.isatty() and not options.json else meter  # a bar erases its line
    terms = figures.iter_series(k, w, options.terms, timeout=options.timeout, progress=progress)
    try:
        with meter:
            for count in while_read(terms):
                counts.append(count)
                if not options.json:
                    print(f" {count}" if len(counts) > 1 else count, end="", flush=True)
    except (TimeoutError, KeyboardInterrupt) as error:
        error.add_note(f"{len(counts)} of the {options.terms} terms are finished")
        raise
    finally:
        _end_series(k, w, counts, options)
    return ANSWERED


def _end_series(k: int, w: int, counts: list[int], options: Namespace) -> None:
    fitted = fit(counts)
    fields = {
        "k": k,
        "width": w,
        "counts": [*map(str, counts)],
        "fitted": fitted and asdict(fitted),
    }
    answer(options, f"\n{fitted or 'no rational function is confirmed by these terms'}", fields)


def _measure(options: Namespace) -> int:
    board = _read(options.what[0], options)
    found = measure(board, options.directions or lines.STEPS)
    pictures = [Picture(board, "square")] if options.output else []
    if not isinstance(found, Breach):
        return answer(options, f"width {found}", {"width": found}, pictures)
    name = dict(zip(lines.STEPS, lines.NAMES, strict=True)).get(found.step, "line")
    square = describe(found.through, board.n, shown_base(options))
    words = (
        f"no constant width: the {name} through {square} in the direction {found.step} "
        f"has {counted(found.squares, 'square')}, and most have {found.usual}"
    )
    line = asdict(found) | numbered(options, through=found.through)
    answer(options, words, {"width": None, "line": line}, pictures)
    return NO


def _compose(options: Namespace) -> int:
    directions = options.directions or lines.STEPS
    first, second = (_read(name, options) for name in options.what)
    figure = figures.compose(first, second, directions)
    return _show(1 + max(map(max, figure)), figure, figures.width(figure, directions) or 0, options)


def _read(name: str, options: Namespace) -> Board:
    return read_board(name, n=options.size, base=options.base, format=options.notation)


def _show(n: int, figure: Placement, w: int, options: Namespace) -> int:
    words = f"a figure of type ({n}, {len(figure) // w}, {w})"
    return answer(
        options, words, _fields(n, figure, w, options), [Picture(Board(n, figure), "square")]
    )


def _fields(n: int, figure: Placement, w: int, options: Namespace) -> dict[str, object]:
    return {"n": n, "k": len(figure) // w, "width": w, **numbered(options, squares=figure)}


def _none(n: int, k: int, w: int) -> int:
    remark(f"there is no figure of type ({n}, {k}, {w})")
    return NO


def _direction(text: str) -> str | tuple[int, int]:
    if text.isalpha():
        return text.lower()
    try:
        down, across = map(int, text.split(","))
    except ValueError:
        raise ArgumentTypeError(f"a step is two integers such as 1,2, not {text!r}") from None
    return down, across
