"""Place as many pieces as fit with none attacking another, or count the placements."""

from argparse import ArgumentParser, Namespace
from functools import partial

from queens import pieces
from queens.cli.alarm import time_limit
from queens.cli.answers import Fields, add_shared, answer, answer_each, count_term, numbered
from queens.cli.options import span
from queens.pieces.counting import checked_sizes
from queens.watching import Progress


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("piece", type=lambda name: name.lower().removesuffix("s"), choices=pieces.PIECES)
    add("n", type=span, metavar="N", help="the board's size, or a range such as 1-12")
    add("k", type=int, nargs="?", metavar="K", help="count the placements of this many")
    add("--count", action="store_true", help="count the placements of the most that fit, or of K")
    add_shared(parser)


def run(options: Namespace) -> int:
    piece, sizes = options.piece, options.n
    if options.count or options.k is not None:
        for n in sizes if isinstance(sizes, range) else ():
            checked_sizes(piece, n, options.k)  # refuses a size before any work
        return answer_each(options, sizes, partial(_count, piece, options.k))
    if isinstance(sizes, range):
        pieces.most(piece, sizes[-1])  # likewise
        return answer_each(options, sizes, partial(_size, piece))
    with time_limit(options.timeout):
        best = pieces.maximum(piece, sizes)
        picture = best.picture()
        squares = numbered(options, squares=picture.board.queen_array.T)
        fields = {"piece": piece, "n": best.n, "size": best.size, **squares}
        return answer(options, best.summary, fields, [picture])


def _count(piece: str, k: int | None, n: int, progress: Progress) -> tuple[str, Fields]:
    n, k = checked_sizes(piece, n, k)
    return count_term(pieces.count(piece, n, k, progress=progress), piece=piece, n=n, k=k)


def _size(piece: str, n: int, _: Progress) -> tuple[str, Fields]:
    size = pieces.most(piece, n)
    return str(size), {"piece": piece, "n": n, "size": size}
