"""Place as many pieces as fit with none attacking another, or count the placements."""

from argparse import ArgumentParser, Namespace

from queens import pieces
from queens.board import Board
from queens.cli.answers import add_shared, answer, answer_count, numbered, refuse_picture
from queens.cli.progress import Meter
from queens.draw.picture import Picture, counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("piece", type=lambda name: name.lower().removesuffix("s"), choices=pieces.PIECES)
    add("n", type=int, metavar="N", help="the board's size")
    add("k", type=int, nargs="?", metavar="K", help="count the placements of this many")
    add("--count", action="store_true", help="count the placements of the most that fit, or of K")
    add_shared(parser)


def run(options: Namespace) -> int:
    piece, n = options.piece, options.n
    if options.count or options.k is not None:
        refuse_picture(options)
        k = pieces.most(piece, n) if options.k is None else options.k
        with Meter(counted(k, piece)) as meter:
            total = pieces.count(piece, n, k, timeout=options.timeout, progress=meter)
        return answer_count(options, total, piece=piece, n=n, k=k)
    best = pieces.maximum(piece, n)
    squares = numbered(options, squares=best.placement) if options.json else {}
    return answer(
        options,
        f"the {n} x {n} board holds {counted(best.size, piece)}, and no more",
        {"piece": piece, "n": n, "size": best.size, **squares},
        [Picture(Board(n, best.placement), piece)],
    )
