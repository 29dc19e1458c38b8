"""Draw boards on the terminal or as SVG. A size alone shows one solution."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from queens import arguments
from queens.board import Board
from queens.cli import boards
from queens.cli.alarm import time_limit
from queens.cli.options import add_base, add_fundamental, add_timeout, shown_base
from queens.cli.output import ANSWERED, NO, as_json, remark
from queens.cli.pictures import add_image, show
from queens.cli.progress import Meter
from queens.construction import METHODS, UNSOLVABLE, construct
from queens.draw.picture import MOST_ON_A_SHEET, Picture, pictures_of
from queens.formats.documents import as_document
from queens.formats.source import boards_in


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("board", metavar="N|FILE", help=f"a board size, or {boards.FILE_HELP}")
    boards.add_queens(parser)
    parser.add_argument("--attacked", action="store_true", help="shade the attacked squares")
    kind = parser.add_mutually_exclusive_group()
    add_fundamental(kind)
    kind.add_argument("--heatmap", action="store_true", help="how many solutions use each square")
    kind.add_argument("--method", choices=METHODS, help="how to construct the solution for N")
    parser.add_argument("--limit", type=int, metavar="K", help="draw only the first K boards")
    parser.add_argument("--title", metavar="TEXT", help="a heading")
    add_timeout(parser)
    boards.add_size(parser)
    add_base(parser)
    add_image(parser)


def run(options: Namespace) -> int:
    with time_limit(options.timeout):
        return _show(options)


def _show(options: Namespace) -> int:
    if not (pictures := _pictures(options)):
        remark("there is no solution to show")
        return NO
    show(pictures, options, options.title)
    if options.json and options.output != "-":
        base = shown_base(options)
        print(as_json([_described(picture, base) for picture in pictures]))
    return ANSWERED


def _pictures(options: Namespace) -> list[Picture]:
    limit = None if options.limit is None else arguments.whole_number(options.limit, "--limit", 1)
    only_a_size = boards.names_a_size(options.board) and options.queens is None
    if (options.fundamental or options.method) and not only_a_size:
        raise ValueError("--fundamental and --method take a board size, and no file or queens")
    if options.heatmap:
        from queens.galleries import heatmap

        with Meter("heatmap") as meter:
            board = boards.given_board(options.board, options)
            return [heatmap(board, progress=meter)]
    if options.fundamental:
        from queens.galleries import fundamentals

        with Meter(f"n = {options.board}") as meter:
            sheet = fundamentals(int(options.board), limit=limit, progress=meter)
        return [replace(picture, attacked=options.attacked) for picture in sheet]
    pictures = pictures_of(_boards(options, only_a_size, limit), options.attacked)
    if len(pictures) == 1:
        return pictures
    return [replace(picture, caption=f"board {at}") for at, picture in enumerate(pictures, 1)]


def _boards(options: Namespace, only_a_size: bool, limit: int | None) -> list[Board]:
    if only_a_size:
        n = int(options.board)
        return (
            []
            if n in UNSOLVABLE
            else [Board.from_solution(construct(n, options.method or METHODS[0]))]
        )
    if boards.names_a_size(options.board):
        return [boards.given_board(options.board, options)]
    contents = boards.given_contents(options.board, options)
    first = boards_in(contents, min(limit or MOST_ON_A_SHEET + 1, MOST_ON_A_SHEET + 1))
    return [boards.with_given_queens(board, options) for board in first]


def _described(picture: Picture, base: int) -> dict[str, object]:
    if picture.heat is not None:
        return {"n": picture.board.n, "counts": picture.heat.astype(str).tolist()}
    caption = {"caption": picture.caption} if picture.caption else {}
    return as_document(picture.board, base) | caption
