"""Find the fewest queens that occupy or attack every square. Exits 3 if not proved in time."""

from argparse import ArgumentParser, Namespace

from queens import domination
from queens.board import Board
from queens.cli.answers import add_shared, answer, answer_count, numbered, refuse_picture
from queens.cli.options import size
from queens.cli.progress import Meter
from queens.draw.picture import Picture, counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=size, metavar="N", help="a board size from 0 to 32")
    add("--independent", action="store_true", help="only queens that do not attack each other")
    add("--count", action="store_true", help="count the smallest sets")
    add_shared(parser)


def run(options: Namespace) -> int:
    n, independent, timeout = options.n, options.independent, options.timeout
    if options.count:
        refuse_picture(options)
        with Meter(f"n = {n}") as meter:
            total = domination.count(n, independent=independent, timeout=timeout, progress=meter)
        return answer_count(options, total, n=n, independent=independent)
    with Meter(f"n = {n}") as meter:
        best = domination.minimum(n, independent=independent, timeout=timeout, progress=meter)
    bound = "no fewer can" if best.proved else f"it takes at least {best.at_least}"
    queens = counted(best.size, f"{'independent ' * independent}queen")
    fields = {"n": n, "independent": independent, "size": best.size, "proved": best.proved}
    return answer(
        options,
        f"{queens} can dominate the {n} x {n} board, and {bound}",
        fields | {"at_least": best.at_least} | numbered(options, queens=best.placement),
        [Picture(Board(n, best.placement), rays=True)],
    )
