"""Find the most squares that Q queens can occupy or attack. Exits 3 if it is not proved in time."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from queens import cover
from queens.board import Board
from queens.cli.alarm import time_limit
from queens.cli.answers import add_shared, answer, numbered, refuse_picture
from queens.cli.boards import add_queens, add_size, given_board
from queens.cli.progress import Meter
from queens.draw.picture import MOST_ON_A_SHEET, Picture
from queens.words import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("n", type=int, nargs="?", metavar="N", help="the board's size")
    add("q", type=int, nargs="?", metavar="Q", help="the number of queens")
    add("--non-attacking", action="store_true", help="only queens that do not attack each other")
    add("--all", action="store_true", help="draw one best placement of each class, not just one")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--loss", metavar="N|FILE", help="split the loss of this board's queens")
    instead.add_argument(
        "--thresholds", type=int, metavar="Q", help="from which N the optima settle"
    )
    add_queens(parser)
    add_size(parser)
    add_shared(parser)


def run(options: Namespace) -> int:
    other_job = options.loss is not None or options.thresholds is not None
    if options.n is not None if other_job else options.q is None:
        raise ValueError("give N and Q, or --loss N|FILE, or --thresholds Q")
    if options.queens is not None and options.loss is None:
        raise ValueError("--queens goes with --loss")
    if other_job and options.non_attacking:
        raise ValueError("--non-attacking goes with N and Q")
    if options.loss is not None:
        with time_limit(options.timeout):
            return _loss(options)
    return _thresholds(options) if other_job else _maximum(options)


def _maximum(options: Namespace) -> int:
    n, q = options.n, options.q
    with Meter(f"q = {q}") as meter:
        best = cover.maximum(
            n, q, non_attacking=options.non_attacking, timeout=options.timeout, progress=meter
        )
    fields = {"n": n, "q": q, "covered": best.covered, "loss": best.loss, "proved": best.proved}
    if best.too_many:
        words, shown = f"{best.summary}, in too many ways to list", [best.placement]
        fields |= numbered(options, queens=best.placement) | {"placements": None}
    else:
        ways = f"{counted(best.ways, 'way')} ({len(best.classes):,} up to symmetry)"
        words = f"{best.summary}, in {'' if best.proved else 'at least '}{ways}"
        shown = best.classes[: MOST_ON_A_SHEET if options.all else 1]
        if options.json:
            fields |= numbered(options, queens=shown[0], placements=best.placements)
    return answer(options, words, fields, [_picture(Board(n, queens)) for queens in shown])


def _loss(options: Namespace) -> int:
    board = given_board(options.loss, options)
    parts = asdict(cover.loss(board))
    words = "\n".join(f"{name:<17}{value:>8}" for name, value in parts.items())
    return answer(options, words, {"n": board.n, **parts}, [_picture(board)])


def _thresholds(options: Namespace) -> int:
    refuse_picture(options)
    with Meter("each board") as meter:
        found = cover.thresholds(options.thresholds, timeout=options.timeout, progress=meter)
    rest = "a bound proves the rest" if found.proved else "nothing is proved beyond"
    words = (
        f"non-attacking from n = {found.non_attacking}\nstable from n = {found.stabilizing}\n"
        f"searched to n = {found.searched_to}; {rest}"
    )
    return answer(options, words, asdict(found))


def _picture(board: Board) -> Picture:
    return Picture(board, attacked=True)
